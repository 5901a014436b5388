#include "loader/write/pack.hpp"

#include <random>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "defs/project_fields.hpp"
#include "loader/decode/record.hpp"
#include "loader/decode_checks.hpp"
#include "loader/write/schema.hpp"
#include "support/scratch.hpp"

namespace kinecue::test {
namespace {

using namespace std::string_literals;
using detail::PackFormat;
using Json = nlohmann::ordered_json;
using testing::HasSubstr;

std::string fixture(const std::string& name) {
  return read_file(KINECUE_SOURCE_DIR "/tests/loader/fixtures/packs/" + name);
}

LoadResult load_fixture(const std::string& name) { return load({{name, fixture(name)}}); }

void expect_refused(std::string_view bytes, std::string_view code) {
  const LoadResult loaded = load({{"a.kcpack", bytes}});
  EXPECT_FALSE(loaded);
  ASSERT_EQ(loaded.diagnostics.size(), 1U) << format(loaded.diagnostics);
  EXPECT_EQ(loaded.diagnostics[0].code, code);
}

void expect_round_trips(const LoadResult& loaded) {
  const std::string json = packed(loaded);
  EXPECT_EQ(packed(load({{"a.json", json}})), json);
  EXPECT_EQ(packed(load({{"a.kcpack", packed(loaded, PackFormat::binary)}})), json);
}

template <class... Table>
void expect_every_field_in(const std::string& json) {
  for (const detail::FieldList* list : {&detail::field_list<Table>()...}) {
    for (const std::string_view name : list->names) EXPECT_THAT(json, HasSubstr('"' + std::string(name) + "\":"));
  }
}

TEST(Pack, KeepsEveryFieldOfTheFormat) {
  using namespace detail;
  std::string all;
  for (const std::string name : {"every_field", "worked_out", "columns", "composed", "staged"}) {
    const LoadResult loaded = load_fixture(name + ".yaml");
    EXPECT_EQ(format(loaded.diagnostics), "");
    EXPECT_EQ(packed(loaded), fixture(name == "every_field" ? "version_1.json" : name + ".json"));
    expect_round_trips(loaded);
    all += packed(loaded);
  }
  expect_every_field_in<ProjectFields, HostFields, PropertyFields, TweenFields, TrackFields, FollowFields, JumpFields,
                        EffectFields, GroupFields, ColumnFields, MachineFields, StateFields, TransitionFields,
                        ActionFields, StageFields, MarkFields>(all);
}

TEST(Pack, OfVersionOneStillLoads) {
  const std::string expected = packed(load_fixture("every_field.yaml"));
  EXPECT_EQ(packed(load_fixture("version_1.kcpack")), expected);
  EXPECT_EQ(packed(load_fixture("version_1.json")), expected);
}

TEST(Pack, IsPlainMessagePack) {
  const Json document = Json::from_msgpack(packed(load_fixture("every_field.yaml"), PackFormat::binary));
  ASSERT_EQ(document.size(), 4U);
  EXPECT_EQ(document[0], "kcpack");
  EXPECT_EQ(document[1], 1);
  EXPECT_EQ(document[3], Json::parse(fixture("version_1.json")));
}

TEST(Pack, DoesNotDependOnHowTheDataIsSpreadOverFiles) {
  const Buffer one = {"a.yaml", "tweens: {z: {wait: 1}}\nhost: {guards: [b, a]}\neffects: [{id: 10, file_path: a}]"};
  const Buffer other = {"b.yaml", "tweens: {y: {wait: 1}}\nhost: {guards: a}\neffects: {9: {file_path: a}}"};
  EXPECT_EQ(packed(load({one, other})), packed(load({other, one})));
  EXPECT_EQ(packed(load({one, other}), PackFormat::binary), packed(load({other, one}), PackFormat::binary));
}

TEST(Pack, DoesNotDependOnTheOrderOfAStepsKeys) {
  expect_same_data({"a.yaml", "tweens: {a: {to: {scale: $b, opacity: $a}, params: {b: 1, a: 1}}}"},
                   "tweens: {a: {params: {a: 1, b: 1}, to: {opacity: $a, scale: $b}}}");
}

TEST(Pack, LeavesOutWhatIsAtItsDefault) {
  expect_same_data({"a.yaml", "tweens: {a: {to: {scale: 1.0}, duration: 200ms, ease: linear, delay: -0, repeat: 1}}"},
                   "tweens: {a: {to: {scale: 1}}}");
}

TEST(Pack, KeepsTheOrderOfStatesAndAssignments) {
  const LoadResult loaded =
      load({{"a.yaml", "machines: {m: {variables: {a: 1, b: 1}, states: {z: {enter: {set: {b: 2, a: b}}}, y: }}}"}});
  EXPECT_THAT(Json::parse(packed(loaded)).dump(), HasSubstr(R"({"z":{"enter":[{"set":{"b":2,"a":"b"}}]},"y":{}})"));
}

TEST(Pack, OfAnEmptyProjectLoads) { expect_round_trips(load({{"a.yaml", "tweens: {}"}})); }

TEST(Pack, KeepsEveryBitOfRandomNumbersAndTimes) {
  std::mt19937_64 random(1);
  const auto number = [&] {
    return std::ldexp(static_cast<double>(random() >> 11) - 0x1p52, static_cast<int>(random() % 200) - 150);
  };
  Json project = {{"effect_columns", {{"weight", "float"}}}};
  for (int index = 0; index < 300; ++index) {
    const double seconds = static_cast<double>(random() % 86'400'000'000'000) / 1e9;
    project["tweens"]["t" + std::to_string(index)] = {{"to", {{"position", {number(), number()}}}},
                                                      {"duration", seconds}};
    project["effects"].push_back(
        {{"id", index}, {"file_path", "a"}, {"scale", number()}, {"linger", seconds}, {"weight", number()}});
  }
  const LoadResult source = load({{"a.json", project.dump()}});
  expect_round_trips(source);

  const LoadResult again = load({{"a.kcpack", packed(source, PackFormat::binary)}});
  ASSERT_TRUE(source && again);
  const auto& before = detail::definitions_of(*source.library).effects;
  const auto& after = detail::definitions_of(*again.library).effects;
  ASSERT_EQ(before.size(), after.size());
  for (std::size_t index = 0; index < before.size(); ++index) {
    EXPECT_EQ(before[index].scale, after[index].scale);
    EXPECT_EQ(before[index].linger, after[index].linger);
    EXPECT_EQ(std::get<double>(before[index].cells[0].value), std::get<double>(after[index].cells[0].value));
  }
}

TEST(Pack, KeepsIntegersTextsListsAndMapsOfEveryWidth) {
  Json project = {{"effect_columns", {{"amount", "int"}}}};
  for (int bit = 0; bit < 63; ++bit) {
    const std::int64_t power = std::int64_t{1} << bit;
    project["effects"].push_back({{"id", power}, {"file_path", "a"}, {"amount", power - 1}});
    project["effects"].push_back({{"id", -power}, {"file_path", "a"}, {"amount", -power - 1}});
    project["res_types"]["r" + std::to_string(bit)] = bit;
  }
  for (const std::size_t size : {31U, 32U, 255U, 256U, 65'536U}) {
    project["tweens"]["t" + std::to_string(size)] = {{"wait", 1}, {"description", std::string(size, 'a')}};
  }
  expect_round_trips(load({{"a.json", project.dump()}}));
  const std::string widest = "\xdf\0\0\0\x01\xa4host\x81\xa6guards\xdd\0\0\0\x01\xa1g"s;
  expect_same_data({"a.kcpack", detail::seal_pack(widest)}, "host: {guards: g}");
}

TEST(Pack, OfAnyVariantThatLoadsPacksToItself) {
  const Json whole = Json::parse(fixture("version_1.json"));
  std::vector<Json::json_pointer> leaves;
  const Json flat = whole.flatten();
  for (const auto& leaf : flat.items()) leaves.emplace_back(leaf.key());
  const Json values = {nullptr, 0, 1, -0.0, 0.1, 3.4028234e38, true, "7", "007", "1ms", "#abc", Json::array({1})};

  std::mt19937 random(1);
  int loaded_count = 0;
  for (int round = 0; round < 200; ++round) {
    Json variant = whole;
    variant[leaves[random() % leaves.size()]] = values[random() % values.size()];
    const LoadResult loaded = load({{"a.json", variant.dump()}});
    if (!loaded) continue;
    ++loaded_count;
    expect_round_trips(loaded);
  }
  EXPECT_GT(loaded_count, 30);
}

TEST(Pack, ThatIsCutShortOrAlteredIsRefused) {
  const std::string bytes = packed(load({{"a.yaml", "tweens: {pop: {to: {scale: 1.5}}}"}}), PackFormat::binary);
  constexpr std::size_t version_at = 8;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    SCOPED_TRACE(at);
    expect_refused(bytes.substr(0, at), "syntax");
    std::string altered = bytes;
    altered[at] = static_cast<char>(altered[at] ^ 2);
    expect_refused(altered, at == version_at ? "version" : "syntax");
  }
  expect_refused(bytes + '\0', "syntax");
}

TEST(Pack, WithAGoodChecksumIsStillChecked) {
  expect_refused(detail::seal_pack(""), "syntax");
  expect_refused(detail::seal_pack("\xc0"), "syntax");
  expect_refused(detail::seal_pack("\x81\xa1\xff\x01"), "syntax");
  expect_refused(detail::seal_pack("\x81\xa1x\xdd\xff\xff\xff\xff"), "syntax");
  expect_refused(detail::seal_pack("\x81\xa1x\xca\x7f\xc0\x00\x00"s), "syntax");
  expect_refused(detail::seal_pack("\x81\xa1x" + std::string(100'000, '\x91')), "limit");
  expect_refused(detail::seal_pack("\x81\xa6tweens\x01"), "wrong-type");
}

TEST(Pack, ThatClaimsAHugeSizeOrHoldsWhatJsonCannotIsRefused) {
  for (const std::string& value : {"\xdb\xff\xff\xff\xff"s, "\xdf\xff\xff\xff\xff"s, "\xc6\xff\xff\xff\xff"s,
                                   "\xc4\x01z"s, "\xd4\x01z"s, "\xc1"s, "\x81\x01\x01"s, "\x01\x01"s}) {
    expect_refused(detail::seal_pack("\x81\xa3x-y" + value), "syntax");
  }
  EXPECT_TRUE(load({{"a.kcpack", detail::seal_pack("\x81\xa3x-y\x01")}}));
}

TEST(Pack, ThatCouldNotBeLoadedIsNotWritten) {
  std::string action = "{emit: a}";
  for (int level = 0; level < 70; ++level) action = "{if: true, then: " + action + "}";
  const LoadResult loaded = load({{"a.yaml", "machines: {m: {states: {a: {enter: " + action + "}}}}"}});
  ASSERT_TRUE(loaded) << format(loaded.diagnostics);
  const detail::Packed result = detail::pack(detail::definitions_of(*loaded.library), PackFormat::json);
  EXPECT_EQ(result.bytes, "");
  EXPECT_THAT(result.error, HasSubstr("128"));
}

TEST(Schemas, InTheRepositoryAreUpToDate) {
  for (const tooling::Schema& file : detail::schemas()) {
    EXPECT_TRUE(read_file(KINECUE_SOURCE_DIR "/schemas/" + file.name) == file.text)
        << file.name << " is stale: run 'kinecue schema' at the top of the repository";
  }
}

TEST(Schemas, HaveDescriptionsAndDefaults) {
  const Json step = Json::parse(detail::schemas()[0].text)["definitions"]["step"]["properties"];
  EXPECT_EQ(step["duration"]["default"], 0.2);
  EXPECT_EQ(step["ease"]["default"], "linear");
  EXPECT_EQ(step["direction"]["default"], "forward");
  EXPECT_FALSE(step["wait"].contains("default"));
  for (const Json& field : step) EXPECT_NE(field["description"], "");
}

TEST(Schemas, OfAProjectOfferItsNamesAndColumns) {
  const LoadResult loaded = load_fixture("every_field.yaml");
  ASSERT_TRUE(loaded);
  const Json parts = Json::parse(detail::schemas(&detail::definitions_of(*loaded.library))[0].text)["definitions"];
  EXPECT_EQ(parts["tween_names"]["examples"], Json({"grow", "pulse", "ui/collect"}));
  EXPECT_EQ(parts["effect_names"]["examples"], Json({"007", "60010010", "aura", "spark"}));
  EXPECT_THAT(parts["ease_names"]["examples"].dump(), testing::ContainsRegex("back_out.*drift.*snappy"));
  EXPECT_TRUE(parts["eased_tracks"]["properties"].contains("glow.a"));
  const Json& whole_row = parts.at("effect").at("else");
  EXPECT_EQ(whole_row["properties"]["volume"]["maximum"], 1);
  EXPECT_EQ(whole_row["required"], Json({"file_path", "surface"}));
}

}  // namespace
}  // namespace kinecue::test
