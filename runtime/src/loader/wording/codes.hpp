// The stable names of the diagnostic codes.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/report.hpp"

namespace kinecue::detail {

/// Indexed by `Code`.
inline constexpr auto code_names = std::to_array<std::string_view>({
    "unreadable",
    "encoding",
    "syntax",
    "duplicate-key",
    "limit",
    "version",
    "unknown-key",
    "missing-key",
    "wrong-type",
    "out-of-range",
    "bad-name",
    "conflict",
    "unknown-name",
    "duplicate-name",
    "cycle",
    "endless",
    "expression",
    "missing-asset",
    "spelling",
    "empty-file",
    "foreign-file",
    "unknown-column",
    "unreachable-state",
    "shadowed-row",
    "dead-event",
    "overlap",
    "static-repeat",
    "piling-up",
});

constexpr std::string_view name_of(Code code) { return code_names[static_cast<std::size_t>(code)]; }

static_assert(name_of(Code::spelling) == "spelling" && name_of(Code::piling_up) == code_names.back());

}  // namespace kinecue::detail
