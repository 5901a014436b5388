// What `run` and `test` both do before they follow a script.
#pragma once

#include <optional>
#include <vector>

#include "kinecue/tooling.hpp"

namespace kinecue::cli {

/// The length of a frame at the rate of `--fps`. Nothing, with the reason printed, if that is out of range.
std::optional<Time> frame_at(double fps);

/// The diagnostics of the data that it reloads, and then its own.
std::vector<Diagnostic> problems_of(const tooling::Script& script);

}  // namespace kinecue::cli
