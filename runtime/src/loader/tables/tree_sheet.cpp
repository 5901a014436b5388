#include "loader/tables/tree_sheet.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

/// A row of a tree, and the key that it stands under. That is null in a list.
using TreeRow = Member;

void add_children(const TreeRow& parent, std::vector<TreeRow>& rows) {
  for (const Node& item : parent.value.items()) rows.push_back({Node(), item});
  rows.insert(rows.end(), parent.value.members().begin(), parent.value.members().end());
}

/// If a step of the way leads nowhere, `stuck_at` is set to that step.
std::vector<TreeRow> find_tree_rows(const Node& root, std::string_view way, std::string_view& stuck_at) {
  std::vector<TreeRow> reached = {{Node(), root}};
  const std::vector<std::string_view> steps = split(way, ".");
  for (const std::string_view step : steps) {
    std::vector<TreeRow> next;
    for (const TreeRow& from : reached) {
      if (step == "*") add_children(from, next);
      if (const Node* child = step == "*" ? nullptr : child_of(from.value, step)) next.push_back({from.key, *child});
    }
    // An empty list of rows is no mistake.
    if (next.empty() && step != "*") stuck_at = step;
    if (next.empty()) return {};
    reached = std::move(next);
  }
  // A way with no `*` ends at what holds the rows, and so does any way that ends at a list of maps.
  const bool has_star = std::ranges::count(steps, "*") != 0;
  std::vector<TreeRow> rows;
  for (const TreeRow& end : reached) {
    const bool holds_rows = has_star ? end.value.is_list() && std::ranges::all_of(end.value.items(), &Node::is_map)
                                     : !end.value.is_scalar();
    if (holds_rows) {
      add_children(end, rows);
    } else {
      rows.push_back(end);
    }
  }
  return rows;
}

class TreeSheetMaker {
 public:
  explicit TreeSheetMaker(const Mapping& mapping) : mapping_(mapping) {
    for (const Node& name : mapping.wanted) {
      if (name.text().find('.') != std::string_view::npos) nested_.push_back({name, split(name.text(), ".")});
    }
  }

  Sheet of_lists(const std::vector<TreeRow>& rows) && {
    for (const TreeRow& row : rows) {
      std::uint32_t column = 0;
      for (const Node& item : row.value.items()) add_cell(item, column++);
      end_row(row.value, static_cast<std::uint32_t>(&row - rows.data()) + 1);
    }
    return std::move(sheet_);
  }

  Sheet of_maps(const std::vector<TreeRow>& rows) && {
    sheet_.rows.push_back({.number = 0});
    for (const TreeRow& row : rows) {
      if (!row.key.text().empty()) add_cell(row.key, column_of(row.key.with_text(key_column)));
      for (const Member& member : row.value.members()) add_cell(member.value, column_of(member.key));
      add_nested_cells(row.value);
      end_row(row.value, static_cast<std::uint32_t>(&row - rows.data()) + 1);
    }
    // With our own names, the key of a row is its id unless a column is.
    const auto is_id = [](const SheetCell& cell) { return is_spelling_of(cell.value.text(), "id"); };
    if (const auto key = columns_.find(key_column); key != columns_.end() && mapping_.columns.empty()) {
      Node& heading = header_[key->second].value;
      if (mapping_.machine.is_null() && std::ranges::none_of(header_, is_id)) heading = heading.with_text("id");
    }
    sheet_.rows.front() = {0, size_of(sheet_.cells), size_of(header_), header_.empty() ? 0 : header_[0].value.offset()};
    sheet_.cells.insert(sheet_.cells.end(), header_.begin(), header_.end());
    return std::move(sheet_);
  }

 private:
  struct Nested {
    Node name;
    std::vector<std::string_view> steps;
  };

  static std::uint32_t size_of(const std::vector<SheetCell>& cells) { return static_cast<std::uint32_t>(cells.size()); }

