// Reads JSON, YAML, CSV, TSV, Excel and pack files, checks them, and compiles them into a Library.
//
//     kinecue::LoadResult loaded = kinecue::load("data");
//     if (!loaded) std::cerr << kinecue::format(loaded.diagnostics);
//
// These calls are in `kinecue::loader`. They throw nothing and print nothing, and may run on any thread.
#pragma once

#include <concepts>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kinecue/diagnostics.hpp"
#include "kinecue/export.hpp"

namespace kinecue {

class Library;

namespace detail {
template <class Type>
concept PathLike = std::convertible_to<const Type&, std::string_view> || requires(const Type& path) {
  path.u8string();
};
}  // namespace detail

/// Files and folders: `"data"`, `{"data", "mods/extra.yaml"}`, or a vector. Each is UTF-8 text or a
/// `std::filesystem::path`.
class Paths {
 public:
  template <detail::PathLike First, detail::PathLike... Rest>
  Paths(const First& first, const Rest&... rest) : list_{text_of(first), text_of(rest)...} {}
  Paths(std::vector<std::string> list) : list_(std::move(list)) {}
  template <detail::PathLike Path>
  Paths(const std::vector<Path>& list) {
    for (const Path& path : list) list_.push_back(text_of(path));
  }

  const std::vector<std::string>& list() const { return list_; }

 private:
  template <class Path>
  static std::string text_of(const Path& path) {
    if constexpr (std::convertible_to<const Path&, std::string_view>) {
      return std::string(std::string_view(path));
    } else {
      const auto text = path.u8string();
      return {text.begin(), text.end()};
    }
  }

  std::vector<std::string> list_;
};

/// A file that is already in memory, such as one from the game's own archive.
struct Buffer {
  /// Shown in diagnostics. Its extension picks the reader, as a file's does.
  std::string_view name;
  std::string_view bytes;
};

struct LoadOptions {
  /// A folder, as UTF-8 text. If it is given, each `file_path` and each cell of a `path` column must name a file in it,
  /// with any extension and in the same letter case.
  std::string assets;
};

struct [[nodiscard]] LoadResult {
  /// Null if there is any error. It keeps nothing of the files or buffers.
  std::shared_ptr<const Library> library;
  /// Every error and warning, sorted by file and place.
  std::vector<Diagnostic> diagnostics;

  explicit operator bool() const { return library != nullptr; }
};

/// Loads the files named, and the .json, .yaml, .yml, .csv and .tsv files under the folders named, as one project. The
/// tables that their mappings name are read too.
KINECUE_LOADER_API LoadResult load(const Paths& paths, const LoadOptions& options = {});

/// Loads buffers as one project, in the order given: `load({{"ui.yaml", text}})`. A mapping's `file` names a buffer.
KINECUE_LOADER_API LoadResult load(std::span<const Buffer> buffers, const LoadOptions& options = {});
KINECUE_LOADER_API LoadResult load(std::initializer_list<Buffer> buffers, const LoadOptions& options = {});

}  // namespace kinecue
