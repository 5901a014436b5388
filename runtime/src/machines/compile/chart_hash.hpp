// Content hashes, which tell whether a definition has changed. Descriptions, places and spaces do not count.
#pragma once

#include <cstdint>

#include "defs/machine.hpp"

namespace kinecue::detail::machines {

std::uint64_t hash_of(const MachineDef& machine);
std::uint64_t hash_of(const DelayDef& delay);
/// Of the `from`, `event`, `to`, `if` and `cooldown` of a row that has one. Its actions may change under it.
std::uint64_t cooldown_key_of(const TransitionDef& row);

}  // namespace kinecue::detail::machines
