// Checks one path of an `expect` line against a world.
#pragma once

#include <optional>

#include "cli/run/comparison.hpp"
#include "cli/run/runner.hpp"

namespace kinecue::cli {

/// Nothing if it holds.
std::optional<Miss> check_value(const Runner& runner, const inspect::Node& expected, double tolerance);

}  // namespace kinecue::cli
