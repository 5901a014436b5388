// Packs: a whole project as one file in canonical spelling.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "defs/definitions.hpp"

namespace kinecue::detail {

enum class PackFormat : std::uint8_t { json, binary };

struct Packed {
  std::string bytes;
  /// Why there are no bytes: the pack would be past a limit on one file, so it could not be loaded.
  std::string error;
};

/// The definitions must have no errors. The bytes depend on their data alone, not on how or where it was written.
Packed pack(const Definitions& definitions, PackFormat format);

/// Puts the header, with its checksum, before a MessagePack document.
std::string seal_pack(std::string_view document);

}  // namespace kinecue::detail
