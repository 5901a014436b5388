// Constants that fit their property, but were most likely written on another scale: bytes, percentages, whole turns.
#pragma once

#include <cstdint>

#include "core/report.hpp"
#include "defs/tween.hpp"
#include "values/property_table.hpp"

namespace kinecue::detail {

/// What a value is used as. A parameter may have several uses, one bit each.
using Usage = std::uint8_t;

/// 0 if no value there is suspicious.
Usage usage_of(const PropertyRef& field, StepKind step);

/// Gives the warning `suspicious`, at most once, with the corrected value as its hint.
void warn_if_misread(const ValueDef& value, Usage usage, Report& report);

}  // namespace kinecue::detail
