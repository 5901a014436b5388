// The number of a state in its chart.
#pragma once

#include <cstdint>

namespace kinecue::detail::machines {

using StateId = std::uint16_t;
/// The machine itself. It is the source of the `any` rows.
inline constexpr StateId root = 0;
inline constexpr StateId no_state = 0xffff;

}  // namespace kinecue::detail::machines
