// A load from start to end: read, decode, check and link.
#pragma once

#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kinecue/load.hpp"
#include "loader/decode/spent_names.hpp"
#include "loader/project/decode_project.hpp"
#include "loader/sources.hpp"

namespace kinecue::detail {

class Loading {
 public:
  /// Reads the files. `paths` is empty for buffers. With `find_unsaved` it is an editor's, and keeps what it has read,
  /// so that it can be linked again.
  Loading(std::vector<Input> inputs, std::vector<std::string> paths, const FindUnsaved& find_unsaved = {});

  /// Takes in a change to one of the inputs. False if that needs a new `Loading`, which spoils this one.
  bool read_again(std::size_t input) { return detail::read_again(inputs_, input, sources_, files_); }

  LoadResult link(const LoadOptions& options);

  const Sources& sources() const { return sources_; }
  /// One for each input.
  const std::deque<ProjectFile>& files() const { return files_; }

  // What the last `link` made, whether or not it found errors.
  const std::shared_ptr<const Library>& library() const { return library_; }
  const SpentNames& spent_names() const { return spent_names_; }

 private:
  void add_reading_problems(Report& report) const;

  std::vector<Input> inputs_;
  std::vector<std::string> paths_;
  Sources sources_;
  std::deque<ProjectFile> files_;
  /// Null unless it is an editor's.
  std::unique_ptr<KeptRows> kept_rows_;
  std::shared_ptr<const Library> library_;
  SpentNames spent_names_;
};

/// Is shown the linked project while the text of its files is still there.
using OnLinked = std::function<void(const Loading&)>;

/// They throw nothing. `on_linked` may be empty.
LoadResult load_project(const Paths& paths, const LoadOptions& options, const OnLinked& on_linked);
LoadResult load_project(std::span<const Buffer> buffers, const LoadOptions& options, const OnLinked& on_linked);

/// What can still throw while a file is read is a lack of memory, and a path that the platform cannot spell.
Diagnostic diagnostic_of(const std::exception& error, std::string_view what);

}  // namespace kinecue::detail
