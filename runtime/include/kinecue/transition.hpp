// Moving a value of any type: text, a matrix, a struct of the game's.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "kinecue/ease.hpp"
#include "kinecue/world.hpp"

namespace kinecue {

enum class Looping : std::uint8_t { one_way, restart, yoyo };

struct TransitionOptions {
  Time duration = 0.2;
  Ease ease = Ease::linear;
  Looping looping = Looping::one_way;
  /// Ignores the world's time scale.
  bool unscaled = false;
};

/// While it is working, each `World::update` calls `setter(plot(from, to, ratio))`, `ratio` being the eased progress.
/// The value depends on the world's clock alone, so not on the frame rate.
///
/// The world must outlive it and stay where it is. It is no part of a snapshot: save `elapsed()`, and `seek` to it.
template <class T>
class Transition {
 public:
  using Plot = std::function<T(const T& from, const T& to, float ratio)>;
  using Setter = std::function<void(const T& value)>;

  Transition(World& world, Plot plot, Setter setter, const TransitionOptions& options = {})
      : world_(world), plot_(std::move(plot)), setter_(std::move(setter)), options_(options) {}
  Transition(const Transition&) = delete;
  Transition& operator=(const Transition&) = delete;
  ~Transition() { world_.unsubscribe(subscription_); }

  /// Sets the first value at once. Ignored, and false, while it is working, or if its duration is negative or not
  /// finite.
  bool start(T from, T to) {
    if (is_working() || options_.duration < Time() || options_.duration == Time::forever()) return false;
    ends_.emplace(std::move(from), std::move(to));
    elapsed_ = {};
    work();
    show();
    return true;
  }

  /// Leaves the value as it was last set.
  void stop() {
    elapsed_ = elapsed();
    world_.unsubscribe(std::exchange(subscription_, {}));
  }

  /// Goes on from where it was stopped. False before any `start`, and after it has reached its end.
  bool resume() {
    if (!ends_ || (!is_working() && is_over())) return false;
    if (!is_working()) work();
    return true;
  }

  bool is_working() const { return static_cast<bool>(subscription_); }

  Time elapsed() const {
    const Time time = is_working() ? (std::max)(Time(), elapsed_ + (clock() - since_)) : elapsed_;
    return loops() ? time : (std::min)(time, options_.duration);
  }

  /// Sets the value for that time. False before any `start`, or for a time that is negative or not finite.
  bool seek(Time time) {
    if (!ends_ || time < Time() || time == Time::forever()) return false;
    elapsed_ = time;
    since_ = clock();
    show();
    return true;
  }

 private:
  Time clock() const { return options_.unscaled ? world_.now() : world_.scaled_now(); }
  bool loops() const { return options_.looping != Looping::one_way && options_.duration > Time(); }
  bool is_over() const { return !loops() && elapsed() >= options_.duration; }

  void work() {
    since_ = clock();
    subscription_ = world_.subscribe(Phase::update, [this](Time /*dt*/) { show(); });
  }

  // The setter comes last, so that it may stop this transition or start it again.
  void show() {
    if (is_over()) {
      stop();
      setter_(plot_(ends_->first, ends_->second, 1));
      return;
    }
    const std::int64_t length = options_.duration.ticks();
    const std::int64_t time = elapsed().ticks();
    const bool returns = options_.looping == Looping::yoyo && time / length % 2 == 1;
    const auto passed = static_cast<float>(returns ? length - time % length : time % length);
    setter_(plot_(ends_->first, ends_->second, evaluate(options_.ease, passed / static_cast<float>(length))));
  }

  World& world_;
  Plot plot_;
  Setter setter_;
  TransitionOptions options_;
  std::optional<std::pair<T, T>> ends_;
  Subscription subscription_;
  /// Its time when the clock showed `since_`.
  Time elapsed_;
  Time since_;
};

}  // namespace kinecue
