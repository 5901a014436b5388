#include "kinecue/effect_row.hpp"

#include "effects/compile/effect_table.hpp"

namespace kinecue {
namespace {

template <class T>
std::optional<T> as(const detail::CellValue* cell) {
  const T* value = std::get_if<T>(cell);
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

}  // namespace

Name EffectRow::id() const { return (*table_)[index_].id.text; }

std::string_view EffectRow::name() const { return (*table_)[index_].name.text; }

std::string_view EffectRow::group() const { return (*table_)[index_].group.text; }

std::uint32_t EffectRow::repeat_count() const { return (*table_)[index_].repeat_count; }

std::optional<std::int64_t> EffectRow::integer(std::string_view column) const {
  return as<std::int64_t>(table_->cell(index_, column));
}

std::optional<double> EffectRow::number(std::string_view column) const {
  const detail::CellValue* cell = table_->cell(index_, column);
  if (const std::optional<std::int64_t> whole = as<std::int64_t>(cell)) return static_cast<double>(*whole);
  return as<double>(cell);
}

std::optional<bool> EffectRow::boolean(std::string_view column) const { return as<bool>(table_->cell(index_, column)); }

std::optional<std::string_view> EffectRow::text(std::string_view column) const {
  return as<std::string_view>(table_->cell(index_, column));
}

std::optional<glm::vec3> EffectRow::vector(std::string_view column) const {
  return as<glm::vec3>(table_->cell(index_, column));
}

}  // namespace kinecue
