// Fuzzes one expression: lists its references, compiles it as a condition and as a number, and evaluates it if it can.
#include <string>

#include <nlohmann/json.hpp>

#include "checks.hpp"
#include "machines/compile/expression_references.hpp"
#include "play.hpp"

namespace {

void check_references(std::string_view text) {
  std::size_t end = 0;
  for (const auto& [kind, offset, length] : kinecue::detail::machines::list_references(text)) {
    kinecue::fuzz::require(offset >= end && offset + length <= text.size(), "references lie in the text, in order");
    end = offset + length;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  check_references(kinecue::fuzz::as_text(bytes, size));
  for (const std::string_view variable : {"grounded", "hp"}) {
    std::string project = R"({"host": {"guards": "sees_player"}, "machines": {"m": {
      "variables": {"hp": 3, "grounded": true}, "states": {"idle": {"states": "a-1"}},
      "transitions": [{"from": "idle", "event": "hit", "do": {"set": {")";
    project.append(variable).append("\": ");
    project += nlohmann::json(kinecue::fuzz::as_text(bytes, size))
                   .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    project += "}}}]}}}";
    const kinecue::LoadResult loaded = kinecue::load({{"input.json", project}});
    kinecue::fuzz::check_load(loaded);
    kinecue::fuzz::play(loaded);
  }
  return 0;
}
