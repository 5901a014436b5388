// A .kcpack is one MessagePack array: "kcpack", the format's version, a checksum of the rest, and the project.
#include "loader/write/pack.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include <nlohmann/json.hpp>

#include "kinecue/name.hpp"
#include "loader/read/message_pack.hpp"
#include "loader/write/canonical.hpp"

namespace kinecue::detail {
namespace {

using Json = nlohmann::ordered_json;

/// An array of four, then a string of six.
constexpr std::string_view signature = "\x94\xa6kcpack";
constexpr char pack_version = 1;
constexpr char uint64_marker = '\xcf';
constexpr std::size_t header_size = signature.size() + 2 + sizeof(std::uint64_t);
constexpr std::size_t largest_pack = std::size_t{64} << 20U;

std::string header_for(std::string_view document) {
  std::string header = std::string(signature) + pack_version + uint64_marker;
  const std::uint64_t sum = Name(document).hash();
  for (int shift = 56; shift >= 0; shift -= 8) header += static_cast<char>(sum >> shift);
  return header;
}

std::size_t depth_of(const Json& value) {
  if (!value.is_structured()) return 0;
  std::size_t deepest = 0;
  for (const Json& child : value) deepest = std::max(deepest, depth_of(child));
  return deepest + 1;
}

/// Each section and definition starts a line, and so do the parts of a long one, so that packs can be compared.
void print(const Json& value, std::size_t level, std::string& text) {
  constexpr std::size_t longest_line = 100;
  if (level >= 2 || !value.is_structured()) {
    const std::string line = value.dump();
    if (line.size() <= longest_line || depth_of(value) <= 2) {
      text += line;
      return;
    }
  }
  text += value.is_array() ? '[' : '{';
  for (auto child = value.begin(); child != value.end(); ++child) {
    text.append(child == value.begin() ? "\n" : ",\n").append(2 * (level + 1), ' ');
    if (value.is_object()) text.append(Json(child.key()).dump()).append(": ");
    print(*child, level + 1, text);
  }
  text.append("\n").append(2 * level, ' ') += value.is_array() ? ']' : '}';
}

}  // namespace

std::string seal_pack(std::string_view document) { return header_for(document).append(document); }

Packed pack(const Definitions& definitions, PackFormat format) {
  const Json project = canonical_project(definitions);
  if (depth_of(project) > TreeBuilder::deepest) {
    return {{}, "the pack would be nested deeper than the limit of 128 levels, since it writes each action in a list"};
  }
  std::string bytes;
  if (format == PackFormat::json) {
    print(project, 0, bytes);
    bytes += '\n';
  } else {
    Json::to_msgpack(project, bytes);
    bytes = seal_pack(bytes);
  }
  if (bytes.size() > largest_pack) return {{}, "the pack would be larger than the limit of 64 MiB on one file"};
  return {std::move(bytes), {}};
}

void read_pack(std::string_view bytes, TreeBuilder& builder) {
  const std::string again = "make it again with 'kinecue pack'";
  if (!bytes.starts_with(signature.substr(0, bytes.size()))) {
    builder.fail(Code::syntax, 0, "this file is not a Kinecue pack", "make one with 'kinecue pack'");
    return;
  }
  if (bytes.size() > header_size && bytes[signature.size()] > pack_version) {
    builder.fail(Code::version, 0,
                 "this pack is in version " + std::to_string(bytes[signature.size()]) +
                     " of the pack format, and this Kinecue reads up to version " + std::to_string(pack_version),
                 "use a newer Kinecue, or " + again);
    return;
  }
  const std::string_view document = bytes.substr(std::min(header_size, bytes.size()));
  if (!bytes.starts_with(header_for(document))) {
    builder.fail(Code::syntax, 0, "this pack is damaged: it has been cut short or altered", again);
    return;
  }
  read_message_pack(document, builder);
}

}  // namespace kinecue::detail
