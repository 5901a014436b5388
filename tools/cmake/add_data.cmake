cmake_policy(VERSION 3.21)

# Sets `out` to the command that runs on the machine doing the build.
function(_kinecue_find_command out)
  if(KINECUE_EXECUTABLE)
    set(${out} "${KINECUE_EXECUTABLE}" PARENT_SCOPE)
    return()
  endif()
  if(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "kinecue_add_data: when cross-compiling, set KINECUE_EXECUTABLE to a native kinecue command")
  endif()
  # As a subproject, Kinecue builds its command only for a game that turns out to need it.
  if(NOT TARGET kinecue::cli AND TARGET kinecue_runtime)
    add_subdirectory("${kinecue_SOURCE_DIR}/tools/cli" "${kinecue_BINARY_DIR}/tools/cli" EXCLUDE_FROM_ALL)
  endif()
  if(NOT TARGET kinecue::cli)
    message(FATAL_ERROR "kinecue_add_data: this Kinecue was installed without its command; set KINECUE_EXECUTABLE")
  endif()
  set(${out} kinecue::cli PARENT_SCOPE)
endfunction()

# kinecue_add_data(<target> <folder> [OUTPUT <file>] [ASSETS <folder>] [STRICT])
#
# Validates and packs the data in <folder> before <target> is built, and again whenever it or a file that it maps
# changes. An error in the data fails the build. OUTPUT is <folder's name>.kcpack in the current build folder by
# default. ASSETS checks that each effect's file_path exists there. STRICT fails on warnings too.
function(kinecue_add_data target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "STRICT" "OUTPUT;ASSETS" "")
  get_filename_component(folder "${folder}" ABSOLUTE)
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "kinecue_add_data takes: <target> <folder> [OUTPUT <file>] [ASSETS <folder>] [STRICT]")
  elseif(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "kinecue_add_data: ${folder} is not a folder")
  endif()
  _kinecue_find_command(command)

  if(NOT arg_OUTPUT)
    get_filename_component(arg_OUTPUT "${folder}.kcpack" NAME)
  endif()
  get_filename_component(pack "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(pack_folder "${pack}" DIRECTORY)
  get_filename_component(pack_name "${pack}" NAME)

  set(checks "")
  set(assets "")
  if(arg_STRICT)
    list(APPEND checks --strict)
  endif()
  if(arg_ASSETS)
    get_filename_component(arg_ASSETS "${arg_ASSETS}" ABSOLUTE)
    list(APPEND checks --assets "${arg_ASSETS}")
    file(GLOB_RECURSE assets CONFIGURE_DEPENDS "${arg_ASSETS}/*")
  endif()

  # The command says which files it read. But adding or deleting a file makes no other one newer, so the pack also
  # depends on a list of all that are not hidden: a mapping's `*` may match any extension.
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
  list(FILTER files EXCLUDE REGEX "/(\\.|~\\$)[^/]*$|\\.kcpack$")
  string(MD5 id "${pack}")
  string(SUBSTRING ${id} 0 8 id)
  set(listing "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/kinecue_data_${id}.txt")
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/kinecue_data_${id}.d")
  file(CONFIGURE OUTPUT "${listing}" CONTENT "@files@\n@assets@\n" @ONLY)

  # Targets that ship the same pack share one rule.
  if(NOT TARGET kinecue_data_${id})
    # CMake's Makefiles add each depfile to what the earlier ones said, so a deleted file would be missed for ever, and
    # every build would pack again. Without their cache they go by the last depfile alone.
    set(forget "")
    if(CMAKE_GENERATOR MATCHES "Makefiles")
      set(forget COMMAND "${CMAKE_COMMAND}" -E rm -f
        "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/kinecue_data_${id}.dir/compiler_depend.internal")
    endif()
    add_custom_command(OUTPUT "${pack}"
      COMMAND ${command} validate ${checks} "${folder}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${pack_folder}"
      COMMAND ${command} pack "${folder}" -o "${pack}" --depfile "${depfile}"
      ${forget}
      DEPENDS ${command} "${listing}"
      DEPFILE "${depfile}"
      COMMENT "Validating and packing ${pack_name}"
      VERBATIM)
    add_custom_target(kinecue_data_${id} DEPENDS "${pack}")
    set_target_properties(kinecue_data_${id} PROPERTIES KINECUE_DATA_FOLDER "${folder}")
  endif()
  get_target_property(packed_folder kinecue_data_${id} KINECUE_DATA_FOLDER)
  if(NOT packed_folder STREQUAL folder)
    message(FATAL_ERROR "kinecue_add_data: ${packed_folder} is already packed to ${pack}; give another OUTPUT")
  endif()
  add_dependencies(${target} kinecue_data_${id})
endfunction()
