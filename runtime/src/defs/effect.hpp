// Effect tables as they are written. Tables are long, so rows borrow their text from `Definitions::row_texts`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/ticks.hpp"
#include "core/vectors.hpp"
#include "defs/word.hpp"
#include "kinecue/time.hpp"

namespace kinecue::detail {

enum class OnParentLost : std::uint8_t { finish, end, keep };
enum class Overflow : std::uint8_t { oldest, reject };
enum class ColumnType : std::uint8_t { int_, float_, bool_, string, vec3, path, tween, effect, time, color };

struct CellItem;

/// The items of a list column's cell. None is a list itself.
struct CellItems {
  const CellItem* data = nullptr;
  std::size_t size = 0;
};

/// The value in one of the game's own columns. In a declared column the decoder has given it the column's type and
/// checked its range. In an undeclared one it has the type it was written in, and any other list or map is JSON text.
using CellValue =
    std::variant<std::monostate, std::int64_t, double, bool, std::string_view, Vec3, Time, Vec4, CellItems>;

struct CellItem {
  CellValue value;
  Place place;
};

/// Calls `visit(value, place)` for each item of a list, or else for the cell itself.
void for_each_item(const CellValue& value, Place place, const auto& visit) {
  const auto* items = std::get_if<CellItems>(&value);
  if (items == nullptr) return visit(value, place);
  for (const CellItem& item : std::span(items->data, items->size)) visit(item.value, item.place);
}

struct CellDef {
  std::string_view column;
  CellValue value;
  Place place;
};

struct ColumnDef {
  Word name;
  std::string description;
  ColumnType type = ColumnType::string;
  bool is_list = false;
  std::optional<double> min;
  std::optional<double> max;
  std::vector<CellValue> values;
  bool required = false;
  CellValue default_value;
  Place default_place;
  bool broken = false;
};

struct GroupDef {
  Word name;
  std::string description;
  std::uint32_t max_count = 1;
};

struct ResTypeDef {
  Word name;
  std::int32_t number = 1;
};

struct EffectDef {
  Place place;
  /// An integer id is in its shortest decimal form.
  WordView id;
  WordView name;
  WordView file_path;
  WordView tween;
  WordView group;
  /// If it is not empty, it takes the place of `res_type`.
  WordView res_type_name;
  std::string_view description;
  /// The game's own columns that this row fills.
  std::span<const CellDef> cells;

  std::optional<Ticks> duration;
  Ticks linger = 0;
  Ticks cooldown = 0;
  Vec3 offset{0};
  float scale = 1;
  std::int32_t res_type = 1;
  std::uint32_t repeat_count = 0;
  /// 0 when there is none.
  std::uint32_t max_count = 0;
  std::int32_t priority = 0;
  OnParentLost on_parent_lost = OnParentLost::finish;
  Overflow overflow = Overflow::oldest;
  bool loop = false;
  bool hold_while_attached = false;
  bool inherit_rotation = false;
  bool inherit_scale = false;
  bool unscaled = false;
  bool broken = false;
};

}  // namespace kinecue::detail
