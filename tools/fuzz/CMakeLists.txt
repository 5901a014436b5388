if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "The fuzzers need libFuzzer: configure with -DCMAKE_CXX_COMPILER=clang++")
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
