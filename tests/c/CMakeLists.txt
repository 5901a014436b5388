if(NOT KINECUE_BUILD_C)
  return()
endif()
kinecue_add_tests(c)
target_link_libraries(test_c PRIVATE kinecue::c)

# Every function that the header declares, so that no new one escapes the tests of all of them.
set(header "${PROJECT_SOURCE_DIR}/runtime/include/kinecue/kinecue.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" text)
string(REGEX MATCHALL "\nKINECUE_C_API [^(]*" functions "${text}")
list(TRANSFORM functions REPLACE ".* " "")
list(JOIN functions ")\nFUNCTION(" calls)
file(CONFIGURE OUTPUT c_functions.inc CONTENT "FUNCTION(${calls})\n")
target_include_directories(test_c PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_NM)
  add_test(NAME CLibrary.ExportsTheFunctionsOfItsHeaderAndNothingElse
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" -DLIBRARY=$<TARGET_FILE:kinecue_c> "-DFUNCTIONS=${functions}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake")
endif()
