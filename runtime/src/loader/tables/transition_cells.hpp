// The cells that a transition table has and an effect table has not: lists of names, and actions.
#pragma once

#include <memory_resource>
#include <vector>

#include "loader/decode/decoder.hpp"
#include "loader/read/sheet.hpp"

namespace kinecue::detail {

/// Turns a row's cells into the members of a transition. `from`, `event` and `to` become lists. The YAML under `do`,
/// and the names under `call`, `emit`, `play` and `spawn`, become one list of actions, in the order of their columns.
void make_transition(std::vector<Member>& row, const Sheet& sheet, Decoder& decoder, std::pmr::memory_resource& arena);

}  // namespace kinecue::detail
