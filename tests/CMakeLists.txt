include(GoogleTest)
kinecue_dependency(gmock PACKAGE GTest TARGETS GTest::gmock_main GITHUB google/googletest TAG v1.15.2 OFF INSTALL_GTEST)
find_package(Threads REQUIRED)

# Optimising assertions takes far longer than running them. The library under test keeps its own flags.
add_compile_options($<$<AND:$<NOT:$<BOOL:${MSVC}>>,$<NOT:$<CONFIG:Debug>>>:-O0>)
if(WIN32)
  # As much stack as the command takes, for the tweens that nest as deep as they may.
  add_link_options("$<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>")
endif()

# The helpers that all tests share, and the owner of their precompiled header.
kinecue_glob_sources(support_sources support)
add_library(kinecue_test_support STATIC ${support_sources})
kinecue_configure_target(kinecue_test_support)
target_include_directories(kinecue_test_support PUBLIC .)
kinecue_use_private_headers(kinecue_test_support)
target_compile_definitions(kinecue_test_support PUBLIC KINECUE_WITH_YAML=1 KINECUE_WITH_XLSX=1
  KINECUE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KINECUE_COMMAND="$<TARGET_FILE:kinecue_cli>")
target_link_libraries(kinecue_test_support PUBLIC kinecue::kinecue ${KINECUE_JSON} ${KINECUE_UTFCPP} ${KINECUE_LIBZIP}
  ${gmock} Threads::Threads)
target_precompile_headers(kinecue_test_support PRIVATE <gmock/gmock.h> <gtest/gtest.h>)

# Makes the program test_<folder> from the sources of tests/<folder>.
function(kinecue_add_tests folder)
  kinecue_glob_sources(sources "${PROJECT_SOURCE_DIR}/tests/${folder}")
  add_executable(test_${folder} ${sources})
  kinecue_configure_target(test_${folder})
  target_link_libraries(test_${folder} PRIVATE kinecue_test_support)
  target_precompile_headers(test_${folder} REUSE_FROM kinecue_test_support)
  if(folder MATCHES "^(cli|lsp|preview)$")
    add_dependencies(test_${folder} kinecue_cli)
  endif()
  gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${folder})
endfunction()

# A folder with a CMakeLists.txt of its own says for itself what it builds.
file(GLOB entries RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *)
list(REMOVE_ITEM entries support determinism packaging typescript csharp editors)
foreach(entry IN LISTS entries)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${entry}/CMakeLists.txt")
    add_subdirectory(${entry})
  elseif(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${entry}")
    kinecue_add_tests(${entry})
  endif()
endforeach()
