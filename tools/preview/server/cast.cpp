#include "preview/server/cast.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "preview/server/wording.hpp"

namespace kinecue::previewer {
namespace {

using inspect::Node;

constexpr std::size_t usual_members = 3;
/// Between two shapes in a row, as a share of their size.
constexpr double gap_share = 0.5;
/// A shape is made large enough that the longest move, or the screen's height, spans no more than so many.
constexpr double shapes_across = 12;

/// The first of 1, 2, 5, 10 and so on that is no less than `least`.
double round_unit(double least) {
  if (least <= 1) return 1;
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

glm::dvec3 vector_in(const Node& list) { return {list[0].number, list[1].number, list[2].number}; }

Json start_value_of(const Node& value) {
  if (value.type == Node::Type::boolean) return value.number != 0;
  return value.type == Node::Type::number ? Json(value.number) : Json(numbers_in(value));
}

/// Gives each target its place, from left to right where the stage names none.
class Casting {
 public:
  Casting(Node stage, double reach) : stage_(std::move(stage)) {
    const Node& screen = stage_["screen"];
    unit_ = stage_["unit"] ? stage_["unit"].number : round_unit((screen ? screen[1].number : reach) / shapes_across);
    const Actor& main = add({.name = "target"}, stage_["target"]);
    row_ = main.place + glm::dvec3(extent_of(stage_["target"]).x / 2, 0, 0);
  }

  /// `footing` counts if the stage gives it no place. `count` is for a list, in place of the stage's.
  void add_role(Name role, RoleKind kind, Footing footing, std::optional<std::size_t> count) {
    const Node& mark = stage_["roles"][role.text()];
    const bool is_list = kind == RoleKind::list;
    const glm::dvec3 extent = extent_of(mark);
    const bool is_apart = mark["at"] || mark["relative"] || footing != Footing::at_zero;
    const glm::dvec3 first = mark["at"] ? vector_in(mark["at"])
                             : is_apart ? row_ + glm::dvec3(gap_share * unit_ + extent.x / 2, 0, 0)
                                        : glm::dvec3(0);
    const glm::dvec3 spacing = mark["spacing"] ? vector_in(mark["spacing"])
                               : is_apart      ? usual_spacing(extent)
                                               : glm::dvec3(0);
    if (role == "target") cast_.actors.front().name = "main target";
    for (std::size_t member = 0; member < (is_list ? count.value_or(staged_count(mark)) : 1); ++member) {
      const std::string name = role.to_string() + (is_list ? '[' + std::to_string(member) + ']' : "");
      Actor& actor = add({.name = name, .role = role.to_string(), .is_member = is_list}, mark);
      actor.place = first + spacing * static_cast<double>(member);
      actor.layer = 1 + (mark ? static_cast<std::size_t>(&mark - stage_["roles"].children.data()) : 0);
      if (mark["at"] || !is_apart) continue;
      actor.is_in_row = true;
      row_.x = std::max(row_.x, actor.place.x + extent.x / 2);
      if (!mark["relative"]) actor.footing = footing;
    }
  }

  void leave_out_role() { ++next_number_; }

  Cast finish() && {
    const auto word = [&](const char* key, const char* usual) { return stage_[key] ? stage_[key].text : usual; };
    const Node& screen = stage_["screen"];
    cast_.stage = {{"screen", screen ? Json{screen[0].number, screen[1].number} : Json()},
                   {"origin", word("origin", "center")},
                   {"unit", unit_},
                   {"y", word("y", "up")},
                   {"z", word("z", "out")},
                   {"view", word("view", "")}};
    return std::move(cast_);
  }

 private:
  glm::dvec3 extent_of(const Node& mark) const { return mark["size"] ? vector_in(mark["size"]) : glm::dvec3(unit_); }

  /// Wide shapes make a column, from the top of the screen down.
  glm::dvec3 usual_spacing(const glm::dvec3& extent) const {
    if (extent.x <= extent.y) return {(1 + gap_share) * extent.x, 0, 0};
    return {0, (stage_["y"].text == "down" ? 1 : -1) * (1 + gap_share) * extent.y, 0};
  }

  Actor& add(Actor actor, const Node& mark) {
    actor.number = next_number_++;
    actor.place = vector_in(mark["at"]);
    if (mark["relative"]) actor.footing = Footing::relative;
    if (mark["size"]) actor.size = json_of(vector_in(mark["size"]));
    for (const Node& value : mark["values"].children) actor.values[value.key] = start_value_of(value);
    return cast_.actors.emplace_back(std::move(actor));
  }

  Node stage_;
  double unit_ = 1;
  Cast cast_;
  std::size_t next_number_ = 0;
  /// The right end of the row so far.
  glm::dvec3 row_{0};
};

}  // namespace

Cast cast_tween(const Library& library, Name tween, const Request& tried) {
  const inspect::TweenInfo info = *inspect::tween(library, tween);
  const PositionUses uses = position_uses(library, tween, info);
  const std::vector<std::string_view> absent = tried.texts("absent");
  const std::vector<Variable> counts = tried.variables("counts");
  const Node stage = inspect::data(library, inspect::Kind::tween, tween)["stage"];
  Casting casting(stage, uses.reach);
  for (std::size_t index = 0; index < info.roles.size(); ++index) {
    const Name role = info.roles[index];
    if (info.role_kinds[index] == RoleKind::optional && std::ranges::count(absent, role.text()) > 0) {
      casting.leave_out_role();
      continue;
    }
    std::optional<std::size_t> count;
    if (const auto given = std::ranges::find(counts, role, &Variable::name); given != counts.end()) {
      count = static_cast<std::size_t>(std::clamp<double>(given->value, 0, Request::most_rows));
    }
    casting.add_role(role, info.role_kinds[index], uses.footings[index], count);
  }
  Cast cast = std::move(casting).finish();
  for (const auto& [name, place] : tried.places("places")) {
    const auto actor = std::ranges::find(cast.actors, name, &Actor::name);
    if (actor == cast.actors.end()) continue;
    actor->place = place;
    // It stands there just as an `at` with these numbers would make it.
    if (std::exchange(actor->is_in_row, false) && !stage["roles"][actor->role]["relative"])
      actor->footing = Footing::absolute;
  }
  return cast;
}

Cast cast_machine(const Library& library, Name machine) {
  const inspect::MachineInfo info = *inspect::machine(library, machine);
  double reach = 0;
  for (const Name tween : info.tweens) {
    reach = std::max(reach, position_uses(library, tween, *inspect::tween(library, tween)).reach);
  }
  Casting casting(inspect::data(library, inspect::Kind::machine, machine)["stage"], reach);
  // Any row may ask how far away a role is.
  for (std::size_t index = 0; index < info.roles.size(); ++index) {
    casting.add_role(info.roles[index], info.role_kinds[index], Footing::absolute, std::nullopt);
  }
  return std::move(casting).finish();
}

Cast empty_cast() {
  Cast cast = Casting({}, 0).finish();
  cast.actors.front().name.clear();
  return cast;
}

std::size_t staged_count(const Node& mark) {
  return mark["count"] ? static_cast<std::size_t>(mark["count"].number) : usual_members;
}

bool start_alike(const Cast& one, const Cast& other) {
  return std::ranges::equal(one.actors, other.actors, &Actor::starts_like);
}

}  // namespace kinecue::previewer
