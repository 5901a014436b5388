#include "defs/foreign_names.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "defs/ease.hpp"
#include "defs/scope.hpp"

namespace kinecue::detail {
namespace {

struct Translation {
  std::string_view ours;
  /// Bare words, with spaces between them.
  std::string_view theirs;
};

constexpr auto whole_properties = std::to_array<Translation>({
    {"opacity", "opacity alpha autoalpha fade transparency a"},
    {"angle", "angle rotate rot spin"},
    {"orientation", "orientation quaternion quat basis"},
    {"position.x", "x left"},
    {"position.y", "y top"},
    {"position.z", "z"},
});

/// These may also end in a component's letter.
constexpr auto vector_properties = std::to_array<Translation>({
    {"position", "position pos translate translation move localmove location"},
    {"position", "localposition globalposition anchoredposition anchorpos"},
    {"rotation", "rotation rotate rot localrotation globalrotation rotationdegrees euler eulerangles localeulerangles"},
    {"scale", "scale scaling localscale globalscale"},
    {"color", "color colour tint modulate selfmodulate backgroundcolor fill"},
});

/// Each takes `_in`, `_out` or `_in_out`.
constexpr auto ease_families = std::to_array<Translation>({
    {"quad", "quad quadratic power1"},
    {"cubic", "cubic power2"},
    {"quart", "quart quartic power3"},
    {"quint", "quint quintic power4 strong"},
    {"sine", "sine sin sinusoidal"},
    {"expo", "expo exp exponential"},
    {"circ", "circ circle circular"},
    {"back", "back overshoot"},
    {"elastic", "elastic"},
    {"bounce", "bounce"},
    {"ease", "ease"},
});

constexpr auto whole_eases = std::to_array<Translation>({
    {"linear", "linear none power0"},
    {"sine_in_out", "swing smooth smoothstep"},
    {"spring", "spring"},
    {"cubic_bezier", "cubicbezier bezier"},
    {"steps", "steps step stepped stepend"},
});

/// As CSS defines them.
constexpr auto named_colors = std::to_array<Translation>({
    {"#000000", "black"},   {"#ffffff", "white"},  {"#808080", "gray grey"}, {"#c0c0c0", "silver"},
    {"#ff0000", "red"},     {"#008000", "green"},  {"#00ff00", "lime"},      {"#0000ff", "blue"},
    {"#ffff00", "yellow"},  {"#ffa500", "orange"}, {"#00ffff", "cyan aqua"}, {"#ff00ff", "magenta fuchsia"},
    {"#800080", "purple"},  {"#ffc0cb", "pink"},   {"#a52a2a", "brown"},     {"#ffd700", "gold"},
    {"#800000", "maroon"},  {"#000080", "navy"},   {"#808000", "olive"},     {"#008080", "teal"},
    {"#dc143c", "crimson"}, {"#ee82ee", "violet"}, {"#4b0082", "indigo"},    {"#00000000", "transparent clear"},
});

constexpr auto constructors = std::to_array<Translation>({
    {"write a colour as \"#rrggbb\", or as [r, g, b, a] in 0..1", "rgb rgba hsl hsla color color8 color32"},
    {"write a vector as a list: [x, y, z]", "vector2 vector3 vector4 vec2 vec3 vec4 v2 v3"},
});

std::string_view translate(std::string_view word, std::span<const Translation> table) {
  const auto found = std::ranges::find_if(table, [&](const Translation& row) { return is_among(word, row.theirs); });
  return found != table.end() ? found->ours : std::string_view();
}

/// Takes `part` off the start or the end of the word, if it is there and is not all of it.
bool trim_part(std::string_view& word, std::string_view part) {
  if (word.size() <= part.size()) return false;
  if (word.starts_with(part)) {
    word.remove_prefix(part.size());
  } else if (word.ends_with(part)) {
    word.remove_suffix(part.size());
  } else {
    return false;
  }
  return true;
}

std::string built_in_ease_for(std::string_view written) {
  const std::string bare = bare_word(written);
  std::string_view word = bare;
  for (const std::string_view prefix : {"tween", "trans", "easing", "ease", "ease"}) trim_part(word, prefix);
  if (is_among(word, "in out inout")) return word == "inout" ? "ease_in_out" : "ease_" + std::string(word);

  // A family alone is taken as its `_out`, as GSAP takes it.
  constexpr auto sides =
      std::to_array<Translation>({{"_out", ""}, {"_in_out", "inout"}, {"_in", "in"}, {"_out", "out"}});
  for (const Translation& side : sides) {
    std::string_view family = word;
    if (!trim_part(family, side.theirs)) continue;
    trim_part(family, "ease");
    if (const std::string_view ours = translate(family, whole_eases); !ours.empty()) return std::string(ours);
    if (const std::string_view ours = translate(family, ease_families); !ours.empty()) {
      return std::string(ours).append(side.ours);
    }
  }
  return {};
}

}  // namespace

std::string bare_word(std::string_view written) {
  std::string bare;
  for (const char letter : written) {
    if (letter >= 'A' && letter <= 'Z') {
      bare += static_cast<char>(letter - 'A' + 'a');
    } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || (letter & 0x80) != 0) {
      bare += letter;
    }
  }
  return bare;
}

