// What can be read from a world about one thing, in a form that is ready to print.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "kinecue/world.hpp"

namespace kinecue::cli {

struct Fact {
  /// A float is given as the double with its shortest digits.
  using Content = std::variant<bool, double, std::vector<double>, std::vector<Name>, std::vector<Variable>>;

  std::string_view key;
  Content content;
  /// It is what one would expect, so text for people leaves it out.
  bool is_usual = false;
};

/// Its text is valid until the world next changes.
using Facts = std::vector<Fact>;

/// Every property of a live target.
Facts observe(const World& world, Target target);
Facts observe(const World& world, Playback playback);
Facts observe(const World& world, Machine machine);
Facts observe(const World& world, Effect effect);
Facts observe(const PoolCounters& counters);

/// In the form in which variables are printed.
std::vector<Variable> numbers_of(const Event& event);

/// What a `print` line shows.
struct Observation {
  struct Entry {
    std::string_view name;
    Facts facts;
    /// A row's `name`, which text shows beside its id.
    std::string_view alias{};
  };

  Time time;
  std::string_view label;
  std::vector<Entry> targets;
  std::vector<Entry> handles;
  std::vector<Entry> pools;
};

}  // namespace kinecue::cli
