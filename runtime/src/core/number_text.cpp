#include "core/number_text.hpp"

#include <cmath>

// libc++ has no `std::from_chars` for floating point before version 20.
#include <fast_float/fast_float.h>

namespace kinecue::detail {

LeadingNumber read_leading_number(std::string_view text) {
  LeadingNumber number;
  const char* const end = fast_float::from_chars(text.data(), text.data() + text.size(), number.value).ptr;
  number.length = static_cast<std::size_t>(end - text.data());
  // Only newer versions of fast_float report a number that is out of range.
  const std::string_view written = text.substr(0, number.length);
  const bool is_too_small = number.value == 0 && written.find_first_of("123456789") < written.find_first_of("eE");
  number.fits = number.length > 0 && std::isfinite(number.value) && !is_too_small;
  return number;
}

}  // namespace kinecue::detail
