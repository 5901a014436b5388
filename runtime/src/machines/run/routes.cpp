#include "machines/run/routes.hpp"

#include "machines/run/actions.hpp"
#include "machines/run/evaluation.hpp"

namespace kinecue::detail::machines {

KINECUE_NOINLINE void interpret_operation(MachineSystem& system, LiveMachine& machine, const RouteOp& op,
                                          std::span<const Number> numbers) {
  const StepContext context(system.services(), machine);
  context.details.event_numbers = numbers;
  if (op.kind == RouteOp::Kind::emit) {
    emit(context, context.chart.actions[op.index]);
  } else {
    machine.cells()[op.result] = evaluate(context, *context.chart.routes.expressions[op.index]);
  }
  context.details.event_numbers = {};
}

KINECUE_COLD double replace_not_finite(MachineSystem& system, LiveMachine& machine, const RouteOp& op) {
  report_not_finite({system.services(), machine}, *machine.chart->routes.expressions[op.index]);
  return 0;
}

KINECUE_NOINLINE void hand_over(MachineSystem& system, LiveMachine& machine, const RouteOp& op, bool has_fired,
                                std::span<const Number> numbers) {
  system.runner().run(machine, [&](Stepper& stepper) { stepper.take_over(op, has_fired, numbers); });
}

}  // namespace kinecue::detail::machines
