#include "twins/tween_text.hpp"

#include <algorithm>

#include "twins/properties.hpp"
#include "twins/text.hpp"

namespace kinecue::test {
namespace {

std::string yaml_of(const Value& value) {
  std::string text = text_of(value);
  std::ranges::replace(text, '{', '[');
  std::ranges::replace(text, '}', ']');
  return text;
}

struct StepText {
  /// The step's YAML map, without its braces.
  std::string keys;
  /// It lasts at least this many milliseconds, apart from its delay.
  int length = 0;
};

class TweenWriter {
 public:
  TweenWriter(std::uint64_t seed, const TweenRules& rules) : dice_(seed), rules_(rules) {}

  std::string tween() {
    std::string keys = step(dice_.pick({0, 0, 0, 1, 1, 1, 1, 2, 3}), rules_.may_be_endless, 0).keys;
    if (rules_.has_params) keys += joined({", params: {v: ", vector(), ", n: ", dice_.number(), "}"});
    if (rules_.has_role) keys += ", roles: [other]";
    if (dice_.one_in(3)) keys += joined({", tags: [", dice_.pick({"red", "blue", "red, blue"}), "]"});
    if (dice_.one_in(3)) keys += joined({", if_playing: ", dice_.pick({"replace", "ignore", "queue"})});
    if (dice_.one_in(2)) {
      keys += rules_.may_complete_on_stop && dice_.one_in(2) ? ", on_stop: complete" : ", on_stop: revert";
    }
    if (dice_.one_in(7)) keys += ", unscaled: true";
    return "{" + keys + "}";
  }

 private:
  /// `overlap` is how far a negative delay may reach back.
  StepText step(int depth, bool may_be_endless, int overlap) {
    const bool repeats = dice_.one_in(4);
    StepText text = depth == 0 ? leaf() : group(depth, may_be_endless && !repeats);
    if (repeats) {
      const bool is_endless = may_be_endless && text.length > 0 && dice_.one_in(2);
      text.keys += joined({", repeat: ", is_endless ? "forever" : dice_.pick({"2", "2", "3", "4"})});
      if (!dice_.one_in(4)) text.keys += joined({", repeat_mode: ", dice_.pick({"yoyo", "restart", "continue"})});
      if (dice_.one_in(4)) text.keys += joined({", repeat_delay: ", dice_.milliseconds(), "ms"});
    }
    if (overlap > 0 && dice_.one_in(5)) {
      const int reach = std::min(overlap, dice_.milliseconds());
      text.keys += joined({", delay: -", reach, "ms"});
      text.length -= reach;
    } else if (dice_.one_in(7)) {
      text.keys += joined({", delay: ", dice_.milliseconds(), "ms"});
    }
    if (rules_.has_role && dice_.one_in(3)) text.keys += ", target: other";
    return text;
  }

  StepText group(int depth, bool may_be_endless) {
    const bool is_sequence = !dice_.one_in(3);
    StepText text{is_sequence ? "sequence: [" : "parallel: ["};
    int before = 0;
    for (int left = 2 + dice_.below(is_sequence ? 3 : 2); left > 0; --left) {
      const int inner = dice_.below(depth);
      const StepText child = step(inner, may_be_endless && (!is_sequence || left == 1), is_sequence ? before : 0);
      text.keys += "{" + child.keys + (left > 1 ? "}, " : "}]");
      text.length = std::max(text.length, child.length);
      before = child.length;
    }
    if (!is_sequence && dice_.one_in(4)) text.keys += joined({", stagger: ", dice_.milliseconds(), "ms"});
    return text;
  }

  StepText leaf() {
    const int kind = dice_.below(24);
    if (kind < 2) return {"set: " + changes(dice_.next(), false)};
    if (kind < 4) return {joined({"emit: ", dice_.pick({"ping", "pong"}), direction()})};
    if (kind == 4 && rules_.may_spawn) return {spawn()};
    if (kind == 5 && rules_.inlinable > 0) return {inlined()};
    const int length = dice_.one_in(20) ? 0 : dice_.milliseconds();
    if (kind == 6) return {joined({"wait: ", length, "ms"}), length};
    return {joined({kind < 11 ? wobble() : kind < 14 ? curve() : move(), ", duration: ", length, "ms"}), length};
  }

  std::string move() {
    const std::uint64_t which = dice_.next();
    const int kind = dice_.below(7);
    std::string keys = joined({kind < 4 ? "to: " : kind < 6 ? "by: " : "from: ", changes(which, true)});
    if (kind < 2) keys += ", from: " + changes(dice_.one_in(5) ? dice_.next() : which, false);
    if ((kind < 2 || kind == 6) && dice_.one_in(4)) keys += ", immediate: false";
    return keys + ease_option();
  }

