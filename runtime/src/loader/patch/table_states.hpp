// The states of a machine that has only a transition table.
#pragma once

#include <memory_resource>

#include "loader/decode/decoder.hpp"

namespace kinecue::detail {

/// The list of the states that the machine's rows name, in order. With no list to check them by, any slip in a row
/// makes a state, so it warns of the likely ones.
Node states_named_by(const Node& machine, Decoder& decoder, std::pmr::memory_resource& arena);

}  // namespace kinecue::detail
