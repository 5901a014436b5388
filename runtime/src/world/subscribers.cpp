#include "world/subscribers.hpp"

#include <utility>

namespace kinecue::detail {

Subscribers::Subscribers(Core& core)
    : core_(core),
      subscribers_(core.memory),
      lists_{Vector<Subscription>(&core.memory), Vector<Subscription>(&core.memory),
             Vector<Subscription>(&core.memory)} {}

Subscription Subscribers::add(Phase phase, std::function<void(Time)> function) {
  if (!function || phase > Phase::fixed_update) {
    core_.events.error(Reason::bad_argument, "subscribe", {"a subscription needs a phase and a function"});
    return {};
  }
  if (!core_.is_busy() && list_of(phase).size() > 2 * std::size_t{subscribers_.live()}) sweep(phase);
  const Subscription subscription = subscribers_.create();
  subscribers_[subscription.index] = std::move(function);
  list_of(phase).push_back(subscription);
  return subscription;
}

bool Subscribers::remove(Subscription subscription) {
  if (subscribers_.find(subscription) == nullptr) return false;
  subscribers_.retire(subscription.index);
  if (subscription != running_) recycle(subscription.index);
  return true;
}

bool Subscribers::let_go() {
  bool had_any = false;
  for (std::uint32_t index = subscribers_.size(); index-- > 0;) {
    had_any = (subscribers_.is_live(index) && remove(subscribers_.handle(index))) || had_any;
  }
  return had_any;
}

// What the function holds may unsubscribe others as it is destroyed.
void Subscribers::recycle(std::uint32_t index) {
  const std::function<void(Time)> last = std::exchange(subscribers_[index], nullptr);
  subscribers_.recycle(index);
}

void Subscribers::sweep(Phase phase) {
  std::erase_if(list_of(phase),
                [this](Subscription subscription) { return subscribers_.find(subscription) == nullptr; });
}

void Subscribers::run(Phase phase, Time dt) {
  const std::size_t count = list_of(phase).size();
  for (std::size_t at = 0; at < count; ++at) {
    const Subscription subscription = list_of(phase)[at];
    if (subscribers_.find(subscription) == nullptr) continue;
    const Core::Call call(core_);
    running_ = subscription;
    subscribers_[subscription.index](dt);
    running_ = {};
    if (subscribers_.find(subscription) == nullptr) recycle(subscription.index);
  }
  sweep(phase);
}

}  // namespace kinecue::detail
