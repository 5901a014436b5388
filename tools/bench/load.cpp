// The `load` workload: 50,000 effect rows, 2,000 tweens and 200 machines, beside the parsers alone.
#include "kinecue/load.hpp"

#include <cstdint>
#include <optional>
#include <string>

#include <benchmark/benchmark.h>
#include <yaml-cpp/yaml.h>
#include <nlohmann/json.hpp>

#include "bench/ratios.hpp"
#include "kinecue/library.hpp"
#include "library/link.hpp"
#include "loader/write/pack.hpp"

#ifdef __GLIBC__
#include <malloc.h>

#include <fstream>
#endif

namespace kinecue::bench {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t row_count = 50'000;
constexpr std::size_t tween_count = 2'000;
constexpr std::size_t machine_count = 200;
constexpr std::int64_t definition_count = row_count + tween_count + machine_count;

std::string tween_name(std::size_t index) { return "tween_" + std::to_string(index % tween_count); }
std::size_t effect_id(std::size_t index) { return 60'000'000 + index; }

Json make_row(std::size_t index) {
  Json row = {{"id", effect_id(index)},
              {"file_path", "fx/set_" + std::to_string(index / 100) + "/effect_" + std::to_string(index)},
              {"repeat_count", index % 9},
              {"res_type", 1 + index % 3},
              {"duration", static_cast<double>(1 + index % 40) / 8}};
  if (index % 4 == 0) row.update({{"tween", tween_name(index)}, {"duration", row["duration"].get<double>() + 2}});
  if (index % 10 == 0) row["offset"] = {0, 1.5, 0};
  return row;
}

Json make_tween(std::size_t index) {
  Json tween = Json::parse(R"({"sequence": [
    {"from": {"scale": 0}, "duration": 0.15, "ease": "back_out"},
    {"parallel": [{"to": {"position": [1, 2, 0]}, "duration": 0.6}, {"by": {"angle": 720}, "duration": 0.6}]},
    {"emit": "arrived"},
    {"to": {"opacity": 0}, "ease": "quad_in"}]})");
  tween["delay"] = static_cast<double>(index % 8) / 8;
  return tween;
}

Json make_machine(std::size_t index) {
  Json machine = Json::parse(R"({"variables": {"hp": 3},
    "states": {"idle": {}, "combat": {"states": {"chase": {}, "attack": {}}}, "dead": {"type": "final"}},
    "transitions": [
      {"from": "idle", "event": "see_player", "to": "combat"},
      {"from": "chase", "after": 1.5, "to": "attack"},
      {"from": "attack", "event": "miss", "to": "chase"},
      {"from": "any", "event": "hit", "do": {"set": {"hp": "hp - event.damage"}}},
      {"from": "any", "if": "hp <= 0", "to": "dead"}]})");
  machine["states"]["idle"]["play"] = tween_name(index);
  machine["states"]["combat"]["spawn"] = effect_id(index);
  return machine;
}

