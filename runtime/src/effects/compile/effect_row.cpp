#include "kinecue/effect_row.hpp"

#include "effects/compile/effect_table.hpp"

namespace kinecue {
namespace {

template <class T>
std::optional<T> as(const detail::CellValue* cell) {
  const T* value = std::get_if<T>(cell);
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

std::optional<double> as_number(const detail::CellValue* cell) {
  if (const std::optional<std::int64_t> whole = as<std::int64_t>(cell)) return static_cast<double>(*whole);
  return as<double>(cell);
}

std::optional<std::array<float, 3>> as_vector(const detail::CellValue* cell) {
  const auto* vector = std::get_if<detail::Vec3>(cell);
  if (vector == nullptr) return std::nullopt;
  return std::array{vector->x, vector->y, vector->z};
}

std::optional<std::array<float, 4>> as_color(const detail::CellValue* cell) {
  const auto* color = std::get_if<detail::Vec4>(cell);
  if (color == nullptr) return std::nullopt;
  return std::array{color->x, color->y, color->z, color->w};
}

const detail::CellValue* item_at(const detail::CellItem* items, std::size_t size, std::size_t index) {
  return index < size ? &items[index].value : nullptr;
}

}  // namespace

std::optional<std::int64_t> CellList::integer(std::size_t index) const {
  return as<std::int64_t>(item_at(items_, size_, index));
}

std::optional<double> CellList::number(std::size_t index) const { return as_number(item_at(items_, size_, index)); }

std::optional<bool> CellList::boolean(std::size_t index) const { return as<bool>(item_at(items_, size_, index)); }

std::optional<std::string_view> CellList::text(std::size_t index) const {
  return as<std::string_view>(item_at(items_, size_, index));
}

std::optional<std::array<float, 3>> CellList::vector_numbers(std::size_t index) const {
  return as_vector(item_at(items_, size_, index));
}

std::optional<Time> CellList::time(std::size_t index) const { return as<Time>(item_at(items_, size_, index)); }

std::optional<std::array<float, 4>> CellList::color_numbers(std::size_t index) const {
  return as_color(item_at(items_, size_, index));
}

Name EffectRow::id() const { return (*table_)[index_].id.text; }

std::string_view EffectRow::name() const { return (*table_)[index_].name.text; }

std::string_view EffectRow::group() const { return (*table_)[index_].group.text; }

std::uint32_t EffectRow::repeat_count() const { return (*table_)[index_].repeat_count; }

std::optional<std::int64_t> EffectRow::integer(std::string_view column) const {
  return as<std::int64_t>(table_->cell(index_, column));
}

std::optional<double> EffectRow::number(std::string_view column) const {
  return as_number(table_->cell(index_, column));
}

std::optional<bool> EffectRow::boolean(std::string_view column) const { return as<bool>(table_->cell(index_, column)); }

std::optional<std::string_view> EffectRow::text(std::string_view column) const {
  return as<std::string_view>(table_->cell(index_, column));
}

std::optional<std::array<float, 3>> EffectRow::vector_numbers(std::string_view column) const {
  return as_vector(table_->cell(index_, column));
}

std::optional<Time> EffectRow::time(std::string_view column) const { return as<Time>(table_->cell(index_, column)); }

std::optional<std::array<float, 4>> EffectRow::color_numbers(std::string_view column) const {
  return as_color(table_->cell(index_, column));
}

CellList EffectRow::list(std::string_view column) const {
  const detail::CellItems items = as<detail::CellItems>(table_->cell(index_, column)).value_or(detail::CellItems());
  return {items.data, items.size};
}

}  // namespace kinecue
