// The file formats, and all that the rest of the loader needs to know of each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kinecue::detail {

class TreeBuilder;

enum class Format : std::uint8_t { json, yaml, csv, pack, xlsx };

/// The limit on one file, in bytes.
inline constexpr std::size_t largest_file = std::size_t{64} << 20U;

struct FormatTraits {
  /// In lower case, with the dot. Some may be empty.
  std::array<std::string_view, 5> extensions;
  /// One of readers.hpp. Null for a table.
  void (*read)(std::string_view content, TreeBuilder& builder) = nullptr;
  /// Its bytes go through `normalise_text` before they are read, and diagnostics quote its lines.
  bool is_text = false;
  /// It holds rows of cells.
  bool is_table = false;
  /// A scan of a folder reads it. Otherwise it is read only when it is named itself.
  bool is_scanned = false;

  // How its values are written, for finding a place inside one.

  /// The characters that may quote a value.
  std::string_view quotes = {};
  /// Whether a backslash starts an escape within double quotes.
  bool has_escapes = false;
  /// The characters that may follow a number.
  std::string_view number_ends = {};
};

FormatTraits traits_of(Format format);

/// The format that the name's extension stands for, in any letter case.
std::optional<Format> format_of(std::string_view name);

}  // namespace kinecue::detail
