execute_process(COMMAND "${NM}" --dynamic --defined-only --portability "${LIBRARY}" OUTPUT_VARIABLE listing
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE " [^\n]*" "" listing "${listing}")
string(REGEX MATCHALL "[^\n]+" exported "${listing}")
list(SORT exported)
list(SORT FUNCTIONS)
if(NOT exported STREQUAL FUNCTIONS)
  message(FATAL_ERROR "The header declares ${FUNCTIONS}\nThe library exports ${exported}")
endif()
