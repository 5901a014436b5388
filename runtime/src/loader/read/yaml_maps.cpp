#include "loader/read/yaml_maps.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>

namespace kinecue::detail {
namespace {

std::ptrdiff_t unclosed_parentheses(const Node& node) {
  return std::ranges::count(node.text(), '(') - std::ranges::count(node.text(), ')');
}

/// If the value at index `value` leaves parentheses open, the index of the later key that closes them. Otherwise 0.
std::size_t find_end_of_expression(std::span<const Node> nodes, std::size_t value) {
  std::ptrdiff_t open = nodes[value].is_quoted() ? 0 : unclosed_parentheses(nodes[value]);
  for (std::size_t key = value + 1; open > 0 && key + 1 < nodes.size(); key += 2) {
    const bool has_no_colon = nodes[key + 1].is_null() && nodes[key + 1].offset() == nodes[key].offset();
    if (!has_no_colon || nodes[key].offset() <= nodes[key - 1].offset()) break;
    open += unclosed_parentheses(nodes[key]);
    if (open <= 0) return key;
  }
  return 0;
}

bool is_merge(const Member& member) { return member.key.text() == "<<" && !member.key.is_quoted(); }

}  // namespace

void join_cut_expressions(std::string_view text, TreeBuilder& builder) {
  const std::span<Node> nodes = builder.siblings();
  std::size_t kept = 0;
  for (std::size_t key = 0; key + 1 < nodes.size(); key += 2) {
    const std::size_t last = find_end_of_expression(nodes, key + 1);
    nodes[kept++] = nodes[key];
    nodes[kept++] = nodes[key + 1];
    if (last == 0) continue;
    const std::uint32_t start = nodes[key + 1].offset();
    const std::string_view whole = text.substr(start, nodes[last].offset() + nodes[last].text().size() - start);
    builder.note(Code::expression, start, "YAML cuts this expression at its comma",
                 "put it in quotes: \"" + std::string(whole) + "\"");
    nodes[kept - 1] = Node(Node::Kind::text, whole, builder.place(start));
    key = last;
  }
  builder.drop(nodes.size() - kept);
}

Node merge_keys(const Node& map, TreeBuilder& builder) {
  if (std::ranges::none_of(map.members(), is_merge)) return map;
  std::unordered_set<std::string_view> taken;
  for (const Member& member : map.members()) taken.insert(member.key.text());
  const auto add = [&](const Member& member) {
    builder.add(member.key);
    builder.add(member.value);
  };

  builder.drop(1);
  if (!builder.open(Node::Kind::map, map.offset())) return map;
  for (const Member& member : map.members()) {
    if (!is_merge(member)) {
      add(member);
      continue;
    }
    for (const Node& source : member.value.is_list() ? member.value.items() : std::span(&member.value, 1)) {
      if (!source.is_map()) {
        builder.note(Code::syntax, member.key.offset(), "'<<' merges only maps",
                     "write '<<: *name' for a map with &name");
      }
      for (const Member& merged : source.members()) {
        if (taken.insert(merged.key.text()).second) add(merged);
      }
    }
  }
  return builder.close();
}

}  // namespace kinecue::detail
