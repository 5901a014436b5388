// Splits CSV text into rows of cells, quoted as in RFC 4180.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "loader/read/sheet.hpp"
#include "loader/read/syntax_faults.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

class CsvRows {
 public:
  /// The builder stores the text of cells with doubled quotes, which cannot be borrowed from the file.
  CsvRows(std::string_view text, char separator, TreeBuilder& builder)
      : text_(text), separator_(separator), builder_(&builder) {}

  char separator() const { return separator_; }
  /// Where the next row starts.
  std::size_t offset() const { return at_; }
  bool at_end() const { return at_ >= text_.size(); }

  /// Reads the next row into `cells`. After a fault, the next row is the line after the faulty cell starts.
  std::optional<Fault> next();

  /// The cells of the row last read, trimmed, without the empty ones.
  std::span<const SheetCell> cells() const { return cells_; }
  /// How many it has with the empty ones.
  std::uint32_t width() const { return width_; }

 private:
  void read_unquoted_cell();
  std::optional<Fault> read_quoted_cell();
  void add_cell(std::string_view text, std::size_t offset);
  void skip_blanks();

  std::string_view text_;
  char separator_;
  TreeBuilder* builder_;
  std::size_t at_ = 0;
  std::vector<SheetCell> cells_;
  std::uint32_t width_ = 0;
};

}  // namespace kinecue::detail