/// In blocks, but for lists of numbers.
void emit(const Json& value, YAML::Emitter& out) {
  if (value.is_primitive()) {
    out << (value.is_string() ? value.get<std::string>() : value.dump());
  } else if (value.is_array()) {
    out << (value.front().is_number() ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
    for (const Json& item : value) emit(item, out);
    out << YAML::EndSeq;
  } else {
    out << YAML::BeginMap;
    for (const auto& member : value.items()) emit(member.value(), out << member.key());
    out << YAML::EndMap;
  }
}

struct Project {
  std::string json;
  std::string minified;
  std::string yaml;
  std::string pack;
  /// Every form loads with no diagnostics, and as the same data.
  bool agrees = false;
};

std::string packed(const char* name, const std::string& bytes) {
  const LoadResult loaded = load({{name, bytes}});
  if (!loaded.diagnostics.empty() || loaded.library->effects().size() != row_count) return {};
  return detail::pack(detail::definitions_of(*loaded.library), detail::PackFormat::binary).bytes;
}

Project make_project() {
  Json data;
  for (std::size_t index = 0; index < row_count; ++index) data["effects"].push_back(make_row(index));
  for (std::size_t index = 0; index < tween_count; ++index) data["tweens"][tween_name(index)] = make_tween(index);
  for (std::size_t index = 0; index < machine_count; ++index) {
    data["machines"]["machine_" + std::to_string(index)] = make_machine(index);
  }
  YAML::Emitter yaml;
  emit(data, yaml);

  Project project{.json = data.dump(2), .minified = data.dump(), .yaml = yaml.c_str()};
  project.pack = packed("a.json", project.json);
  project.agrees = !project.pack.empty() && packed("a.yaml", project.yaml) == project.pack &&
                   packed("a.kcpack", project.pack) == project.pack;
  return project;
}

const Project& project() {
  static const Project made = make_project();
  return made;
}

#ifdef __GLIBC__
double kilobytes_in_status(const std::string& field) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != field) {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes;
}

/// How far the call raises the process's resident memory, at its highest.
template <class Read>
void count_peak_bytes(benchmark::State& state, Read read) {
  malloc_trim(0);
  if (!(std::ofstream("/proc/self/clear_refs") << "5" << std::flush)) return;
  const double before = kilobytes_in_status("VmRSS:");
  const auto result = read();
  state.counters["peak_bytes"] = 1024 * (kilobytes_in_status("VmHWM:") - before) / definition_count;
}
#else
template <class Read>
void count_peak_bytes(benchmark::State& /*state*/, Read /*read*/) {}
#endif

/// Neither side pays for freeing its result.
template <class Read>
void measure(benchmark::State& state, Read read) {
  if (!project().agrees) return state.SkipWithError("the three forms of the project do not load as the same data");
  count_peak_bytes(state, read);
  std::optional<decltype(read())> result;
  for ([[maybe_unused]] const auto turn : state) {
    result.emplace(read());
    state.PauseTiming();
    result.reset();
    state.ResumeTiming();
  }
  report_items(state, definition_count);
}

/// Returns the benchmark's name.
template <class Read>
std::string add(const std::string& name, std::string Project::*form, Read read) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    measure(state, [&] { return read(project().*form); });
  })->Iterations(form == &Project::yaml ? 1 : 5);
  return name;
}

auto load_as(const char* name) {
  return [name](const std::string& bytes) { return load({{name, bytes}}); };
}

[[maybe_unused]] const bool are_loads_added = [] {
  const auto parse_json = [](const std::string& text) { return nlohmann::json::parse(text); };
  const auto parse_yaml = [](const std::string& text) { return YAML::Load(text); };
  const std::string json = add("load/json/kinecue", &Project::json, load_as("a.json"));
  const std::string json_peer = add("load/json/nlohmann", &Project::json, parse_json);
  const std::string minified = add("load/minified/kinecue", &Project::minified, load_as("a.json"));
  const std::string minified_peer = add("load/minified/nlohmann", &Project::minified, parse_json);
  const std::string yaml = add("load/yaml/kinecue", &Project::yaml, load_as("a.yaml"));
  const std::string yaml_peer = add("load/yaml/yaml_cpp", &Project::yaml, parse_yaml);
  const std::string pack = add("load/pack/kinecue", &Project::pack, load_as("a.kcpack"));
  using enum Ratio::Goal;
  return add_ratios({{6, "load and check indented JSON, per definition", json, {json_peer}, within, 2},
                     {6, "load and check minified JSON", minified, {minified_peer}, within, 2},
                     {6, "load and check YAML", yaml, {yaml_peer}, times_faster, 1},
                     {6, "load and check YAML, peak memory", yaml, {yaml_peer}, within, 0.5, "peak_bytes"},
                     {6, "load and check a pack", pack, {yaml}, times_faster, 10}});
}();

}  // namespace
}  // namespace kinecue::bench
