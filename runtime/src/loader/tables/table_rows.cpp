#include "loader/tables/table_rows.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <utility>

#include "loader/decode/draft.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"
#include "loader/tables/cell_maker.hpp"
#include "loader/tables/doubts.hpp"
#include "loader/tables/header.hpp"
#include "loader/tables/table_columns.hpp"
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
        decoder_(decoder),
        arena_(arena),
        columns_(table, shapes, decoder),
        maker_(mapping_.is_patch, decoder, arena),
        transitions_(table.sheet, decoder, arena) {}

  TableRows read() && {
    for (const TableColumns::Column& column : columns_.columns()) result_.columns.push_back(column.key);
    for (const SheetCell& heading : header_) headings_.insert(heading.value.text());
    const Sheet::Row* const end = table_.sheet.rows.data() + table_.sheet.rows.size();
    result_.rows.reserve(static_cast<std::size_t>(end - table_.header));
    for (const Sheet::Row* row = table_.header + 1; row != end && !has_stopped_; ++row) {
      if (row->number >= mapping_.first_number) read_row(*row);
    }
    const bool may_have_captions = mapping_.machine.is_null() && !mapping_.is_patch && mapping_.first_number == 0;
    if (may_have_captions && !table_.is_of_maps()) doubt_named_rows(result_.rows, decoder_);
    doubt_points(maker_.with_points(), table_.sheet, decoder_);
    doubt_spaced_names(transitions_.spaced_names(), table_.sheet, decoder_);
    return std::move(result_);
  }

 private:
  bool is_comment(std::span<const SheetCell> cells) {
    const SheetCell& first = cells.front();
    if (table_.is_of_maps() || first.flaw == SheetCell::Flaw::error || is_formula_error(first.value.text()))
      return false;
    // Some tools keep their marks in a margin of several columns.
    const bool is_mark = first.value.text() == "#" || first.value.text() == "##";
    if (is_mark && !mapping_.is_default() && first.column < header_.front().column) return true;
    if (!starts_with_hash(cells)) return false;
    const CellsUnder* key = columns_.key_slot();
    const bool is_named = header_.front().column == 0 && !starts_with_hash(header_);
    // `# 3` is a number that was commented out, and can be no value of its column.
    const bool is_deliberate =
        first.value.text().starts_with("# ") && Decoder::is_number(first.value.with_text(after_hash(first)));
    if (is_named && !is_deliberate && key != nullptr && key->column != 0 && key->own() != nullptr) {
      decoder_.warn(
          Code::suspicious, first.value,
          "this row is skipped as a comment, since its " + quote(header_.front().value.text()) + " starts with '#'",
          "to read the row, take the '#' away, or move this column to the right");
    }
    return true;
  }

  /// A row of text with more cells than the header is left out, since its cells are not under their columns.
  bool fits_header(std::span<const SheetCell> cells) {
    const std::uint32_t width = table_.header->width;
    if (width == 0 || cells.back().column < width) return true;
    const SheetCell& extra = *std::ranges::lower_bound(cells, width, {}, &SheetCell::column);
    decoder_.error(
        Code::syntax, extra.value, "this cell lies beyond the header's " + std::to_string(width) + " columns",
        extra.value.commas() == Commas::separate ? "write 0.5 for 0,5, and put a cell that has a comma in quotes"
                                                 : "name its column, or put a cell that has the separator in quotes");
    decoder_.note_lost_names();
    return false;
  }

  /// How many of the filled slots have a cell of their own of which this holds.
  std::size_t count_cells(const auto& holds) const {
    return static_cast<std::size_t>(std::ranges::count_if(columns_.filled(), [&](std::uint32_t slot) {
      return columns_.slots()[slot].own() != nullptr &&
             holds(columns_.slots()[slot].own()->value, columns_.heading_of(slot));
    }));
  }

  /// A studio's own enums and classes stand among the types that we know, so more than half is enough. An effect may
  /// well be named `color` or `time`, so a number or a path in any of the row's cells makes it data.
  bool is_row_of_types(std::span<const SheetCell> cells) const {
    const std::size_t filled = count_cells([](const Node& /*cell*/, const Node& /*heading*/) { return true; });
    const auto is_type = [](const Node& cell, const Node& /*heading*/) { return is_type_name(cell.text()); };
    const auto is_data = [](const SheetCell& cell) {
      const std::string_view text = cell.value.text();
      return is_digit(char_at(text, 0)) || (text.find('/') != text.npos && !is_type_name(text));
    };
    // Notes under unnamed columns say nothing either way.
    const auto is_named_data = [&](const SheetCell& cell) {
      return is_data(cell) && std::ranges::binary_search(header_, cell.column, {}, &SheetCell::column);
    };
    return 2 * count_cells(is_type) > filled && std::ranges::none_of(cells, is_named_data);
  }

  /// The rest of a header that is merged downwards, a row of types under it, or the header again where two exports
  /// were joined.
  bool belongs_to_header(std::span<const SheetCell> cells) {
    if (table_.is_of_maps()) return false;
    if (table_.workbook &&
        count_cells([](const Node& cell, const Node& heading) { return cell.place() == heading.place(); }) != 0) {
      return true;
    }
    const auto is_heading = [](const Node& cell, const Node& heading) {
      return is_spelling_of(cell.text(), heading.text());
    };
    if (columns_.filled().size() == columns_.slots().size() && count_cells(is_heading) == columns_.slots().size())
      return is_under_header_ = true;
    return std::exchange(is_under_header_, false) && is_row_of_types(cells);
  }

  /// Where an export with its columns in another order was joined on, all that follows would land in the wrong ones.
  bool is_other_header(std::span<const SheetCell> cells) {
    const std::string_view first = cells.front().value.text();
    if (table_.is_of_maps() || !headings_.contains(first)) return false;
    if (cells.size() < 2 || rule_.rank(cells, SIZE_MAX) != rule_.top_rank()) return false;
    decoder_
        .error(Code::syntax, cells.front().value, "a second header starts here, with other columns or in another order",
               "give both parts the same header, or keep each in a file of its own")
        .related.push_back({header_.front().value.place(), "the first header"});
    decoder_.note_lost_names();
    return has_stopped_ = true;
  }

  bool is_skipped() {
    values_made_ += mapping_.skips.size();
    return std::ranges::any_of(mapping_.skips, [&](const Mapping::Skip& skip) {
      const SheetCell* cell = columns_.slots()[skip.wanted].own();
      return skip.values.contains(cell != nullptr ? comparable_text(cell->value) : "");
    });
  }

  /// False if the row's own cells give nothing.
  bool make_members() {
    members_.clear();
    bool has_cell = false;
    for (const std::uint32_t slot : columns_.filled()) {
      const TableColumns::Column* column = columns_.column_of(slot);
      if (column == nullptr) continue;
      const Node value = maker_.take(columns_.slots()[slot], column->shape);
      if (!value.is_null()) members_.push_back({column->key, value});
      has_cell = has_cell || !value.is_null();
    }
    for (const TableColumns::Column& column : columns_.columns().first(mapping_.columns.size())) {
      const Node value = maker_.make(*column.source, column.shape, columns_.slots());
      values_made_ += column.cost + count_values(value) - 1;
      const bool is_removal = mapping_.is_patch && value.place().file != Place::no_file;
      if ((value.is_null() && !is_removal) || values_made_ > most_mapped_values) continue;
      members_.push_back({column.key, value});
      has_cell = has_cell || std::ranges::any_of(column.source->pieces, [&](const ColumnSource::Piece& piece) {
                   return piece.wanted && !columns_.slots()[*piece.wanted].cells.empty();
                 });
    }
    return has_cell;
  }

  void read_row(const Sheet::Row& row) {
    const std::span<const SheetCell> cells = table_.sheet.cells_of(row);
    columns_.fill(cells);
    if (is_comment(cells) || (!columns_.filled().empty() && belongs_to_header(cells)) || is_other_header(cells)) return;
    if (!fits_header(cells) || columns_.filled().empty() || is_skipped()) return;
    const std::size_t errors = decoder_.errors();
    const bool has_cell = make_members();
    if (has_cell && !mapping_.machine.is_null()) transitions_.make(members_);
    has_stopped_ = values_made_ > most_mapped_values;
    if (has_stopped_) {
      decoder_.error(Code::limit, cells.front().value,
                     "with this row the mapping makes more than the limit of 20,000,000 values", "split the table");
    }
    if (decoder_.errors() != errors) {
      const bool has_id = mapping_.machine.is_null() && find_field(Node(members_, {}), "id") != nullptr;
      if (!has_id || !has_cell || has_stopped_) return decoder_.note_lost_names();
      result_.with_lost_cells.push_back(result_.rows.size());
    }
    if (has_cell) result_.rows.emplace_back(copy_into<Member>(arena_, members_), Place{table_.tree.file, row.offset});
  }

  Table& table_;
  const Mapping& mapping_;
  std::span<const SheetCell> header_;
  Decoder& decoder_;
  std::pmr::memory_resource& arena_;
  TableColumns columns_;
  CellMaker maker_;
  TransitionMaker transitions_;

  HeaderRule rule_{mapping_};
  std::unordered_set<std::string_view> headings_;
  /// Of the row being read.
  std::vector<Member> members_;
  bool is_under_header_ = mapping_.first_number == 0;
  bool has_stopped_ = false;
  std::size_t values_made_ = 0;
  TableRows result_;
};

}  // namespace

TableRows read_table_rows(Table& table, const ColumnShapes& shapes, Decoder& decoder,
                          std::pmr::memory_resource& arena) {
  return TableReader(table, shapes, decoder, arena).read();
}

}  // namespace kinecue::detail
