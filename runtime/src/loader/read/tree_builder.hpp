// Turns a parser's events into a Tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/assert.hpp"
#include "core/report.hpp"
#include "loader/read/tree.hpp"

namespace kinecue::detail {

/// Call `add` for each scalar, and `open` and `close` around each list and map; in a map, keys and values take turns.
/// It allocates nothing per value.
class TreeBuilder {
 public:
  static constexpr std::size_t most_levels = 128;

  TreeBuilder(Tree& tree, Report& report) : tree_(tree), report_(report) {}

  /// The node's text must outlive the tree: it lies in the file, or comes from `keep`.
  void add(Node node) { pending_.push_back(node); }

  /// Starts a list or a map. False, with the error reported, past the limit on nesting.
  [[nodiscard]] bool open(Node::Kind kind, std::uint32_t offset);

  /// Ends the innermost list or map, and adds it to its parent. A repeated key is reported and left out.
  Node close();

  /// Makes the one value that was added the tree's root. A reader that met an error does not call it.
  void finish();

  /// Reports the error that ends the reading of this file.
  Problem& fail(Code code, std::size_t offset, std::string message, std::string hint = {});

  /// Reports a problem that the reader can go on from.
  Problem& note(Code code, std::size_t offset, std::string message, std::string hint = {});

  static std::string too_deep_message();

  /// A copy of the text that lives as long as the tree.
  std::string_view keep(std::string_view text);
  std::span<const Node> keep(std::span<const Node> nodes);

  Place place(std::size_t offset) const { return {tree_.file, static_cast<std::uint32_t>(offset)}; }
  Tree& tree() { return tree_; }
  std::size_t depth() const { return open_.size(); }

  /// The offset of the innermost open list or map.
  std::optional<std::size_t> innermost() const {
    return open_.empty() ? std::nullopt : std::optional<std::size_t>(open_.back().offset);
  }

  /// What has been added to the innermost open list or map.
  std::span<Node> siblings() { return std::span(pending_).subspan(open_.empty() ? 0 : open_.back().first_child); }
  bool in_map() const { return !open_.empty() && open_.back().kind == Node::Kind::map; }

  /// Takes back the last values added.
  void drop(std::size_t count) {
    KINECUE_ASSERT(count <= siblings().size());
    pending_.resize(pending_.size() - count);
  }

 private:
  struct OpenCollection {
    Node::Kind kind;
    std::uint32_t offset;
    /// Where its children start in `pending_`.
    std::size_t first_child;
  };

  std::span<const Member> pair_into_members(std::span<const Node> nodes);
  void report_repeated_key(const Member& first, const Member& again);

  Tree& tree_;
  Report& report_;
  /// The children so far of every open list and map, the outermost first.
  std::vector<Node> pending_;
  std::vector<OpenCollection> open_;
};

}  // namespace kinecue::detail
