#include "tweens/run/callbacks.hpp"

#include <utility>

namespace kinecue::detail {

void PlaybackCallbacks::add(IndexList& list, EventType type, Name label, Callback callback) {
  if (!callback) return;
  const std::uint32_t index = entries_.create().index;
  entries_[index] = {core_.holdings.make<Callback>(std::move(callback)), type, label.hash(), 1, false, {}};
  list.push_back(index, [this](std::uint32_t entry) -> Links& { return entries_[entry].links; });
}

void PlaybackCallbacks::fire(const IndexList& list, EventType type, Name label) {
  for (std::uint32_t index = list.first; index != none; index = entries_[index].links.next) {
    Entry& entry = entries_[index];
    if (entry.type != type || (type == EventType::emitted && entry.label != label.hash())) continue;
    ++entry.users;
    core_.defer(*this, index, 1);
  }
}

void PlaybackCallbacks::cancel(const IndexList& list) {
  for (std::uint32_t index = list.first; index != none; index = entries_[index].links.next) {
    entries_[index].is_cancelled = entries_[index].type != EventType::tween_stopped;
  }
}

void PlaybackCallbacks::drop(IndexList& list) {
  for (std::uint32_t index = list.first; index != none; index = entries_[index].links.next)
    core_.defer(*this, index, 0);
  list = {};
}

bool PlaybackCallbacks::destroy_functions() {
  KINECUE_ASSERT(core_.is_ending());
  bool had_any = false;
  for (std::uint32_t index = entries_.size(); index-- > 0;) {
    had_any = std::exchange(entries_[index].callback, {}) || had_any;
  }
  return had_any;
}

void PlaybackCallbacks::run_deferred(std::uint32_t index, std::uint32_t should_run, bool cut) {
  Entry& entry = entries_[index];
  if (should_run != 0 && !cut && !entry.is_cancelled) (*entry.callback)();
  if (--entry.users > 0) return;
  const Held<Callback> last = std::move(entry.callback);
  entries_.destroy(index);
}

}  // namespace kinecue::detail
