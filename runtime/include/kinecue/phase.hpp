// The phases of a frame in which the game's hooks run.
#pragma once

#include <cstdint>

namespace kinecue {

/// Each is named for the call of `World` that runs it.
enum class Phase : std::uint8_t { update, late_update, fixed_update };

}  // namespace kinecue
