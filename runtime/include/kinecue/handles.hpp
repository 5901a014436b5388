// Handles to the things that live in a world.
#pragma once

#include <cstdint>

namespace kinecue {

/// An index and a generation: copy it, store it, save it beside a snapshot. The default one is null. Once its thing has
/// ended a handle is stale, and harmless in every call. It means nothing to another world, unless that world has
/// restored a snapshot of this one.
template <class Kind>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// Whether it is not null. To learn whether its thing still lives, ask the world's `is_alive`.
  constexpr explicit operator bool() const { return generation != 0; }
  friend constexpr bool operator==(Handle left, Handle right) = default;
};

/// Something with properties that can be moved.
using Target = Handle<struct TargetKind>;
/// A tween being played on a target.
using Playback = Handle<struct PlaybackKind>;
/// A running state machine.
using Machine = Handle<struct MachineKind>;
/// A live instance of an effect.
using Effect = Handle<struct EffectKind>;
/// A function subscribed to a phase of the frame.
using Subscription = Handle<struct SubscriptionKind>;

}  // namespace kinecue
