# Declares kinecue::<name>. A shared build exports every symbol, as the loader and the command use private ones.
function(kinecue_add_library name)
  add_library(kinecue_${name} ${ARGN})
  add_library(kinecue::${name} ALIAS kinecue_${name})
  kinecue_configure_target(kinecue_${name})
  kinecue_use_private_headers(kinecue_${name})
  set_target_properties(kinecue_${name} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    CXX_VISIBILITY_PRESET default
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
endfunction()

kinecue_glob_sources(runtime_sources src/core src/defs src/values src/tweens src/effects src/machines src/library
  src/world)
kinecue_add_library(runtime ${runtime_sources})
target_compile_features(kinecue_runtime PUBLIC cxx_std_20)
target_include_directories(kinecue_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(kinecue_runtime PUBLIC $<BUILD_INTERFACE:${KINECUE_GLM}>)

if(MSVC)
  target_compile_options(kinecue_runtime PRIVATE /GR-)
else()
  target_compile_options(kinecue_runtime PRIVATE -fno-exceptions -fno-rtti)
  # The kernels are vectorised in every build type, so that a game's debug build keeps its frame rate.
  file(GLOB kernel_sources CONFIGURE_DEPENDS src/values/kernels*.cpp)
  set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
endif()

kinecue_glob_sources(loader_sources src/loader)
kinecue_add_library(loader ${loader_sources})
# These bring in the parsers' large headers, which the rest can do without.
set_source_files_properties(src/loader/read/json_reader.cpp src/loader/read/yaml_reader.cpp src/loader/write/pack.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(kinecue_loader PUBLIC kinecue::runtime PRIVATE $<BUILD_INTERFACE:${KINECUE_JSON}>)
# The parsers throw, so the loader needs exceptions inside even where the host has turned them off.
target_compile_options(kinecue_loader PRIVATE $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
if(KINECUE_WITH_YAML)
  target_compile_definitions(kinecue_loader PRIVATE KINECUE_WITH_YAML=1)
  target_link_libraries(kinecue_loader PRIVATE $<BUILD_INTERFACE:${KINECUE_YAML}>)
endif()

add_library(kinecue_kinecue INTERFACE)
add_library(kinecue::kinecue ALIAS kinecue_kinecue)
set_target_properties(kinecue_kinecue PROPERTIES EXPORT_NAME kinecue)
target_link_libraries(kinecue_kinecue INTERFACE kinecue::loader kinecue::runtime)
