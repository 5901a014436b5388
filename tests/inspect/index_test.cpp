#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/inspect.hpp"
#include "kinecue/tooling.hpp"
#include "support/scratch.hpp"

namespace kinecue {
namespace {

using inspect::Kind;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// What stands in the text at the symbol's line and column.
std::string text_at(std::string_view text, const inspect::Symbol& symbol) {
  for (std::uint32_t line = 1; line < symbol.line; ++line) text.remove_prefix(text.find('\n') + 1);
  std::string found;
  std::uint32_t column = 0;
  for (const char byte : text) {
    if ((static_cast<unsigned char>(byte) & 0xc0U) != 0x80) ++column;
    if (column >= symbol.column + symbol.length) break;
    if (column >= symbol.column) found += byte;
  }
  return found;
}

std::string place_of(const inspect::Symbol& symbol) {
  return std::to_string(symbol.line) + ':' + std::to_string(symbol.column);
}

/// "name 3:7" for a definition, "name 5:2 -> 3:7" for a use, and "name 5:2 -> nothing".
std::vector<std::string> listed(const inspect::Index& index, Kind kind) {
  std::vector<std::string> lines;
  for (const inspect::Symbol& symbol : index.symbols) {
    if (symbol.kind != kind) continue;
    const inspect::Symbol* definition = symbol.definition ? &index.symbols.at(*symbol.definition) : nullptr;
    lines.push_back(symbol.name + ' ' + place_of(symbol));
    if (definition != &symbol) lines.back() += " -> " + (definition != nullptr ? place_of(*definition) : "nothing");
  }
  return lines;
}

constexpr std::string_view fight = R"yaml(host: {guards: seen, actions: shout, eases: wobble}
properties: {aim: vec2}
eases: {snappy: {back_out: 2}}
tweens:
  pop: {params: {size: 2}, roles: foe, tags: ui, to: {scale: $size, aim.x: 1}, ease: snappy, target: foe}
  big: {params: {size: 3}, roles: foe, sequence: [{play: pop, with: {size: "$size"}}, {spawn: 7}, {emit: bang}]}
  odd: {to: {opacity: {value: 0, ease: wobble}}, ease: back_out}
res_types: {sprite: 2}
effect_groups: {hits: {max_count: 3}}
effect_columns: {next: effect}
effects: [{id: 7, name: spark, file_path: a, tween: odd, group: hits, res_type: sprite, next: spark}]
machines:
  hero:
    variables: {hp: 3}
    roles: foe
    states:
      alive: {states: {idle: {play: {play: pop, with: {size: hp}}}, over: {type: final}}}
      dead: {enter: {call: shout, with: {loud: 1}}}
    transitions:
      - {from: idle, event: hit.*, if: "seen and in(idle)", do: {set: {hp: hp - event.damage}}, to: over}
      - {from: any, event: [done.state.alive, done.tween.pop], to: dead}
)yaml";

TEST(Index, TiesEachUseToItsDefinition) {
  const inspect::Index index = inspect::index({{"fight.yaml", fight}});
  ASSERT_TRUE(index.loaded) << format(index.loaded.diagnostics);
  EXPECT_THAT(index.files, ElementsAre("fight.yaml"));
  EXPECT_THAT(listed(index, Kind::tween), ElementsAre("pop 5:3", "big 6:3", "pop 6:58 -> 5:3", "odd 7:3",
                                                      "odd 11:53 -> 7:3", "pop 17:44 -> 5:3", "pop 21:58 -> 5:3"));
  EXPECT_THAT(listed(index, Kind::effect),
              ElementsAre("7 6:95 -> 11:16", "7 11:16", "spark 11:25", "spark 11:95 -> 11:25"));
  EXPECT_THAT(listed(index, Kind::property), ElementsAre("aim 2:14", "aim 5:69 -> 2:14"));
  EXPECT_THAT(listed(index, Kind::ease), ElementsAre("snappy 3:9", "snappy 5:86 -> 3:9"));
  EXPECT_THAT(listed(index, Kind::group), ElementsAre("hits 9:17", "hits 11:65 -> 9:17"));
  EXPECT_THAT(listed(index, Kind::res_type), ElementsAre("sprite 8:13", "sprite 11:81 -> 8:13"));
  EXPECT_THAT(listed(index, Kind::host_ease), ElementsAre("wobble 1:45", "wobble 7:40 -> 1:45"));
  EXPECT_THAT(listed(index, Kind::host_action), ElementsAre("shout 1:31", "shout 18:28 -> 1:31"));
  EXPECT_THAT(listed(index, Kind::tag), ElementsAre("ui 5:46 -> nothing"));
  EXPECT_THAT(listed(index, Kind::event), ElementsAre("bang 6:106 -> nothing", "hit 20:29 -> nothing"));
}

TEST(Index, AParameterOrRoleBelongsToItsOwnTweenAndAKeyOfWithToThePlayedOne) {
  const inspect::Index index = inspect::index({{"fight.yaml", fight}});
  EXPECT_THAT(listed(index, Kind::parameter),
              ElementsAre("size 5:18", "size 5:63 -> 5:18", "size 6:18", "size 6:70 -> 5:18", "size 6:78 -> 6:18",
                          "size 17:56 -> 5:18"));
  EXPECT_THAT(listed(index, Kind::role), ElementsAre("foe 5:35", "foe 5:102 -> 5:35", "foe 6:35", "foe 15:12"));
}

TEST(Index, FindsTheNamesInsideExpressionsAndDoneEvents) {
  const inspect::Index index = inspect::index({{"fight.yaml", fight}});
  EXPECT_THAT(listed(index, Kind::variable),
              ElementsAre("hp 14:17", "hp 17:62 -> 14:17", "hp 20:72 -> 14:17", "hp 20:76 -> 14:17"));
  EXPECT_THAT(listed(index, Kind::host_guard), ElementsAre("seen 1:16", "seen 20:41 -> 1:16"));
  EXPECT_THAT(listed(index, Kind::event_number), ElementsAre("loud 18:42 -> nothing", "damage 20:87 -> nothing"));
  EXPECT_THAT(listed(index, Kind::state),
              ElementsAre("alive 17:7", "idle 17:24", "over 17:69", "dead 18:7", "idle 20:16 -> 17:24",
                          "idle 20:53 -> 17:24", "over 20:101 -> 17:69", "alive 21:40 -> 17:7", "dead 21:68 -> 18:7"));
}

TEST(Index, TheIdOfASendIsNoEvent) {
  const inspect::Index index = inspect::index(
      {{"a.yaml", "machines: {m: {states: {a: {enter: {send: go, delay: 1, id: go}, exit: {cancel: go}}}}}"}});
  EXPECT_THAT(listed(index, Kind::event), ElementsAre("go 1:43 -> nothing"));
  EXPECT_THAT(listed(index, Kind::send_id), ElementsAre("go 1:61 -> nothing", "go 1:81 -> nothing"));
}

TEST(Index, AHostsNameThatIsListedTwiceHasOneDefinition) {
  const inspect::Index index = inspect::index({{"a.yaml", "host: {guards: [seen, seen]}"}});
  EXPECT_THAT(listed(index, Kind::host_guard), ElementsAre("seen 1:17", "seen 1:23 -> 1:17"));
}

TEST(Index, ASymbolKnowsTheDefinitionsAroundIt) {
  const inspect::Index index = inspect::index({{"fight.yaml", fight}});
  const auto around = [&](const std::string& place) {
    std::vector<std::string> names;
    const auto found = std::ranges::find(index.symbols, place, place_of);
    for (auto parent = found->parent; parent; parent = index.symbols.at(*parent).parent) {
      names.push_back(index.symbols.at(*parent).name);
    }
    return names;
  };
  EXPECT_THAT(around("17:44"), ElementsAre("idle", "alive", "hero"));
  EXPECT_THAT(around("20:16"), ElementsAre("hero"));
  EXPECT_THAT(around("11:53"), ElementsAre("7"));
  EXPECT_THAT(around("5:3"), IsEmpty());
}

TEST(Index, KeepsTheNamesOfAProjectWithErrors) {
  const std::initializer_list<Buffer> files = {
      {"a.yaml", "tweens:\n  pop: {to: {scale: 2}, duration: soon}\n  pop2: {sequence: [{play: pop}, {play: gone}]}\n"},
      {"b.json", "{\"tweens\": {"},
      {"c.yaml",
       "tweens: {pop: {wait: 1}}\nmachines: {m: {variables: {n: 0}, states: [a], transitions: [{from: a, if: "
       "n + ) * k}]}}\n"}};
  const inspect::Index index = inspect::index(files);
  EXPECT_FALSE(index.loaded);
  EXPECT_EQ(format(index.loaded.diagnostics), format(load(files).diagnostics));
  EXPECT_THAT(index.files, ElementsAre("a.yaml", "b.json", "c.yaml"));
  EXPECT_THAT(listed(index, Kind::tween),
              ElementsAre("pop 2:3", "pop2 3:3", "pop 3:28 -> 2:3", "gone 3:41 -> nothing", "pop 1:10"));
  EXPECT_THAT(listed(index, Kind::variable), ElementsAre("n 2:28", "n 2:76 -> 2:28", "k 2:84 -> nothing"));
  EXPECT_EQ(index.symbols.back().file, 2U);
}

/// The text at each symbol's place.
std::vector<std::string> spellings_in(std::string_view name, std::string_view text) {
  const inspect::Index index = inspect::index({{name, text}});
  EXPECT_TRUE(index.loaded) << format(index.loaded.diagnostics);
  std::vector<std::string> spellings;
  for (const inspect::Symbol& symbol : index.symbols) spellings.push_back(text_at(text, symbol));
  return spellings;
}

TEST(Index, APlaceIsExactHoweverItsValueIsWritten) {
  for (const char* guard :
       {"in(é) and hp > 1", "'in(''é'') and hp > 1'", R"("in(\"é\") and\n\thp \x3e 1")", "&g   in(é) and hp > 1",
        "in(é)\n            and hp > 1", "\"in(é) an\\\n          d hp > 1\"",
        ">- # hp\n          in(é)\n          and hp > 1", "|\n          in(é) and\n          hp > 1"}) {
    const std::string text =
        "machines:\n  m:\n    variables: {hp: 1}\n    states: [é]\n    transitions:\n"
        "      - from: é\n        event: go\n        if: " +
        std::string(guard) + "\n";
    EXPECT_THAT(spellings_in("a.yaml", text), ElementsAre("m", "hp", "é", "é", "go", "é", "hp")) << guard;
  }
  EXPECT_THAT(spellings_in("a.json", R"({"tweens": {"\u00e9\ud840\udc00x": {"wait": 1}, "b": {"play": "é𠀀x"}}})"),
              ElementsAre(R"(\u00e9\ud840\udc00x)", "b", "é𠀀x"));
  EXPECT_THAT(spellings_in("a.csv", "description;file_path;name;id\n\"a \"\"b\"\"\";fx; \"spark\" ;007\n"),
              ElementsAre("spark", "007"));
}

TEST(Index, EveryPlaceInTheSampleDataHoldsItsNameAndEveryUseIsResolved) {
  const inspect::Index index = inspect::index(KINECUE_SOURCE_DIR "/data");
  ASSERT_TRUE(index.loaded);
  ASSERT_GT(index.symbols.size(), 300U);
  std::vector<std::string> texts;
  for (const std::string& file : index.files) texts.push_back(test::read_file(file));
  for (const inspect::Symbol& symbol : index.symbols) {
    SCOPED_TRACE(index.files[symbol.file] + ':' + place_of(symbol));
    const bool has_text = !index.files[symbol.file].ends_with(".xlsx");
    EXPECT_EQ(text_at(texts[symbol.file], symbol), has_text ? symbol.name : "");
    const bool is_never_defined = symbol.kind == Kind::event || symbol.kind == Kind::event_number ||
                                  symbol.kind == Kind::send_id || symbol.kind == Kind::tag;
    EXPECT_EQ(symbol.definition.has_value(), !is_never_defined);
  }
}

TEST(Index, ANameInAListOfACellHasItsOwnPlaceAndOneFromATemplateHasNoLength) {
  const std::string table = "Id,Res,Next\n1,a,\"fx1, fx1\"";
  const inspect::Index index =
      inspect::index({{"m.yaml",
                       "effect_columns: {next: {type: effect, list: true}}\n"
                       "tables: [{file: t.csv, columns: {id: 'fx{Id}', file_path: Res, next: Next}}]"},
                      {"t.csv", table}});
  std::vector<std::string> found;
  for (const inspect::Symbol& symbol : index.symbols) {
    if (symbol.file == 1) found.push_back(std::to_string(symbol.column) + ':' + std::string(text_at(table, symbol)));
  }
  EXPECT_THAT(found, testing::ElementsAre("1:", "6:fx1", "11:fx1"));
}

TEST(Index, TellsThePatchesOfADefinitionFromItsOtherUses) {
  const inspect::Index index = inspect::index({{"a.yaml", R"(effects:
  - {id: 1, name: spark, file_path: fx}
  - {id: 2, extends: spark}
tweens: {pop: {spawn: spark}}
tables: [{file: t.csv, patch: true, columns: {id: Id, scale: Size}}]
patch: {effects: {spark: {loop: true}}})"},
                                               {"t.csv", "Id,Size\n2,3"}});
  std::vector<std::string> patches;
  for (const inspect::Symbol& symbol : index.symbols) {
    if (symbol.is_patch) patches.push_back(symbol.name + ':' + std::to_string(symbol.line));
  }
  EXPECT_THAT(patches, testing::ElementsAre("spark:6", "2:2"));
}

TEST(Index, ABinaryPackHasItsNamesButNoPlaces) {
  const LoadResult loaded = load({{"fight.yaml", fight}});
  const inspect::Index index =
      inspect::index({{"a.kcpack", tooling::pack(*loaded.library, tooling::PackFormat::kcpack).bytes}});
  EXPECT_EQ(index.symbols.size(), inspect::index({{"fight.yaml", fight}}).symbols.size());
  for (const inspect::Symbol& symbol : index.symbols) EXPECT_EQ(symbol.length, 0U) << symbol.name;
}

TEST(Index, CutsOfAFileGiveSymbolsThatLieInTheirTextAndPointAtOneAnother) {
  std::size_t checked = 0;
  for (std::size_t at = 0; at < fight.size(); at += 3) {
    const std::string text = std::string(fight).erase(at, 1 + at % 4);
    const inspect::Index index = inspect::index({{"a.yaml", text}});
    for (const inspect::Symbol& symbol : index.symbols) {
      ASSERT_EQ(text_at(text, symbol), symbol.name) << text;
      if (!symbol.definition) continue;
      const inspect::Symbol& definition = index.symbols.at(*symbol.definition);
      ASSERT_TRUE(definition.name == symbol.name && definition.kind == symbol.kind) << text;
      ++checked;
    }
  }
  EXPECT_GT(checked, 1000U);
}

}  // namespace
}  // namespace kinecue
