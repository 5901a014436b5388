// Which cell styles show a number as a date or a time of day. A workbook stores either as a count of days.
#pragma once

#include <string_view>
#include <vector>

#include "loader/workbook/archive.hpp"

namespace kinecue::detail::xlsx {

class DateStyles {
 public:
  DateStyles() = default;
  explicit DateStyles(Part styles);

  /// `style` is a cell's attribute `s`.
  bool shows_date(std::string_view style) const;

 private:
  std::vector<bool> is_date_;
};

}  // namespace kinecue::detail::xlsx
