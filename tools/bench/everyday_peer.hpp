// Playing an everyday shape with Tweeny: a new tween at each start, and one seek a frame.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

// Tweeny needs <cstdint> to be included before it.
#include <tweeny/tweeny.h>

#include "bench/everyday.hpp"

namespace kinecue::bench {

using tweeny::easing;

/// Tweeny's time is an integer, and a step lasts at most 65,535 of it.
inline constexpr int frame_units = 600;
constexpr int units(double seconds) {
  return static_cast<int>(Time(seconds).ticks() * 60 * frame_units / ticks_per_second);
}

template <class Start, class Show>
class TweenyPeer final : public Peer {
 public:
  TweenyPeer(Start start, Show show, int frames, Actor first, std::size_t sprites, std::span<const int> ages)
      : start_(start), show_(show), frames_(frames), first_(first), sprites_(sprites), ages_(ages.begin(), ages.end()) {
    for (std::size_t at = 0; at < ages_.size(); ++at) {
      const auto first_tween = start_(actor(at), nullptr);
      tweens_.push_back(first_tween);
      // Any label that it has passed is heard.
      for (int age = 1; age <= ages_[at]; ++age) show(tweens_[at].seek(age * frame_units, true), actor(at), age);
    }
  }

  void frame() override {
    for (std::size_t at = 0; at < ages_.size(); ++at) {
      if (++ages_[at] == frames_) {
        ages_[at] = 0;
        // A copy reuses the old tween's memory. Moves would scatter the tweens over the heap, at a third of the speed.
        const auto next = start_(actor(at), &tweens_[at]);
        tweens_[at] = next;
      }
      show_(tweens_[at].seek(ages_[at] * frame_units, true), actor(at), ages_[at]);
    }
  }

 private:
  Actor actor(std::size_t at) const { return {first_.sprite + at * sprites_, first_.extras + at * sprites_}; }

  Start start_;
  Show show_;
  int frames_;
  Actor first_;
  std::size_t sprites_;
  std::vector<int> ages_;
  std::vector<std::invoke_result_t<Start, Actor, std::nullptr_t>> tweens_;
};

/// `start(actor, ended)` makes a tween; `ended` points at the one before it, or is `nullptr`. Tweeny's chained calls
/// give a reference, so a `start` moves from it to save a copy. `show(values, actor, age)` writes what a seek gave.
template <class Start, class Show>
MakePeer peer(Start start, Show show) {
  return [=](auto... arguments) { return std::make_unique<TweenyPeer<Start, Show>>(start, show, arguments...); };
}

/// For a motion that Tweeny lacks: Tweeny gives only the progress, and the game works out the value.
template <class Easing = easing::linearEasing>
auto progress(double seconds, Easing ease = {}) {
  return [=](auto...) { return std::move(tweeny::from(0.0F).to(1.0F).during(units(seconds)).via(ease)); };
}

inline float punch(float progress, float cycles) {
  return std::sin(2 * std::numbers::pi_v<float> * cycles * progress) * (1 - progress);
}

/// Smooth noise with this many knots, dying away. Each address has its own.
inline float shake(float progress, float knots, const float* address) {
  const auto noise = [address](std::uint32_t knot) {
    const std::uint32_t bits =
        (static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(address)) + knot) * 0x9e3779b1;
    return knot == 0 ? 0 : static_cast<float>((bits ^ bits >> 15U) * 0x85ebca6b >> 8U) * 0x1p-23F - 1;
  };
  const auto knot = static_cast<std::uint32_t>(progress * knots);
  const float part = progress * knots - static_cast<float>(knot);
  const float before = noise(knot);
  return (before + (noise(knot + 1) - before) * part * part * (3 - 2 * part)) * (1 - progress);
}

/// A shake of the position's x and y. The knots are a constant, as they would be in a game's own code.
template <int knots>
TweenShape shaking(Name tween, int frames, double seconds, glm::vec3 amount) {
  const auto show = [amount](float part, Actor actor, int) {
    glm::vec3& position = actor.sprite->position;
    position.x = amount.x * shake(part, knots, &position.x);
    position.y = amount.y * shake(part, knots, &position.y);
  };
  return {.tween = tween, .frames = frames, .make_peer = peer(progress(seconds), show), .shake = amount};
}

/// `{back_out: 2.5}`
inline constexpr auto overshoot = [](float progress, float from, float to) {
  const float left = progress - 1;
  return from + (to - from) * (1 + left * left * (3.5F * left + 2.5F));
};

}  // namespace kinecue::bench
