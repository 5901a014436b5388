#include "preview/server/role_uses.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "preview/server/wording.hpp"

namespace kinecue::previewer {
namespace {

using inspect::Node;
using Position = std::array<double, 3>;

/// As `inspect::steps` has for a library's tween.
constexpr std::size_t sample_members = 3;

/// What the sample does with one role's position.
struct RoleUse {
  /// By any step; and by a `to`, `from` or `set`, whose curve would show where it started.
  bool is_moved = false;
  bool is_steered = false;
  /// It gets away from 0, other than by a punch or a shake.
  bool travels = false;
  /// Where it goes depends on where another target is.
  bool needs_others = false;
  bool is_read = false;
  bool is_followed = false;
  bool is_spawned_at = false;
  /// It ends where another target does.
  bool piles = false;
};

Footing footing_for(const RoleUse& use) {
  if (!use.is_steered) return use.is_followed && use.travels && !use.is_read ? Footing::at_zero : Footing::made_up;
  // From 0, two that swap places would not move, and neither would one that flies to the main target.
  if ((use.is_moved && !use.travels) || (use.piles && use.needs_others)) return Footing::absolute;
  return use.piles && !use.is_read && !use.is_followed && !use.is_spawned_at ? Footing::relative : Footing::at_zero;
}

double largest_in(const Node& value) {
  double largest = value.key == "ease" ? 0 : std::abs(value.number);
  for (const Node& child : value.children) largest = std::max(largest, largest_in(child));
  return largest;
}

/// The names before `.position` in any expression under the node.
void add_reads(const Node& node, std::set<std::string>& names) {
  const std::string_view text = node.text;
  for (std::size_t dot = text.find(".position"); dot != text.npos; dot = text.find(".position", dot + 1)) {
    // Without a mark before it the name starts at 0, which is one past `npos`.
    const std::size_t start = text.find_last_of(" ([,+-*/%<>=!", dot) + 1;
    names.emplace(text.substr(start, dot - start));
  }
  for (const Node& child : node.children) add_reads(child, names);
}

/// `key` is `position`, or one of its components.
void assign(Position& position, std::string_view key, const Node& numbers) {
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    const bool is_whole = key == "position";
    if (is_whole && numbers[axis]) position[axis] = numbers[axis].number;
    if (is_whole ? numbers.children.empty() : key.back() == "xyz"[axis]) position[axis] = numbers.number;
  }
}

class Sample {
 public:
  explicit Sample(const inspect::TweenInfo& info) : info_(info), uses_(info.roles.size() + 1) {
    for (std::size_t role = 0; role < info.roles.size(); ++role) {
      roles_.insert(roles_.end(), info.role_kinds[role] == RoleKind::list ? sample_members : 1, role + 1);
    }
    ends_.resize(roles_.size());
  }

  void add(const inspect::Step& step) {
    RoleUse& use = uses_[roles_.at(step.target_number)];
    use.is_spawned_at = use.is_spawned_at || step.data["spawn"];
    add_reads(step.data, read_);
    for (const std::string_view verb : {"to", "from", "set", "by", "punch", "shake"}) {
      for (const Node& value : step.data[verb].children) {
        if (value.key == "position" || value.key.starts_with("position.")) add_move(step, verb, value, use);
      }
    }
  }

  PositionUses finish() {
    // The sample lacks a step whose `if` is false, and that may be a `to`.
    for (const auto& [target, property] : info_.moved) {
      if (property.name == "position" && !uses_[target].is_moved) uses_[target].is_steered = true;
    }
    std::map<Position, std::size_t> crowds;
    for (std::size_t number = 0; number < ends_.size(); ++number) {
      if (number == 0 || uses_[roles_[number]].is_steered) ++crowds[ends_[number]];
    }
    // A list's middle member may well end on the main target, so its members are compared with each other.
    for (std::size_t number = 1; number < ends_.size(); ++number) {
      const std::size_t role = roles_[number];
      const bool is_list = info_.role_kinds[role - 1] == RoleKind::list;
      const bool piles =
          is_list ? roles_[number - 1] == role && ends_[number - 1] == ends_[number] : crowds[ends_[number]] > 1;
      uses_[role].piles = uses_[role].piles || piles;
    }
    PositionUses result{.reach = reach_};
    for (std::size_t role = 0; role < info_.roles.size(); ++role) {
      RoleUse& use = uses_[role + 1];
      use.is_read = read_.contains(info_.roles[role].to_string());
      use.is_followed = followed_.contains(info_.roles[role].to_string());
      result.footings.push_back(footing_for(use));
    }
    return result;
  }

 private:
  void add_move(const inspect::Step& step, std::string_view verb, const Node& value, RoleUse& use) {
    const Node& numbers = value["follow"] ? value["offset"] : value_given(step, verb, value);
    reach_ = std::max(reach_, largest_in(numbers));
    use.is_moved = true;
    if (verb == "punch" || verb == "shake") return;
    use.travels = use.travels || largest_in(numbers) > 0 || step.data["bezier"] || step.data["through"];
    if (verb == "by") return;
    use.is_steered = true;
    if (verb != "from") assign(ends_[step.target_number], value.key, numbers);
    if (value["follow"]) followed_.insert(value["follow"].text);
    std::set<std::string> others;
    add_reads(value, others);
    others.erase("item");
    if (const std::size_t role = roles_[step.target_number]; role > 0) others.erase(info_.roles[role - 1].to_string());
    use.needs_others = use.needs_others || value["follow"] || !others.empty();
  }

  const inspect::TweenInfo& info_;
  /// The main target's, and then the roles'.
  std::vector<RoleUse> uses_;
  /// For each target of the sample: its index in `uses_`, and where its last `to` or `set` takes it.
  std::vector<std::size_t> roles_ = {0};
  std::vector<Position> ends_;
  std::set<std::string> read_;
  std::set<std::string> followed_;
  double reach_ = 0;
};

}  // namespace

PositionUses position_uses(const Library& library, Name tween, const inspect::TweenInfo& info) {
  Sample sample(info);
  for (const inspect::Step& step : inspect::steps(library, tween)) sample.add(step);
  return sample.finish();
}

}  // namespace kinecue::previewer
