// What a scalar's text means, by YAML 1.2's core rules, which include JSON's. Nothing here looks at the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "loader/read/tree.hpp"

namespace kinecue::detail {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// The digits that an input method types in its wide mode.
bool has_full_width_digits(std::string_view text);

/// The kind of a plain scalar, which is YAML's term for one with no quotes.
Node::Kind kind_of_plain_scalar(std::string_view text);

/// Reads `12`, `+2`, `010` (ten), `.5`, `5e-2`, `0x1f`, `0o17`, `.inf` and `.nan`. A number too large is infinite.
std::optional<double> read_number(std::string_view text);

/// Reads a whole number exactly, `5.0` and `1e3` too. Nothing if it is not whole or does not fit.
std::optional<std::int64_t> read_integer(std::string_view text);

/// The double that an author most likely wrote for this float: 0.1 for 0.1f, not 0.100000001490116.
double as_written(float number);

}  // namespace kinecue::detail
