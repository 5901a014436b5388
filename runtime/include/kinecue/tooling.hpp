// The jobs of the `kinecue` command that are more than a `load`, for build steps and editors of your own.
//
// These calls are in `kinecue::loader`. They print nothing and write no file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/export.hpp"
#include "kinecue/inspect.hpp"
#include "kinecue/load.hpp"
#include "kinecue/time.hpp"

namespace kinecue::tooling {

/// The files that `load` would read: those under the paths, in its order, and then those that their mappings name. A
/// path that does not exist or cannot be listed is left out.
KINECUE_LOADER_API std::vector<std::string> files(const Paths& paths);

enum class PackFormat : std::uint8_t { json, kcpack };

struct Pack {
  std::string bytes;
  /// Why there are no bytes: the pack would be past a limit on one file, so it could not be loaded.
  std::string error;
};

/// The whole project as one file. The bytes depend on its data alone, not on how or where that was written.
KINECUE_LOADER_API Pack pack(const Library& library, PackFormat format);

struct Schema {
  /// Such as "kinecue.schema.json".
  std::string name;
  std::string text;
};

/// The JSON Schemas of the data format. With a library, they offer its names and check its columns.
KINECUE_LOADER_API std::vector<Schema> schemas(const Library* library = nullptr);

struct DraftOptions {
  /// As a mapping's keys of these names. Either may be empty.
  std::string format;
  std::string encoding;
};

struct MappingDraft {
  /// YAML. Empty if the file cannot be read.
  std::string text;
  std::vector<Diagnostic> diagnostics;
};

/// A first draft of the mapping for a studio's table, with every sheet and column. It names the file by `path`.
KINECUE_LOADER_API MappingDraft draft_mapping(const std::string& path, const DraftOptions& options = {});

struct Script {
  struct Reload {
    std::string path;
    LoadResult loaded;
  };

  /// One place where the script names something of the data's, whether or not the data has it. The state of an event
  /// that several machines could report has one for each.
  struct Mention {
    inspect::Kind kind = inspect::Kind::tween;
    std::string name;
    /// For a parameter, role, state or variable: the tween or machine that it belongs to. `heavy/wind` is two mentions,
    /// and `wind` belongs to the machine that `heavy` uses. Empty for other kinds, and where it cannot be told.
    std::string owner;
    /// `tween` or `machine`, if there is an owner.
    inspect::Kind owner_kind = inspect::Kind::machine;
    /// The name alone, without quotes, also inside a path of `expect`.
    Location location;
  };

  /// Its `targets`, any `seed`, and its lines under `script`; null if it, or what it reloads, has an error. A line's
  /// first key says what it does. A `target` that was left out is filled in, colours are numbers, an `orientation` is a
  /// quaternion, and a `reload` has a path from `reloads`. The three kinds of `expect` line hold lists, which
  /// docs/inspecting.md describes.
  inspect::Node data;
  /// Those of the script itself. What it reloads has its own, in `reloads`.
  std::vector<Diagnostic> diagnostics;
  /// What its `reload` lines name, each path once.
  std::vector<Reload> reloads;
  /// Sorted by place, and given also if the script has errors. Built-in properties are left out.
  std::vector<Mention> mentions;
  /// Where the lines of `data` and their expectations are written. Each has its index here under `place`; that
  /// of `data` itself is for its `targets`.
  std::vector<Location> places;
};

/// Reads a script for `kinecue run` or `kinecue test`, and checks its names against the library.
KINECUE_LOADER_API Script read_script(const std::string& path, const Library& library);
/// The same for text that has not been saved. The buffer's name is the script's path, which a `reload` starts from.
KINECUE_LOADER_API Script read_script(const Buffer& buffer, const Library& library);

/// The scripts among the files named and under the folders named, in path order. That includes a file which is not data
/// and has a script's lines under a wrong key. A file that does not parse is left out: `load` reports it.
KINECUE_LOADER_API std::vector<std::string> scripts(const Paths& paths);

struct TimeResult {
  std::optional<Time> time;
  /// Why there is no time, in words about `subject`.
  std::string error;
};

/// Reads a length of time as a script's `advance` takes it: "2", "1.5s", "250ms".
KINECUE_LOADER_API TimeResult read_time(std::string_view text, std::string_view subject);

/// The name that `written` is most likely a misspelling of, by the rule of the diagnostics' hints.
KINECUE_LOADER_API std::optional<std::string_view> nearest(std::string_view written,
                                                           std::span<const std::string_view> names);

/// The text, safe to show on a terminal: one harmless character takes the place of each control character, and of each
/// byte that is not UTF-8.
KINECUE_LOADER_API std::string printable(std::string_view text);

}  // namespace kinecue::tooling
