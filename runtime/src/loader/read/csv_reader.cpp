#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "loader/read/csv_records.hpp"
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

/// Reads the text with each separator side by side, until one of them yields a header.
class HeaderSearch {
 public:
  HeaderSearch(std::string_view text, TreeBuilder& builder) : text_(text), builder_(builder) {}

  /// The records, standing at the header.
  std::optional<CsvRecords> run() {
    std::array<CsvRecords, 3> tries = {{{text_, ',', builder_}, {text_, ';', builder_}, {text_, '\t', builder_}}};
    for (;;) {
      CsvRecords& records = *std::ranges::min_element(tries, {}, &CsvRecords::offset);
      if (records.at_end()) return commented_header_;
      if (!records.next() && is_header(records)) return records;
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
  bool is_header(const CsvRecords& records) {
    const Cells cells = records.cells();
    const Node* id = find_cell(cells, is_spelling_of, "id");
    const Node* path = find_cell(cells, is_spelling_of, "file_path");
    if (id != nullptr && path != nullptr) return true;
    const bool hash_hides_one = is_comment(cells) && (id != nullptr || path != nullptr) &&
                                is_spelling_of(after_hash(cells.front()), id != nullptr ? "file_path" : "id");
    if (hash_hides_one && !commented_header_) commented_header_ = records;
    if (!near_miss_) note_near_miss(cells, path);
    return false;
  }

  void note_near_miss(Cells cells, const Node* path) {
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
  std::optional<CsvRecords> commented_header_;
  std::optional<Fault> near_miss_;
};

class TableReader {
 public:
  TableReader(CsvRecords& records, TreeBuilder& builder) : records_(records), builder_(builder) {}

  void read() {
    read_header();
    if (!builder_.open(Node::Kind::list, columns_.front().offset())) return;
    for (bool under_header = true; !records_.at_end();) {
      const auto start = static_cast<std::uint32_t>(records_.offset());
      if (std::optional<Fault> fault = records_.next()) return fail(builder_, *fault);
      const Cells cells = records_.cells();
      if (cells.front().text() == "```" && cells.size() == 1) return fail(builder_, code_fence(start));
      if (is_comment(cells) || !fits(cells)) continue;
      pair_with_columns(cells);
      if (row_.empty() || (std::exchange(under_header, false) && names_types()) || repeats_header()) continue;
      builder_.add(Node(builder_.keep(row_), start));
    }
    builder_.close();
    builder_.finish();
  }

 private:
  /// Columns that are not read get an empty name.
  void read_header() {
    columns_.assign(records_.cells().begin(), records_.cells().end());
    if (Node& first = columns_.front(); is_comment(columns_)) {
      const std::string_view name = after_hash(first);
      const bool is_needed = std::ranges::any_of(std::array{"id", "file_path"}, [&](const char* column) {
        return is_spelling_of(name, column) && find_cell(Cells(columns_).subspan(1), is_spelling_of, column) == nullptr;
      });
      first = Node(Node::Kind::text, is_needed ? name : "", first.offset(), Node::Style::cell);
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
      column = Node(Node::Kind::text, "", column.offset());
    }
    builder_.tree().header = builder_.keep(named);
    builder_.tree().decimal_comma = records_.separator() != ',';
  }

  /// A row that spills over is left out, since its cells are not under their columns.
  bool fits(Cells cells) {
    const Cells beyond = cells.subspan(std::min(cells.size(), columns_.size()));
    const auto spilt = std::ranges::find_if(beyond, is_filled);
    if (spilt == beyond.end()) return true;
    builder_.note(Code::syntax, spilt->offset(),
                  "this cell lies beyond the header's " + std::to_string(columns_.size()) + " columns",
                  records_.separator() == ',' ? "write 0.5 for 0,5, and put a cell that has a comma in quotes"
                                              : "name its column, or put a cell that has the separator in quotes");
    builder_.tree().incomplete = true;
    return false;
  }

  void pair_with_columns(Cells cells) {
    row_.clear();
    for (std::size_t index = 0; index < std::min(cells.size(), columns_.size()); ++index) {
      if (is_filled(columns_[index]) && is_filled(cells[index])) row_.push_back({columns_[index], cells[index]});
    }
  }

  bool names_types() const {
    return std::ranges::all_of(row_, [](const Member& cell) { return is_type_name(cell.value.text()); });
  }

  /// As in two exports joined end to end.
  bool repeats_header() const {
    return row_.size() == builder_.tree().header.size() &&
           std::ranges::all_of(row_, [](const Member& cell) { return cell.key.text() == cell.value.text(); });
  }

  CsvRecords& records_;
  TreeBuilder& builder_;
  std::vector<Node> columns_;
  /// The filled cells of the row just read, under their names.
  std::vector<Member> row_;
};

}  // namespace

void read_csv(std::string_view text, TreeBuilder& builder) {
  HeaderSearch search(text, builder);
  if (std::optional<CsvRecords> records = search.run()) {
    TableReader(*records, builder).read();
  } else {
    search.report_no_header();
  }
}

}  // namespace kinecue::detail
