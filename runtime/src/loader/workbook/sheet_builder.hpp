// Collects cells into a Sheet, within the limit on their text.
#pragma once

#include <cstddef>
#include <cstdint>

#include "loader/read/sheet.hpp"

namespace kinecue::detail::xlsx {

class SheetBuilder {
 public:
  /// Adds a cell with the place that its index gives it. Cells may come in any order.
  const SheetCell& add(std::uint32_t row, SheetCell cell);

  /// Adds a cell that keeps the place it has. Every cell must then come in order.
  void repeat(std::uint32_t row, const SheetCell& cell);

  /// Puts the cells in order. Throws a `Fault` if two have one address.
  Sheet finish() &&;

 private:
  Sheet sorted() const;

  Sheet sheet_;
  std::size_t text_size_ = 0;
  bool is_in_order_ = true;
};

}  // namespace kinecue::detail::xlsx
