find_package(SDL2 CONFIG REQUIRED)

# All but the window, so that tests can play the game and look at it.
kinecue_glob_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/(main|window)\\.cpp$")
add_library(kinecue_sample_game STATIC ${sources})
kinecue_configure_target(kinecue_sample_game)
target_link_libraries(kinecue_sample_game PUBLIC kinecue::kinecue)
target_include_directories(kinecue_sample_game INTERFACE ..)
if(NOT MSVC)
  # It paints every pixel itself, which is too slow to play without the optimiser.
  set_source_files_properties(canvas.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-math-errno")
endif()

add_executable(kinecue_sample main.cpp window.cpp)
kinecue_configure_target(kinecue_sample)
target_link_libraries(kinecue_sample PRIVATE kinecue_sample_game $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
