// The field tables of a `stage`.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "defs/field.hpp"
#include "defs/stage.hpp"

namespace kinecue::detail {

inline constexpr auto origin_words = std::to_array<std::string_view>({"center", "corner"});
inline constexpr auto y_axis_words = std::to_array<std::string_view>({"up", "down"});
inline constexpr auto z_axis_words = std::to_array<std::string_view>({"out", "in"});
inline constexpr auto view_words = std::to_array<std::string_view>({"", "front", "top", "side", "orbit"});
inline constexpr std::int64_t most_staged_members = 200;
inline constexpr double smallest_stage_unit = 1e-6;
inline constexpr double largest_stage_number = 1e9;

inline constexpr Field stage_field = {"stage", "Where the preview shows its targets. The game ignores it."};

struct MarkFields {
  using Def = MarkDef;
  static constexpr std::string_view noun = "place";

  static void describe(auto& field, auto& mark) {
    field({"at", "Where it stands; for a list, where the first member does."}, mark.at, type::Vector{});
    field({"size", "Its width, its height and its depth at scale 1."}, mark.size, type::Vector{});
    field({"count", "For a list: how many members it has."}, mark.count, type::Integer{0, most_staged_members});
    field({"spacing", "For a list: the way from each member to the next."}, mark.spacing, type::Vector{});
    field({"relative", "Its position starts at 0 and counts from its place, as a child's does from its parent."},
          mark.relative, type::Boolean{});
    field({"values", "What its other properties start at."}, mark.values,
          type::map_of(type::name_of(NameKind::property), type::Parameter{{.takes_parameter = false}}, "{opacity: 0}"));
  }
};

struct StageFields {
  using Def = StageDef;
  static constexpr std::string_view noun = "stage";

  static void describe(auto& field, auto& stage) {
    field({"screen", "The width and the height of the game's screen."}, stage.screen, type::Vector{});
    field({"origin", "Where on the screen the position 0 is."}, stage.origin, type::Keyword{origin_words});
    field({"unit", "How large a target is that has no size."}, stage.unit,
          type::Number{smallest_stage_unit, largest_stage_number});
    field({"y", "Which way y points."}, stage.y, type::Keyword{y_axis_words});
    field({"z", "Whether z points out of the screen or into it."}, stage.z, type::Keyword{z_axis_words});
    field({"view", "The view that the preview opens with."}, stage.view, type::Keyword{view_words});
    field({"target", "The main target's place."}, stage.target, MarkFields{});
    field({"roles", "The roles' places. Later ones are drawn over earlier ones."}, stage.roles,
          type::map_of(type::name_of(NameKind::role), MarkFields{}, "{foe: {at: [3, 0]}}"));
  }
};

}  // namespace kinecue::detail