bool is_among(std::string_view word, std::string_view words) {
  for (std::size_t start = 0; start < words.size();) {
    const std::size_t end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

std::string built_in_property_for(std::string_view written) {
  const std::string word = bare_word(written);
  if (word.empty()) return {};
  if (const std::string_view ours = translate(word, whole_properties); !ours.empty()) return std::string(ours);
  if (const std::string_view ours = translate(word, vector_properties); !ours.empty()) return std::string(ours);
  const std::string_view vector = translate(std::string_view(word).substr(0, word.size() - 1), vector_properties);
  const std::string_view components = vector == "color" ? "rgba" : "xyz";
  if (vector.empty() || components.find(word.back()) == components.npos) return {};
  return std::string(vector) + '.' + word.back();
}

std::string hint_for_foreign_property(std::string_view written) {
  const std::string word = bare_word(written);
  if (word == "transform") return "name 'position', 'rotation' or 'scale' itself";
  if (is_among(word, "width height size sizedelta visible visibility volume fillamount frame")) {
    return "it is not built in: declare it under 'properties'";
  }
  return did_you_mean(built_in_property_for(written));
}

std::string hint_for_foreign_ease(std::string_view written) {
  const std::size_t bracket = std::min(written.find('('), written.size());
  const std::string name = built_in_ease_for(written.substr(0, bracket));
  const EaseForm* form = find_ease_form(name);
  if (form == nullptr) return did_you_mean(name);

  std::string_view arguments = written.substr(std::min(bracket + 1, written.size()));
  arguments = arguments.substr(0, arguments.find(')'));
  const auto count = static_cast<std::size_t>(std::ranges::count(arguments, ',')) + 1;
  if (arguments.empty() || count < form->fewest || count > form->most) {
    return find_built_in_ease(name) ? did_you_mean(name) : "write {" + name + ": ...}. " + std::string(form->help);
  }
  return "write {" + name + ": " + (count > 1 ? '[' + std::string(arguments) + ']' : std::string(arguments)) + '}';
}

std::string hint_for_foreign_color(std::string_view written) {
  const bool is_hex = (written.size() == 3 || written.size() == 6 || written.size() == 8) &&
                      written.find_first_not_of("0123456789abcdefABCDEF") == written.npos;
  if (is_hex) return "for a colour, write \"#" + std::string(written) + '"';
  const std::string bare = bare_word(written);
  std::string_view name = bare;
  trim_part(name, "color");
  const std::string_view hex = translate(name, named_colors);
  return hex.empty() ? "" : "for the colour, write \"" + std::string(hex) + '"';
}

std::string_view hint_for_foreign_function(std::string_view written) {
  return translate(bare_word(written), constructors);
}

bool means_any_state(std::string_view written) {
  return written == "*" || written == "_" || is_among(bare_word(written), "all anystate allstates anywhere");
}

}  // namespace kinecue::detail
