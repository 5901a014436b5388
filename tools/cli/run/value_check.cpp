#include "cli/run/value_check.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <variant>

#include "cli/text.hpp"

namespace kinecue::cli {
namespace {

using Found = std::optional<Fact::Content>;

Found fact_named(const Facts& facts, std::string_view key) {
  const auto found = std::ranges::find(facts, key, &Fact::key);
  return found != facts.end() ? Found(found->content) : std::nullopt;
}

// An instance's pose goes before the properties of its target, so that it is what `print` shows.
Found find_property(const Runner& runner, const inspect::Node& expected) {
  const std::string& property = expected["property"].text;
  const inspect::Node& handle = expected["handle"];
  const Target target = runner.target(handle ? handle.text : expected["target"].text);
  Found found = handle ? fact_named(runner.facts_of(handle.text), property) : std::nullopt;
  if (!found && runner.world().targets().is_alive(target))
    found = fact_named(observe(runner.world(), target), property);
  if (!found || !expected["component"]) return found;
  return std::get<std::vector<double>>(*found).at(static_cast<std::size_t>(expected["component"].number));
}

/// Nothing if what the path starts with has ended.
Found find_value(const Runner& runner, const inspect::Node& expected) {
  const World& world = runner.world();
  const std::string& key = expected["fact"].text;
  const std::string& member = expected["member"].text;
  if (expected["property"]) return find_property(runner, expected);
  if (expected["pool"]) return fact_named(observe(*world.effects().counters(expected["pool"].text)), key);
  if (expected["target"]) return world.targets().is_alive(runner.target(expected["target"].text));

  const std::string& handle = expected["handle"].text;
  Found found = fact_named(runner.facts_of(handle), key);
  if (!found || member.empty()) return found;
  const auto machine = runner.handle<Machine>(handle);
  if (key == "states") return world.machines().is_in(machine, member);
  if (expected["value"].type == inspect::Node::Type::boolean) return world.machines().get<bool>(machine, member);
  return world.machines().get(machine, member);
}

/// The angle of the turn that leads from one quaternion to the other.
double degrees_between(const inspect::Node& expected, const std::vector<double>& found) {
  double apart = 0;
  double together = 0;
  for (std::size_t at = 0; at < found.size(); ++at) {
    apart = std::hypot(apart, expected[at].number - found[at]);
    together = std::hypot(together, expected[at].number + found[at]);
  }
  return 4 * std::atan2(std::min(apart, together), std::max(apart, together)) * 180 / std::numbers::pi;
}

struct Comparer {
  const inspect::Node& value;
  double tolerance;
  bool is_turn;
  bool is_in_degrees;

  bool operator()(bool truth) const { return truth == (value.number != 0); }
  bool operator()(double number) const { return fits(value, number, tolerance); }
  bool operator()(const std::vector<Variable>& /*variables*/) const { return false; }

  // A quaternion and its negative are the same turn.
  bool operator()(const std::vector<double>& numbers) const {
    // Floats keep a turn to about this many degrees.
    constexpr double rounding = 1e-4;
    if (is_in_degrees) return degrees_between(value, numbers) <= tolerance + rounding;
    const auto all_fit = [&](double sign) {
      for (std::size_t at = 0; at < value.children.size(); ++at) {
        if (!fits(value[at], sign * numbers.at(at), tolerance)) return false;
      }
      return true;
    };
    return all_fit(1) || (is_turn && all_fit(-1));
  }

  bool operator()(const std::vector<Name>& states) const {
    std::set<std::string_view> wanted;
    for (const inspect::Node& state : value.children) wanted.insert(state.text);
    return wanted.size() == states.size() &&
           std::ranges::all_of(states, [&](Name state) { return wanted.contains(state.text()); });
  }
};

std::string found_text(bool truth) { return truth ? "true" : "false"; }
std::string found_text(double number) { return std::isinf(number) && number > 0 ? "forever" : number_text(number); }
std::string found_text(Name name) { return name.to_string(); }
std::string found_text(const Variable& variable) { return variable.name.to_string(); }

template <class Item>
std::string found_text(const std::vector<Item>& items) {
  return '[' + join(items, [](const Item& item) { return found_text(item); }) + ']';
}

}  // namespace

std::optional<Miss> check_value(const Runner& runner, const inspect::Node& expected, double tolerance) {
  const inspect::Node& value = expected["value"];
  const Found found = find_value(runner, expected);
  const inspect::Node& degrees = expected["degrees"];
  const Comparer comparer{value, tolerance, static_cast<bool>(expected["is_turn"]), static_cast<bool>(degrees)};
  if (found && std::visit(comparer, *found)) return std::nullopt;

  const std::string wanted = "at " + time_text(runner.world().now()) + ", expected " + quote(expected["path"].text) +
                             (value ? " to be " + expected_text(degrees ? degrees : value) : "");
  if (!found) {
    const std::string end = expected["handle"] ? quote(expected["handle"].text) + " is not running"
                                               : quote(expected["target"].text) + " has been destroyed";
    return Miss{&expected["place"], wanted + ", but " + end, "only its 'alive' can be expected now"};
  }
  std::string hint = "found " + std::visit([](const auto& content) { return found_text(content); }, *found);
  if (degrees) {
    const double off = degrees_between(value, std::get<std::vector<double>>(*found));
    hint += ", which is " + rounded_text(off, 10'000) + " degrees from it";
  }
  const std::string message = wanted + ", but " + hint;
  if (expected["fact"].text == "states" && expected["member"]) {
    hint = "it is in " +
           found_text(runner.world().machines().current_states(runner.handle<Machine>(expected["handle"].text)));
  }
  return Miss{&expected["place"], message, hint};
}

}  // namespace kinecue::cli
