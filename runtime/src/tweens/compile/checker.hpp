// The checks of one tween: its names, the shapes of its values, its timing and its size.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "defs/catalog.hpp"
#include "defs/definitions.hpp"
#include "values/curve.hpp"
#include "values/property_table.hpp"

namespace kinecue::detail {

/// How big a step is with every `play` inlined. The counts stop growing far above their limits.
struct Extent {
  /// Without its own delay; `never` if it is endless.
  Ticks length = 0;
  std::uint64_t steps = 0;
  /// Steps, properties and curve points: what it takes to store.
  std::uint64_t stored_items = 0;
  /// The most steps that run at one moment.
  std::uint64_t instants = 0;
  std::uint32_t depth = 0;
  /// The effects that it spawns, and that their tweens spawn in turn. Of a repeat, one second counts.
  std::uint64_t offspring = 0;
};

/// What a tween that plays this one needs to know.
struct TweenSummary {
  /// A property that a parameter's value goes to.
  struct Use {
    PropertyRef field;
    std::string_view property;
  };

  bool broken = true;
  /// Its length includes its delay.
  Extent extent;
  /// Of its steps, parameters and roles.
  std::uint64_t hash = 0;
  /// Its own, then those of the tweens it inlines.
  std::vector<std::string_view> roles;
  /// For each of its `params`.
  std::vector<std::vector<Use>> uses;
};

/// The names that a tween may use.
struct TweenNames {
  const Definitions& definitions;
  const Catalog& catalog;
  const PropertyTable& properties;
  const Scope& property_names;
  const EaseTable& eases;
  /// Null but for a tween built in code.
  const HostEases* host_eases;
  /// Of the tweens in `definitions`.
  std::span<const TweenSummary> summaries;
};

TweenSummary check_tween(const TweenDef& tween, const TweenNames& names, Report& report);

/// Reports a parameter that the tween lacks, and gives `none`.
std::uint32_t resolve_parameter(const TweenDef& tween, WordView name, Report& report);
/// Reports the first use that the value does not fit.
void check_uses(std::span<const TweenSummary::Use> uses, const ValueDef& value, Report& report);

}  // namespace kinecue::detail
