// Chooses the rows that a step fires, as SCXML's Appendix D does. Choosing evaluates guards, and changes no state.
#pragma once

#include <cstdint>
#include <span>

#include "core/memory.hpp"
#include "machines/run/state_changer.hpp"
#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

/// The first row that the trigger enables, of the state's own and then its ancestors'; or `none`. The `any` rows are
/// found only by asking for the root.
std::uint32_t first_enabled_row(const StepContext& context, StateId state, Trigger trigger);
/// The same, from `row` on along its chain.
std::uint32_t enabled_row_from(const StepContext& context, std::uint32_t row, Trigger trigger);

/// For a chart with parallel states: the first enabled row of each active leaf, less those that lose a conflict.
/// The states in `settled` have taken the trigger already, and so have all inside them and around them.
Vector<Firing> choose_in_regions(const StepContext& context, StateChanger& states, Trigger trigger,
                                 std::span<const StateId> settled);

}  // namespace kinecue::detail::machines
