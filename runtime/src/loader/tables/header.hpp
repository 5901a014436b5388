// Finds the row that names a table's columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "loader/read/sheet.hpp"
#include "loader/tables/mapping.hpp"

namespace kinecue::detail {

/// The columns that a header must have: those that the mapping names, and those of ours that it does not map.
class HeaderRule {
 public:
  explicit HeaderRule(const Mapping& mapping);

  /// How well a row fits. `row` counts from 0: only the top rows are searched for near misses, which is slow.
  std::size_t rank(std::span<const SheetCell> cells, std::size_t row) const;
  /// No row can fit better.
  std::size_t top_rank() const { return names_.size() * found_score; }
  /// A header that starts with a `#`, as in `# id,file_path`, ranks one lower, so it serves only if no other row does.
  bool is_header(std::size_t rank) const { return rank + 1 >= top_rank(); }

  /// For each name, its cell or null. The first names are those of `Mapping::wanted`.
  std::vector<const SheetCell*> find_columns(std::span<const SheetCell> cells) const;

  /// Null, with the cause reported, if no row of the sheet is its header. `file` is the number of the sheet's source.
  const Sheet::Row* find_header(const Sheet& sheet, std::uint32_t file, Decoder& decoder) const;

 private:
  static constexpr std::size_t found_score = 4;

  void report_missing_names(std::span<const SheetCell> cells, const Sheet& sheet, Decoder& decoder) const;
  void report_no_header(std::span<const SheetCell> cells, Place start, Decoder& decoder) const;

  const Mapping& mapping_;
  std::vector<std::string_view> names_;
  /// By `fold_spelling`, the indices of the names that are spelt so.
  std::unordered_map<std::string, std::vector<std::size_t>> by_spelling_;
};

/// Whether the row's first cell starts with a `#`.
bool starts_with_hash(std::span<const SheetCell> cells);

/// The rest of a first cell such as `# id`.
std::string_view after_hash(const SheetCell& cell);

}  // namespace kinecue::detail
