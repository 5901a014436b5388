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
#   NO_DOWNLOAD      sets `out` to nothing if it is not there.
#   OFF              lists the options to switch off in a download.
#   HEADERS_IN       takes only this folder of a download, and does not run its CMake files.
function(kinecue_dependency out)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_CONFIG;NO_DOWNLOAD" "PACKAGE;HEADER;LIBRARY;GITHUB;TAG;HEADERS_IN"
    "TARGETS;OFF")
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
  if(NOT found AND NOT arg_NO_DOWNLOAD)
    message(STATUS "kinecue: ${arg_PACKAGE} is not installed; fetching ${arg_GITHUB} ${arg_TAG}")
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # yaml-cpp 0.8.0 asks for a version that CMake 4 has dropped
    # A download goes wherever Kinecue goes, which may be into an engine's plug-in.
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
      set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    endif()
    # libzip would switch this on in the cache, and so for Kinecue and for every library of the host's.
    if(NOT DEFINED BUILD_SHARED_LIBS)
      set(BUILD_SHARED_LIBS OFF)
    endif()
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

# A downloaded glm, yaml-cpp, utf8proc, libzip or pugixml is installed along with Kinecue, whose users need them.
set(GLM_BUILD_INSTALL ${KINECUE_INSTALL})
set(YAML_CPP_INSTALL ${KINECUE_INSTALL})
set(UTF8PROC_INSTALL ${KINECUE_INSTALL})
set(LIBZIP_DO_INSTALL ${KINECUE_INSTALL})
set(PUGIXML_INSTALL ${KINECUE_INSTALL})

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
set(KINECUE_LOADER_HEADER_LIBRARIES ${KINECUE_JSON} ${KINECUE_UTFCPP} ${KINECUE_MSGPACK})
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

# Sets KINECUE_LIBZIP and KINECUE_PUGIXML. Debian's CMake package of libzip stops with an error unless libzip's tools
# are installed too, so it is not asked for.
macro(kinecue_workbook_dependencies)
  kinecue_dependency(KINECUE_LIBZIP ${ARGN} PACKAGE libzip TARGETS libzip::zip NO_CONFIG HEADER zip.h LIBRARY zip
    GITHUB nih-at/libzip TAG v1.11.4 OFF BUILD_TOOLS BUILD_REGRESS BUILD_OSSFUZZ BUILD_EXAMPLES BUILD_DOC ENABLE_BZIP2
    ENABLE_LZMA ENABLE_ZSTD ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO)
  kinecue_dependency(KINECUE_PUGIXML ${ARGN} PACKAGE pugixml TARGETS pugixml::pugixml pugixml
    HEADER pugixml.hpp LIBRARY pugixml GITHUB zeux/pugixml TAG v1.15)
endmacro()

# A subproject downloads nothing for workbooks unless the game asks for them.
set(reads_workbooks ${PROJECT_IS_TOP_LEVEL})
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED KINECUE_WITH_XLSX)
  kinecue_workbook_dependencies(NO_DOWNLOAD)
  if(KINECUE_LIBZIP AND KINECUE_PUGIXML)
    set(reads_workbooks ON)
  endif()
endif()
option(KINECUE_WITH_XLSX "Read .xlsx workbooks (needs libzip and pugixml)" ${reads_workbooks})
if(KINECUE_WITH_XLSX)
  kinecue_workbook_dependencies()
  list(APPEND KINECUE_LOADER_COMPILED_LIBRARIES ${KINECUE_LIBZIP} ${KINECUE_PUGIXML})
  list(APPEND KINECUE_LOADER_DEFINITIONS KINECUE_WITH_XLSX=1)
endif()

# iconv is part of most C libraries, and is never downloaded.
if(NOT TARGET Iconv::Iconv)
  find_package(Iconv QUIET)
endif()
set(KINECUE_WITH_ICONV OFF)
if(TARGET Iconv::Iconv)
  set(KINECUE_WITH_ICONV ON)
  list(APPEND KINECUE_LOADER_COMPILED_LIBRARIES Iconv::Iconv)
  list(APPEND KINECUE_LOADER_DEFINITIONS KINECUE_WITH_ICONV=1)
endif()
