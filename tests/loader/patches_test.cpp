// `patch` and `extends`.
#include <random>
#include <string>

#include <nlohmann/json.hpp>

#include "kinecue/library.hpp"
#include "table_checks.hpp"

namespace kinecue::test {
namespace {

/// The patch gives the clean data, over the files and over their pack alike.
void expect_patched(std::string_view base, const std::string& patch, std::string_view clean) {
  const std::string mod = "patch: " + patch;
  expect_read_as({{"a_mod.yaml", mod}, {"base.yaml", base}}, clean);
  const std::string pack = packed(load({{"base.yaml", base}}), detail::PackFormat::binary);
  expect_read_as({{"base.kcpack", pack}, {"mod.yaml", mod}}, clean);
}

TEST(Patches, AnEffectIsFoundByIdOrNameAndChangedKeyByKey) {
  constexpr std::string_view base =
      "[{id: 7, name: hit, file_path: a, duration: 1, scale: 2, offset: [1, 2, 3]}, {id: smoke, file_path: b}]";
  constexpr std::string_view clean = "[{id: 7, name: hit, file_path: a, duration: 3, offset: [5]}]";
  expect_patched(base, "{effects: {7.0: {duration: 3}, hit: {scale: null, offset: [5]}, smoke: null}}", clean);
  expect_patched(
      base, "{effects: [{id: hit, duration: 3}]}",
      "[{id: 7, name: hit, file_path: a, duration: 3, scale: 2, offset: [1, 2, 3]}, {id: smoke, file_path: b}]");
}

TEST(Patches, AFieldMatchesInAnySpellingButANameDoesNot) {
  expect_read_as({{"a.csv", "Id,FilePath\n1,a"}, {"b.yaml", "patch: {effects: {1: {file_path: b}}}"}},
                 "[{id: 1, file_path: b}]");
  expect_patched("machines: {m: {variables: {hp: 1}, states: a}}", "{machines: {m: {variables: {HP: 2}}}}",
                 "machines: {m: {variables: {hp: 1, HP: 2}, states: a}}");
}

TEST(Patches, TweensEasesAndGroupsMergeAsMaps) {
  expect_patched(
      "tweens: {t: {to: {scale: 2, opacity: 0}, duration: 1, roles: [a]}, s: {sequence: [wait: 1, wait: 2]}}",
      "{tweens: {t: {to: {opacity: null, angle: 9}, roles: {b: optional}}, s: {sequence: [wait: 3]}}}",
      "tweens: {t: {to: {scale: 2, angle: 9}, duration: 1, roles: {a: one, b: optional}}, s: {sequence: [wait: 3]}}");
  expect_patched("tweens: {t: {to: {scale: 2}}}", "{tweens: {t: {to: null, by: {angle: 9}}}}",
                 "tweens: {t: {by: {angle: 9}}}");
  expect_patched("{eases: {e: {back_out: 2}}, effect_groups: {g: {max_count: 1, description: d}}}",
                 "{eases: {e: {back_out: null, spring: 0.5}}, effect_groups: {g: {max_count: 2}}}",
                 "{eases: {e: {spring: 0.5}}, effect_groups: {g: {max_count: 2, description: d}}}");
}

TEST(Patches, StatesCountAsAMapALoneActionAsAListAndNewRowsGoFirst) {
  expect_patched(
      "machines: {m: {states: {a: {enter: {emit: x}, states: [a1, a2]}, b: , c: }, transitions: ["
      "{from: a1, event: go, to: b}]}}",
      "{machines: {m: {states: {a: {enter: {raise: y}, states: {a2: null}}, c: null, d: {}}, transitions: ["
      "{from: any, event: y, to: d}]}}}",
      "machines: {m: {states: {a: {enter: {raise: y}, states: [a1]}, b: , d: }, transitions: ["
      "{from: any, event: y, to: d}, {from: a1, event: go, to: b}]}}");
}

TEST(Patches, TheyApplyInTheOrderOfTheFilesAndOnlyTheResultIsChecked) {
  expect_read_as({{"b.yaml", "patch: {effects: {1: {scale: big, priority: 1}}}"},
                  {"m.yaml", "tables: [{file: t.csv, patch: true}]"},
                  {"t.csv", "id,scale,priority,loop\n1,3,,"},
                  {"a.yaml", "[{id: 1, file_path: a, loop: true}]"}},
                 "[{id: 1, file_path: a, scale: 3, priority: 1, loop: true}]");
}

TEST(Patches, ARowMayOverrideOneOfTheMachinesAndANewStateNeedsNoValue) {
  const LoadResult loaded =
      load({{"a.yaml", "machines: {m: {states: [a, b], transitions: [{from: a, event: x, to: b}]}}"},
            {"b.yaml", "patch: {machines: {m: {states: {c: }, transitions: [{from: a, event: x, to: c}]}}}"}});
  EXPECT_EQ(format(loaded.diagnostics), "");
}

TEST(Patches, ABalanceSheetClearsAValueThroughValuesAndChangesAVectorWhole) {
  constexpr std::string_view base = "[{id: 1, file_path: a, duration: 2, offset: [1, 2, 3]}]";
  constexpr std::string_view mapping =
      "tables: [{file: t.csv, patch: true, columns: {id: Id, offset: '{X} {Y} 0', duration: {from: T, values: {none: "
      "null}}}}]";
  expect_read_as({{"a.yaml", base}, {"m.yaml", mapping}, {"t.csv", "Id,X,Y,T\n1,,,none"}},
                 "[{id: 1, file_path: a, offset: [1, 2, 3]}]");
  expect_only({{"a.yaml", base}, {"m.yaml", mapping}, {"t.csv", "Id,X,Y,T\n1,,9,"}}, "conflict t.csv:2:4",
              "fill them all");
  expect_only(
      {{"a.yaml", base}, {"m.yaml", "tables: [{file: t.csv, patch: true}]"}, {"t.csv", "id,offset,,,scale\n1,4,5,,2"}},
      "conflict t.csv:2:3", "fill them all");
}

TEST(Patches, AMistakeIsPlacedWhereItsValueWasWritten) {
  constexpr std::string_view base = "effects: [{id: spark, file_path: a}]\ntweens: {t: {to: {scale: 2}}}";
  const auto in_patch = [&](std::string_view code, std::string patch, const std::string& words) {
    const std::size_t mark = patch.find('^');
    expect_only({{"base.yaml", base}, {"mod.yaml", "patch: " + patch.erase(mark, 1)}},
                std::string(code) + " mod.yaml:1:" + std::to_string(mark + 8), words);
  };
  in_patch("unknown-name", "{effects: {^sprak: {scale: 2}}}", "'spark'?");
  in_patch("unknown-name", "{machines: {^m: null}}", "no machine");
  in_patch("unknown-name", "{effects: {spark: {tween: ^gone}}}", "'gone'");
  in_patch("wrong-type", "{tweens: {t: {duration: ^soon}}}", "a time");
  in_patch("missing-key", "{effects: {spark: {file_path: ^null}}}", "'file_path'");
  in_patch("unknown-key", "{effects: {spark: {^scal: null}}}", "'scale'?");
  in_patch("conflict", "{tweens: {t: {^wait: 1}}}", "'to: null'");
  in_patch("suspicious", "{effects: {^spark: }}", "removes it");
  in_patch("suspicious", "{tweens: {t: {to: {^scal: null}}}}", "'scale'?");
  in_patch("unknown-key", "{^properties: {a: float}}", "it takes tweens");
  expect_only(
      {{"base.yaml", "tweens: {t: {to: {scale: 2}, ease: gone}}"}, {"mod.yaml", "patch: {tweens: {t: {duration: 1}}}"}},
      "unknown-name base.yaml:1:36");
}

TEST(Patches, WhatIsRemovedStaysRemovedAndWhatIsDefinedTwiceStaysAnError) {
  constexpr std::string_view base = "tweens: {t: {wait: 1}}";
  constexpr std::string_view removal = "patch: {tweens: {t: null}}";
  expect_only({{"a.yaml", base}, {"b.yaml", removal}, {"c.yaml", "patch: {tweens: {t: {wait: 2}}}"}},
              "unknown-name c.yaml:1:18", "has removed");
  expect_only({{"a.yaml", base}, {"b.yaml", removal}, {"c.yaml", "tweens: {u: {extends: t}}"}},
              "unknown-name c.yaml:1:23", "has removed");
  expect_only({{"a.yaml", base}, {"b.yaml", removal}, {"c.yaml", base}}, "duplicate-name c.yaml:1:10");
  expect_only({{"a.csv", "id,file_path\n1,a"},
               {"m.yaml", "tables: [{file: t.csv, patch: true}]"},
               {"t.csv", "id,scale\n1,2\n1,3"}},
              "duplicate-key t.csv:3:1", "twice");
}

TEST(Patches, AMergeOfRandomMapsAgreesWithRfc7386) {
  using Json = nlohmann::ordered_json;
  std::mt19937 random(7386);
  const auto random_tween = [&](bool is_patch) {
    const auto number = [&] { return is_patch && random() % 3 == 0 ? Json() : Json(random() % 9); };
    Json tween = {{"to", {{"angle", 1}}}};
    for (const char* key : {"scale", "position.x", "position.y"}) {
      if (random() % 2 == 0) tween["to"][key] = random() % 2 == 0 ? number() : Json{{"value", 2}, {"ease", "quad_in"}};
    }
    for (const char* key : {"duration", "delay"}) {
      if (random() % 2 == 0) tween[key] = number();
    }
    if (random() % 2 == 0) tween["tags"] = is_patch ? Json{"a"} : Json{"b", "c"};
    return Json{{"tweens", {{"t", tween}}}};
  };
  for (int round = 0; round < 100; ++round) {
    const Json base = random_tween(false);
    const Json patch = random_tween(true);
    Json merged = base;
    merged.merge_patch(patch);
    expect_patched(base.dump(), patch.dump(), merged.dump());
  }
}

TEST(Extends, ARowInheritsAllButItsIdAndName) {
  expect_read_as(
      {{"a.csv", "id,file_path,extends,scale\nc,,hit,\nd,d,c,3"},
       {"b.yaml", "[{id: 1, name: hit, file_path: a, scale: 2}]"}},
      "[{id: 1, name: hit, file_path: a, scale: 2}, {id: c, file_path: a, scale: 2}, {id: d, file_path: d, scale: 3}]");
}

TEST(Extends, ItSeesTheOtherAsPatchedAndIsThenPatchedItself) {
  expect_read_as(
      {{"a.yaml",
        "tweens: {c: {extends: b, delay: 1}, b: {extends: a, to: {scale: 4}}, a: {to: {scale: 2, opacity: 0}}}"},
       {"b.yaml", "patch: {tweens: {a: {duration: 3}, c: {to: {opacity: null}}}}"}},
      "tweens: {a: {to: {scale: 2, opacity: 0}, duration: 3}, b: {to: {scale: 4, opacity: 0}, duration: 3},"
      " c: {to: {scale: 4}, duration: 3, delay: 1}}");
}

TEST(Extends, AMachinesOwnRowsGoFirst) {
  expect_read_as({{"a.yaml",
                   "machines: {m: {states: [a, b], transitions: [{from: a, event: x, to: b}]},"
                   " n: {extends: m, states: [c], transitions: [{from: b, event: y, to: c}]}}"}},
                 "machines: {m: {states: [a, b], transitions: [{from: a, event: x, to: b}]},"
                 " n: {states: [a, b, c], transitions: [{from: b, event: y, to: c}, {from: a, event: x, to: b}]}}");
}

TEST(Extends, MistakesGiveOneErrorEach) {
  expect_one_diagnostic_each(
      "a.yaml", "tweens: {", ", user: {play: a}}",
      {
          {"cycle", "a: {extends: ^a}", "'a' extends 'a'"},
          {"cycle", "a: {extends: b}, b: {extends: c}, c: {extends: ^b}", "'b' extends 'c' extends 'b'"},
          {"unknown-name", "a: {extends: ^pap}, pop: {wait: 1}", "'pop'?"},
          {"wrong-type", "a: {extends: ^[b]}", "'extends'"},
          {"wrong-type", "a: {extends: b}, b: {wait: ^soon}, c: {extends: b}", "a time"},
      });
}

TEST(Extends, AColumnOfThatNameStaysTheGamesWhenDeclaredOrPacked) {
  const LoadResult declared =
      load({{"a.yaml", "{effect_columns: {extends: string}, effects: [{id: 1, file_path: a, extends: x}]}"}});
  EXPECT_THAT(packed(declared), testing::HasSubstr(R"("extends":"x")"));
  const auto project = nlohmann::json::to_msgpack(R"({"effects": [{"id": 1, "file_path": "a", "extends": "x"}]})"_json);
  const std::string pack = detail::seal_pack(std::string(project.begin(), project.end()));
  EXPECT_THAT(packed(load({{"a.kcpack", pack}})), testing::HasSubstr(R"("extends":"x")"));
}

TEST(Extends, ALongChainLoadsAndOneThatGrowsIsRefused) {
  constexpr int length = 20'000;
  std::string rows = "id,file_path,extends\n";
  for (int id = 0; id < length; ++id) rows += std::to_string(id) + ",," + std::to_string(id + 1) + '\n';
  const LoadResult loaded = load({{"a.csv", rows + std::to_string(length) + ",last,\n"}});
  ASSERT_TRUE(loaded) << format(loaded.diagnostics);
  EXPECT_EQ(loaded.library->effect("0")->file_path(), "last");

  std::string tweens = R"({"tweens": {"t0": {"sequence": [{"wait": 1})";
  for (int step = 0; step < 2000; ++step) tweens += R"(, {"wait": 1})";
  tweens += "]}";
  for (int copy = 1; copy < 300; ++copy) tweens += ", \"t" + std::to_string(copy) + R"(": {"extends": "t0"})";
  EXPECT_THAT(format(load({{"a.json", tweens + "}}"}}).diagnostics), testing::HasSubstr("error[limit]"));
}

}  // namespace
}  // namespace kinecue::test
