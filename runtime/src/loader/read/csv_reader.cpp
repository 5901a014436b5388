#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "loader/read/csv_rows.hpp"
#include "loader/read/readers.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

using Cells = std::span<const Node>;

bool is_filled(const Node& cell) { return !cell.text().empty(); }
bool is_comment(Cells cells) { return cells.front().text().starts_with('#'); }

const Node* find_cell(Cells cells, bool (*is_like)(std::string_view, std::string_view), std::string_view column) {
  const auto cell = std::ranges::find_if(cells, [&](const Node& each) { return is_like(each.text(), column); });
  return cell == cells.end() ? nullptr : &*cell;
}

/// The rest of a first cell such as `# id`.
std::string_view after_hash(const Node& cell) { return cell.text().substr(skip(cell.text(), 0, "# ")); }

bool is_type_name(std::string_view text) {
  constexpr std::array<std::string_view, 14> names = {"int",  "float",  "bool",   "string",  "vec3",
                                                      "path", "tween",  "effect", "boolean", "integer",
                                                      "long", "double", "number", "text"};
  return std::ranges::any_of(names, [&](std::string_view name) { return is_spelling_of(text, name); });
}

/// Finds the header and the separator together. It splits the text with each separator, always advancing the one that
/// is furthest behind, until one gives a header.
class HeaderSearch {
 public:
  HeaderSearch(std::string_view text, TreeBuilder& builder) : text_(text), builder_(builder) {}

  /// A reader whose current row is the header.
  std::optional<CsvRows> run() {
    std::array<CsvRows, 3> candidates = {{{text_, ',', builder_}, {text_, ';', builder_}, {text_, '\t', builder_}}};
    for (;;) {
      CsvRows& rows = *std::ranges::min_element(candidates, {}, &CsvRows::offset);
      if (rows.at_end()) return commented_header_;
      if (!rows.next() && is_header(rows)) return rows;
    }
  }

  void report_no_header() const {
    if (near_miss_) {
      fail(builder_, *near_miss_);
    } else if (!is_blank()) {
      builder_.note(Code::foreign_file, 0, "this file is passed over: no row has both 'id' and 'file_path'",
                    "give an effect table a header row, with commas, semicolons or tabs between its cells");
    }
  }

 private:
  bool is_header(const CsvRows& rows) {
    const Cells cells = rows.cells();
    const Node* id = find_cell(cells, is_spelling_of, "id");
    const Node* path = find_cell(cells, is_spelling_of, "file_path");
    if (id != nullptr && path != nullptr) return true;
    const bool hash_starts_other_name = is_comment(cells) && (id != nullptr || path != nullptr) &&
                                        is_spelling_of(after_hash(cells.front()), id != nullptr ? "file_path" : "id");
    if (hash_starts_other_name && !commented_header_) commented_header_ = rows;
    if (!near_miss_) keep_near_miss(cells, path);
    return false;
  }

  void keep_near_miss(Cells cells, const Node* path) {
    const std::string_view column = path != nullptr ? "id" : "file_path";
    if (const Node* cell = find_cell(cells, is_misspelling_of, column)) {
      near_miss_ = {cell->offset(), "the header has " + quote(cell->text()) + " but no " + quote(column),
                    "did you mean " + quote(column) + "?", Code::unknown_key};
    } else if (path != nullptr) {
      near_miss_ = {cells.front().offset(), "the header has 'file_path' but no 'id'",
                    "name the column that holds the ids 'id'", Code::unknown_key};
    }
  }

  bool is_blank() const {
    std::size_t at = skip(text_, 0, " \t\n,;");
    while (char_at(text_, at) == '#') at = skip(text_, line_end(text_, at), " \t\n,;");
    return at == text_.size();
  }

  std::string_view text_;
  TreeBuilder& builder_;
  /// `# id,file_path` is the header only if no other row is.
  std::optional<CsvRows> commented_header_;
  /// The first row that was almost a header, to report if there is none.
  std::optional<Fault> near_miss_;
};

class TableReader {
 public:
  TableReader(CsvRows& rows, TreeBuilder& builder) : rows_(rows), builder_(builder) {}