  std::uint32_t column_of(const Node& key) {
    const auto [found, is_new] = columns_.try_emplace(key.text(), size_of(header_));
    if (is_new) header_.push_back({Node(Node::Kind::text, key.text(), key.place(), Node::Style::cell), found->second});
    return found->second;
  }

  void add_nested_cells(const Node& row) {
    for (const Nested& nested : nested_) {
      const Node* value = row.find(nested.name.text()) == nullptr ? &row : nullptr;
      for (std::size_t step = 0; step < nested.steps.size() && value != nullptr; ++step) {
        value = child_of(*value, nested.steps[step]);
      }
      if (value != nullptr) add_cell(*value, column_of(value->with_text(nested.name.text())));
    }
  }

  void add_cell(const Node& value, std::uint32_t column) {
    if (!value.is_scalar()) return sheet_.cells.push_back({value, column});
    const std::string_view text = trim_cell(value.text());
    if (value.is_null() || text.empty()) return;
    const Commas commas = value.is_text() ? Commas::separate : Commas::none;
    sheet_.cells.push_back({Node(value.kind(), text, value.place(), Node::Style::cell, commas), column});
  }

  void end_row(const Node& row, std::uint32_t number) {
    const std::uint32_t size = size_of(sheet_.cells) - row_start_;
    if (size != 0) sheet_.rows.push_back({number, row_start_, size, row.offset()});
    row_start_ += size;
  }

  const Mapping& mapping_;
  std::vector<Nested> nested_;
  Sheet sheet_;
  std::uint32_t row_start_ = 0;
  std::vector<SheetCell> header_;
  std::unordered_map<std::string_view, std::uint32_t> columns_;
};

}  // namespace

const Node* child_of(const Node& node, std::string_view step) {
  if (!node.is_list()) return node.find(step);
  const std::int64_t index = read_integer(step).value_or(-1);
  return index >= 0 && index < std::ssize(node.items()) ? &node.items()[static_cast<std::size_t>(index)] : nullptr;
}

std::optional<Sheet> read_tree_sheet(const Node& root, const Mapping& mapping, Decoder& decoder) {
  const Node& blamed = mapping.rows.is_null() ? mapping.file : mapping.rows;
  const auto refuse = [&](Code code, std::string message, const Node& at) {
    decoder
        .error(code, blamed, std::move(message),
               "write the keys that lead to the rows under 'rows', with a dot between them and * for every item")
        .related.push_back({at.place(), "in this file"});
    decoder.note_lost_names();
    return std::nullopt;
  };
  std::string_view stuck_at;
  std::vector<TreeRow> rows = find_tree_rows(root, mapping.rows.text(), stuck_at);
  if (!stuck_at.empty())
    return refuse(Code::unknown_name, "on the way to the rows there is no " + quote(stuck_at), root);

  // Beside the rows of a map may stand its version, and RPG Maker starts a list with a null.
  const auto is_map = [](const TreeRow& row) { return row.value.is_map(); };
  const bool has_maps = std::ranges::any_of(rows, is_map);
  const auto is_row = [&](const TreeRow& row) {
    if (has_maps) return row.value.is_map();
    return row.value.is_list() && std::ranges::none_of(row.value.items(), &Node::is_map);
  };
  for (const TreeRow& row : rows) {
    const bool is_aside = row.value.is_null() || (has_maps && row.value.is_scalar() && !row.key.is_null());
    if (!is_row(row) && !is_aside) return refuse(Code::wrong_type, "this leads to something that is no row", row.value);
  }
  if (!has_maps) return TreeSheetMaker(mapping).of_lists(rows);
  std::erase_if(rows, [&](const TreeRow& row) { return !is_map(row); });
  if (mapping.header_number != 0 || mapping.first_number != 0) {
    decoder.error(Code::conflict, mapping.header_number != 0 ? mapping.header : mapping.first_row,
                  "these rows are maps, which name their own columns and have no numbers", "leave it out");
    decoder.note_lost_names();
    return std::nullopt;
  }
  return TreeSheetMaker(mapping).of_maps(rows);
}

}  // namespace kinecue::detail
