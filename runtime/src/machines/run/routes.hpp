// Takes a chart's routes: the fast path of `send`.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "machines/run/live_machine.hpp"
#include "machines/run/machine_system.hpp"

namespace kinecue::detail::machines {

/// Points the machine at the routes of its leaf, if it may take any now.
inline void enable_routes(LiveMachine& machine) {
  if (machine.routes != nullptr || machine.flags != 0 || machine.chart->routes.table.empty()) return;
  const Routes& routes = machine.chart->routes;
  machine.route_key = routes.key;
  machine.route_target = machine.details->target;
  machine.routes = &routes.table[machine.leaf * routes.key.count()];
}

/// Null if the event has none, or the machine's routes are not enabled.
KINECUE_INLINE const Route* find_route(const LiveMachine& machine, const Name& event) {
  if (machine.routes == nullptr) return nullptr;
  const Route& route = machine.routes[machine.route_key.of(event.hash())];
  return route.event_hash == event.hash() ? &route : nullptr;
}

// The operations that need more than the machine's own block. `numbers` are those of the event.

/// An `evaluate` or an `emit`.
void interpret_operation(MachineSystem& system, LiveMachine& machine, const RouteOp& op,
                         std::span<const Number> numbers);
/// Reports it, and gives the 0 that takes its place.
double replace_not_finite(MachineSystem& system, LiveMachine& machine, const RouteOp& op);
void hand_over(MachineSystem& system, LiveMachine& machine, const RouteOp& op, bool has_fired,
               std::span<const Number> numbers);

/// Runs the machine to completion. It may have ended afterwards.
KINECUE_INLINE void take_route(MachineSystem& system, LiveMachine& machine, Machine self, const Route& route,
                               const std::span<const Number>& numbers) {
  EventLog& events = system.core().events;
  const bool reports_states = events.mask.has(EventType::state_exited) || events.mask.has(EventType::state_entered);
  double* const cells = machine.cells();
  const Ticks now = machine.clock.local(system.core().now);
  bool has_fired = false;
  for (const RouteOp* op = route.ops[reports_states ? 1 : 0];; ++op) {
    const auto left = [&]() KINECUE_INLINE_LAMBDA { return cells[op->left]; };
    const auto right = [&]() KINECUE_INLINE_LAMBDA { return op->flag ? op->constant : cells[op->right]; };
    const auto assign = [&](double result) KINECUE_INLINE_LAMBDA {
      if (!std::isfinite(result)) [[unlikely]]
        result = replace_not_finite(system, machine, *op);
      cells[op->result] = result;
    };
    // One line for each operation reads better than three.
    // clang-format off
    switch (op->kind) {
      using enum RouteOp::Kind;
      case copy:                  cells[op->result] = right(); break;
      case subtract:              assign(left() - right()); break;
      case multiply:              assign(left() * right()); break;
      case divide:                assign(left() / right()); break;
      case min:                   cells[op->result] = std::min(left(), right()); break;
      case max:                   cells[op->result] = std::max(left(), right()); break;
      case read_number:           cells[op->result] = number_named(numbers, *op->name); break;
      case evaluate:
      case emit:                  interpret_operation(system, machine, *op, numbers); break;
      case skip:                  op += op->jump; break;
      case skip_if_less:          if (left() < right()) op += op->jump; break;
      case skip_if_less_equal:    if (left() <= right()) op += op->jump; break;
      case skip_if_greater:       if (left() > right()) op += op->jump; break;
      case skip_if_greater_equal: if (left() >= right()) op += op->jump; break;
      case skip_if_equal:         if (left() == right()) op += op->jump; break;
      case skip_if_not_equal:     if (left() != right()) op += op->jump; break;
      case skip_if_cooling:       if (machine.details->cooldown_ends[op->index] > now) op += op->jump; break;
      case report_exit:           events.add(EventType::state_exited, *op->name, {self, machine.route_target}); break;
      case report_entry:          events.add(EventType::state_entered, *op->name, {self, machine.route_target}); break;
      case end:                   return;
      case hand_over:             return machines::hand_over(system, machine, *op, has_fired, numbers);
      // clang-format on
      // These two often come in runs, which a loop takes faster than the switch.
      case add:
        for (;; ++op) {
          assign(left() + right());
          if (op[1].kind != add) break;
        }
        break;
      case put_state:
        for (;; ++op) {
          machine.block[op->result] = {now, op->left};
          if (op[1].kind != put_state) break;
        }
        if (op[1].kind != arrive) break;
        ++op;
        [[fallthrough]];
      case arrive:
        machine.block[op->result] = {now, op->left};
        machine.leaf = op->left;
        machine.routes += op->jump;
        [[fallthrough]];
      case stay:
        machine.last_row = op->index;
        if (op->flag) return;
        has_fired = true;
        break;
    }
  }
}

}  // namespace kinecue::detail::machines
