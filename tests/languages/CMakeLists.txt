# One scene in each language. `tools/dev typescript` and `tools/dev csharp` add their programs to these two.
add_executable(kinecue_scene_cpp scene.cpp)
kinecue_configure_target(kinecue_scene_cpp)
target_include_directories(kinecue_scene_cpp PRIVATE ..)
target_link_libraries(kinecue_scene_cpp PRIVATE kinecue::kinecue)

if(NOT KINECUE_BUILD_C)
  return()
endif()
enable_language(C)
add_executable(kinecue_scene_c scene.c)
kinecue_configure_target(kinecue_scene_c)
set_target_properties(kinecue_scene_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(kinecue_scene_c PRIVATE kinecue::c)

set(programs "")
foreach(language IN ITEMS cpp c)
  string(JOIN "$<SEMICOLON>" program ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:kinecue_scene_${language}>)
  list(APPEND programs "${program}")
endforeach()
list(JOIN programs "|" programs)
add_test(NAME Languages.CPlaysAndRestoresTheSceneAsCppDoes COMMAND "${CMAKE_COMMAND}" "-DPROGRAMS=${programs}"
  "-DWORK=${CMAKE_CURRENT_BINARY_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/agree.cmake")
