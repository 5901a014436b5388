// What the steps that move no value do when they fire.
#pragma once

#include <cstdint>
#include <optional>

#include "core/vectors.hpp"
#include "tweens/run/store.hpp"

namespace kinecue::detail::playbacks {

/// `position` is that of its target as the step was reached, if that has been noted.
void emit(PlaybackStore& store, std::uint32_t index, const Cue& cue, std::optional<Vec3> position);
/// `position` is that of its target, which is present. Anything may have changed afterwards.
void spawn(PlaybackStore& store, std::uint32_t index, Cue cue, Vec3 position);

}  // namespace kinecue::detail::playbacks
