// Where a cursor stands in the format, and which names can be written there.
#pragma once

#include <string_view>
#include <vector>

#include "loader/editing/known_names.hpp"
#include "loader/editing/offers.hpp"
#include "loader/editing/shapes.hpp"
#include "loader/editing/sketch.hpp"

namespace kinecue::detail {

class Spot {
 public:
  /// A part on the way to the cursor. Its shape is null if nothing is known of it.
  struct Level {
    const Sketch::Part* part;
    const Shape* shape;
  };

  Spot(const Sketch& sketch, const KnownNames& known);

  const Sketch& sketch() const { return sketch_; }
  const KnownNames& known() const { return known_; }
  /// From the root. Empty if the cursor is in a comment, or the file is another tool's.
  const std::vector<Level>& levels() const { return levels_; }
  /// The tween or machine that the cursor is in.
  NameOwner owner() const { return owner_; }
  /// The machine whose names follow a path such as `heavy/`. For an empty path it is `owner`.
  NameOwner owner_after(std::string_view path) const;
  bool is_in_patch() const { return levels_.size() > 1 && levels_[1].part->key.text == "patch"; }
  /// Whether the cursor lies in a map that has this field.
  bool is_within(std::string_view field) const;

  /// Those of the project, and those that only this text has yet.
  void offer_names(inspect::Kind kind, NameOwner owner, Offers& offers, std::string_view prefix = {}) const;

 private:
  const Shape* shape_of_child(const Level& parent, const Sketch::Part& child) const;
  void offer_written(const Level& level, NameOwner in, inspect::Kind kind, NameOwner owner, const auto& offer) const;

  const Sketch& sketch_;
  const KnownNames& known_;
  std::vector<Level> levels_;
  NameOwner owner_;
  /// What the owner extends, or nothing.
  std::string_view base_;
};

}  // namespace kinecue::detail
