// Guesses at what a studio's table holds, for the first draft of its mapping. Loading never guesses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "loader/read/sheet.hpp"

namespace kinecue::detail {

/// `long_seconds` are so many that, with no factor, they would be suspected of being milliseconds.
enum class TimeUnit : std::uint8_t { seconds, long_seconds, milliseconds, frames };

struct ColumnGuess {
  std::string_view theirs;
  std::string ours;
  /// For a column of the game's own, a word of `effect_columns`; empty for a built-in one.
  std::string_view type = {};
  TimeUnit unit = TimeUnit::seconds;
  /// Its first filled cell.
  std::string_view sample = {};
};

struct TableGuess {
  enum class Kind : std::uint8_t { effects, transitions, unknown };

  Kind kind = Kind::unknown;
  /// 0 where the default finds the same row.
  std::uint32_t first_row = 0;
  std::vector<ColumnGuess> columns;
};

/// How much a row looks like a header. `row` counts from 0.
std::size_t rank_as_header(std::span<const SheetCell> cells, std::size_t row);

TableGuess guess_table(const Sheet& sheet);

/// The way to the longest run of maps in a JSON or YAML file, as a mapping's `rows` takes it.
std::string guess_way_to_rows(const Node& root);

}  // namespace kinecue::detail
