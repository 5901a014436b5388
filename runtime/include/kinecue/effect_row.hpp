// A row of an effect table, as the game reads it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "kinecue/export.hpp"
#include "kinecue/name.hpp"
#include "kinecue/time.hpp"
#include "kinecue/value.hpp"

namespace kinecue {
namespace detail {
class EffectTable;
struct CellItem;

// How glm's types are returned depends on the game's glm macros. So the library returns plain numbers, and these run
// in the game.
inline std::optional<glm::vec3> as_glm(const std::optional<std::array<float, 3>>& numbers) {
  if (!numbers) return std::nullopt;
  return glm::vec3((*numbers)[0], (*numbers)[1], (*numbers)[2]);
}
inline std::optional<glm::vec4> as_glm(const std::optional<std::array<float, 4>>& numbers) {
  if (!numbers) return std::nullopt;
  return glm::vec4((*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]);
}
}  // namespace detail

/// The items in a cell of a column that has `list: true`. A view, valid for as long as the row that it came from.
class KINECUE_API CellList {
 public:
  CellList() = default;

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  /// Each reads what `EffectRow`'s call of that name reads. Nothing past the end, or for another type.
  std::optional<std::int64_t> integer(std::size_t index) const;
  std::optional<double> number(std::size_t index) const;
  std::optional<bool> boolean(std::size_t index) const;
  std::optional<std::string_view> text(std::size_t index) const;
  std::optional<glm::vec3> vector(std::size_t index) const { return detail::as_glm(vector_numbers(index)); }
  std::optional<Time> time(std::size_t index) const;
  std::optional<glm::vec4> color(std::size_t index) const { return detail::as_glm(color_numbers(index)); }

 private:
  friend class EffectRow;

  CellList(const detail::CellItem* items, std::size_t size) : items_(items), size_(size) {}

  std::optional<std::array<float, 3>> vector_numbers(std::size_t index) const;
  std::optional<std::array<float, 4>> color_numbers(std::size_t index) const;

  const detail::CellItem* items_ = nullptr;
  std::size_t size_ = 0;
};

/// A cheap view. It and its text are valid for as long as the library that it came from; one that is handed to a
/// backend, until that call returns.
class KINECUE_API EffectRow {
 public:
  /// Its text is the name, or the digits of an integer id.
  Name id() const;
  /// Empty if the row has none.
  std::string_view name() const;
  std::string_view file_path() const { return file_path_; }
  std::int32_t res_type() const { return res_type_; }
  std::uint32_t repeat_count() const;
  /// Empty if the row is in none.
  std::string_view group() const;

  /// The game's own columns, declared or not: the row's cell, or else the column's default. Nothing if there is
  /// neither, or it is of another type.
  std::optional<std::int64_t> integer(std::string_view column) const;
  /// Reads `int` columns too.
  std::optional<double> number(std::string_view column) const;
  std::optional<bool> boolean(std::string_view column) const;
  /// For `string`, `path`, `tween` and `effect` columns.
  std::optional<std::string_view> text(std::string_view column) const;
  std::optional<glm::vec3> vector(std::string_view column) const { return detail::as_glm(vector_numbers(column)); }
  std::optional<Time> time(std::string_view column) const;
  /// Red, green, blue and alpha.
  std::optional<glm::vec4> color(std::string_view column) const { return detail::as_glm(color_numbers(column)); }
  /// Empty if there is neither cell nor default, or the column is no list.
  CellList list(std::string_view column) const;

 private:
  friend class detail::EffectTable;

  EffectRow(const detail::EffectTable& table, std::uint32_t index, std::string_view file_path, std::int32_t res_type)
      : table_(&table), file_path_(file_path), index_(index), res_type_(res_type) {}

  std::optional<std::array<float, 3>> vector_numbers(std::string_view column) const;
  std::optional<std::array<float, 4>> color_numbers(std::string_view column) const;

  const detail::EffectTable* table_;
  std::string_view file_path_;
  std::uint32_t index_;
  std::int32_t res_type_;
};

}  // namespace kinecue
