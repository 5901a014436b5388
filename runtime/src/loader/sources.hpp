// The files that one load has read.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.hpp"
#include "kinecue/diagnostics.hpp"
#include "loader/read/tree.hpp"

namespace kinecue::detail {

/// Reads files into trees, and keeps their text: the trees borrow it, and diagnostics quote it.
class Sources {
 public:
  struct Source {
    std::string name;
    /// The bytes, unless they are borrowed and need no change.
    std::string storage;
    /// In UTF-8 with LF line ends and no BOM. Places count its bytes. Empty for a pack, which has no lines to show.
    std::string_view text;
    Format format = Format::json;
  };

  /// The extension picks the reader; with any other, the content does. A file that is empty or cannot be read is
  /// reported, and its tree has a null root.
  Tree read_file(const std::string& path, Report& report);

  /// The same for bytes in memory.
  Tree read_bytes(std::string name, std::string bytes, Report& report);

  /// The same with no copy: the bytes must outlive this object.
  Tree read_borrowed(std::string name, std::string_view bytes, Report& report);

  /// Reports a path that cannot be read, and why.
  Tree refuse(std::string name, std::string_view reason, Report& report);

  /// The report's problems with their lines and columns, each once, sorted by file and place.
  std::vector<Diagnostic> diagnostics(const Report& report) const;

  std::size_t size() const { return sources_.size(); }
  /// By the number that a `Place` has.
  const Source& operator[](std::uint32_t file) const { return sources_[file]; }

 private:
  Tree add(std::string name);
  /// Reads the bytes of the source that was added last.
  void read(std::string_view bytes, Tree& tree, Report& report);

  std::deque<Source> sources_;
};

}  // namespace kinecue::detail
