find_package(Python3 3.10 COMPONENTS Interpreter)
# Python could not start a command that was built for another system.
if(NOT Python3_FOUND OR MSVC OR KINECUE_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

set(check Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/examples.py")
set(includes "$<TARGET_PROPERTY:kinecue_runtime,INTERFACE_INCLUDE_DIRECTORIES>")
add_test(NAME Docs.EveryCppExampleCompiles
  COMMAND ${check} compile "${CMAKE_CXX_COMPILER}" "${includes}" COMMAND_EXPAND_LISTS)
add_test(NAME Docs.EveryDataExampleValidates COMMAND ${check} validate $<TARGET_FILE:kinecue_cli>)
add_test(NAME Docs.EveryLinkLeadsSomewhere COMMAND ${check} links)
