// Fuzzes a whole load of one JSON or YAML file: the reader, the decoder, and the checks and compilers behind them.
#include <algorithm>
#include <iterator>
#include <random>
#include <vector>

#include <nlohmann/json.hpp>

#include "checks.hpp"
#include "play.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

namespace {

using Json = nlohmann::ordered_json;

void collect(Json& value, std::vector<Json*>& values) {
  values.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& child : value) collect(child, values);
}

/// Replaces, removes or adds one value: one from elsewhere in the document, or one at the edge of a range.
void change_one_value(Json& document, std::minstd_rand& random) {
  const Json edges = Json::parse(R"([0, -1, 1e-6, 86400, 3e38, 9223372036854775807, null, true, "forever", [], {},
    {"repeat": "forever"}, {"repeat": 3}, {"repeat_mode": "yoyo"}, {"delay": -0.1}, {"duration": 0}, {"sequence": []},
    {"type": "parallel"}, {"type": "history"}, {"type": "final"}, {"from": "any"}, {"after": 0}, {"reenter": true}])");
  std::vector<Json*> values;
  collect(document, values);
  const Json other = random() % 2 == 0 ? *values[random() % values.size()] : edges[random() % edges.size()];
  Json& value = *values[random() % values.size()];
  const auto choice = random() % 4;
  if (choice == 0 && value.is_structured() && !value.empty()) {
    value.erase(std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size())));
  } else if (choice != 1 && value.is_array()) {
    value.push_back(other);
  } else if (choice != 1 && value.is_object() && other.is_object()) {
    value.update(other);
  } else {
    value = other;
  }
}

}  // namespace

/// A changed byte mostly ends in a syntax error, so most changes to JSON are made to its values.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  Json document = Json::parse(kinecue::fuzz::as_text(bytes, size), nullptr, false);
  if (!document.is_structured() || random() % 4 == 0) return LLVMFuzzerMutate(bytes, size, room);
  change_one_value(document, random);
  const std::string text = document.dump();
  if (text.size() > room) return LLVMFuzzerMutate(bytes, size, room);
  std::ranges::copy(text, bytes);
  return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view text = kinecue::fuzz::as_text(bytes, size);
  const bool is_json = text.starts_with('{') || text.starts_with('[');
  const kinecue::LoadResult loaded = kinecue::load({{is_json ? "input.json" : "input.yaml", text}});
  kinecue::fuzz::check_load(loaded);
  kinecue::fuzz::play(loaded);
  return 0;
}
