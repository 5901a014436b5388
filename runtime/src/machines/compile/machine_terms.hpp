// What a machine's expressions can read.
#pragma once

#include <cstdint>

namespace kinecue::detail::machines {

/// The kinds of a machine's `expressions::Term`s. Each comment says what the term's `index` is.
enum class TermKind : std::uint8_t {
  /// In `Chart::variables`.
  variable,
  /// These two: in `Chart::term_names`.
  event_number,
  host_guard,
  /// These two: a state.
  in_state,
  time_in,
  /// In `Chart::readings`.
  property,
  /// In `Chart::roles`.
  is_alive,
  /// These have no index. The last two are `index` and `count` in a `spawn`.
  random,
  burst_index,
  burst_count,
};

/// The kind as a `Term` holds it.
constexpr std::uint8_t number_of(TermKind kind) { return static_cast<std::uint8_t>(kind); }

}  // namespace kinecue::detail::machines
