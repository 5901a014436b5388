// Splits CSV text into rows of cells, quoted as in RFC 4180.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "loader/read/syntax_faults.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

class CsvRecords {
 public:
  /// The builder keeps the cells that had doubled quotes.
  CsvRecords(std::string_view text, char separator, TreeBuilder& builder)
      : text_(text), separator_(separator), builder_(&builder) {}

  char separator() const { return separator_; }
  /// Where the next row starts.
  std::size_t offset() const { return at_; }
  bool at_end() const { return at_ >= text_.size(); }

  /// Reads the next row into `cells`. After a fault it goes on from the line below the faulty cell's first.
  std::optional<Fault> next();

  /// Trimmed; at least one.
  std::span<const Node> cells() const { return cells_; }

 private:
  void read_plain_cell();
  std::optional<Fault> read_quoted_cell();
  void add_cell(std::string_view text, std::size_t offset);
  void skip_blanks();

  std::string_view text_;
  char separator_;
  TreeBuilder* builder_;
  std::size_t at_ = 0;
  std::vector<Node> cells_;
};

}  // namespace kinecue::detail