  std::string wobble() {
    const bool is_punch = dice_.one_in(2);
    const std::string keys = (is_punch ? "punch: " : "shake: ") + changes(dice_.next(), false);
    if (dice_.one_in(2)) return keys;
    return keys + (is_punch ? dice_.pick({", cycles: 1", ", cycles: 1.5"}) : ", frequency: 40");
  }

  std::string curve() {
    const char* property = dice_.pick({"position", "position", "scale"});
    const bool is_by = dice_.one_in(3);
    std::string keys = joined({is_by ? "by: {" : "to: {", property, ": ", point(), "}"});
    if (!is_by && dice_.one_in(3)) keys += joined({", from: {", property, ": ", point(), "}"});
    const int kind = dice_.below(4);
    if (kind == 0) keys += joined({", bezier: [", point(), dice_.one_in(2) ? ", " + point() : "", "]"});
    if (kind == 1) keys += joined({", through: [", point(), dice_.one_in(2) ? ", " + point() : "", "]"});
    if (kind > 1) keys += joined({", jump: {height: ", dice_.number(), ", count: ", 1 + dice_.below(2), "}"});
    return keys + ease_option();
  }

  std::string spawn() {
    return joined({"spawn: ", effect_name(dice_.below(effect_count)), dice_.one_in(2) ? ", attach: true" : "",
                   dice_.one_in(3) ? ", offset: [1, 0.3, 0], scale: 2" : "", direction()});
  }

  std::string inlined() {
    const std::string keys = "play: " + tween_name(dice_.below(rules_.inlinable));
    return dice_.one_in(2) ? keys : keys + ", with: {v: " + point() + "}";
  }

  /// One to three properties or components. The same `which` gives the same names, with other values.
  std::string changes(std::uint64_t which, bool may_ease) {
    Dice names(which);
    std::string text;
    unsigned used = 0;
    for (int left = names.pick({1, 1, 1, 2, 2, 3}); left > 0; --left) {
      const auto index = static_cast<unsigned>(random_property(names));
      if ((used >> index & 1U) != 0) continue;
      used |= 1U << index;
      const Property& property = properties[index];
      const Name name = names.one_in(4) ? property.component : property.name;
      const bool is_whole = name == property.name;
      std::string value = yaml_of(is_whole ? random_value(dice_, property) : Value(dice_.number()));
      if (rules_.has_params && dice_.one_in(3)) {
        if (!is_whole || property.width == 1) value = "$n";
        if (is_whole && property.type == PropertyType::vec3) value = "$v";
      }
      if (may_ease && dice_.one_in(8)) value = joined({"{value: ", value, ", ease: ", ease(), "}"});
      text += joined({text.empty() ? "{" : ", ", name.to_string(), ": ", value});
    }
    return text + "}";
  }

  std::string vector() { return yaml_of(random_numbers(dice_, dice_.pick({2, 3, 3}))); }
  std::string point() { return rules_.has_params && dice_.one_in(3) ? "$v" : vector(); }
  const char* direction() { return dice_.pick({"", "", ", direction: both", ", direction: backward"}); }
  std::string ease_option() { return dice_.one_in(4) ? "" : ", ease: " + ease(); }

  std::string ease() {
    const char* end = dice_.pick({"_in", "_out", "_in_out"});
    switch (dice_.below(10)) {
      case 0:
        return dice_.pick({"spring", "ease", "ease_in", "ease_out", "ease_in_out", "snappy", "snappy", "hosted"});
      case 1:
        return joined({"{", dice_.pick({"power", "back"}), end, ": 2.5}"});
      case 2:
        return dice_.pick({"{elastic_out: [1.5, 0.4]}", "{cubic_bezier: [0.3, -0.2, 0.6, 1.3]}", "{steps: 4}",
                           "{points: [[0, 0], [0.6, 1.1], [1, 1]]}", "{spring: 0.5}"});
      default:
        return joined(
            {dice_.pick({"quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce"}),
             end});
    }
  }

  Dice dice_;
  TweenRules rules_;
};

}  // namespace

std::string random_tween_text(std::uint64_t seed, const TweenRules& rules) { return TweenWriter(seed, rules).tween(); }

std::string tween_name(int number) { return joined({number < 10 ? "t0" : "t", number}); }
std::string effect_name(int number) { return joined({"fx", number}); }

}  // namespace kinecue::test
