# cmake "-DPROGRAMS=first|second|..." -DWORK=FOLDER -P agree.cmake
#
# Checks that programs in several languages play one scene to one hash, and that each restores what each other saved.
# A program is a command line, with `;` between its words. It is given two data files, and then:
#
#   play FILE     starts the scene, plays 300 frames, saves to FILE, plays 300 more, and prints the world's hash
#   resume FILE   restores FILE, plays 300 frames, and prints the world's hash
cmake_minimum_required(VERSION 3.21)

set(data "${CMAKE_CURRENT_LIST_DIR}/../determinism")
string(REPLACE ";" "\n" programs "${PROGRAMS}")
string(REPLACE "|" ";" programs "${programs}")
list(LENGTH programs count)
if(count LESS 2)
  message(FATAL_ERROR "PROGRAMS must name two or more")
endif()
file(MAKE_DIRECTORY "${WORK}")

# The first hash that is printed is the one that all others must equal.
function(check program job)
  string(REPLACE "\n" ";" words "${program}")
  execute_process(COMMAND ${words} "${data}/scene.yaml" "${data}/fight.yaml" ${job} "${WORK}/scene.snapshot"
    OUTPUT_VARIABLE hash OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  list(JOIN words " " words)
  message(STATUS "${hash} ${job} ${words}")
  if(NOT hash MATCHES "^[0-9a-f]+$" OR (DEFINED expected AND NOT hash STREQUAL expected))
    message(FATAL_ERROR "expected the hash ${expected}")
  endif()
  set(expected ${hash} PARENT_SCOPE)
endfunction()

foreach(writer IN LISTS programs)
  file(REMOVE "${WORK}/scene.snapshot")
  check("${writer}" play)
  foreach(reader IN LISTS programs)
    check("${reader}" resume)
  endforeach()
endforeach()
