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

std::optional<glm::vec3> CellList::vector(std::size_t index) const {
  return as<glm::vec3>(item_at(items_, size_, index));
}

std::optional<Time> CellList::time(std::size_t index) const { return as<Time>(item_at(items_, size_, index)); }

std::optional<glm::vec4> CellList::color(std::size_t index) const {
  return as<glm::vec4>(item_at(items_, size_, index));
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

std::optional<glm::vec3> EffectRow::vector(std::string_view column) const {
  return as<glm::vec3>(table_->cell(index_, column));
}

std::optional<Time> EffectRow::time(std::string_view column) const { return as<Time>(table_->cell(index_, column)); }

std::optional<glm::vec4> EffectRow::color(std::string_view column) const {
  return as<glm::vec4>(table_->cell(index_, column));
}

CellList EffectRow::list(std::string_view column) const {
  const detail::CellItems items = as<detail::CellItems>(table_->cell(index_, column)).value_or(detail::CellItems());
  return {items.data, items.size};
}

}  // namespace kinecue
