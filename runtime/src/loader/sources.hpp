// The files that one load has read.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/report.hpp"
#include "kinecue/diagnostics.hpp"
#include "loader/read/tree.hpp"
#include "loader/read/yaml_pieces.hpp"

namespace kinecue::detail {

struct Table;

/// An editor's text, which takes the place of a file's bytes.
struct Unsaved {
  std::string bytes;
  YamlPieces pieces;
};

/// Is asked for each file before it is read. Null if the file is to be read from the disk.
using FindUnsaved = std::function<Unsaved*(const std::string& name)>;

/// Reads files into trees, and keeps their text: the trees borrow it, and diagnostics quote it. A file that several
/// mappings name is a source for each.
class Sources {
 public:
  struct Source {
    std::string name;
    /// The number of the first source that has this name.
    std::uint32_t first_of_name = 0;
    /// The bytes, unless they are borrowed and need no change.
    std::string storage = {};
    /// As they were fetched. Converting them to `text` may spoil this view.
    std::string_view bytes = {};
    /// In UTF-8 with LF line ends and no BOM. Places count its bytes. Empty for a pack or a workbook, which has no
    /// lines to show.
    std::string_view text = {};
    Format format = Format::json;
    /// If it is not null, diagnostics name their cell in it.
    const Table* table = nullptr;
    /// Null unless it is unsaved.
    YamlPieces* pieces = nullptr;
  };

  explicit Sources(FindUnsaved find_unsaved = {}) : find_unsaved_(std::move(find_unsaved)) {}

  /// An empty tree, with the number of a new source.
  Tree add(std::string name);
  /// The same for a source that is there already, which loses all but its name.
  Tree clear(std::uint32_t file);

  // Each of these three gives the tree's source its bytes. False, with the error reported, if it has none.

  /// From the file of its name.
  bool fetch(Tree& tree, Report& report);
  /// The bytes must outlive this object.
  bool borrow(Tree& tree, std::string_view bytes, Report& report);
  bool refuse(Tree& tree, std::string_view reason, Report& report);

  /// Parses the source's bytes. The extension picks the reader; with any other, the content does. A file that is empty
  /// or cannot be parsed is reported, and the tree's root stays null.
  void read(Tree& tree, Report& report);

  /// The report's problems with their lines and columns, each once, sorted by file and place.
  std::vector<Diagnostic> diagnostics(const Report& report) const;

  std::size_t size() const { return sources_.size(); }
  /// By the number that a `Place` has.
  const Source& operator[](std::uint32_t file) const { return sources_[file]; }
  Source& at(std::uint32_t file) { return sources_[file]; }

 private:
  FindUnsaved find_unsaved_;
  std::deque<Source> sources_;
  std::unordered_map<std::string, std::uint32_t> first_of_name_;
};

}  // namespace kinecue::detail
