// The numbers that the game has given its targets.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "kinecue/handles.hpp"

namespace kinecue::detail {

/// Every event reads one, so they lie close together, apart from the targets' records. A value outlasts its target,
/// until another target in that slot is given one.
class UserValues {
 public:
  explicit UserValues(Memory& memory) : entries_(&memory) {}

  /// 0 if it has none.
  KINECUE_INLINE std::uint64_t of(Target target) const {
    if (target.index >= entries_.size()) return 0;
    const Entry& entry = entries_[target.index];
    return entry.generation == target.generation ? entry.value : 0;
  }

  void set(Target target, std::uint64_t value) {
    if (value == of(target)) return;
    if (target.index >= entries_.size()) entries_.resize(target.index + std::size_t{1});
    entries_[target.index] = {value, target.generation};
  }

  void clear() { entries_.clear(); }

 private:
  struct Entry {
    std::uint64_t value = 0;
    std::uint32_t generation = 0;
  };

  Vector<Entry> entries_;
};

}  // namespace kinecue::detail
