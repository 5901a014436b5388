#include "defs/ease.hpp"

#include <algorithm>
#include <cmath>

namespace kinecue::detail {
namespace {

using enum EaseFamily;
using enum EaseSide;

constexpr std::size_t most_points = 4096;

constexpr std::array<EaseForm, 13> forms = {{
    {"power_in", power, in, 1, 1, "Progress raised to this power."},
    {"power_out", power, out, 1, 1, "The mirror of power_in."},
    {"power_in_out", power, in_out, 1, 1, "power_in, then power_out."},
    {"back_in", back, in, 1, 1, "Pulls back first, by this overshoot (1.70158 by default)."},
    {"back_out", back, out, 1, 1, "Overshoots by this much (1.70158 by default)."},
    {"back_in_out", back, in_out, 1, 1, "Pulls back and overshoots, by 1.525 times this much."},
    {"elastic_in", elastic, in, 1, 2, "[amplitude, period] of a swing that builds up."},
    {"elastic_out", elastic, out, 1, 2, "[amplitude, period] of a swing that dies down."},
    {"elastic_in_out", elastic, in_out, 1, 2, "[amplitude, period] of a swing at both ends."},
    {"cubic_bezier", cubic_bezier, in, 4, 4, "[x1, y1, x2, y2], as in CSS."},
    {"steps", steps, in, 1, 1, "Moves in this many jumps."},
    {"points", points, in, 4, 2 * most_points, "Straight lines through [progress, value] points, from 0 to 1."},
    {"spring", spring, in, 1, 1, "A spring with this bounce, from 0 to 0.9."},
}};

const char* unless(bool holds, const char* rule) { return holds ? nullptr : rule; }

const char* broken_point_rule(std::span<const double> arguments, std::size_t index) {
  const double number = arguments[index];
  if (index % 2 == 1) return unless(std::abs(number) <= 1e6, "a point's value must be from -1000000 to 1000000");
  if (index == 0) return unless(number == 0, "the first point must be at progress 0");
  if (index + 2 == arguments.size()) return unless(number == 1, "the last point must be at progress 1");
  return unless(number >= arguments[index - 2] && number <= 1, "the points must be in order of progress, from 0 to 1");
}

const char* broken_rule(EaseFamily family, std::span<const double> arguments, std::size_t index) {
  const double number = arguments[index];
  switch (family) {
    case power:
      return unless(number > 0 && number <= 1000, "the power must be above 0 and at most 1000");
    case back:
      return unless(std::abs(number) <= 1000, "the overshoot must be from -1000 to 1000");
    case elastic:
      return index == 0 ? unless(number >= 1 && number <= 1000, "the amplitude must be from 1 to 1000")
                        : unless(number >= 0.001 && number <= 1000, "the period must be from 0.001 to 1000");
    case cubic_bezier:
      return index % 2 == 0 ? unless(number >= 0 && number <= 1, "x1 and x2 must be from 0 to 1")
                            : unless(std::abs(number) <= 1000, "y1 and y2 must be from -1000 to 1000");
    case steps:
      return unless(number >= 1 && number <= 1e6 && number == std::floor(number),
                    "the number of steps must be a whole number from 1 to 1000000");
    case points:
      return broken_point_rule(arguments, index);
    case spring:
      return unless(number >= 0 && number <= 0.9, "the bounce must be from 0 to 0.9");
  }
  return nullptr;
}

}  // namespace

std::optional<Ease> find_built_in_ease(std::string_view name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(ease_names, name) - ease_names.begin());
  if (index == ease_names.size()) return std::nullopt;
  return static_cast<Ease>(index);
}

std::span<const EaseForm> ease_forms() { return forms; }

const EaseForm* find_ease_form(std::string_view name) {
  for (const EaseForm& form : forms) {
    if (form.name == name) return &form;
  }
  return nullptr;
}

std::optional<EaseFault> check_ease_arguments(const EaseForm& form, std::span<const double> arguments) {
  const std::size_t count = arguments.size();
  if (form.family == points && (count < form.fewest || count > form.most || count % 2 != 0)) {
    return EaseFault{{}, "'points' takes from 2 to " + std::to_string(most_points) + " pairs of numbers"};
  }
  if (count < form.fewest || count > form.most) {
    const std::string range = (form.fewest == form.most ? "" : "1 or ") + std::to_string(form.most);
    return EaseFault{{}, "'" + std::string(form.name) + "' takes " + range + (form.most == 1 ? " number" : " numbers")};
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (const char* rule = broken_rule(form.family, arguments, index)) return EaseFault{index, rule};
  }
  return std::nullopt;
}

}  // namespace kinecue::detail
