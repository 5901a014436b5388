// The keys of a script's lines.
#pragma once

#include <cstdint>

#include "loader/decode/record.hpp"

namespace kinecue::detail::script {

/// What a line does.
enum class Verb : std::uint8_t {
  advance,
  play,
  start,
  spawn,
  pause,
  resume,
  stop,
  complete,
  finish,
  restart,
  seek,
  speed,
  kill,
  set_parent,
  send,
  set,
  change_state,
  write,
  time_scale,
  destroy,
  save,
  restore,
  reload,
  print,
  guard,
  expect,
  expect_events,
  expect_no_events,
};

/// The lines that must have the option `to`, and `values`.
inline constexpr Forms needs_to =
    forms_of(Verb::seek, Verb::speed, Verb::send, Verb::change_state, Verb::time_scale, Verb::guard);
inline constexpr Forms needs_values = forms_of(Verb::set, Verb::write);

FieldList script_fields();
/// The verbs come first, in the order of `Verb`. `speed` is a line of its own, but on a `play` line an option.
FieldList line_fields(bool is_play);
FieldList selection_fields();
/// `min` and `max`.
FieldList range_fields();
/// Of an item of `expect_events`. The types come first, in the order of `EventType`.
FieldList event_fields();

}  // namespace kinecue::detail::script
