// The start of a .kcpack. The whole file is one MessagePack array: "kcpack", the format's version, a checksum of the
// project's bytes, and the project.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "kinecue/name.hpp"

namespace kinecue::detail {

/// In MessagePack, the start of an array of four items and a string of six bytes.
inline constexpr std::string_view pack_signature = "\x94\xa6kcpack";
inline constexpr char pack_version = 1;
inline constexpr std::size_t pack_header_size = pack_signature.size() + 2 + sizeof(std::uint64_t);

/// The bytes that come before this project in a pack.
inline std::string pack_header(std::string_view project) {
  constexpr char uint64_marker = '\xcf';
  std::string header = std::string(pack_signature) + pack_version + uint64_marker;
  const std::uint64_t checksum = Name(project).hash();
  for (int shift = 56; shift >= 0; shift -= 8) header += static_cast<char>(checksum >> shift);
  return header;
}

}  // namespace kinecue::detail
