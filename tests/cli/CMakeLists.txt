kinecue_add_tests(cli)

# The script gives the compiler GCC's options, and runs the command on the computer that builds.
if(NOT MSVC AND NOT CMAKE_CROSSCOMPILING)
  set(includes "$<TARGET_PROPERTY:kinecue_runtime,INTERFACE_INCLUDE_DIRECTORIES>")
  add_test(NAME NamesCommand.ItsCppCompilesAndATypoDoesNot
    COMMAND "${CMAKE_COMMAND}" "-Dcommand=$<TARGET_FILE:kinecue_cli>" "-Dcompiler=${CMAKE_CXX_COMPILER}"
      "-Dincludes=${includes}" -P "${CMAKE_CURRENT_SOURCE_DIR}/compile_names.cmake")
  set_tests_properties(NamesCommand.ItsCppCompilesAndATypoDoesNot PROPERTIES LABELS cli)
endif()
