#include "loader/tables/header.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/look_alikes.hpp"
#include "defs/scope.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::size_t rows_searched_for_near_misses = 30;

/// A heading may be broken over lines to keep its column narrow, and an input method types brackets of its own.
std::string fold_heading(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> plain_forms = {
      {{"\n", ""}, {no_break_space, ""}, {ideographic_space, ""}, {"\xef\xbc\x88", "("}, {"\xef\xbc\x89", ")"}}};
  std::string plain;
  while (!text.empty()) {
    const auto form = std::ranges::find_if(plain_forms, [&](const auto& each) { return text.starts_with(each.first); });
    plain += form != plain_forms.end() ? form->second : text.substr(0, 1);
    text.remove_prefix(form != plain_forms.end() ? form->first.size() : 1);
  }
  return fold_spelling(plain);
}

const SheetCell* find_near_miss(std::span<const SheetCell> cells, std::string_view name) {
  constexpr std::size_t most_compared = 1000;
  cells = cells.first(std::min(cells.size(), most_compared));
  const auto cell =
      std::ranges::find_if(cells, [&](const SheetCell& each) { return is_misspelling_of(each.value.text(), name); });
  return cell == cells.end() ? nullptr : &*cell;
}

}  // namespace

bool starts_with_hash(std::span<const SheetCell> cells) {
  return !cells.empty() && cells.front().column == 0 && cells.front().value.text().starts_with('#');
}

std::string_view after_hash(const SheetCell& cell) {
  return cell.value.text().substr(skip(cell.value.text(), 0, "# "));
}

HeaderRule::HeaderRule(const Mapping& mapping) : mapping_(mapping) {
  for (const Node& name : mapping.wanted) names_.push_back(name.text());
  if (mapping.columns.empty()) {
    names_.emplace_back(mapping.machine.is_null() ? "id" : "from");
    if (mapping.machine.is_null() && !mapping.is_patch) names_.emplace_back("file_path");
  }
  for (std::size_t index = 0; index < names_.size(); ++index)
    by_spelling_[fold_heading(names_[index])].push_back(index);
}

std::vector<const SheetCell*> HeaderRule::find_columns(std::span<const SheetCell> cells) const {
  std::vector<const SheetCell*> found(names_.size());
  const auto offer = [&](const SheetCell& cell, std::string_view text, bool may_replace) {
    const auto spelt_so = by_spelling_.find(fold_heading(text));
    if (spelt_so == by_spelling_.end()) return;
    for (const std::size_t index : spelt_so->second) {
      // The exact name wins over another spelling of it.
      const SheetCell*& taken = found[index];
      if (taken == nullptr || (may_replace && text == names_[index] && taken->value.text() != text)) taken = &cell;
    }
  };
  for (const SheetCell& cell : cells) offer(cell, cell.value.text(), true);
  if (starts_with_hash(cells)) offer(cells.front(), after_hash(cells.front()), false);
  return found;
}

std::size_t HeaderRule::rank(std::span<const SheetCell> cells, std::size_t row) const {
  if (cells.empty()) return 0;
  const std::vector<const SheetCell*> found = find_columns(cells);
  std::size_t score = 0;
  bool needs_hash = false;
  for (std::size_t index = 0; index < names_.size(); ++index) {
    if (found[index] != nullptr) {
      score += found_score;
      needs_hash = needs_hash || fold_heading(found[index]->value.text()) != fold_heading(names_[index]);
    } else if (row < rows_searched_for_near_misses && find_near_miss(cells, names_[index]) != nullptr) {
      ++score;
    }
  }
  return score - (needs_hash ? 1 : 0);
}

