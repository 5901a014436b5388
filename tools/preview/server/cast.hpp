// The targets that stand in for the game's, and where they stand: as the data's `stage` says, or else in a row.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "kinecue/inspect.hpp"
#include "preview/server/request.hpp"
#include "preview/server/role_uses.hpp"

namespace kinecue::previewer {

/// One target: the main one, a role, or a member of a list.
struct Actor {
  /// "target", "foe" or "cards[0]".
  std::string name;
  /// Empty for the main target.
  std::string role{};
  bool is_member = false;
  /// As `inspect::Step::target_number` counts.
  std::size_t number = 0;
  glm::dvec3 place{0};
  Footing footing = Footing::absolute;
  /// The preview chose its place.
  bool is_in_row = false;
  /// Null if the stage gives it none.
  Json size{};
  /// A higher one is drawn later.
  std::size_t layer = 0;
  /// What its other properties start at.
  Json values = Json::object();

  /// Where on the stage its position 0 lies.
  glm::dvec3 origin() const { return footing == Footing::relative ? place : glm::dvec3(0); }
  glm::dvec3 start() const { return place - origin(); }
  bool starts_like(const Actor& other) const {
    return name == other.name && start() == other.start() && values == other.values;
  }
};

struct Cast {
  /// The screen, the unit, the axes and the first view.
  Json stage;
  /// The main target, and then the roles.
  std::vector<Actor> actors;
};

/// Takes `absent`, the optional roles to leave out; `counts`, of lists; and `places`, by the actors' names.
Cast cast_tween(const Library& library, Name tween, const Request& tried);
Cast cast_machine(const Library& library, Name machine);
/// A main target alone, with no name that a role could have too.
Cast empty_cast();

/// How many members a list has, by its entry in a stage's `roles`, which may be null.
std::size_t staged_count(const inspect::Node& mark);

/// Whether the two differ in nothing but how they are drawn.
bool start_alike(const Cast& one, const Cast& other);

}  // namespace kinecue::previewer
