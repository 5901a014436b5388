// Reads the sheets of an .xlsx file.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "loader/read/sheet.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

/// A call that returns nothing has reported why, with `TreeBuilder::fail` at offset 0.
class Workbook {
 public:
  struct Tab {
    std::string name;
    bool is_hidden = false;
  };

  /// It borrows the bytes, and reads no sheet yet.
  static std::unique_ptr<Workbook> open(std::string_view bytes, TreeBuilder& builder);

  virtual ~Workbook() = default;

  /// Its worksheets in their order, without those that hold only a chart. There is at least one.
  virtual std::span<const Tab> tabs() const = 0;

  /// Every cell is trimmed text in the style `cell`. A number is in its shortest form and has `Commas::none`; all else
  /// has `Commas::separate`. A boolean is TRUE or FALSE. The text is kept by the builder's tree, or by this object.
  virtual std::optional<Sheet> read(std::size_t tab, TreeBuilder& builder) = 0;
};

}  // namespace kinecue::detail
