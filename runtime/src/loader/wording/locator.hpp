// From byte offsets to lines, columns and excerpts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "kinecue/diagnostics.hpp"
#include "loader/read/formats.hpp"

namespace kinecue::detail {

/// Made only for a file that has a problem. Each look-up takes constant time, even if the file is one long line.
class Locator {
 public:
  struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;

    void advance_over(std::string_view text);
  };

  Locator(std::string_view text, Format format);

  /// Fills in everything but the file's name. The length is that of the value or word that starts at the offset.
  Location locate(std::size_t offset) const;

 private:
  std::string_view text_;
  Format format_;
  /// The position at evenly spaced offsets, so that a look-up counts from the nearest and not from the start.
  std::vector<Position> checkpoints_;
};

}  // namespace kinecue::detail
