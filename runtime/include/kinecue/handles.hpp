// Handles to the things that live in a world.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace kinecue {

namespace detail {
struct TargetKind;
struct PlaybackKind;
struct MachineKind;
struct EffectKind;
struct SubscriptionKind;
}  // namespace detail

/// An index and a generation: copy it, key a map with it, save it beside a snapshot. The default one is null. Once its
/// thing has ended a handle is stale, and harmless in every call. It means nothing to another world, unless that world
/// has restored a snapshot of this one.
template <class Kind>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// Whether it is not null. To learn whether its thing still lives, ask the world's `is_alive`.
  constexpr explicit operator bool() const { return generation != 0; }
  friend constexpr bool operator==(Handle left, Handle right) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): it finds a 0 in what the compiler writes
  friend constexpr std::strong_ordering operator<=>(Handle left, Handle right) = default;
};

/// Something with properties that can be moved.
using Target = Handle<detail::TargetKind>;
/// A tween being played on a target.
using Playback = Handle<detail::PlaybackKind>;
/// A running state machine.
using Machine = Handle<detail::MachineKind>;
/// A live instance of an effect.
using Effect = Handle<detail::EffectKind>;
/// A function subscribed to a phase of the frame.
using Subscription = Handle<detail::SubscriptionKind>;

}  // namespace kinecue

template <class Kind>
struct std::hash<kinecue::Handle<Kind>> {
  std::size_t operator()(kinecue::Handle<Kind> handle) const noexcept {
    return std::hash<std::uint64_t>()(std::uint64_t{handle.generation} << 32U | handle.index);
  }
};
