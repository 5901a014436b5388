// Reads a decimal number, to the same bits with every standard library and in every locale.
#pragma once

#include <cstddef>
#include <string_view>

namespace kinecue::detail {

struct LeadingNumber {
  /// Infinity or 0 if it does not fit.
  double value = 0;
  /// How many characters it takes; 0 if the text starts with no number.
  std::size_t length = 0;
  /// Whether there is one, and it is neither too large nor too small for a double.
  bool fits = false;
};

LeadingNumber read_leading_number(std::string_view text);

}  // namespace kinecue::detail
