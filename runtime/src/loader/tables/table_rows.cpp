#include "loader/tables/table_rows.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/name_map.hpp"
#include "defs/effect_fields.hpp"
#include "defs/machine_fields.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"
#include "loader/tables/cell_maker.hpp"
#include "loader/tables/header.hpp"
#include "loader/tables/transition_cells.hpp"

namespace kinecue::detail {
namespace {

/// Constants and templates let a short table stand for much data.
constexpr std::size_t most_mapped_values = 20'000'000;

class TableReader {
 public:
  TableReader(Table& table, const ColumnShapes& shapes, Decoder& decoder, std::pmr::memory_resource& arena)
      : table_(table),
        mapping_(*table.mapping),
        header_(table.sheet.cells_of(*table.header)),
        shapes_(shapes),
        decoder_(decoder),
        arena_(arena),
        maker_(decoder, arena) {}

  TableRows read() && {
    choose_columns();
    const Sheet::Row* const end = table_.sheet.rows.data() + table_.sheet.rows.size();
    result_.rows.reserve(static_cast<std::size_t>(end - table_.header));
    for (const Sheet::Row* row = table_.header + 1; row != end && values_made_ <= most_mapped_values; ++row) {
      if (row->number >= mapping_.first_number) read_row(*row);
    }
    if (mapping_.machine.is_null() && mapping_.first_number == 0 && !is_of_maps()) check_for_captions();
    return std::move(result_);
  }

 private:
  /// One of our columns. Without a source, it is the heading of its own slot.
  struct Column {
    Node key;
    ColumnShape shape;
    const ColumnSource* source = nullptr;
    /// What a constant or a template costs in each row, by `count_values`.
    std::size_t cost = 0;
  };

  bool is_of_maps() const { return table_.header->number == 0; }
  std::string_view key_name() const { return mapping_.machine.is_null() ? "id" : "from"; }

  // A slot is one of their columns that is read. The first ones are those of `Mapping::wanted`.

  std::uint32_t add_slot(const SheetCell& heading) {
    headings_.push_back(&heading);
    slots_.push_back({heading.column, {}});
    column_of_slot_.push_back(none);
    return static_cast<std::uint32_t>(slots_.size() - 1);
  }

  /// A vector or a list goes on under the unnamed columns after its heading.
  void claim_columns(std::uint32_t slot, ColumnShape shape) {
    const SheetCell* heading = headings_[slot];
    std::uint32_t width = std::max(shape.components(), 1U);
    if (shape.is_list) width = heading->width > 1 ? heading->width : last_column_ - heading->column + 1;
    if (heading != &header_.back()) width = std::min(width, heading[1].column - heading->column);
    if (is_of_maps()) width = 1;
    for (std::uint32_t column = heading->column; column < heading->column + width && column <= last_column_; ++column) {
      if (std::ranges::count(slots_of_column_[column], slot) == 0) slots_of_column_[column].push_back(slot);
    }
  }

  void add_column(const Node& key, const ColumnSource* source, std::uint32_t first_slot) {
    const ColumnShape shape =
        mapping_.machine.is_null() ? shapes_.of_effect(key.text()) : ColumnShapes::of_transition(key.text());
    Column column{key, shape, source};
    if (source != nullptr) column.cost = source->pieces.size() + count_values(source->constant) - 1;
    if (first_slot != none) {
      const bool is_whole_cell = source == nullptr || (source->pieces.size() == 1 && source->values.is_null());
      claim_columns(first_slot, is_whole_cell ? shape : ColumnShape());
      table_.column_of.emplace(key.text(), slots_[first_slot].column);
      if (source == nullptr) column_of_slot_[first_slot] = static_cast<std::uint32_t>(columns_.size());
      if (is_spelling_of(key.text(), key_name())) key_slot_ = first_slot;
    }
    columns_.push_back(column);
    result_.columns.push_back(key);
  }

  void report_twice(const SheetCell& again, const SheetCell& first) {
    decoder_
        .error(Code::duplicate_key, again.value, "the header has the column " + quote(again.value.text()) + " twice",
               "rename or delete one of the two")
        .related.push_back({first.value.place(), "first written here"});
  }

  void choose_columns() {
    for (const SheetCell& cell : table_.sheet.cells) last_column_ = std::max(last_column_, cell.column);
    slots_of_column_.resize(std::size_t{last_column_} + 1);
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
        report_twice(heading, *first->second);
      } else if (mapping_.columns.empty()) {
        choose_own_column(heading, std::ranges::count(ours, &heading) != 0);
        first_of.emplace(heading.value.text(), &heading);
      } else if (heading.value.text() == key_column && key_slot_ == none && mapping_.machine.is_null()) {
        add_column(heading.value.with_text("id"), nullptr, add_slot(heading));
      }
    }
  }

