// Whether the tests of a mapping's `encoding` can apply.
#pragma once

#include "loader/read/encoding.hpp"

namespace kinecue::test {

inline constexpr const char* no_iconv = "Windows has no iconv, and this build was given none";

/// Only Windows is excused, so that no other build loses its encodings unnoticed.
inline bool lacks_iconv() {
#ifdef _WIN32
  return !detail::check_encoding("utf-16").empty();
#else
  return false;
#endif
}

}  // namespace kinecue::test
