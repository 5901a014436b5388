# An engine's plug-in with Kinecue linked into it, and a program that stands for the engine. Kinecue is a subproject if
# KINECUE_SOURCE is set, and otherwise an installed package.
cmake_minimum_required(VERSION 3.21)
project(plugin LANGUAGES CXX)

if(KINECUE_SOURCE)
  add_subdirectory("${KINECUE_SOURCE}" kinecue)
else()
  find_package(kinecue 0.1 REQUIRED)
endif()

get_target_property(type kinecue::loader TYPE)
if(NOT type STREQUAL "STATIC_LIBRARY" OR BUILD_SHARED_LIBS)
  message(FATAL_ERROR "Nobody asked for shared libraries, yet kinecue::loader is a ${type}")
endif()

add_library(plugin MODULE plugin.cpp)
target_link_libraries(plugin PRIVATE kinecue::kinecue)
target_link_options(plugin PRIVATE LINKER:--no-undefined LINKER:-z,text)

add_executable(engine engine.cpp)
target_link_libraries(engine PRIVATE ${CMAKE_DL_LIBS})
