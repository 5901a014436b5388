// The definitions of one kind as they are written, and what `extends` and `patch` make of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "defs/scope.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/decode/draft.hpp"
#include "loader/patch/merge.hpp"

namespace kinecue::detail {

/// What the kinds share: the arena of merged maps, and the count of the values that `extends` has copied.
struct MergeContext {
  Decoder& decoder;
  std::pmr::memory_resource& arena;
  std::size_t values_copied = 0;
  /// An error has kept a definition out.
  bool has_failed = false;
};

class Drafts {
 public:
  /// `noun` goes into messages: "there is no <noun> named ...".
  Drafts(Merged what, std::string_view noun, MergeContext& context) : what_(what), noun_(noun), context_(context) {}

  void add(const Draft& draft) { drafts_.push_back(draft); }
  void add(std::vector<Draft> drafts);
  /// Patches apply in the order that they are added.
  void add_patch(const Node& name, const Node& patch) { patches_.push_back({name, patch}); }
  /// Rows of a transition table, which follow the machine's own. They define the machine if nothing else does.
  void add_transitions(const Node& machine, std::span<const Node> rows);
  /// An error has kept some of a machine's rows out. If it has no states without them, it is left out.
  void note_lost_rows(std::string_view machine) { with_lost_rows_.insert(machine); }
  bool has_lost_rows(std::string_view machine) const { return with_lost_rows_.contains(machine); }

  /// Each definition is made from the one that it extends, as that is patched, and is then patched itself. One that a
  /// patch removes is left out, and so is one whose `extends` has an error. Call it once.
  std::vector<Draft> resolve(bool takes_extends);

  /// After `resolve`: a transition's `TransitionDef::layer`.
  std::uint32_t layer_of(Place row) const;

 private:
  enum class Progress : std::uint8_t { waiting, begun, done, removed, failed };

  /// For a draft that has an `extends`, a patch or a table.
  struct Work {
    Progress progress = Progress::waiting;
    /// The value of `extends`, or null.
    Node parent;
    std::vector<Node> patches;
    /// The name under `into`, if it has rows from a table.
    Node table;
  };

  void index_names();
  std::string_view plain_name(const Node& name) const;
  std::uint32_t find(const Node& name, std::string_view use);
  void join_tables();
  void plan(bool takes_extends);
  void resolve_chain(std::uint32_t first);
  void finish(std::uint32_t index, std::uint32_t parent);
  void note_layer(const Node& changes);
  bool inherit(Draft& draft, const Node& extends, std::uint32_t parent);

  Merged what_;
  std::string_view noun_;
  MergeContext& context_;
  std::vector<Draft> drafts_;
  std::vector<Member> patches_;
  std::vector<Member> tables_;
  std::unordered_set<std::string_view> with_lost_rows_;

  /// Filled only if some draft needs work.
  Scope names_{noun_};
  bool is_indexed_ = false;
  /// The drafts whose name another has too, which is an error that no patch may hide.
  std::vector<bool> has_twin_;
  std::unordered_map<std::uint32_t, Work> work_;
  std::uint32_t layers_ = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> layer_of_row_;
};

}  // namespace kinecue::detail
