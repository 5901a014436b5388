// Which files a load takes, its assets, its diagnostics, and watching for saves.
#include "kinecue/load.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/library.hpp"
#include "kinecue/watcher.hpp"
#include "loader/read/paths.hpp"
#include "support/scratch.hpp"

namespace kinecue {
namespace {

namespace fs = std::filesystem;
using test::Scratch;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A file that is both JSON and YAML.
std::string tween(const std::string& name) { return R"({"tweens": {")" + name + R"(": {"wait": 1}}})"; }

std::vector<std::string> codes_of(const LoadResult& loaded) {
  std::vector<std::string> codes;
  for (const Diagnostic& diagnostic : loaded.diagnostics) codes.push_back(diagnostic.code);
  return codes;
}

std::vector<std::string> tweens_of(const LoadResult& loaded) {
  if (!loaded) return {format(loaded.diagnostics)};
  const std::vector<std::string_view> names = loaded.library->tweens();
  return {names.begin(), names.end()};
}

TEST(Load, ReadsTheDataFilesUnderAFolderInPathOrder) {
  const Scratch folder;
  folder.write("z.YML", tween("z"));
  folder.write("menü (2)/m.json", tween("m"));
  folder.write("a.yaml", tween("a"));
  for (const char* name : {".git/x.json", ".x.yaml", "~$x.csv", "x.yaml.bak", "x.kcpack"}) folder.write(name, "\xff");
  const LoadResult loaded = load(folder.path());
  EXPECT_THAT(tweens_of(loaded), ElementsAre("a", "m", "z"));
  EXPECT_THAT(loaded.diagnostics, IsEmpty());
}

TEST(Load, TakesPathsAndBuffersInEveryForm) {
  const Scratch folder;
  folder.write("a.json", tween("a"));
  folder.write("b.json", tween("b"));
  const std::string a = folder.path("a.json");
  const std::string b = folder.path("b.json");
  const auto both = ElementsAre("a", "b");
  EXPECT_THAT(tweens_of(load({b.c_str(), a.c_str()})), both);
  EXPECT_THAT(tweens_of(load({a, detail::to_path(b)})), both);
  EXPECT_THAT(tweens_of(load(std::vector{a, b})), both);
  EXPECT_THAT(tweens_of(load({{"1.json", tween("a")}, {"2.yaml", tween("b")}})), both);
  EXPECT_THAT(tweens_of(load({{"1.yaml", "tweens: {a: {wait: 1}, b: {wait: 1}}"}})), both);
}

TEST(Load, ReadsAFileReachedTwiceOnce) {
  const Scratch folder;
  folder.write("data/a.json", tween("a"));
#ifndef _WIN32
  fs::create_symlink("a.json", folder.path("data/link.json"));
  fs::create_directory_symlink("..", folder.path("data/up"));
#endif
  EXPECT_THAT(tweens_of(load({folder.path("data"), folder.path("data/../data/a.json")})), ElementsAre("a"));
}

TEST(Load, SaysWhyAPathCannotBeReadAndStillChecksTheRest) {
  const Scratch folder;
  folder.write("a.yaml", "tweens: {a: {play: in_the_missing_file}, b: {wait: -1}}");
  const LoadResult loaded = load({folder.path("a.yaml"), folder.path("missing")});
  EXPECT_FALSE(loaded);
  ASSERT_THAT(codes_of(loaded), ElementsAre("out-of-range", "unreadable"));
  EXPECT_EQ(loaded.diagnostics[1].location.file, folder.path("missing"));
}

TEST(Load, RefusesAnOversizedFileUnread) {
  const Scratch folder;
  folder.write("a.json", "");
  fs::resize_file(detail::to_path(folder.path("a.json")), (64U << 20U) + 1);
  EXPECT_THAT(codes_of(load(folder.path())), ElementsAre("limit"));
}

TEST(Load, KeepsNothingOfItsBuffers) {
  std::string text = tween("fade");
  const LoadResult loaded = load({{"a.json", text}});
  std::ranges::fill(text, 'x');
  EXPECT_THAT(tweens_of(loaded), ElementsAre("fade"));
}

TEST(Load, ReportsAMistakeUnderAnAnchorOnce) {
  EXPECT_THAT(codes_of(load({{"a.yaml", "tweens: {a: {sequence: [&s {wait: -1}, *s, *s]}}"}})),
              ElementsAre("out-of-range"));
}

TEST(Load, DoesNotMissTheNamesInASectionThatWasWrittenTwice) {
  EXPECT_THAT(codes_of(load({{"a.yaml", "tweens: {a: {play: b}}\ntweens: {b: {wait: 1}}"}})),
              ElementsAre("duplicate-key"));
}

TEST(Load, HasNoViewOnTheKeysOfAForeignOrNewerFile) {
  const Scratch folder;
  folder.write("package.json", R"({"//": "one", "//": "two"})");
  EXPECT_THAT(codes_of(load(folder.path())), ElementsAre("foreign-file"));
  EXPECT_THAT(codes_of(load({{"a.yaml", "version: 2\ntweens: {a: 1, a: 2}"}})), ElementsAre("version"));
}

class Assets : public testing::Test {
 protected:
  Assets() {
    for (const char* name : {"fx/spark.prefab", "fx/v1.2/smoke.anim.json", "sfx/hit.wav"}) folder.write(name, "");
  }

  LoadResult load_row(const std::string& path) const {
    return load({{"fx.csv", "id,file_path\n1," + path}}, {.assets = folder.path()});
  }

  Scratch folder;
};

TEST_F(Assets, APathNamesAFileWithOrWithoutItsExtension) {
  for (const char* path : {"fx/spark", "fx/spark.prefab", "fx\\spark", "res://fx/spark", "fx/v1.2/smoke"}) {
    EXPECT_THAT(codes_of(load_row(path)), IsEmpty()) << path;
  }
  for (const char* path : {"fx", "fx/v1", "spark", "fx/spark.png", "../fx/spark"}) {
    EXPECT_THAT(codes_of(load_row(path)), ElementsAre("missing-asset")) << path;
  }
}

TEST_F(Assets, AHintGivesTheRightCaseOrSpelling) {
  EXPECT_EQ(load_row("FX/SPARK").diagnostics.at(0).hint, "letter case counts: did you mean 'fx/spark'?");
  EXPECT_EQ(load_row("fx/sprak").diagnostics.at(0).hint, "did you mean 'fx/spark'?");
}

TEST_F(Assets, PathColumnsAndTheirDefaultsAreCheckedToo) {
  const LoadResult loaded =
      load({{"a.yaml", "effect_columns: {sound: {type: path, default: sfx/none}}"},
            {"b.csv", "id,file_path,sound\n1,fx/spark,sfx/hit\n2,fx/spark,sfx/miss\n3,fx/spark,"}},
           {.assets = folder.path() + "/"});
  ASSERT_THAT(codes_of(loaded), ElementsAre("missing-asset", "missing-asset"));
  EXPECT_THAT(loaded.diagnostics[0].message, HasSubstr("sfx/none"));
  EXPECT_THAT(loaded.diagnostics[1].message, HasSubstr("sfx/miss"));
}

TEST_F(Assets, AMissingFolderIsOneError) {
  EXPECT_THAT(codes_of(load({{"fx.csv", "id,file_path\n1,a\n2,b"}}, {.assets = folder.path("none")})),
              ElementsAre("unreadable"));
}

std::string text_for(std::string_view yaml) { return format(load({{"ui.yaml", yaml}}).diagnostics); }

TEST(Format, ShowsTheSourceLineWithTheValueMarked) {
  EXPECT_EQ(text_for("tweens:\n  pop: {to: {scale: 1}, ease: bak_out}\n"),
            "error[unknown-name]: there is no ease named 'bak_out'\n"
            " --> ui.yaml:2:31\n"
            "  |\n"
            "2 |   pop: {to: {scale: 1}, ease: bak_out}\n"
            "  |                               ^^^^^^^ did you mean 'back_out'?\n\n");
}

TEST(Format, AlignsTheMarksUnderWideAndCombiningLetters) {
  EXPECT_THAT(text_for("tweens: {弹出e\u0301: {play: 淡入}}"), HasSubstr("1 | tweens: {弹出e\u0301: {play: 淡入}}\n"
                                                                         "  |                        ^^^^\n"));
}

TEST(Format, ShowsARelatedPlaceInAnotherFile) {
  const LoadResult loaded =
      load({{"a.json", tween("pop")}, {"b.yaml", std::string(9, '\n') + "tweens: {pop: {wait: 1}}"}});
  EXPECT_THAT(format(loaded.diagnostics), EndsWith("  ::: a.json:1:13\n"
                                                   "   |\n"
                                                   " 1 | {\"tweens\": {\"pop\": {\"wait\": 1}}}\n"
                                                   "   |             ----- first defined here\n\n"));
}

TEST(Format, ClipsALongLineAroundTheColumn) {
  std::string filler;
  for (int count = 0; count < 1000; ++count) filler += "é";
  const LoadResult loaded = load({{"a.yaml", "tweens: {a: {description: " + filler + ", wait: -1}} # " + filler}});
  const Location& location = loaded.diagnostics.at(0).location;
  EXPECT_EQ(location.column, 1035U);
  EXPECT_EQ(location.excerpt_column, 74U);
  EXPECT_EQ(location.length, 2U);
  EXPECT_THAT(location.excerpt, testing::AllOf(testing::StartsWith("...é"), EndsWith("é...")));
}

TEST(Format, LetsNoControlCharacterThrough) {
  const std::string text = format(load({{"\x1b[2J.csv", "id,file_path\n\x1b[31m\u202e\u009b\a,fx"}}).diagnostics);
  EXPECT_THAT(text, HasSubstr("bad-name"));
  for (const char* control : {"\x1b", "\u202e", "\u009b", "\a"}) EXPECT_THAT(text, Not(HasSubstr(control)));
}

TEST(Format, UsesColourOnlyWhenAsked) {
  const std::vector<Diagnostic> diagnostics = load({{"a.json", ""}}).diagnostics;
  EXPECT_EQ(format(diagnostics), "warning[empty-file]: this file is empty\n --> a.json\n  = fill it or delete it\n\n");
  EXPECT_THAT(format(diagnostics, {.color = true}), HasSubstr("\x1b[1;33mwarning[empty-file]\x1b[0m"));
}

TEST(Format, StopsAfter100ButNeverHidesAnErrorBehindWarnings) {
  std::vector<Diagnostic> diagnostics(150, {.severity = Severity::warning, .code = "w"});
  diagnostics.push_back({.code = "e"});
  const std::string text = format(diagnostics);
  EXPECT_EQ(std::ranges::count(text, '['), 100);
  EXPECT_THAT(text, EndsWith("error[e]: \n\n... and 51 more diagnostics\n"));
}

class Watching : public testing::Test {
 protected:
  static Watcher watch(const Scratch& folder) {
    folder.write("a.json", tween("old"));
    return Watcher(folder.path(), {.interval = std::chrono::milliseconds(0)});
  }

  /// What two looks give, of which the first must give nothing.
  LoadResult settled() {
    EXPECT_FALSE(watcher.poll());
    return watcher.poll().value_or(LoadResult{nullptr, {{.code = "no-change"}}});
  }

  Scratch folder;
  Watcher watcher = watch(folder);
};

TEST_F(Watching, ASaveIsLoadedOnce) {
  EXPECT_THAT(codes_of(settled()), ElementsAre("no-change"));
  folder.write("a.json", tween("newer"));
  EXPECT_THAT(tweens_of(settled()), ElementsAre("newer"));
  EXPECT_THAT(codes_of(settled()), ElementsAre("no-change"));
}

TEST_F(Watching, ASaveOfTheSameSizeWithinTheSameSecondIsSeen) {
  // Longer than a tick of the clock that dates files.
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  folder.write("a.json", tween("new"));
  EXPECT_THAT(tweens_of(settled()), ElementsAre("new"));
}

TEST_F(Watching, ASaveWithErrorsReportsThemAndItsRepairLoads) {
  folder.write("a.json", "{");
  const LoadResult broken = settled();
  EXPECT_FALSE(broken);
  EXPECT_THAT(codes_of(broken), ElementsAre("syntax"));
  folder.write("a.json", tween("mended"));
  EXPECT_THAT(tweens_of(settled()), ElementsAre("mended"));
}

TEST_F(Watching, ASaveByRenameIsNeverSeenHalfDone) {
  fs::rename(detail::to_path(folder.path("a.json")), detail::to_path(folder.path("a.json~")));
  EXPECT_FALSE(watcher.poll());
  folder.write("a.tmp", tween("newer"));
  fs::rename(detail::to_path(folder.path("a.tmp")), detail::to_path(folder.path("a.json")));
  EXPECT_THAT(tweens_of(settled()), ElementsAre("newer"));
}

TEST_F(Watching, FilesAddedAndRemovedCountButOtherFilesDoNot) {
  folder.write("notes.txt", "");
  EXPECT_THAT(codes_of(settled()), ElementsAre("no-change"));
  folder.write("more/b.yaml", tween("added"));
  EXPECT_THAT(tweens_of(settled()), ElementsAre("old", "added"));
  fs::remove(detail::to_path(folder.path("a.json")));
  EXPECT_THAT(tweens_of(settled()), ElementsAre("added"));
}

TEST_F(Watching, NothingIsLookedAtWithinTheInterval) {
  watcher = Watcher(folder.path(), {.interval = std::chrono::hours(1)});
  folder.write("a.json", tween("newer"));
  EXPECT_THAT(codes_of(settled()), ElementsAre("no-change"));
}

}  // namespace
}  // namespace kinecue
