// Fits a machine's image to a chart, by the rules for a reload.
#pragma once

#include "core/memory.hpp"
#include "machines/run/live_machine.hpp"
#include "machines/run/machine_image.hpp"
#include "machines/run/name_store.hpp"

namespace kinecue::detail::machines {

/// Gives a machine that has just been reset all of the image that fits its chart. Its configuration may then lack
/// states, but those that it has can be active together.
void rebuild(LiveMachine& machine, MachineImage& image, NameStore& names, Memory& memory);

}  // namespace kinecue::detail::machines
