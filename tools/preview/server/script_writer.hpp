// What a user did to a machine, as a script for `kinecue test`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "preview/server/machine_run.hpp"

namespace kinecue::previewer {

/// It does the deeds again in a new run up to `end`, and the script expects the states, the variables and the events
/// that came of them. So it passes on this data, even if the user began with other.
std::string write_script(const Data& data, std::string_view machine, std::uint64_t seed, std::span<const Deed> deeds,
                         Time end);

}  // namespace kinecue::previewer
