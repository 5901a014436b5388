#include "machines/run/timers.hpp"

#include <utility>

namespace kinecue::detail::machines {

std::size_t Timers::count_due(Ticks now) const {
  std::size_t count = 0;
  for (auto timer = begin(); timer != end() && timer->first.deadline <= now; ++timer) ++count;
  return count;
}

void Timers::add(Ticks deadline, Timer&& timer) {
  const Key key{deadline, next_serial_++};
  if (is_indexed()) index_.insert(entry_of(key, timer));
  timers_.emplace(key, std::move(timer));
  if (is_indexed() || size() <= most_unindexed) return;
  for (const auto& [its_key, pending] : timers_) index_.insert(entry_of(its_key, pending));
}

Timer Timers::take_first() {
  KINECUE_ASSERT(!empty());
  const auto first = timers_.begin();
  if (is_indexed()) index_.erase(entry_of(first->first, first->second));
  Timer timer = std::move(first->second);
  timers_.erase(first);
  return timer;
}

void Timers::cancel(bool is_row, std::uint64_t id) {
  const auto matches = [&](const Entry& entry) { return entry.is_row == is_row && entry.id == id; };
  if (!is_indexed()) {
    std::erase_if(timers_, [&](const auto& pending) { return matches(entry_of(pending.first, pending.second)); });
    return;
  }
  auto entry = index_.lower_bound({is_row, id, {-never, 0}});
  for (; entry != index_.end() && matches(*entry); entry = index_.erase(entry)) timers_.erase(entry->key);
}

void Timers::cancel_all_sends() {
  std::erase_if(timers_, [](const auto& pending) { return pending.second.row == none; });
  std::erase_if(index_, [](const Entry& entry) { return !entry.is_row; });
}

void Timers::clear() {
  timers_.clear();
  index_.clear();
}

void Timers::validate(Validation& validation) const {
  if (!is_indexed() && size() <= most_unindexed) return;
  validation.require(index_.size() == size(), "a machine's timers and their index are of one size");
  for (const auto& [key, timer] : timers_) {
    validation.require(index_.contains(entry_of(key, timer)), "each of a machine's timers is in the index");
  }
}

}  // namespace kinecue::detail::machines