  /// In a header of our own names, every named column is read but one that only `skip` is for.
  void choose_own_column(const SheetCell& heading, bool is_needed) {
    const bool has_hash = &heading == header_.data() && starts_with_hash(header_);
    const bool is_ours = is_needed || is_effect_or_transition_column(heading.value.text());
    if ((has_hash && !is_needed) || heading.value.text() == key_column) return;
    if (!is_ours && !slots_of_column_[heading.column].empty()) return;
    add_column(has_hash ? heading.value.with_text(after_hash(heading)) : heading.value, nullptr, add_slot(heading));
  }

  bool is_effect_or_transition_column(std::string_view name) const {
    return mapping_.machine.is_null() ? field_list<EffectFields>().find(name) || shapes_.is_declared(name)
                                      : field_list<TransitionFields>().find(name).has_value();
  }

  void fill_slots(std::span<const SheetCell> cells) {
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

  bool is_comment(std::span<const SheetCell> cells) {
    const SheetCell& first = cells.front();
    if (is_of_maps() || first.flaw != SheetCell::Flaw::none || is_formula_error(first.value.text())) return false;
    // Some tools keep their marks in a margin of several columns.
    const bool is_mark = first.value.text() == "#" || first.value.text() == "##";
    if (is_mark && !mapping_.is_default() && first.column < header_.front().column) return true;
    if (!starts_with_hash(cells)) return false;
    const bool is_named = header_.front().column == 0 && !starts_with_hash(header_);
    // `# 3` is a number that was commented out, and can be no value of its column.
    const bool is_deliberate = first.value.text().starts_with("# ") && Decoder::is_number(first.value.with_text(after_hash(first)));
    if (is_named && !is_deliberate && key_slot_ != none && slots_[key_slot_].column != 0 && slots_[key_slot_].own() != nullptr) {
      decoder_.warn(Code::suspicious, first.value,
                    "this row is skipped as a comment, since its " + quote(header_.front().value.text()) +
                        " starts with '#'",
                    "to read the row, take the '#' away, or move this column to the right");
    }
    return true;
  }

  /// A row of text with more cells than the header is left out, since its cells are not under their columns.
  bool fits_header(std::span<const SheetCell> cells) {
    const std::uint32_t width = table_.header->width;
    if (width == 0 || cells.back().column < width) return true;
    const SheetCell& extra = *std::ranges::lower_bound(cells, width, {}, &SheetCell::column);
    decoder_.error(Code::syntax, extra.value, "this cell lies beyond the header's " + std::to_string(width) + " columns",
                   extra.value.commas() == Commas::separate
                       ? "write 0.5 for 0,5, and put a cell that has a comma in quotes"
                       : "name its column, or put a cell that has the separator in quotes");
    decoder_.note_lost_names();
    return false;
  }

  /// How many of the filled slots have a cell of their own of which this holds.
  std::size_t count_cells(const auto& holds) const {
    return static_cast<std::size_t>(std::ranges::count_if(filled_, [&](std::uint32_t slot) {
      return slots_[slot].own() != nullptr && holds(slots_[slot].own()->value, headings_[slot]->value);
    }));
  }

  /// A studio's own enums and classes stand among the types that we know, so more than half is enough.
  bool is_row_of_types() const {
    const std::size_t filled = count_cells([](const Node& /*cell*/, const Node& /*heading*/) { return true; });
    const auto is_type = [](const Node& cell, const Node& /*heading*/) { return is_type_name(cell.text()); };
    const auto is_number = [](const Node& cell, const Node& /*heading*/) { return is_digit(char_at(cell.text(), 0)); };
    return 2 * count_cells(is_type) > filled && count_cells(is_number) == 0;
  }

  /// The rest of a header that is merged downwards, a row of types under it, or the header again where two exports
  /// were joined.
  bool belongs_to_header() {
    if (is_of_maps()) return false;
    if (table_.workbook && count_cells([](const Node& cell, const Node& heading) { return cell.place() == heading.place(); }) != 0) {
      return true;
    }
    const auto is_heading = [](const Node& cell, const Node& heading) { return cell.text() == heading.text(); };
    if (filled_.size() == slots_.size() && count_cells(is_heading) == slots_.size()) return is_under_header_ = true;
    return std::exchange(is_under_header_, false) && is_row_of_types();
  }

  bool is_skipped() {
    values_made_ += mapping_.skips.size();
    return std::ranges::any_of(mapping_.skips, [&](const Mapping::Skip& skip) {
      const SheetCell* cell = slots_[skip.wanted].own();
      return skip.values.contains(cell != nullptr ? comparable_text(cell->value) : "");
    });
  }

  /// False if the row's own cells give nothing.
  bool make_members() {
    members_.clear();
    bool has_cell = false;
    for (const std::uint32_t slot : filled_) {
      if (column_of_slot_[slot] == none) continue;
      const Column& column = columns_[column_of_slot_[slot]];
      const Node value = maker_.take(slots_[slot], column.shape);
      if (!value.is_null()) members_.push_back({column.key, value});
      has_cell = has_cell || !value.is_null();
    }
    for (const Column& column : std::span(columns_).first(mapping_.columns.size())) {
      const Node value = maker_.make(*column.source, column.shape, slots_);
      values_made_ += column.cost + count_values(value) - 1;
      if (value.is_null() || values_made_ > most_mapped_values) continue;
      members_.push_back({column.key, value});
      has_cell = has_cell || std::ranges::any_of(column.source->pieces, [&](const ColumnSource::Piece& piece) {
                   return piece.wanted && !slots_[*piece.wanted].cells.empty();
                 });
    }
    return has_cell;
  }

  void read_row(const Sheet::Row& row) {
    const std::span<const SheetCell> cells = table_.sheet.cells_of(row);
    fill_slots(cells);
    if (is_comment(cells) || !fits_header(cells) || filled_.empty() || belongs_to_header() || is_skipped()) return;
    const std::size_t errors = decoder_.errors();
    const bool has_cell = make_members();
    if (has_cell && !mapping_.machine.is_null()) make_transition(members_, table_.sheet, decoder_, arena_);
    if (values_made_ > most_mapped_values) {
      decoder_.error(Code::limit, cells.front().value,
                     "with this row the mapping makes more than the limit of 20,000,000 values", "split the table");
    }
    if (decoder_.errors() != errors) return decoder_.note_lost_names();
    if (has_cell) result_.rows.emplace_back(copy_into<Member>(arena_, members_), Place{table_.tree.file, row.offset});
  }

  void check_for_captions() {
    constexpr std::size_t most_captions = 3;
    std::vector<const Node*> captions;
    std::size_t integers = 0;
    for (const Node& row : result_.rows) {
      const auto id = std::ranges::find_if(row.members(), [](const Member& cell) { return is_spelling_of(cell.key.text(), "id"); });
      if (id == row.members().end()) continue;
      if (Decoder::is_number(id->value)) {
        ++integers;
      } else if (integers != 0 || captions.size() == most_captions) {
        return;
      } else {
        captions.push_back(&id->value);
      }
    }
    if (captions.empty() || integers < captions.size()) return;
    decoder_.warn(Code::suspicious, *captions.front(),
                  "the id " + quote(clipped(captions.front()->text())) +
                      " is a name, where the ids below are integers: is this row a caption?",
                  "start a caption's row with '#', or give 'first_row' in a mapping; move an effect's row down");
  }

  Table& table_;
  const Mapping& mapping_;
  std::span<const SheetCell> header_;
  const ColumnShapes& shapes_;
  Decoder& decoder_;
  std::pmr::memory_resource& arena_;
  CellMaker maker_;

  /// Those of the mapping come first.
  std::vector<Column> columns_;
  std::vector<CellsUnder> slots_;
  std::vector<const SheetCell*> headings_;
  /// For each slot, the column without a source that it fills, or `none`.
  std::vector<std::uint32_t> column_of_slot_;
  /// Two wanted names may spell one heading, so a column of theirs may be in several slots.
  std::vector<std::vector<std::uint32_t>> slots_of_column_;
  std::uint32_t last_column_ = 0;
  /// The slot of `id`, or of a transition's `from`.
  std::uint32_t key_slot_ = none;

  // For the row being read.
  std::vector<std::uint32_t> filled_;
  std::vector<Member> members_;

  bool is_under_header_ = mapping_.first_number == 0;
  std::size_t values_made_ = 0;
  TableRows result_;
};

}  // namespace

TableRows read_table_rows(Table& table, const ColumnShapes& shapes, Decoder& decoder, std::pmr::memory_resource& arena) {
  return TableReader(table, shapes, decoder, arena).read();
}

}  // namespace kinecue::detail