  void read() {
    read_header();
    if (!builder_.open(Node::Kind::list, columns_.front().offset())) return;
    for (bool under_header = true; !rows_.at_end();) {
      const auto start = static_cast<std::uint32_t>(rows_.offset());
      if (std::optional<Fault> fault = rows_.next()) return fail(builder_, *fault);
      const Cells cells = rows_.cells();
      if (cells.front().text() == "```" && cells.size() == 1) return fail(builder_, code_fence(start));
      if (is_comment(cells) || !fits_header(cells)) continue;
      collect_filled_cells(cells);
      if (filled_cells_.empty() || (std::exchange(under_header, false) && is_row_of_types()) || repeats_header())
        continue;
      builder_.add(Node(builder_.keep(filled_cells_), builder_.place(start)));
    }
    builder_.close();
    builder_.finish();
  }

 private:
  /// Columns that are not read get an empty name.
  void read_header() {
    columns_.assign(rows_.cells().begin(), rows_.cells().end());
    if (Node& first = columns_.front(); is_comment(columns_)) {
      const std::string_view name = after_hash(first);
      const bool is_needed = std::ranges::any_of(std::array{"id", "file_path"}, [&](const char* column) {
        return is_spelling_of(name, column) && find_cell(Cells(columns_).subspan(1), is_spelling_of, column) == nullptr;
      });
      first = first.with_text(is_needed ? name : "");
    }

    std::vector<Node> named;
    std::unordered_map<std::string_view, std::uint32_t> offsets;
    for (Node& column : columns_) {
      if (!is_filled(column)) continue;
      const auto [first, is_new] = offsets.emplace(column.text(), column.offset());
      if (is_new) {
        named.push_back(column);
        continue;
      }
      builder_
          .note(Code::duplicate_key, column.offset(), "the header has the column " + quote(column.text()) + " twice",
                "rename or delete one of the two")
          .related.push_back({{builder_.tree().file, first->second}, "first written here"});
      column = column.with_text("");
    }
    builder_.tree().header = builder_.keep(named);
    builder_.tree().decimal_comma = rows_.separator() != ',';
  }

  /// A row with more cells than the header is left out, since its cells are not under their columns.
  bool fits_header(Cells cells) {
    const Cells beyond = cells.subspan(std::min(cells.size(), columns_.size()));
    const auto extra = std::ranges::find_if(beyond, is_filled);
    if (extra == beyond.end()) return true;
    builder_.note(Code::syntax, extra->offset(),
                  "this cell lies beyond the header's " + std::to_string(columns_.size()) + " columns",
                  rows_.separator() == ',' ? "write 0.5 for 0,5, and put a cell that has a comma in quotes"
                                           : "name its column, or put a cell that has the separator in quotes");
    builder_.tree().incomplete = true;
    return false;
  }

  void collect_filled_cells(Cells cells) {
    filled_cells_.clear();
    for (std::size_t index = 0; index < std::min(cells.size(), columns_.size()); ++index) {
      if (is_filled(columns_[index]) && is_filled(cells[index]))
        filled_cells_.push_back({columns_[index], cells[index]});
    }
  }

  bool is_row_of_types() const {
    return std::ranges::all_of(filled_cells_, [](const Member& cell) { return is_type_name(cell.value.text()); });
  }

  /// The header comes again where two exports were joined end to end.
  bool repeats_header() const {
    return filled_cells_.size() == builder_.tree().header.size() &&
           std::ranges::all_of(filled_cells_, [](const Member& cell) { return cell.key.text() == cell.value.text(); });
  }

  CsvRows& rows_;
  TreeBuilder& builder_;
  std::vector<Node> columns_;
  /// The filled cells of the row just read, under their names.
  std::vector<Member> filled_cells_;
};

}  // namespace

void read_csv(std::string_view text, TreeBuilder& builder) {
  HeaderSearch search(text, builder);
  if (std::optional<CsvRows> rows = search.run()) {
    TableReader(*rows, builder).read();
  } else {
    search.report_no_header();
  }
}

}  // namespace kinecue::detail
