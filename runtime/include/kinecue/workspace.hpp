// A project that is open in an editor: loaded again at each keystroke, with the text that has not been saved.
//
//     kinecue::inspect::Workspace workspace("data");
//     const kinecue::Buffer typed[] = {{"data/ui.yaml", text}};
//     if (workspace.update(typed)) show(workspace.loaded().diagnostics);
//     offer(workspace.completer().suggest(typed[0], cursor, 100));
//
// It is in `kinecue::loader`. Later releases may add to the enum, and to the ends of the structs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kinecue/export.hpp"
#include "kinecue/inspect.hpp"
#include "kinecue/load.hpp"

namespace kinecue::detail {
struct KnownNames;
class OpenProject;
}  // namespace kinecue::detail

namespace kinecue::inspect {

/// Something that may be written at a place in a file.
struct Suggestion {
  enum class Type : std::uint8_t { key, word, function, name };

  Type type = Type::word;
  /// What a name stands for.
  std::optional<Kind> kind;
  std::string label;
  /// The label with what it needs around it here, such as quotes or a colon.
  std::string text;
  /// A few words for people, such as "tween, 0.4 s", and then whole sentences. Both are plain text, and may be empty.
  std::string summary;
  std::string help;
};

struct Suggestions {
  /// The bytes of the file that one of them would replace.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<Suggestion> list;
  /// Some were left out, because they do not fit what is typed or there are too many.
  bool has_more = false;
};

/// Knows the format, and the names of a workspace as they were when it was made. It never changes, so any thread may
/// use it while the workspace is updated.
///
/// `file` is JSON or YAML, under its name in the project, and need not parse. `offset` counts its bytes.
class KINECUE_LOADER_API Completer {
 public:
  /// What may stand at the cursor and has the letters that are typed before it, those that start with them first.
  Suggestions suggest(const Buffer& file, std::size_t offset, std::size_t most) const;
  /// The one that is written there, or none.
  Suggestions explain(const Buffer& file, std::size_t offset) const;

 private:
  friend class Workspace;
  explicit Completer(std::shared_ptr<const detail::KnownNames> names) : names_(std::move(names)) {}

  std::shared_ptr<const detail::KnownNames> names_;
};

class KINECUE_LOADER_API Workspace {
 public:
  /// It reads nothing before the first `update`.
  explicit Workspace(Paths paths, LoadOptions options = {});
  Workspace(Workspace&& other) noexcept;
  Workspace& operator=(Workspace&& other) noexcept;
  ~Workspace();

  /// Loads the project as `load` would if these buffers were saved, each in UTF-8 at the path that is its name. Of
  /// two for one file the later counts, and one that would be no part of the project is ignored. It reads again only
  /// what has changed, here or on the disk, and returns false if nothing has.
  bool update(std::span<const Buffer> unsaved = {});

  // These tell of the last `update`. What they return by reference lasts until the next.

  const LoadResult& loaded() const;
  /// It is made on the first call, which takes about as long as an `update`.
  const Index& index();
  /// The name that diagnostics give the file at this path. Empty if it is no part of the project.
  std::string_view name_of(const std::string& path) const;
  /// The text that a file's lines and columns count in: UTF-8, with LF line ends and no BOM. Empty for a workbook or a
  /// pack.
  std::string_view text_of(std::string_view name) const;
  /// The names of the files that are scripts, which a load passes over.
  std::vector<std::string_view> scripts() const;
  Completer completer() const;

 private:
  std::unique_ptr<detail::OpenProject> project_;
};

}  // namespace kinecue::inspect
