// Fuzzes one expression, as a condition and as a number, and evaluates it if it compiles.
#include <string>

#include "checks.hpp"
#include "loader/write/json_text.hpp"
#include "play.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  for (const std::string_view variable : {"grounded", "hp"}) {
    std::string project = R"({"host": {"guards": "sees_player"}, "machines": {"m": {
      "variables": {"hp": 3, "grounded": true}, "states": {"idle": {"states": "a-1"}},
      "transitions": [{"from": "idle", "event": "hit", "do": {"set": {")";
    project.append(variable).append("\": ");
    kinecue::detail::append_json_string(project, kinecue::fuzz::as_text(bytes, size));
    project += "}}}]}}}";
    const kinecue::LoadResult loaded = kinecue::load({{"input.json", project}});
    kinecue::fuzz::check_load(loaded);
    kinecue::fuzz::play(loaded);
  }
  return 0;
}
