#include "loader/write/pack.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include <nlohmann/json.hpp>

#include "loader/read/pack_header.hpp"
#include "loader/read/tree_builder.hpp"
#include "loader/write/canonical.hpp"

namespace kinecue::detail {
namespace {

using Json = nlohmann::ordered_json;

std::size_t depth_of(const Json& value) {
  if (!value.is_structured()) return 0;
  std::size_t deepest = 0;
  for (const Json& child : value) deepest = std::max(deepest, depth_of(child));
  return deepest + 1;
}

/// Each section and definition starts a line, and so do the parts of a long one, so that packs can be compared.
void print_json(const Json& value, std::size_t level, std::string& text) {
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
    print_json(*child, level + 1, text);
  }
  text.append("\n").append(2 * level, ' ') += value.is_array() ? ']' : '}';
}

}  // namespace

std::string seal_pack(std::string_view document) { return pack_header(document).append(document); }

Packed pack(const Definitions& definitions, PackFormat format) {
  const Json project = canonical_project(definitions);
  if (depth_of(project) > TreeBuilder::most_levels) {
    return {{}, "the pack would be nested deeper than the limit of 128 levels, since it writes each action in a list"};
  }
  std::string bytes;
  if (format == PackFormat::json) {
    print_json(project, 0, bytes);
    bytes += '\n';
  } else {
    Json::to_msgpack(project, bytes);
    bytes = seal_pack(bytes);
  }
  if (bytes.size() > largest_file) return {{}, "the pack would be larger than the limit of 64 MiB on one file"};
  return {std::move(bytes), {}};
}

}  // namespace kinecue::detail