const Sheet::Row* HeaderRule::find_header(const Sheet& sheet, std::uint32_t file, Decoder& decoder) const {
  const Sheet::Row* best = nullptr;
  std::size_t best_rank = 0;
  for (std::size_t index = 0; index < sheet.rows.size() && best_rank < top_rank(); ++index) {
    const Sheet::Row& row = sheet.rows[index];
    if (mapping_.header_number != 0 && row.number != mapping_.header_number) continue;
    const std::size_t score = rank(sheet.cells_of(row), index);
    // Among rows that have nothing in their favour, a wide one near the top is the best to show in a hint.
    const bool is_wider = best_rank == 0 && index < rows_searched_for_near_misses && best && row.size > best->size;
    if (best != nullptr && score <= best_rank && !is_wider) continue;
    best = &row;
    best_rank = score;
  }
  if (best != nullptr && is_header(best_rank)) return best;

  const std::span<const SheetCell> cells = best != nullptr ? sheet.cells_of(*best) : std::span<const SheetCell>();
  if (mapping_.is_default()) {
    const bool is_blank =
        std::ranges::all_of(sheet.rows, [&](const Sheet::Row& row) { return starts_with_hash(sheet.cells_of(row)); });
    if (is_blank && best_rank == 0) {
      decoder.warn(Code::empty_file, Node(Node::Kind::null, {}, {file, 0}), "this file is empty",
                   "fill it or delete it");
    } else {
      report_no_header(cells, {file, 0}, decoder);
    }
  } else if (best == nullptr && mapping_.header_number != 0) {
    decoder.error(Code::out_of_range, mapping_.header, "the table has nothing in this row, so it is not the header",
                  "count the rows as the spreadsheet shows them, from 1");
    decoder.note_lost_names();
  } else {
    report_missing_names(cells, sheet, decoder);
  }
  return nullptr;
}

void HeaderRule::report_missing_names(std::span<const SheetCell> cells, const Sheet& sheet, Decoder& decoder) const {
  const std::vector<const SheetCell*> found = find_columns(cells);
  const bool has_none = std::ranges::count(found, nullptr) == std::ssize(found);
  std::vector<std::string_view> headings;
  for (const SheetCell& cell : cells) headings.push_back(cell.value.text());
  const std::string table = sheet.name.empty() ? "the table" : "the sheet " + quote(sheet.name);
  for (std::size_t index = 0; index < names_.size(); ++index) {
    if (found[index] != nullptr) continue;
    const bool is_mapped = index < mapping_.wanted.size();
    const SheetCell* near = find_near_miss(cells, names_[index]);
    std::string hint = cells.empty() ? "it is empty" : "it has " + alternatives(headings);
    if (near != nullptr) {
      hint = did_you_mean(near->value.text());
    } else if (!is_mapped) {
      hint += "; say under 'columns' which of them is our " + quote(names_[index]);
    } else if (has_none && !sheet.name.empty() && mapping_.sheet.is_null()) {
      hint += "; for another sheet, give its name under 'sheet'";
    } else if (!has_none) {
      hint += "; for the same text in every row, write {value: " + clipped(names_[index]) + "}";
    }
    Problem& problem = decoder.error(Code::unknown_name, is_mapped ? mapping_.wanted[index] : mapping_.file,
                                     table + " has no column " + quote(names_[index]), std::move(hint));
    if (!cells.empty()) {
      problem.related.push_back({(near != nullptr ? *near : cells.front()).value.place(), "the nearest to a header"});
    }
  }
  decoder.note_lost_names();
}

void HeaderRule::report_no_header(std::span<const SheetCell> cells, Place start, Decoder& decoder) const {
  const bool has_path = find_columns(cells).back() != nullptr;
  const std::string_view lacking = has_path ? "id" : "file_path";
  if (const SheetCell* near = find_near_miss(cells, lacking)) {
    decoder.error(Code::unknown_key, near->value,
                  "the header has " + quote(near->value.text()) + " but no " + quote(lacking), did_you_mean(lacking));
  } else if (has_path) {
    decoder.error(Code::unknown_key, cells.front().value, "the header has 'file_path' but no 'id'",
                  "name the column that holds the ids 'id', or map it under 'tables'");
  } else {
    return decoder.warn(Code::foreign_file, Node(Node::Kind::null, {}, start),
                        "this file is passed over: no row has both 'id' and 'file_path'",
                        "give an effect table such a header row; or keep its own names, and let 'kinecue map' draft a "
                        "mapping for it");
  }
  decoder.note_lost_names();
}

}  // namespace kinecue::detail
