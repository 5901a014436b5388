// The names that a project's last load found, and what there is to say of each.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "defs/definitions.hpp"
#include "kinecue/inspect.hpp"
#include "loader/editing/offers.hpp"

namespace kinecue::detail {

/// The tween or machine that a parameter, role, state or variable belongs to.
struct NameOwner {
  inspect::Kind kind = inspect::Kind::tween;
  std::string_view name;

  friend bool operator==(const NameOwner& left, const NameOwner& right) = default;
};

struct KnownNames {
  /// Either may have errors, or be null. While a file does not parse, its names are still in `last_whole`.
  std::shared_ptr<const Library> latest;
  std::shared_ptr<const Library> last_whole;
  /// The last that had no errors, or null. A patch that is half typed takes away the names that it is about to change.
  std::shared_ptr<const Library> last_clean;
  /// The files whose keys are a studio's own.
  std::vector<std::string> mapped_files;

  /// Events and tags are never defined, so a half-typed one would offer itself. Those of `owner` are left out.
  void offer(inspect::Kind kind, NameOwner owner, Offers& offers, std::string_view prefix = {}) const;

  void offer_from_last_clean(inspect::Kind kind, NameOwner owner, Offers& offers, std::string_view prefix) const;
  /// Those that can be active, with a sub-machine's under their full names.
  void offer_running_states(std::string_view machine, Offers& offers) const;

  const ColumnDef* find_column(std::string_view name) const;
  /// Each of these is empty if there is none.
  std::string_view components_of(std::string_view property) const;
  std::string_view tween_of(std::string_view effect) const;
  std::string_view machine_used_by(std::string_view machine, std::string_view state) const;
};

/// Adds a name, with the word for its kind as its summary.
inspect::Suggestion* offer_name(Offers& offers, inspect::Kind kind, std::string_view name, std::string_view help = {});

}  // namespace kinecue::detail
