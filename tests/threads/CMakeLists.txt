# These tests need only GoogleTest and the public library, which keeps their build under ThreadSanitizer short.
kinecue_glob_sources(sources .)
add_executable(test_threads ${sources})
kinecue_configure_target(test_threads)
target_compile_definitions(test_threads PRIVATE KINECUE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_threads PRIVATE kinecue::kinecue ${gmock} Threads::Threads)
gtest_discover_tests(test_threads DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS threads)
