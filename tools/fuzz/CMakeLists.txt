if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "The fuzzers need libFuzzer: configure with -DCMAKE_CXX_COMPILER=clang++")
elseif(NOT KINECUE_WITH_XLSX)
  message(FATAL_ERROR "The fuzzers need KINECUE_WITH_XLSX")
endif()

kinecue_json_dependency()

# Each source is one fuzzer: tools/fuzz/<name>.cpp gives kinecue_fuzz_<name>.
add_custom_target(kinecue_fuzzers)
kinecue_glob_sources(sources .)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(kinecue_fuzz_${name} "${source}")
  kinecue_configure_target(kinecue_fuzz_${name})
  kinecue_use_private_headers(kinecue_fuzz_${name})
  target_link_libraries(kinecue_fuzz_${name} PRIVATE kinecue::kinecue ${KINECUE_JSON})
  target_compile_definitions(kinecue_fuzz_${name} PRIVATE KINECUE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_options(kinecue_fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(kinecue_fuzzers kinecue_fuzz_${name})
endforeach()

# This one wraps its input in a workbook, and checks the reading, as the tests do.
set(support "${PROJECT_SOURCE_DIR}/tests/support")
target_sources(kinecue_fuzz_workbook PRIVATE "${support}/workbooks.cpp" "${support}/workbook_rules.cpp")
target_include_directories(kinecue_fuzz_workbook PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(kinecue_fuzz_workbook PRIVATE ${KINECUE_LIBZIP} ${KINECUE_UTFCPP})
