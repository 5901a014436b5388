#include "loader/tables/table_columns.hpp"

#include <algorithm>
#include <unordered_map>

#include "defs/effect_fields.hpp"
#include "defs/machine_fields.hpp"
#include "loader/tables/header.hpp"

namespace kinecue::detail {

TableColumns::TableColumns(Table& table, const ColumnShapes& shapes, Decoder& decoder)
    : table_(table), mapping_(*table.mapping), shapes_(shapes), header_(table.sheet.cells_of(*table.header)) {
  slots_of_column_.resize(std::size_t{std::ranges::max(table.sheet.cells, {}, &SheetCell::column).column} + 1);
  const std::vector<const SheetCell*> found = HeaderRule(mapping_).find_columns(header_);
  std::unordered_map<std::string_view, const SheetCell*> first_of;
  for (std::size_t index = 0; index < mapping_.wanted.size(); ++index) {
    claim_columns(add_slot(*found[index]), {});
    if (!mapping_.columns.empty()) first_of.emplace(found[index]->value.text(), found[index]);
  }
  for (const ColumnSource& source : mapping_.columns) {
    const auto piece = std::ranges::find_if(source.pieces, [](const auto& each) { return each.wanted.has_value(); });
    add_column(source.key, &source,
               piece != source.pieces.end() ? static_cast<std::uint32_t>(piece->wanted.value_or(0)) : none);
  }
  const std::span<const SheetCell* const> ours = std::span(found).subspan(mapping_.wanted.size());
  for (const SheetCell& heading : header_) {
    const auto first = first_of.find(heading.value.text());
    if (first != first_of.end() && first->second != &heading) {
      decoder
          .error(Code::duplicate_key, heading.value,
                 "the header has the column " + quote(heading.value.text()) + " twice",
                 "rename or delete one of the two")
          .related.push_back({first->second->value.place(), "first written here"});
    } else if (mapping_.columns.empty()) {
      choose_own_column(heading, std::ranges::count(ours, &heading) != 0);
      first_of.emplace(heading.value.text(), &heading);
    } else if (heading.value.text() == key_column && key_slot_ == none && mapping_.machine.is_null()) {
      add_column(heading.value.with_text("id"), nullptr, add_slot(heading));
    }
  }
  if (has_wide_slot_) find_spread_vectors();
}

std::uint32_t TableColumns::add_slot(const SheetCell& heading) {
  headings_.push_back(&heading);
  slots_.push_back({.column = heading.column, .is_merged = heading.width > 1, .is_spread = heading.width > 1});
  column_of_slot_.push_back(none);
  return static_cast<std::uint32_t>(slots_.size() - 1);
}

/// A vector or a list goes on under the unnamed columns after its heading.
void TableColumns::claim_columns(std::uint32_t slot, ColumnShape shape) {
  const SheetCell* heading = headings_[slot];
  const auto sheet_width = static_cast<std::uint32_t>(slots_of_column_.size());
  std::uint32_t width = shape.is_list ? sheet_width : std::max(shape.components(), 1U);
  if (heading->width > 1) width = std::min<std::uint32_t>(width, heading->width);
  if (table_.is_of_maps()) width = 1;
  const std::uint32_t end =
      std::min(heading->column + width, heading != &header_.back() ? heading[1].column : sheet_width);
  slots_[slot].width = std::max(slots_[slot].width, end - heading->column);
  has_wide_slot_ = has_wide_slot_ || end > heading->column + 1;
  for (std::uint32_t column = heading->column; column < end; ++column) {
    if (std::ranges::count(slots_of_column_[column], slot) == 0) slots_of_column_[column].push_back(slot);
  }
}

void TableColumns::add_column(const Node& key, const ColumnSource* source, std::uint32_t first_slot) {
  const bool is_effect = mapping_.machine.is_null();
  Column column{key, is_effect ? shapes_.of_effect(key.text()) : ColumnShapes::of_transition(key.text()), source};
  if (source != nullptr) column.cost = source->pieces.size() + count_values(source->constant) - 1;
  if (first_slot != none) {
    const bool is_whole_cell = source == nullptr || (source->pieces.size() == 1 && source->values.is_null());
    claim_columns(first_slot, is_whole_cell ? column.shape : ColumnShape());
    table_.column_of.emplace(key.text(), slots_[first_slot].column);
    if (source == nullptr) column_of_slot_[first_slot] = static_cast<std::uint32_t>(columns_.size());
    if (is_spelling_of(key.text(), is_effect ? "id" : "from")) key_slot_ = first_slot;
  }
  columns_.push_back(column);
}

/// In a header of our own names, every named column is read but one that only `skip` is for.
void TableColumns::choose_own_column(const SheetCell& heading, bool is_needed) {
  const std::string_view name = heading.value.text();
  const bool has_hash = &heading == header_.data() && starts_with_hash(header_);
  if ((has_hash && !is_needed) || name == key_column) return;
  const bool is_known = mapping_.machine.is_null() ? field_list<EffectFields>().find(name) || shapes_.is_declared(name)
                                                   : field_list<TransitionFields>().find(name).has_value();
  if (!is_needed && !is_known && !slots_of_column_[heading.column].empty()) return;
  add_column(has_hash ? heading.value.with_text(after_hash(heading)) : heading.value, nullptr, add_slot(heading));
}

void TableColumns::find_spread_vectors() {
  for (const SheetCell& cell : std::span(table_.sheet.cells).subspan(table_.header->first + table_.header->size)) {
    for (const std::uint32_t index : slots_of_column_[cell.column]) {
      CellsUnder& slot = slots_[index];
      if (slot.is_spread || cell.column == slot.column || !Decoder::is_number(cell.value)) continue;
      const SheetCell& before = *(&cell - 1);
      slot.is_spread = before.column + 1 == cell.column && Decoder::is_number(before.value);
    }
  }
}

void TableColumns::fill(std::span<const SheetCell> cells) {
  for (const std::uint32_t slot : filled_) slots_[slot].cells = {};
  filled_.clear();
  for (const SheetCell& cell : cells) {
    for (const std::uint32_t slot : slots_of_column_[cell.column]) {
      std::span<const SheetCell>& under = slots_[slot].cells;
      if (under.empty()) filled_.push_back(slot);
      under = {under.empty() ? &cell : under.data(), &cell + 1};
    }
  }
}

}  // namespace kinecue::detail
