# Declares kinecue::<name>. A shared build exports only what the public headers mark.
function(kinecue_add_library name)
  add_library(kinecue_${name} ${ARGN})
  add_library(kinecue::${name} ALIAS kinecue_${name})
  kinecue_configure_target(kinecue_${name})
  target_include_directories(kinecue_${name} PRIVATE src)
  # An engine's plug-in is a shared library, so even a static build must fit into one.
  if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
    set_target_properties(kinecue_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Without this, such code may inline none of its own functions.
    target_compile_options(kinecue_${name} PRIVATE -fno-semantic-interposition)
  endif()
  set_target_properties(kinecue_${name} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT BUILD_SHARED_LIBS)
    return()
  endif()

  string(TOUPPER ${name} upper_name)
  set_target_properties(kinecue_${name} PROPERTIES DEFINE_SYMBOL KINECUE_BUILDS_SHARED_${upper_name}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(UNIX AND NOT APPLE)
    set(script "${kinecue_SOURCE_DIR}/tools/cmake/exports.map")
    target_link_options(kinecue_${name} PRIVATE "LINKER:--version-script=${script}" LINKER:--exclude-libs,ALL)
    set_target_properties(kinecue_${name} PROPERTIES LINK_DEPENDS "${script}")
  endif()
  # The same objects as an archive, for what needs the private symbols: the loader, tests, benchmarks and fuzzers.
  add_library(kinecue_${name}_archive STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:kinecue_${name}>)
  set_target_properties(kinecue_${name}_archive PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

kinecue_glob_sources(runtime_sources src/core src/defs src/expressions src/values src/tweens src/effects src/machines
  src/library src/world src/inspect)
kinecue_add_library(runtime ${runtime_sources})
target_compile_features(kinecue_runtime PUBLIC cxx_std_20)
target_include_directories(kinecue_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(kinecue_runtime PUBLIC $<BUILD_INTERFACE:${KINECUE_GLM}>
  PRIVATE $<BUILD_INTERFACE:${KINECUE_FAST_FLOAT}>)

if(MSVC)
  target_compile_options(kinecue_runtime PRIVATE /GR-)
else()
  target_compile_options(kinecue_runtime PRIVATE -fno-exceptions -fno-rtti)
  # The kernels are vectorised in every build type, so that a game's debug build keeps its frame rate.
  file(GLOB kernel_sources CONFIGURE_DEPENDS src/values/kernels*.cpp)
  set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
endif()

kinecue_glob_sources(loader_sources src/loader)
if(NOT KINECUE_WITH_XLSX)
  # What is left of the folder says that this build reads no workbooks.
  list(FILTER loader_sources EXCLUDE REGEX "/src/loader/workbook/[^/]*$")
  list(APPEND loader_sources src/loader/workbook/workbook.cpp)
endif()
kinecue_add_library(loader ${loader_sources})
# These bring in the parsers' large headers, which the rest can do without.
set_source_files_properties(src/loader/read/json_reader.cpp src/loader/read/yaml_input.cpp src/loader/read/yaml_reader.cpp
  src/loader/write/pack.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(parsers ${KINECUE_LOADER_HEADER_LIBRARIES} ${KINECUE_LOADER_COMPILED_LIBRARIES})
if(BUILD_SHARED_LIBS)
  # The loader compiles data with the runtime's private code, so it takes its own hidden copy of what it calls.
  target_link_libraries(kinecue_loader PRIVATE $<BUILD_INTERFACE:kinecue_runtime_archive>)
  target_link_libraries(kinecue_loader_archive INTERFACE kinecue_runtime_archive ${parsers})
endif()
target_link_libraries(kinecue_loader PUBLIC kinecue::runtime PRIVATE "$<BUILD_INTERFACE:${parsers}>")
# The parsers throw, so the loader needs exceptions inside even where the host has turned them off.
target_compile_options(kinecue_loader PRIVATE $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
if(EMSCRIPTEN)
  # There they are also off at link time unless asked for. A host's -fwasm-exceptions takes precedence.
  target_link_options(kinecue_loader INTERFACE -fexceptions)
endif()
target_compile_definitions(kinecue_loader PRIVATE ${KINECUE_LOADER_DEFINITIONS})

add_library(kinecue_kinecue INTERFACE)
add_library(kinecue::kinecue ALIAS kinecue_kinecue)
set_target_properties(kinecue_kinecue PROPERTIES EXPORT_NAME kinecue)
target_link_libraries(kinecue_kinecue INTERFACE kinecue::loader kinecue::runtime)

if(KINECUE_BUILD_C)
  add_subdirectory(src/c)
endif()
if(KINECUE_BUILD_WASM)
  add_subdirectory(bindings/typescript/wasm)
endif()
