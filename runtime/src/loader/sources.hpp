// The files that one load has read.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.hpp"
#include "kinecue/diagnostics.hpp"
#include "loader/tree.hpp"

namespace kinecue::detail {

/// Reads files into trees, and keeps their text: the trees borrow it, and diagnostics quote it.
class Sources {
 public:
  struct Source {
    std::string name;
    /// In UTF-8 with LF line ends and no BOM, unless it is a pack. Places count its bytes.
    std::string text;
    Format format = Format::json;
  };

  /// The extension picks the reader; with any other, the content does. A file that is empty or cannot be read is
  /// reported, and its tree has a null root.
  Tree read_file(const std::string& path, Report& report);

  /// The same for bytes in memory.
  Tree read_bytes(std::string name, std::string bytes, Report& report);

  /// Gives a path that is not read a place to be reported at.
  Place mention(std::string name);

  /// The report's problems with their lines and columns, each once, sorted by file and place.
  std::vector<Diagnostic> diagnostics(const Report& report) const;

 private:
  std::deque<Source> sources_;
};

}  // namespace kinecue::detail
