// Events and observations as JSON, and as text for people. `target` names the event's target, and may be empty.
#pragma once

#include <string>
#include <string_view>

#include "cli/run/observation.hpp"
#include "kinecue/events.hpp"

namespace kinecue::cli {

/// Each is one object, with numbers that read back exactly and `null` for one that is not finite.
std::string json_of(const Event& event, std::string_view target);
std::string json_of(const Facts& facts);
std::string json_of(const Observation& observation);

/// With no line end after the last line. `alias` is the `name` of an effect's row, or empty.
std::string text_of(const Event& event, std::string_view target, std::string_view alias);
std::string text_of(const Observation& observation);

}  // namespace kinecue::cli
