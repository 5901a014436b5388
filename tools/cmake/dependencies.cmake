# Each dependency is the host's target if there is one, else an installed package, else a pinned download.

include(FetchContent)

option(KINECUE_WITH_UTF8PROC "Line up a diagnostic's marks under wide characters (needs utf8proc)" ON)

# Sets `out` to the first of the given targets that exists, or to nothing.
function(kinecue_first_target out)
  set(${out} "" PARENT_SCOPE)
  foreach(candidate IN LISTS ARGN)
    if(TARGET ${candidate})
      set(${out} ${candidate} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Sets `out` to a target for a library that has no CMake package: its header's folder, and its binary if it has one.
function(kinecue_import out name folder binary)
  if(NOT TARGET kinecue_imported::${name})
    add_library(kinecue_imported::${name} INTERFACE IMPORTED)
    target_include_directories(kinecue_imported::${name} INTERFACE "${folder}")
    target_link_libraries(kinecue_imported::${name} INTERFACE ${binary})
  endif()
  set(${out} kinecue_imported::${name} PARENT_SCOPE)
endfunction()

# Sets `out` to the target of a dependency.
#   HEADER, LIBRARY  find a copy that is installed without a CMake package.
#   NO_CONFIG        does not look for its CMake package.
#   OFF              lists the options to switch off in a download.
#   HEADERS_IN       takes only this folder of a download, and does not run its CMake files.
function(kinecue_dependency out)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_CONFIG" "PACKAGE;HEADER;LIBRARY;GITHUB;TAG;HEADERS_IN" "TARGETS;OFF")
  kinecue_first_target(found ${arg_TARGETS})
  if(NOT found AND NOT arg_NO_CONFIG)
    find_package(${arg_PACKAGE} CONFIG QUIET)
    kinecue_first_target(found ${arg_TARGETS})
  endif()
  if(NOT found AND arg_HEADER AND NOT CMAKE_DISABLE_FIND_PACKAGE_${arg_PACKAGE})
    set(folder KINECUE_${arg_PACKAGE}_INCLUDE_DIR)
    set(binary KINECUE_${arg_PACKAGE}_LIBRARY)
    find_path(${folder} ${arg_HEADER} PATH_SUFFIXES ${arg_PACKAGE})
    if(arg_LIBRARY)
      find_library(${binary} ${arg_LIBRARY})
    endif()
    if(${folder} AND (${binary} OR NOT arg_LIBRARY))
      kinecue_import(found ${arg_PACKAGE} "${${folder}}" "${${binary}}")
    endif()
  endif()
  if(NOT found)
    message(STATUS "kinecue: ${arg_PACKAGE} is not installed; fetching ${arg_GITHUB} ${arg_TAG}")
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # yaml-cpp 0.8.0 asks for a version that CMake 4 has dropped
    foreach(option IN LISTS arg_OFF)
      set(${option} OFF)
    endforeach()
    # A SOURCE_SUBDIR with no CMakeLists.txt is downloaded, but not added to the build.
    FetchContent_Declare(${arg_PACKAGE} GIT_REPOSITORY https://github.com/${arg_GITHUB}.git GIT_TAG ${arg_TAG}
      GIT_SHALLOW ON SOURCE_SUBDIR "./${arg_HEADERS_IN}")
    FetchContent_MakeAvailable(${arg_PACKAGE})
    if(arg_HEADERS_IN)
      FetchContent_GetProperties(${arg_PACKAGE} SOURCE_DIR download)
      kinecue_import(found ${arg_PACKAGE} "${download}/${arg_HEADERS_IN}" "")
    else()
      kinecue_first_target(found ${arg_TARGETS})
    endif()
  endif()
  set(${out} ${found} PARENT_SCOPE)
endfunction()

# Sets KINECUE_JSON. The command asks again, since a host may add it where this folder's targets cannot be seen.
macro(kinecue_json_dependency)
  kinecue_dependency(KINECUE_JSON PACKAGE nlohmann_json TARGETS nlohmann_json::nlohmann_json nlohmann_json
    GITHUB nlohmann/json TAG v3.12.0 OFF JSON_BuildTests)
endmacro()

# A downloaded glm, yaml-cpp or utf8proc is installed along with Kinecue, whose users need them.
set(GLM_BUILD_INSTALL ${KINECUE_INSTALL})
set(YAML_CPP_INSTALL ${KINECUE_INSTALL})
set(UTF8PROC_INSTALL ${KINECUE_INSTALL})

kinecue_dependency(KINECUE_GLM PACKAGE glm TARGETS glm::glm-header-only glm::glm glm
  GITHUB g-truc/glm TAG 1.0.1 OFF GLM_BUILD_LIBRARY GLM_BUILD_TESTS)
kinecue_json_dependency()
# Only the headers of these three are downloaded, as their CMake files would set the host's build type or look for
# Boost. msgpack's installed package requires Boost too, which the loader does not use.
kinecue_dependency(KINECUE_UTFCPP PACKAGE utf8cpp TARGETS utf8cpp::utf8cpp utf8::cpp utf8cpp HEADER utf8.h
  GITHUB nemtrif/utfcpp TAG v4.0.9 HEADERS_IN source)
kinecue_dependency(KINECUE_MSGPACK PACKAGE msgpack-cxx TARGETS msgpack-cxx msgpackc-cxx NO_CONFIG HEADER msgpack.hpp
  GITHUB msgpack/msgpack-c TAG cpp-7.0.0 HEADERS_IN include)
kinecue_dependency(KINECUE_FAST_FLOAT PACKAGE FastFloat TARGETS FastFloat::fast_float fast_float
  HEADER fast_float/fast_float.h GITHUB fastfloat/fast_float TAG v8.1.0 HEADERS_IN include)

# What the loader uses privately. A game that links a static loader also links the compiled ones: see install.cmake.
set(KINECUE_LOADER_HEADER_LIBRARIES ${KINECUE_JSON} ${KINECUE_UTFCPP} ${KINECUE_MSGPACK} ${KINECUE_FAST_FLOAT})
set(KINECUE_LOADER_COMPILED_LIBRARIES "")
set(KINECUE_LOADER_DEFINITIONS MSGPACK_NO_BOOST)

if(KINECUE_WITH_UTF8PROC)
  kinecue_dependency(KINECUE_UTF8PROC PACKAGE utf8proc TARGETS utf8proc::utf8proc utf8proc
    HEADER utf8proc.h LIBRARY utf8proc GITHUB JuliaStrings/utf8proc TAG v2.11.3 OFF UTF8PROC_ENABLE_TESTING)
  list(APPEND KINECUE_LOADER_COMPILED_LIBRARIES ${KINECUE_UTF8PROC})
  list(APPEND KINECUE_LOADER_DEFINITIONS KINECUE_WITH_UTF8PROC=1)
endif()
if(KINECUE_WITH_YAML)
  kinecue_dependency(KINECUE_YAML PACKAGE yaml-cpp TARGETS yaml-cpp::yaml-cpp yaml-cpp
    GITHUB jbeder/yaml-cpp TAG 0.8.0 OFF YAML_CPP_BUILD_TESTS YAML_CPP_BUILD_TOOLS YAML_CPP_BUILD_CONTRIB
    YAML_CPP_FORMAT_SOURCE)
  list(APPEND KINECUE_LOADER_COMPILED_LIBRARIES ${KINECUE_YAML})
  list(APPEND KINECUE_LOADER_DEFINITIONS KINECUE_WITH_YAML=1)
  # yaml-cpp 0.8.0 lacks an include that g++ 15 needs, and throws whatever the host's flags say.
  FetchContent_GetProperties(yaml-cpp POPULATED yaml_was_fetched)
  if(yaml_was_fetched AND TARGET yaml-cpp AND NOT MSVC)
    target_compile_options(yaml-cpp PRIVATE -fexceptions "SHELL:-include cstdint")
  endif()
endif()
