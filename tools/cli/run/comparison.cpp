#include "cli/run/comparison.hpp"

#include <cmath>

#include "cli/text.hpp"

namespace kinecue::cli {

bool fits(const inspect::Node& expected, double found, double tolerance) {
  // In doubles, 1.1 - 1 is a little more than 0.1.
  const auto rounding = [](const inspect::Node& number) { return 1e-12 * std::max(1.0, std::abs(number.number)); };
  if (expected.type == inspect::Node::Type::map) {
    return (!expected["min"] || found >= expected["min"].number - rounding(expected["min"])) &&
           (!expected["max"] || found <= expected["max"].number + rounding(expected["max"]));
  }
  if (std::isinf(expected.number)) return found == expected.number;
  return std::abs(found - expected.number) <= tolerance + rounding(expected);
}

std::string expected_text(const inspect::Node& expected) {
  if (expected.type == inspect::Node::Type::list) return '[' + join(expected.children, expected_text) + ']';
  if (expected.type != inspect::Node::Type::map) return std::isinf(expected.number) ? "forever" : expected.text;
  if (!expected["max"]) return "at least " + expected["min"].text;
  if (!expected["min"]) return "at most " + expected["max"].text;
  return "from " + expected["min"].text + " to " + expected["max"].text;
}

std::string time_text(Time time) { return rounded_text(time.seconds(), 1000) + " s"; }

}  // namespace kinecue::cli
