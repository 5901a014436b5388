// What one event does from one leaf state, worked out ahead as a flat list of operations.
//
// A route does what the interpreter would: it asks the guards, assigns, moves, and then asks the rows that have no
// event. Where a row needs more, such as a timer, a tween or the game's code, the route hands over to the interpreter
// at that row. Operations work on cells: the doubles of a machine's block, counted from its start.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "expressions/code.hpp"
#include "kinecue/name.hpp"
#include "machines/compile/state_id.hpp"

namespace kinecue::detail::machines {

using Cell = std::uint16_t;

struct RouteOp {
  enum class Kind : std::uint8_t {
    // These set the cell `result`. `index` is in `Routes::expressions`.
    /// To the right operand.
    copy,
    /// To the cell `left` combined with the right operand.
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    /// To the event's number `name`.
    read_number,
    /// To an expression that these operations cannot spell.
    evaluate,

    // These skip the next `jump` operations: always, if the comparison of `left` with the right operand holds, or if
    // the cooldown `index` is running.
    skip,
    skip_if_less,
    skip_if_less_equal,
    skip_if_greater,
    skip_if_greater_equal,
    skip_if_equal,
    skip_if_not_equal,
    skip_if_cooling,

    /// Performs the `emit` action `index`.
    emit,
    /// Report the state `name`.
    report_exit,
    report_entry,
    /// Puts the state `left`, or `no_state`, in the slot `result`.
    put_state,
    /// The same for the new leaf, as the row `index` ends. That leaf's routes lie `jump` further on in the table.
    arrive,
    /// The row `index` has fired and moved nothing.
    stay,
    end,
    /// The interpreter goes on at the row `index`, with the trigger `jump`.
    hand_over,
  };

  Kind kind = Kind::end;
  /// What it says depends on the kind. With operands: the right one is `constant`, and not the cell `right`. For
  /// `arrive` and `stay`: the route ends here. For `hand_over`: the row is known to be enabled.
  bool flag = false;
  Cell result = 0;
  Cell left = 0;
  Cell right = 0;
  std::uint32_t index = 0;
  std::int32_t jump = 0;
  double constant = 0;
  const Name* name = nullptr;
};

struct Route {
  /// In a place of the table that has no route, a hash whose key is another place's.
  std::uint64_t event_hash = 0;
  /// Its first operation: without the reports of states, and with them.
  std::array<const RouteOp*, 2> ops = {};
};

/// Picks the bits of an event's hash that index a leaf's routes. They are chosen to tell a chart's events apart.
struct RouteKey {
  std::uint8_t shift = 0;
  std::uint8_t mask = 0;

  std::size_t of(std::uint64_t hash) const { return static_cast<std::size_t>(hash >> shift) & mask; }
  std::size_t count() const { return std::size_t{mask} + 1; }
};

/// All the routes of a chart.
struct Routes {
  /// By state and key. Empty if the chart has none.
  std::vector<Route> table;
  RouteKey key;
  std::vector<RouteOp> ops;
  std::vector<const expressions::Expression*> expressions;
  /// How many cells after a machine's variables hold the parts of an expression.
  std::uint32_t scratch_count = 0;
};

}  // namespace kinecue::detail::machines
