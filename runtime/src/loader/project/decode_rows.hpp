// Decodes the effect rows of all of a project's files, with their `extends` and patches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "defs/effect.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/project/project_files.hpp"

namespace kinecue::detail {

/// What a JSON or YAML file has for the rows. Either may be null.
struct RowSections {
  const Node* effects = nullptr;
  /// The value of `effects` under `patch`.
  const Node* patches = nullptr;
};

/// Rows are most of a large project, and depend on little else. So they are decoded apart, and an editor keeps them
/// while it is other files that change.
struct DecodedRows {
  /// The index and the revision of each file that has a part in them.
  using Origin = std::vector<std::pair<std::size_t, std::uint64_t>>;

  Origin origin;
  std::vector<EffectDef> rows;
  PartDecoder part;
  /// Holds the values that the decoder's notes are about.
  std::pmr::monotonic_buffer_resource arena;
  std::deque<std::vector<Node>> sheet_columns;
  /// As in `MergeContext`.
  std::size_t values_copied = 0;
  bool has_failed = false;
};

struct RowInputs {
  std::deque<ProjectFile>& files;
  /// One for each file.
  std::span<const RowSections> sections;
  std::span<const ColumnDef> columns;
  /// An error has kept definitions out.
  bool lost_names = false;
  /// The sheets will be read again, so they must stay.
  bool keeps_sheets = false;
};

DecodedRows::Origin origin_of(const RowInputs& inputs);
std::unique_ptr<DecodedRows> decode_rows(const RowInputs& inputs);

}  // namespace kinecue::detail
