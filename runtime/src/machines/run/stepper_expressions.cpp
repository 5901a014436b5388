// Working out expressions.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/math.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/stepper.hpp"

namespace kinecue::detail::machines {
namespace {

double truth(bool holds) { return holds ? 1 : 0; }

// `floor` and `fmod` are exact, so they give the same bits everywhere.
double apply(Op::Kind kind, double value) {
  switch (kind) {
    case Op::Kind::negate:
      return -value;
    case Op::Kind::abs:
      return std::abs(value);
    case Op::Kind::floor:
      return std::floor(value);
    default:
      return truth(value == 0);
  }
}

double apply(Op::Kind kind, double left, double right) {
  switch (kind) {
    case Op::Kind::add:
      return left + right;
    case Op::Kind::subtract:
      return left - right;
    case Op::Kind::multiply:
      return left * right;
    case Op::Kind::divide:
      return left / right;
    case Op::Kind::remainder:
      return std::fmod(left, right);
    case Op::Kind::pow:
      return power(left, right);
    case Op::Kind::min:
      return std::min(left, right);
    case Op::Kind::max:
      return std::max(left, right);
    case Op::Kind::less:
      return truth(left < right);
    case Op::Kind::less_equal:
      return truth(left <= right);
    case Op::Kind::greater:
      return truth(left > right);
    case Op::Kind::greater_equal:
      return truth(left >= right);
    case Op::Kind::equal:
      return truth(left == right);
    default:
      return truth(left != right);
  }
}

}  // namespace

double Stepper::evaluate(const Expression& expression) {
  std::array<double, 16> usual;
  if (expression.depth <= usual.size()) return run_ops(expression, usual.data());
  Vector<double> deep(expression.depth, &core_.memory);
  return run_ops(expression, deep.data());
}

// The top of the stack is kept apart, in `top`.
double Stepper::run_ops(const Expression& expression, double* stack) {
  const std::span<const Op> ops = expression.ops(chart_.code);
  double top = 0;
  for (std::size_t at = 0; at < ops.size(); ++at) {
    const Op& op = ops[at];
    if (op.kind <= Op::Kind::random) {
      *stack++ = top;
      top = operand(op);
    } else if (op.kind <= Op::Kind::floor) {
      top = apply(op.kind, top);
    } else if (op.kind > Op::Kind::or_) {
      top = apply(op.kind, *--stack, top);
      if (!std::isfinite(top)) top = report_not_finite(expression);
    } else if ((top != 0) == (op.kind == Op::Kind::or_)) {
      at += op.index;
    } else {
      top = *--stack;
    }
  }
  return top;
}

double Stepper::operand(const Op& op) {
  switch (op.kind) {
    case Op::Kind::variable:
      return machine_.variables()[op.index];
    case Op::Kind::event_number:
      return number_named(details_.numbers, chart_.code.names[op.index]);
    case Op::Kind::host_guard:
      return truth(
          services_.host.guards.call(chart_.code.names[op.index], {details_.self, details_.target, details_.numbers}));
    case Op::Kind::in_state:
      return truth(machine_.is_active(static_cast<StateId>(op.index)));
    case Op::Kind::time_in:
      return to_seconds(machine_.time_in(static_cast<StateId>(op.index), core_.now));
    case Op::Kind::random:
      return details_.random.next();
    default:
      return op.number;
  }
}

double Stepper::report_not_finite(const Expression& expression) {
  core_.events.error(Reason::not_finite, chart_.name,
                     {"in the machine {}, a result that is not finite was taken as 0: ", expression.source->text},
                     machine_.origin());
  return 0;
}

}  // namespace kinecue::detail::machines
