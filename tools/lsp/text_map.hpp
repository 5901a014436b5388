// Converts between the three ways to say where something is: bytes, Kinecue's columns, and the protocol's positions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lsp/channel.hpp"

namespace kinecue::lsp {

/// Some bytes of a text.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Replacement {
  Stretch stretch;
  std::string_view text;
};

/// The replacements must be in order, and must not overlap.
std::string replaced(std::string_view text, const std::vector<Replacement>& replacements);

/// It borrows UTF-8 text with any line ends. A place past the end of a line or of the text is taken as that end. It
/// goes on from the last place that it found, so that many places in one long line are quick.
class TextMap {
 public:
  explicit TextMap(std::string_view text);

  std::string_view text() const { return text_; }
  std::size_t line_start(std::size_t offset) const { return starts_[line_of(offset)]; }

  /// Of a position of the protocol: a `line` from 0, and a `character` that counts UTF-16 units.
  std::size_t offset_of(const Json& position);
  Stretch stretch_of(const Json& range);
  /// Lines and columns count from 1, and columns and the length count code points.
  Stretch stretch_of(std::size_t line, std::size_t column, std::size_t length);

  std::pair<std::size_t, std::size_t> line_and_column_of(std::size_t offset);
  Json range_of(Stretch stretch);

 private:
  struct Mark {
    std::size_t line = 0;
    std::size_t offset = 0;
    std::size_t points = 0;
    std::size_t units = 0;
  };

  std::size_t line_of(std::size_t offset) const;
  Mark start_of(std::size_t line) const;
  /// Moves the mark within the line, until that count of it is `wanted`.
  std::size_t seek(std::size_t line, std::size_t Mark::*count, std::size_t wanted);
  Json position_of(std::size_t offset);

  std::string_view text_;
  std::vector<std::size_t> starts_;
  Mark mark_;
};

}  // namespace kinecue::lsp
