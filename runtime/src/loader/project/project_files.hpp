// Reads a project's files: first its JSON and YAML, and then the tables, by the mappings that were found there.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "loader/read/discovery.hpp"
#include "loader/sources.hpp"
#include "loader/tables/table.hpp"

namespace kinecue::detail {

/// A file, or with `bytes` a buffer.
struct Input {
  FoundFile file;
  std::optional<std::string_view> bytes;
};

struct ProjectFile {
  /// Its root is null for a table.
  Tree tree;
  std::vector<Mapping> mappings;
  /// What its mappings name, in order; or the file itself, if it is a table that no mapping names.
  std::deque<Table> tables;
  /// A mapping names it, so it is read only through that.
  bool is_mapped = false;
};

/// One file for each input. They get the first numbers of `sources`, which must be empty. What is wrong with a file's
/// bytes goes to `reading`, and what is wrong with a mapping to the decoder.
std::deque<ProjectFile> read_project_files(std::span<const Input> inputs, Sources& sources, Report& reading,
                                           Decoder& decoder);

/// The `file` of each mapping in these files, as `match_files` takes it. It parses only the files that may have one.
std::vector<std::string> mapped_patterns(std::span<const FoundFile> files);

}  // namespace kinecue::detail
