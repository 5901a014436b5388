#include "loader/tables/doubts.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

#include "loader/decode/draft.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

bool is_word_for_total(std::string_view text) {
  static const std::vector<std::string_view> words =
      split("total totals sum summe gesamt 合计 总计 合計 합계 Итого", " ");
  return std::ranges::any_of(words, [&](std::string_view word) { return is_spelling_of(text, word); });
}

}  // namespace

void doubt_named_rows(std::span<const Node> rows, Decoder& decoder) {
  const auto id_of = [](const Node& row) {
    const Member* id = find_field(row, "id");
    return id != nullptr ? id->value : Node();
  };
  const auto has_name = [&](const Node& row) { return !id_of(row).is_null() && !Decoder::is_number(id_of(row)); };
  const auto warn = [&](const Node& row, const std::string& question, std::string hint) {
    decoder.warn(
        Code::suspicious, id_of(row),
        "the id " + quote(clipped(id_of(row).text())) + " is a name, where the others are integers: " + question,
        std::move(hint));
  };
  constexpr std::ptrdiff_t most_captions = 4;
  const bool has_total = !rows.empty() && is_word_for_total(id_of(rows.back()).text());
  if (rows.empty() || (!has_total && !has_name(rows.front()))) return;
  const auto end = rows.end() - (has_total ? 1 : 0);
  const auto first_integer = std::find_if_not(rows.begin(), end, has_name);
  if (first_integer == end || first_integer - rows.begin() > most_captions ||
      std::any_of(first_integer, end, has_name) || id_of(*first_integer).is_null())
    return;
  if (first_integer != rows.begin()) {
    warn(rows.front(), "is this row a caption?",
         "start a caption's row with '#', or give 'first_row' in a mapping; move an effect's row down");
  }
  if (has_total) warn(rows.back(), "is this row a total?", "start it with '#', or 'skip' it in a mapping");
}

bool may_have_point_for_thousands(const Node& cell) {
  const bool is_undeclared = cell.commas() == Commas::separate || cell.commas() == Commas::likely_decimal;
  return is_undeclared && is_grouped_integer(cell.text(), '.');
}

void doubt_points(std::span<const Node> values, const Sheet& sheet, Decoder& decoder) {
  if (values.empty()) return;
  const auto comma = std::ranges::find_if(sheet.cells, [](const SheetCell& cell) {
    const std::string_view text = cell.value.text();
    const bool is_fraction = text.starts_with("0,") || cell.value.commas() == Commas::likely_decimal;
    return is_fraction && text.find(',') != text.npos && Decoder::is_number(cell.value) &&
           !may_group_thousands(cell.value);
  });
  if (comma == sheet.cells.end()) return;
  decoder.warn(Code::suspicious, values.front(),
               "the point in " + quote(values.front().text()) + " is read as a decimal mark, but this table also has " +
                   quote(clipped(comma->value.text())),
               "if points group its thousands, say so with decimal: \",\" in a mapping");
}

void doubt_spaced_names(std::span<const Node> cells, const Sheet& sheet, Decoder& decoder) {
  if (cells.empty()) return;
  std::unordered_set<std::string_view> alone;
  for (const SheetCell& cell : sheet.cells) alone.insert(cell.value.text());
  for (const Node& cell : cells) {
    const auto is_own_name = [&](std::string_view word) { return alone.contains(word); };
    const std::vector<std::string_view> words = split(cell.text(), " ");
    if (std::ranges::any_of(words, is_own_name)) continue;
    decoder.warn(Code::suspicious, cell,
                 quote(clipped(cell.text())) + " is read as " + std::to_string(words.size()) + " names",
                 "a name has no spaces: write it with _, or translate it with 'values'; put | between several names");
  }
}

}  // namespace kinecue::detail
