// The field tables of effect rows, groups and the game's own columns.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "defs/effect.hpp"
#include "defs/field.hpp"

namespace kinecue::detail {
namespace type {

/// An integer, or a name from `res_types`. It fills several members, so it is given the whole row.
struct ResType {};

/// The number of an entry of `res_types`.
struct ResTypeNumber {};

/// One or more of `inherit_words`. It fills several members, so it is given the whole row.
struct Inherit {};

/// A value of one of the game's own columns.
struct Cell {
  const ColumnDef* column;
};

/// A list of rows, or a map of id to row.
struct EffectRows {};

inline constexpr std::int64_t largest_count = std::numeric_limits<std::uint32_t>::max();

}  // namespace type

inline constexpr auto on_parent_lost_words = std::to_array<std::string_view>({"finish", "end", "keep"});
inline constexpr auto overflow_words = std::to_array<std::string_view>({"oldest", "reject"});
inline constexpr auto inherit_words = std::to_array<std::string_view>({"none", "rotation", "scale"});
inline constexpr auto column_type_words = std::to_array<std::string_view>(
    {"int", "float", "bool", "string", "vec3", "path", "tween", "effect", "time", "color"});

struct EffectFields {
  using Def = EffectDef;
  static constexpr std::string_view noun = "row";

  static void describe(auto& field, auto& row) {
    field(required_field("id", "An integer or a name, to spawn it by."), row.id, type::new_name(NameKind::effect));
    field({"name", "A second key to spawn it by."}, row.name, type::new_name(NameKind::effect));
    field(required_field("file_path", "The resource, handed to the backend as written."), row.file_path, type::Path{});
    field({"repeat_count", "The instances to create in advance."}, row.repeat_count,
          type::Integer{0, type::largest_count});
    field({"res_type", "Picks the backend: an integer, or a name from res_types."}, row, type::ResType{});
    field({"duration", "How long it lives; otherwise the longer of its tween and what the backend reports."},
          row.duration, type::Time{});
    field({"loop", "Never expires by itself."}, row.loop, type::Boolean{});
    field({"hold_while_attached", "Does not expire while it has a parent."}, row.hold_while_attached, type::Boolean{});
    field({"linger", "Stays out of the pool this long after it ends."}, row.linger, type::Time{});
    field({"tween", "Played on each instance as it spawns."}, row.tween, type::name_of(NameKind::tween));
    field({"offset", "Added to the spawn's position."}, row.offset, type::Vector{});
    field({"scale", "Multiplies the spawn's scale."}, row.scale, type::Number{});
    field({"inherit", "What it takes from its parent besides the position."}, row, type::Inherit{});
    field({"unscaled", "It and its tween ignore time scales."}, row.unscaled, type::Boolean{});
    field({"on_parent_lost", "What it does when its parent is destroyed."}, row.on_parent_lost,
          type::Keyword{on_parent_lost_words});
    field({"max_count", "The most instances it ever has; without it the pool grows on demand."}, row.max_count,
          type::Integer{1, type::largest_count});
    field({"overflow", "At max_count, whether a spawn takes the oldest instance or is refused."}, row.overflow,
          type::Keyword{overflow_words});
    field({"cooldown", "Refuses a spawn sooner than this after the last one."}, row.cooldown, type::Time{});
    field({"group", "The entry of effect_groups that caps it together with other rows."}, row.group,
          type::name_of(NameKind::group));
    field({"priority", "At its group's cap, it takes the place of an instance of no higher priority."}, row.priority,
          type::Integer{});
    field(description_field, row.description, type::Text{});
  }
};

struct GroupFields {
  using Def = GroupDef;
  static constexpr std::string_view noun = "group";

  static void describe(auto& field, auto& group) {
    field(required_field("max_count", "The most live instances of all its rows together."), group.max_count,
          type::Integer{1, type::largest_count});
    field(description_field, group.description, type::Text{});
  }
};

struct ColumnFields {
  using Def = ColumnDef;
  static constexpr std::string_view noun = "column";
  /// A file may give just the first field's value in place of the map.
  static constexpr type::Keyword shorthand{column_type_words};

  static Forms forms(const ColumnDef& column) { return forms_of(column.type); }

  static void describe(auto& field, auto& column) {
    constexpr Forms numbers = forms_of(ColumnType::int_, ColumnType::float_, ColumnType::vec3, ColumnType::time);
    field(required_field("type", "What its cells hold. A path, a tween or an effect must exist."), column.type,
          shorthand);
    field({"list", "Each cell holds any number of values of that type."}, column.is_list, type::Boolean{});
    field({"min", "The least number allowed.", numbers}, column.min, type::any_double);
    field({"max", "The greatest number allowed.", numbers}, column.max, type::any_double);
    field({"values", "The only values allowed."}, column.values, type::one_or_more(type::Cell{&column}, "values", 1));
    field({"required", "Every row must fill it."}, column.required, type::Boolean{});
    field({"default", "The value in a row that leaves it empty."}, column.default_value, type::Cell{&column});
    field(description_field, column.description, type::Text{});
  }
};

}  // namespace kinecue::detail
