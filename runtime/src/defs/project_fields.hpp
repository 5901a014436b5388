// The field table of a file: its sections.
#pragma once

#include <cstdint>
#include <string_view>

#include "defs/definitions.hpp"
#include "defs/effect_fields.hpp"
#include "defs/field.hpp"
#include "defs/machine_fields.hpp"
#include "defs/tween_fields.hpp"

namespace kinecue::detail {

/// The newest `version` of the data format, which is the one that packs are written in.
inline constexpr std::int64_t data_version = 1;

namespace type {

/// It describes the file and not the project, so no definition keeps it.
struct Version {};

}  // namespace type

struct HostFields {
  using Def = Definitions;
  static constexpr std::string_view noun = "host section";

  static void describe(auto& field, auto& project) {
    const auto names = [](NameKind kind) {
      return type::List<type::Name>{
          .item = type::new_name(kind), .items = "names", .lone = true, .order = type::Order::free};
    };
    field({"eases", "Eases that the game supplies."}, project.host_eases, names(NameKind::ease));
    field({"actions", "Functions that 'call' may run."}, project.host_actions, names(NameKind::host_action));
    field({"guards", "Booleans that expressions may read."}, project.host_guards, names(NameKind::host_guard));
  }
};

struct ProjectFields {
  using Def = Definitions;
  static constexpr std::string_view noun = "file";

  template <class Item>
  static constexpr type::Named<Item> section(NameKind kind, Item item, std::string_view example) {
    return type::unordered_map_of(type::new_name(kind), item, example);
  }

  static void describe(auto& field, auto& project) {
    field({"version", "The version of the format that this file is written in."}, project, type::Version{});
    field({"properties", "The game's own properties, for tweens to move."}, project.properties,
          section(NameKind::property, PropertyFields{}, "{health: float}"));
    field({"eases", "Eases under names of your own."}, project.eases,
          section(NameKind::ease, type::NamedEase{}, "{snappy: {back_out: 2.5}}"));
    field({"tweens", "Tweens, each a named step."}, project.tweens,
          section(NameKind::tween, TweenFields{}, "{pop: {to: {scale: 2}}}"));
    field({"res_types", "Names for the numbers that pick an effect's backend."}, project.res_types,
          section(NameKind::res_type, type::ResTypeNumber{}, "{sprite: 2}"));
    field({"effect_columns", "The game's own columns in effect tables."}, project.columns,
          section(NameKind::column, ColumnFields{}, "{sound: {type: string}}"));
    field({"effect_groups", "Caps that several effect rows share."}, project.groups,
          section(NameKind::group, GroupFields{}, "{impacts: {max_count: 32}}"));
    field({"effects", "Effect rows, each with a pool."}, project.effects, type::EffectRows{});
    field({"machines", "State machines."}, project.machines,
          section(NameKind::machine, MachineFields{}, "{door: {states: [closed, open]}}"));
    field({"host", "The names that the game supplies in code."}, project, HostFields{});
  }
};

}  // namespace kinecue::detail
