// What `load` found wrong with the data, and where.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "kinecue/export.hpp"

namespace kinecue {

/// Data with warnings loads; data with an error does not.
enum class Severity : std::uint8_t { error, warning };

/// A stretch of one line of a file. Lines and columns count from 1, columns in code points. In a workbook they are
/// the row and the column of a cell, and the message names the sheet.
struct Location {
  /// The path as it was given or found, or the buffer's name.
  std::string file;
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  /// In code points.
  std::uint32_t length = 0;

  /// The line's text, clipped around the column if it is long. Empty if there is none to show.
  std::string excerpt;
  /// Where `column` falls in the excerpt.
  std::uint32_t excerpt_column = 1;
};

struct Diagnostic {
  /// Another place that has a part in it, such as the first of two definitions.
  struct Related {
    Location location;
    std::string message;
  };

  Severity severity = Severity::error;
  /// Such as "unknown-name". Codes are stable, and `kinecue explain CODE` describes each; messages may be reworded.
  std::string code;
  std::string message;
  /// What to do about it, such as "did you mean 'back_out'?". May be empty.
  std::string hint;
  Location location;
  std::vector<Related> related;
};

struct FormatOptions {
  /// Adds ANSI colours, for a terminal.
  bool color = false;
  /// Diagnostics beyond this many are only counted. Errors are shown in preference to warnings.
  std::size_t limit = 100;
};

/// The diagnostics as `kinecue validate` prints them, each with its source line. Empty if there are none. Control
/// characters from the files are replaced, so the text is safe to print.
KINECUE_LOADER_API std::string format(std::span<const Diagnostic> diagnostics, const FormatOptions& options = {});

}  // namespace kinecue
