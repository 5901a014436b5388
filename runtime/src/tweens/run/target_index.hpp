// What an interpreted playback does with each of its targets, so that the death of one need not visit the others.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>

#include "core/memory.hpp"

namespace kinecue::detail {

class TargetIndex {
 public:
  enum class Kind : std::uint8_t {
    /// One of the target's channels, as an index into `InterpreterState::channel_uses`.
    channel,
    /// A track that moves it.
    mover,
    /// A track that follows it, or faces along a move that does.
    follower,
  };

  struct Entry {
    std::uint32_t target;
    Kind kind;
    std::uint32_t index;
  };

  explicit TargetIndex(Memory* memory) : entries_(memory) {}

  bool empty() const { return entries_.empty(); }
  void clear() { entries_.clear(); }
  void add(const Entry& entry) { entries_.push_back(entry); }
  /// After the last `add`.
  void sort() {
    std::ranges::sort(entries_, {},
                      [](const Entry& entry) { return std::tuple(entry.target, entry.kind, entry.index); });
  }

  /// In the order of their indices.
  std::span<const Entry> find(std::uint32_t target, Kind kind) const {
    const auto is_before = [](const Entry& left, const Entry& right) {
      return std::tie(left.target, left.kind) < std::tie(right.target, right.kind);
    };
    const auto [first, last] = std::equal_range(entries_.begin(), entries_.end(), Entry{target, kind, 0}, is_before);
    return {first, last};
  }

 private:
  Vector<Entry> entries_;
};

}  // namespace kinecue::detail
