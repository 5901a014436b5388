# One scene in each language. `tools/dev typescript` and `tools/dev csharp` add their programs to these two.
add_executable(kinecue_scene_cpp scene.cpp)
kinecue_configure_target(kinecue_scene_cpp)
target_include_directories(kinecue_scene_cpp PRIVATE ..)
target_link_libraries(kinecue_scene_cpp PRIVATE kinecue::kinecue)
