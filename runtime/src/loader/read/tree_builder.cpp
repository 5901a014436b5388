#include "loader/read/tree_builder.hpp"

#include <functional>
#include <memory>
#include <utility>

#include "core/name_map.hpp"

namespace kinecue::detail {
namespace {

/// Finds a key among the members that a map has so far: by looking at each in a small map, by hash in a large one.
class KeyFinder {
 public:
  explicit KeyFinder(std::size_t count) : hashed_(count > 24) {
    if (hashed_) indices_.reserve(count);
  }

  /// The earlier member with this key. If there is none, the caller must add a member with this key.
  const Member* find_or_add(std::span<const Member> members, std::string_view key) {
    if (hashed_) {
      const auto next = static_cast<std::uint32_t>(members.size());
      const std::uint32_t index = indices_.insert(std::hash<std::string_view>()(key), next);
      if (index == none) return nullptr;
      if (members[index].key.text() == key) return &members[index];
    }
    for (const Member& member : members) {
      if (member.key.text() == key) return &member;
    }
    return nullptr;
  }

 private:
  bool hashed_;
  NameMap indices_;
};

}  // namespace

bool TreeBuilder::open(Node::Kind kind, std::uint32_t offset) {
  if (open_.size() == most_levels) {
    fail(Code::limit, offset, too_deep_message());
    return false;
  }
  open_.push_back({kind, offset, pending_.size()});
  return true;
}

Node TreeBuilder::close() {
  KINECUE_ASSERT(!open_.empty());
  const OpenCollection closed = open_.back();
  const std::span<const Node> children = siblings();
  const Place start = place(closed.offset);
  const Node node = in_map() ? Node(pair_into_members(children), start) : Node(keep(children), start);
  open_.pop_back();
  pending_.resize(closed.first_child);
  add(node);
  return node;
}

void TreeBuilder::finish() {
  KINECUE_ASSERT(open_.empty() && pending_.size() <= 1);
  if (!pending_.empty()) tree_.root = pending_.front();
}

Problem& TreeBuilder::fail(Code code, std::size_t offset, std::string message, std::string hint) {
  tree_.incomplete = true;
  return note(code, offset, std::move(message), std::move(hint));
}

Problem& TreeBuilder::note(Code code, std::size_t offset, std::string message, std::string hint) {
  return report_.add(code, place(offset), std::move(message), std::move(hint));
}

std::string TreeBuilder::too_deep_message() {
  return "lists and maps are nested deeper than the limit of " + std::to_string(most_levels) + " levels";
}

std::string_view TreeBuilder::keep(std::string_view text) { return copy_into(*tree_.arena, text); }

std::span<const Node> TreeBuilder::keep(std::span<const Node> nodes) { return copy_into(*tree_.arena, nodes); }

std::span<const Member> TreeBuilder::pair_into_members(std::span<const Node> nodes) {
  if (nodes.empty()) return {};
  auto* members = static_cast<Member*>(tree_.arena->allocate(nodes.size() / 2 * sizeof(Member), alignof(Member)));
  std::size_t count = 0;
  KeyFinder keys(nodes.size() / 2);
  for (std::size_t index = 0; index + 1 < nodes.size(); index += 2) {
    const Member member{nodes[index], nodes[index + 1]};
    if (const Member* first = keys.find_or_add({members, count}, member.key.text())) {
      report_repeated_key(*first, member);
    } else {
      std::construct_at(members + count++, member);
    }
  }
  return {members, count};
}

void TreeBuilder::report_repeated_key(const Member& first, const Member& again) {
  Problem& problem = report_.add(Code::duplicate_key, again.key.place(),
                                 "the key " + quote(again.key.text()) + " is written twice in one map",
                                 "rename one of the two, or join them");
  problem.related.push_back({first.key.place(), "first written here"});
  // The value that is left out may define names, as a section or a list of states does. A whole definition loses no
  // name, since the first one has the same.
  const bool is_definition = depth() == 2;
  if (!again.value.is_scalar() && !is_definition) tree_.incomplete = true;
}

}  // namespace kinecue::detail
