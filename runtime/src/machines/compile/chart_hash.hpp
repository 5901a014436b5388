// Content hashes, which tell whether a definition has changed. Descriptions, places and spaces do not count.
#pragma once

#include <cstdint>

#include "defs/machine.hpp"

namespace kinecue::detail::machines {

std::uint64_t hash_of(const MachineDef& machine);
std::uint64_t hash_of(const DelayDef& delay);

}  // namespace kinecue::detail::machines
