#include "effects/compile/effect_table.hpp"

#include <algorithm>

#include "effects/compile/cut_short.hpp"
#include "tweens/compile/tween_table.hpp"

namespace kinecue::detail {
namespace {

bool holds_names(const ColumnDef& column) {
  return column.type == ColumnType::tween || column.type == ColumnType::effect;
}

// Empty text stands for no tween or effect.
void check_name(const ColumnDef& column, const CellValue& value, Place place, const Catalog& catalog, Report& report) {
  if (!holds_names(column)) return;
  for_each_item(value, place, [&](const CellValue& item, Place at) {
    const auto* name = std::get_if<std::string_view>(&item);
    if (name == nullptr || name->empty()) return;
    (column.type == ColumnType::tween ? catalog.tweens : catalog.effects).resolve({*name, at}, report);
  });
}

void check_roles(const Plan& tween, WordView use, Report& report) {
  const auto needed =
      static_cast<std::size_t>(std::ranges::find(tween.role_kinds, RoleKind::one) - tween.role_kinds.begin());
  if (tween.broken || needed == tween.roles.size()) return;
  report.add(Code::conflict, use.place,
             "the tween " + quote(use.text) + " needs the role " + quote(tween.roles[needed].text()) +
                 ", which an effect cannot give it",
             "a spawn need not fill a role, so declare it as roles: {" + std::string(tween.roles[needed].text()) +
                 ": optional}");
}

}  // namespace

EffectTable::EffectTable(const Definitions& definitions, const Catalog& catalog, const TweenTable& tweens,
                         Report& report)
    : definitions_(definitions), catalog_(catalog) {
  resolved_.reserve(definitions.effects.size());
  for (const EffectDef& row : definitions.effects) {
    resolved_.push_back(resolve(row, tweens, report));
    prewarm_total_ += row.repeat_count;
  }
  if (std::ranges::any_of(definitions.columns, holds_names)) check_columns(report);
  warn_of_rows_cut_short(*this, report);
}

EffectTable::Resolved EffectTable::resolve(const EffectDef& row, const TweenTable& tweens, Report& report) const {
  Resolved resolved{.res_type = row.res_type};
  if (!row.res_type_name.empty()) {
    const std::uint32_t index = catalog_.res_types.resolve(row.res_type_name, report);
    if (index != none) resolved.res_type = definitions_.res_types[index].number;
  }
  if (!row.tween.empty()) {
    const std::uint32_t index = catalog_.tweens.resolve(row.tween, report);
    if (index != none) {
      resolved.tween = &tweens[index];
      resolved.instants = tweens.instants(index);
      resolved.offspring =
          static_cast<std::uint32_t>(std::min<std::uint64_t>(tweens.offspring(index), most_offspring + 1));
      check_roles(*resolved.tween, row.tween, report);
    }
  }
  if (!row.group.empty()) resolved.group = catalog_.groups.resolve(row.group, report);
  return resolved;
}

void EffectTable::check_columns(Report& report) const {
  for (const ColumnDef& column : definitions_.columns) {
    check_name(column, column.default_value, column.default_place, catalog_, report);
  }
  for (const EffectDef& row : definitions_.effects) {
    for (const CellDef& cell : row.cells) {
      const std::uint32_t column = catalog_.columns.find(cell.column);
      if (column != none) check_name(definitions_.columns[column], cell.value, cell.place, catalog_, report);
    }
  }
}

std::optional<EffectRow> EffectTable::row(Name name) const {
  const std::uint32_t index = find(name);
  return index != none ? std::optional(row_at(index)) : std::nullopt;
}

const GroupDef* EffectTable::group(std::uint32_t index) const {
  const std::uint32_t group = resolved_[index].group;
  return group != none ? &definitions_.groups[group] : nullptr;
}

const CellValue* EffectTable::cell(std::uint32_t index, std::string_view column) const {
  for (const CellDef& cell : (*this)[index].cells) {
    if (cell.column == column && !std::holds_alternative<std::monostate>(cell.value)) return &cell.value;
  }
  const std::uint32_t declared = catalog_.columns.find(column);
  return declared != none ? &definitions_.columns[declared].default_value : nullptr;
}

}  // namespace kinecue::detail
