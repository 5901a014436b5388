// Reads a project's files: first its JSON and YAML, and then the tables, by the mappings that were found there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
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
  /// The `file` of each mapping, as `match_files` takes it.
  std::vector<std::string> patterns;
  /// What is wrong with its bytes and those of its tables, and what is wrong with its mappings and their headers.
  Report reading;
  std::unique_ptr<PartDecoder> opening = std::make_unique<PartDecoder>();
  /// How often it has been read again.
  std::uint64_t revision = 0;
};

/// One file for each input. They get the first numbers of `sources`, which must be empty.
std::deque<ProjectFile> read_project_files(std::span<const Input> inputs, Sources& sources);

/// Reads one of those files again. False if it has to do with a mapping, before or after: then all must be read anew.
bool read_again(std::span<const Input> inputs, std::size_t index, Sources& sources, std::deque<ProjectFile>& files);

/// The `file` of each mapping in these files, as `match_files` takes it. It parses only the files that may have one.
std::vector<std::string> mapped_patterns(std::span<const FoundFile> files);

}  // namespace kinecue::detail
