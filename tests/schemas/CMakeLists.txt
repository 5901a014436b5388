# Python could not start a command that was built for another system.
if(KINECUE_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

# Debian's python3-jsonschema serves the system's interpreter, which need not be the first on the path.
find_package(Python3 3.10 COMPONENTS Interpreter)
foreach(python IN ITEMS /usr/bin/python3 ${Python3_EXECUTABLE})
  execute_process(COMMAND "${python}" -c "import jsonschema, yaml" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(status EQUAL 0)
    add_test(NAME Schemas.RejectNothingThatValidateAccepts
      COMMAND "${python}" "${CMAKE_CURRENT_SOURCE_DIR}/cross_check.py" $<TARGET_FILE:kinecue_cli>
        data tests/loader/fixtures/packs/every_field.yaml tests/loader/fixtures/packs/columns.yaml
        tests/loader/fixtures/packs/composed.yaml
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    return()
  endif()
endforeach()
message(STATUS "The schemas are not cross-checked: that needs Python 3 with jsonschema and PyYAML")
