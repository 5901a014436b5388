// What a JSON or YAML file holds, going by its top keys.
#pragma once

#include <cstdint>

#include "loader/decode/record.hpp"
#include "loader/read/tree.hpp"

namespace kinecue::detail {

/// A `foreign` file is one that is not for Kinecue at all.
enum class Content : std::uint8_t { sections, table, schema, script, foreign };

Content classify(const Tree& tree);

/// The keys of a file of sections: those of `ProjectFields`, and then `tables` and `patch`, which no pack has.
const FieldList& section_fields();
/// The keys under `patch`.
const FieldList& patch_fields();

/// The file's `version` and its value, or null.
const Member* find_version(const Tree& tree);
bool is_of_newer_version(const Tree& tree);

/// The value of its `tables`, or null if it has none that this version can read.
const Node* find_mappings(const Tree& tree);

}  // namespace kinecue::detail
