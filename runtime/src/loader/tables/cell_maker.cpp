#include "loader/tables/cell_maker.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>
#include <vector>

#include "loader/decode/decode_columns.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"
#include "loader/tables/doubts.hpp"

namespace kinecue::detail {
namespace {

/// With 15 digits, 3000 times 0.001 is 3 and not a hair more.
std::string product_text(double product) {
  std::array<char, 32> digits{};
  char* const end =
      std::to_chars(digits.data(), digits.data() + digits.size(), product, std::chars_format::general, 15).ptr;
  return {digits.data(), end};
}

Node made_cell(std::string_view text, Place place) { return {Node::Kind::text, text, place, Node::Style::cell}; }

}  // namespace

bool CellMaker::is_sound(const SheetCell& cell) {
  const std::string_view text = cell.value.text();
  if (cell.flaw == SheetCell::Flaw::no_result) {
    decoder_.error(Code::wrong_type, cell.value, "the workbook has this cell's formula, but not its result",
                   "the program that wrote it does not calculate: open it in a spreadsheet, and save it");
    return false;
  }
  if (cell.flaw == SheetCell::Flaw::date) {
    decoder_.warn(
        Code::suspicious, cell.value,
        "this cell is shown as a date or a time of day, and is read as " + clipped(text) + ", a count of days",
        "format it as a number or as text, and type its value again");
  }
  if (with_points_.empty() && may_have_point_for_thousands(cell.value)) with_points_.push_back(cell.value);
  if (cell.flaw != SheetCell::Flaw::error && !is_formula_error(text)) return true;
  decoder_.error(Code::wrong_type, cell.value, "this cell holds a formula's error, " + clipped(text),
                 "mend the formula in the spreadsheet, and save it again");
  return false;
}

void CellMaker::refuse_gap_in_patch(const Node& value) {
  decoder_.error(Code::conflict, value,
                 "this value is made of several cells, and a patch cannot change only some of them",
                 "fill them all, or leave them all empty");
}

/// Words with spaces between them are a note, unless the heading is merged over their column.
Node CellMaker::take_items(const CellsUnder& under, ColumnShape shape) {
  std::vector<Node> items;
  for (const SheetCell& cell : under.cells) {
    const bool has_words = shape.components() == 0 && cell.value.text().find(' ') != std::string_view::npos;
    if (has_words && !under.is_merged && &cell != under.own()) break;
    if (is_sound(cell)) items.push_back(cell.value);
  }
  if (items.size() > 1) return {copy_into<Node>(arena_, items), items.front().place()};
  return items.empty() ? Node() : items.front();
}

/// Text under an unnamed column is a note, so the vector ends before it. Under a merged heading it is a mistake.
Node CellMaker::take_components(const CellsUnder& under, std::uint32_t most) {
  std::vector<Node> numbers;
  for (const SheetCell& cell : under.cells) {
    const std::uint32_t index = cell.column - under.column;
    if (index >= most || !is_sound(cell)) break;
    if (!Decoder::is_number(cell.value) && (!under.is_merged || (index == 0 && under.cells.size() == 1))) break;
    numbers.resize(index, made_cell("0", cell.value.place()));
    numbers.push_back(cell.value);
  }
  if (numbers.empty() || (numbers.size() == 1 && (!under.is_spread || most != 3))) {
    return under.own() != nullptr ? under.own()->value : Node();
  }
  if (is_patch_ && under.cells.size() < std::min(under.width, 3U)) refuse_gap_in_patch(under.cells.front().value);
  return {copy_into<Node>(arena_, numbers), under.cells.front().value.place()};
}

Node CellMaker::take(const CellsUnder& under, ColumnShape shape) {
  const SheetCell* own = under.own();
  const bool has_more = under.cells.size() > (own != nullptr ? 1U : 0U);
  if (has_more && shape.is_list) return take_items(under, shape);
  if ((has_more || under.is_spread) && !shape.is_list && shape.components() != 0)
    return take_components(under, shape.components());
  return own != nullptr && is_sound(*own) ? own->value : Node();
}

Node CellMaker::fill_template(const ColumnSource& source, ColumnShape shape, std::span<const CellsUnder> row) {
  const bool is_vector = shape.components() != 0;
  const SheetCell* first = nullptr;
  const ColumnSource::Piece* last = &*std::find_if(source.pieces.rbegin(), source.pieces.rend(),
                                                   [](const auto& piece) { return piece.wanted.has_value(); });
  bool has_gap = false;
  text_.clear();
  for (const ColumnSource::Piece& piece : source.pieces) {
    const SheetCell* cell = piece.wanted ? row[*piece.wanted].own() : nullptr;
    if (cell == nullptr) {
      has_gap = has_gap || piece.wanted;
      // Without the zero, the numbers after an empty cell would each move up one axis. An alpha has its own default.
      const bool is_alpha = &piece == last && shape.type == ColumnType::color && split(text_, " ,;|([").size() == 3;
      text_ += piece.wanted && is_vector && !is_alpha ? "0" : piece.text;
      continue;
    }
    if (first == nullptr) first = cell;
    if (!is_sound(*cell) || !decoder_.text(cell->value)) return {};
    if (text_.size() > largest_file) {
      decoder_.error(Code::limit, cell->value, "the template makes this value longer than the limit of 64 MiB");
      return {};
    }
    // The template's own commas must not be taken for decimal marks, nor a cell's for separators.
    const bool is_component =
        is_vector && !std::ranges::all_of(cell->value.text(), is_digit) && Decoder::is_number(cell->value);
    text_ += is_component ? number_text(decoder_.number(cell->value).value_or(0)) : cell->value.text();
  }
  if (first == nullptr) return {};
  if (has_gap && is_patch_) refuse_gap_in_patch(first->value);
  const std::string_view text = copy_into(arena_, trim_cell(text_));
  if (has_gap && !is_patch_) doubt_gap(source, first->value.with_text(text));
  return is_vector ? made_cell(text, first->value.place()) : first->value.with_text(text);
}

void CellMaker::doubt_gap(const ColumnSource& source, const Node& value) {
  const std::string_view text = value.text();
  const std::size_t name = text.rfind('/') + 1;
  if (name == 0 || (name != text.size() && text[name] != '.')) return;
  decoder_.warn(Code::suspicious, value,
                "a cell of this row is empty, so " + quote(source.key.text()) + " becomes " + quote(clipped(text)),
                "fill the cell, or 'skip' the rows in which it is \"\"");
}

Node CellMaker::look_up(const ColumnSource& source, const Node& value) {
  if (!value.is_null() && !decoder_.text(value)) return {};
  const auto found = source.value_of.find(comparable_text(value));
  if (found != source.value_of.end()) return value.is_null() && found->second.is_null() ? value : found->second;
  if (value.is_null()) return value;
  // A search for every cell of a long table would take longer than its hints are worth.
  constexpr std::size_t most_searched = 256;
  std::string hint = "add it there";
  if (++values_missed_ <= most_searched) {
    std::vector<std::string_view> words;
    for (const Member& entry : source.values.members().first(std::min(source.value_of.size(), most_searched))) {
      words.push_back(entry.key.text());
    }
    hint = suggest_word(value.text(), words) + (nearest_word(value.text(), words) ? "" : ", or " + hint);
  }
  decoder_
      .error(Code::unknown_name, value,
             "the mapping's 'values' for " + quote(source.key.text()) + " do not list " + quote(clipped(value.text())),
             std::move(hint))
      .related.push_back({source.values.place(), "they are listed here"});
  return {};
}

Node CellMaker::scale_number(const Node& value, double factor, bool is_time) {
  // A time with a unit of its own says what it means.
  if (is_time && !Decoder::is_number(value) && Decoder::is_time(value)) return value;
  const std::optional<double> number = decoder_.number(value, type::any_double);
  if (!number) return {};
  // The unit tells the decoder that this time is no bare number, which might be milliseconds.
  return made_cell(copy_into(arena_, product_text(*number * factor) + (is_time ? "s" : "")), value.place());
}

Node CellMaker::scale(const Node& value, double factor, ColumnShape shape) {
  std::vector<Node> parts;
  if (shape.is_list) {
    parts = items_of_list(value, shape.type);
    for (Node& item : parts) item = scale(item, factor, {shape.type});
  } else if (shape.type == ColumnType::vec3 ||
             (shape.type == ColumnType::color && (value.is_list() || split_vector(value).parts.size() > 1))) {
    const std::optional<Decoder::Components> components = decoder_.components(value, shape.components());
    if (!components) return {};
    for (const double number : std::span(components->value.numbers).first(components->value.size)) {
      parts.push_back(made_cell(copy_into(arena_, product_text(number * factor)), value.place()));
    }
    if (components->is_uniform) return parts.front();
  } else {
    return shape.components() != 0 ? value : scale_number(value, factor, shape.type == ColumnType::time);
  }
  return {copy_into<Node>(arena_, parts), value.place()};
}

Node CellMaker::make(const ColumnSource& source, ColumnShape shape, std::span<const CellsUnder> row) {
  if (source.pieces.empty()) return source.constant;
  const Decoder::Subject subject(decoder_, source.key.text());
  const std::size_t errors = decoder_.errors();
  // What is looked up is their text, whatever ours will be.
  const ColumnShape theirs = source.values.is_null() ? shape : ColumnShape();
  const Node value = source.pieces.size() == 1 ? take(row[source.pieces.front().wanted.value_or(0)], theirs)
                                               : fill_template(source, theirs, row);
  if (decoder_.errors() != errors) return {};
  if (!source.values.is_null() && !source.factor && shape.is_list && !value.is_null() &&
      !source.value_of.contains(comparable_text(value))) {
    std::vector<Node> items = items_of_list(value, ColumnType::string);
    for (Node& item : items) item = look_up(source, item);
    std::erase_if(items, [](const Node& item) { return item.is_null(); });
    return {copy_into<Node>(arena_, items), value.place()};
  }
  if (!source.values.is_null() && (!source.factor || source.value_of.contains(comparable_text(value))))
    return look_up(source, value);
  return source.factor && !value.is_null() ? scale(value, *source.factor, shape) : value;
}

}  // namespace kinecue::detail
