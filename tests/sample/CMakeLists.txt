if(NOT KINECUE_BUILD_SAMPLE)
  return()
endif()

kinecue_add_tests(sample)
target_link_libraries(test_sample PRIVATE kinecue_sample_game)

set(sample kinecue_sample --data "${PROJECT_SOURCE_DIR}/data")
add_test(NAME SampleProgram.PlaysAScriptHeadlessAndWritesAScreenshot
  COMMAND ${sample} --headless --script "${PROJECT_SOURCE_DIR}/tools/sample/boss_fight.txt" --screenshot boss_fight.bmp)
set_tests_properties(SampleProgram.PlaysAScriptHeadlessAndWritesAScreenshot PROPERTIES
  PASS_REGULAR_EXPRESSION "^wave 2: [1-9][0-9]* hits, [0-9] defeated, [1-9] hp left\n$" LABELS sample)

file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/short.txt" "3 right\n")
add_test(NAME SampleProgram.PlaysInAWindow COMMAND ${sample} --script short.txt)
set_tests_properties(SampleProgram.PlaysInAWindow PROPERTIES
  ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software;ASAN_OPTIONS=detect_leaks=0" LABELS sample)
