# Compiles a game against the constants of the hostile project, and then the same game with a typo.
# It takes `command`, `compiler` and `includes`, and writes to the working folder.
set(fixtures "${CMAKE_CURRENT_LIST_DIR}/fixtures")
execute_process(COMMAND "${command}" names "${fixtures}/hostile_names.yaml" --lang cpp -o hostile_names.hpp
  COMMAND_ERROR_IS_FATAL ANY)

list(FILTER includes EXCLUDE REGEX "^$")
list(TRANSFORM includes PREPEND -I)
# GNU's dialect defines `linux` and `unix`.
set(compile "${compiler}" -std=gnu++20 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror -I. ${includes}
  "${fixtures}/hostile_names_game.cc")
execute_process(COMMAND ${compile} COMMAND_ERROR_IS_FATAL ANY)

execute_process(COMMAND ${compile} -DWITH_TYPO RESULT_VARIABLE status ERROR_VARIABLE errors)
if(status EQUAL 0 OR NOT errors MATCHES "fx_hit_sprak")
  message(FATAL_ERROR "The compiler did not refuse the misspelt constant:\n${errors}")
endif()
