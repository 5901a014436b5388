#include "world/subscribers.hpp"

#include <utility>

namespace kinecue::detail {

Subscribers::Subscribers(Core& core)
    : core_(core),
      subscribers_(core.holdings.memory),
      on_update_(&core.holdings.memory),
      on_late_update_(&core.holdings.memory),
      on_fixed_update_(&core.holdings.memory) {}

Vector<Subscription>& Subscribers::list_of(Phase phase) {
  switch (phase) {
    case Phase::update:
      break;
    case Phase::late_update:
      return on_late_update_;
    case Phase::fixed_update:
      return on_fixed_update_;
  }
  return on_update_;
}

Subscription Subscribers::add(Phase phase, std::function<void(Time)> function) {
  if (!function || phase > Phase::fixed_update) {
    core_.events.error(Reason::bad_argument, "subscribe", {"a subscription needs a phase and a function"});
    return {};
  }
  if (!core_.is_busy() && list_of(phase).size() > 2 * std::size_t{subscribers_.live()}) drop_stale(phase);
  const Subscription subscription = subscribers_.create();
  subscribers_[subscription.index] = std::move(function);
  list_of(phase).push_back(subscription);
  return subscription;
}

bool Subscribers::remove(Subscription subscription) {
  if (subscribers_.find(subscription) == nullptr) return false;
  subscribers_.retire(subscription.index);
  if (subscription != running_) destroy_function(subscription.index);
  return true;
}

bool Subscribers::remove_all() {
  bool had_any = false;
  for (std::uint32_t index = subscribers_.size(); index-- > 0;) {
    had_any = (subscribers_.is_live(index) && remove(subscribers_.handle(index))) || had_any;
  }
  return had_any;
}

// The function is destroyed last, because the destructors of what it captured may unsubscribe others.
void Subscribers::destroy_function(std::uint32_t index) {
  const std::function<void(Time)> function = std::exchange(subscribers_[index], nullptr);
  subscribers_.recycle(index);
}

void Subscribers::drop_stale(Phase phase) {
  std::erase_if(list_of(phase),
                [this](Subscription subscription) { return subscribers_.find(subscription) == nullptr; });
}

void Subscribers::run(Phase phase, Time dt) {
  const Vector<Subscription>& list = list_of(phase);
  const std::size_t count = list.size();
  for (std::size_t at = 0; at < count; ++at) {
    const Subscription subscription = list[at];
    if (subscribers_.find(subscription) == nullptr) continue;
    const Core::Call call(core_);
    running_ = subscription;
    subscribers_[subscription.index](dt);
    running_ = {};
    if (subscribers_.find(subscription) == nullptr) destroy_function(subscription.index);
  }
  drop_stale(phase);
}

}  // namespace kinecue::detail
