// The callbacks of playbacks.
#pragma once

#include <cstdint>

#include "core/core.hpp"
#include "core/index_list.hpp"
#include "core/slot_pool.hpp"
#include "kinecue/tweens.hpp"

namespace kinecue::detail {

/// Each playback has an `IndexList` of entries in this pool. A callback is run, and destroyed, only as deferred work,
/// because either may call the world.
class PlaybackCallbacks final : public DeferredTask {
 public:
  explicit PlaybackCallbacks(Core& core) : core_(core), entries_(core.memory) {}

  /// `label` matters only for `emitted`.
  void add(IndexList& list, EventType type, Name label, Callback callback);
  void fire(const IndexList& list, EventType type, Name label = {});
  /// Cancels those that have been fired but have not run yet, except for `on_stop` callbacks.
  void cancel(const IndexList& list);
  /// Empties the list. Those that have been fired still run.
  void drop(IndexList& list);
  void prefetch_first(const IndexList& list) const {
    if (!list.empty()) entries_.prefetch_slot(list.first);
  }
  /// After `Core::end`: destroys every callback. Returns whether there was one.
  bool destroy_functions();

  void run_deferred(std::uint32_t index, std::uint32_t should_run, bool cut) override;

 private:
  struct Entry {
    Held<Callback> callback;
    EventType type = EventType::error;
    std::uint64_t label = 0;
    /// A count of references: one for its list, and one for each deferred run.
    std::uint32_t users = 0;
    bool is_cancelled = false;
    Links links;
  };

  Core& core_;
  SlotPool<Entry, Handle<Entry>> entries_;
};

}  // namespace kinecue::detail
