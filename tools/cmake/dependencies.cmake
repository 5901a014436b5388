# Each dependency is the host's target if there is one, else an installed package, else a pinned download.

include(FetchContent)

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

# Sets `out` to the target of a dependency. The options listed after OFF are switched off in a downloaded copy.
function(kinecue_dependency out)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PACKAGE;GITHUB;TAG" "TARGETS;OFF")
  kinecue_first_target(found ${arg_TARGETS})
  if(NOT found)
    find_package(${arg_PACKAGE} CONFIG QUIET)
    kinecue_first_target(found ${arg_TARGETS})
  endif()
  if(NOT found)
    message(STATUS "kinecue: ${arg_PACKAGE} is not installed; fetching ${arg_GITHUB} ${arg_TAG}")
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # yaml-cpp 0.8.0 asks for a version that CMake 4 has dropped
    foreach(option IN LISTS arg_OFF)
      set(${option} OFF)
    endforeach()
    FetchContent_Declare(${arg_PACKAGE}
      GIT_REPOSITORY https://github.com/${arg_GITHUB}.git GIT_TAG ${arg_TAG} GIT_SHALLOW ON)
    FetchContent_MakeAvailable(${arg_PACKAGE})
    kinecue_first_target(found ${arg_TARGETS})
  endif()
  set(${out} ${found} PARENT_SCOPE)
endfunction()

# Sets KINECUE_JSON. The command asks again, since a host may add it where this folder's targets cannot be seen.
macro(kinecue_json_dependency)
  kinecue_dependency(KINECUE_JSON PACKAGE nlohmann_json TARGETS nlohmann_json::nlohmann_json nlohmann_json
    GITHUB nlohmann/json TAG v3.12.0 OFF JSON_BuildTests)
endmacro()

# A downloaded glm or yaml-cpp is installed along with Kinecue, whose users need them.
set(GLM_BUILD_INSTALL ${KINECUE_INSTALL})
set(YAML_CPP_INSTALL ${KINECUE_INSTALL})

kinecue_dependency(KINECUE_GLM PACKAGE glm TARGETS glm::glm-header-only glm::glm glm
  GITHUB g-truc/glm TAG 1.0.1 OFF GLM_BUILD_LIBRARY GLM_BUILD_TESTS)
kinecue_json_dependency()
if(KINECUE_WITH_YAML)
  kinecue_dependency(KINECUE_YAML PACKAGE yaml-cpp TARGETS yaml-cpp::yaml-cpp yaml-cpp
    GITHUB jbeder/yaml-cpp TAG 0.8.0 OFF YAML_CPP_BUILD_TESTS YAML_CPP_BUILD_TOOLS YAML_CPP_BUILD_CONTRIB
    YAML_CPP_FORMAT_SOURCE)
  # yaml-cpp 0.8.0 lacks an include that g++ 15 needs, and throws whatever the host's flags say.
  FetchContent_GetProperties(yaml-cpp POPULATED yaml_was_fetched)
  if(yaml_was_fetched AND TARGET yaml-cpp AND NOT MSVC)
    target_compile_options(yaml-cpp PRIVATE -fexceptions "SHELL:-include cstdint")
  endif()
endif()
