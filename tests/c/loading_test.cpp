// Loading and reading data through the C interface.
#include "c/c_world.hpp"
#include "kinecue/version.hpp"

namespace kinecue::test {
namespace {

TEST_F(CInterface, SaysItsRelease) {
  EXPECT_THAT(kinecue_version(), testing::StartsWith(std::to_string(KINECUE_VERSION_MAJOR) + "."));
}

TEST_F(CInterface, LoadsAFolder) {
  const char* const path = KINECUE_SOURCE_DIR "/data";
  const kinecue_library loaded = kinecue_load(&path, 1, nullptr);
  EXPECT_TRUE(kinecue_library_is_loaded(loaded));
  EXPECT_STREQ(kinecue_library_report(loaded), "");
  kinecue_library_release(loaded);
  EXPECT_FALSE(kinecue_library_is_loaded(loaded));

  const kinecue_load_options options = {.struct_size = sizeof options, .assets = path};
  const kinecue_library checked = kinecue_load(&path, 1, &options);
  EXPECT_THAT(kinecue_library_report(checked), HasSubstr("missing-asset"));
  kinecue_library_release(checked);
}

TEST_F(CInterface, GivesDiagnosticsAsFieldsAndAsText) {
  const kinecue_library broken = load_text("tweens:\n  pop: {to: {scale: 2}, ease: back_outt}\n");
  EXPECT_FALSE(kinecue_library_is_loaded(broken));
  EXPECT_THAT(kinecue_library_report(broken), HasSubstr("game.yaml:2:31"));
  kinecue_diagnostic diagnostic = {.struct_size = sizeof diagnostic};
  ASSERT_TRUE(kinecue_library_diagnostic(broken, 0, &diagnostic));
  EXPECT_TRUE(diagnostic.is_error);
  EXPECT_STREQ(diagnostic.code, "unknown-name");
  EXPECT_STREQ(diagnostic.file, "game.yaml");
  EXPECT_THAT(diagnostic.hint, HasSubstr("back_out"));
  EXPECT_THAT((std::array{diagnostic.line, diagnostic.column, diagnostic.length}), ElementsAre(2, 31, 9));
  EXPECT_FALSE(kinecue_library_diagnostic(broken, 1, &diagnostic));

  EXPECT_FALSE(kinecue_world_reload(world, broken));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("did not load")));
  remake(broken, {.struct_size = sizeof(kinecue_world_options)});
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("did not load")));
  kinecue_library_release(broken);
}

TEST_F(CInterface, SaysWhatIsWrongWithTheArgumentsOfALoad) {
  const kinecue_buffer hollow = {"game.yaml", nullptr, 5};
  const kinecue_load_options unsized = {};
  const char* const none = nullptr;
  for (const kinecue_library refused :
       {kinecue_load(nullptr, 1, nullptr), kinecue_load(&none, 1, nullptr), kinecue_load_buffers(nullptr, 1, nullptr),
        kinecue_load_buffers(&hollow, 1, nullptr), kinecue_load_buffers(nullptr, 0, &unsized)}) {
    EXPECT_FALSE(kinecue_library_is_loaded(refused));
    EXPECT_THAT(kinecue_library_report(refused), HasSubstr("error[unreadable]"));
    kinecue_library_release(refused);
  }
}

TEST_F(CInterface, ListsNamesAsFarAsTheyFit) {
  std::array<const char*, 3> names = {"", "", "untouched"};
  EXPECT_EQ(kinecue_library_names(library, KINECUE_KIND_TWEEN, names.data(), 2), 5);
  EXPECT_THAT(std::vector<std::string>(names.begin(), names.end()), ElementsAre("slide", "ping", "untouched"));
  EXPECT_EQ(kinecue_library_names(library, KINECUE_KIND_EFFECT, nullptr, 0), 2);
  EXPECT_EQ(kinecue_library_names(library, KINECUE_KIND_MACHINE, nullptr, 0), 1);
  EXPECT_EQ(kinecue_library_names(library, KINECUE_KIND_PROPERTY, nullptr, 0), 3);
  EXPECT_EQ(kinecue_library_names(library, 256, nullptr, 0), 0);
}

TEST_F(CInterface, ReadsTheGamesOwnColumns) {
  kinecue_cell cell = {.struct_size = sizeof cell};
  ASSERT_TRUE(kinecue_library_cell(library, "spark", "sound", 0, &cell));
  EXPECT_STREQ(cell.text, "hiss");
  EXPECT_EQ(cell.value.count, 0);
  ASSERT_TRUE(kinecue_library_cell(library, "7", "hits", 1, &cell));
  EXPECT_EQ(cell.value.numbers[0], 0.25);
  ASSERT_TRUE(kinecue_library_cell(library, "7", "big", 0, &cell));
  EXPECT_EQ(cell.integer, 9007199254740993);
  ASSERT_TRUE(kinecue_library_cell(library, "7", "tint", 0, &cell));
  EXPECT_THAT(cell.value.numbers, ElementsAre(1, 0, 0, 1));
  EXPECT_FALSE(kinecue_library_cell(library, "7", "hits", 2, &cell));
  EXPECT_FALSE(kinecue_library_cell(library, "7", "sound", 1, &cell));
  EXPECT_FALSE(kinecue_library_cell(library, "smoke", "sound", 0, &cell));
}

TEST_F(CInterface, AWorldKeepsItsDataAndTakesNewData) {
  kinecue_library_release(library);
  kinecue_play(world, "slide", hero, nullptr);
  advance(0.5);
  EXPECT_EQ(get("position.x"), 4);
  library = load_text("tweens: {slide: {to: {position.x: 100}, duration: 1}}");
  EXPECT_TRUE(kinecue_world_reload(world, library));
  advance(0.25);
  EXPECT_EQ(get("position.x"), 75);
}

}  // namespace
}  // namespace kinecue::test
