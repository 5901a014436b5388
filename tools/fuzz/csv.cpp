// Fuzzes an effect table, in a project that declares a column of each type.
#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  constexpr std::string_view project = R"({
    "tweens": {"pulse": {"wait": 1}}, "res_types": {"sprite": 2}, "effect_groups": {"impacts": {"max_count": 2}},
    "effect_columns": {"damage": {"type": "int", "min": 0}, "volume": {"type": "float", "max": 1}, "shakes": "bool",
                       "surface": {"type": "string", "values": ["wood", "stone"]}, "push": "vec3", "sound": "path",
                       "intro": "tween", "follow_up": "effect", "delay": "time", "tint": "color",
                       "hits": {"type": "float", "list": true}, "points": {"type": "vec3", "list": true}}})";
  kinecue::fuzz::check_load(
      kinecue::load({{"project.json", project}, {"input.csv", kinecue::fuzz::as_text(bytes, size)}}));
  return 0;
}
