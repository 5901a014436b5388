#include "machines/compile/route_expressions.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

namespace kinecue::detail::machines {
namespace {

using Instruction = expressions::Op::Kind;

/// A longer expression gains little over the evaluator, and would be written again in every route that has it.
constexpr std::size_t longest_plain_expression = 32;

std::optional<RouteOp::Kind> arithmetic_of(Instruction instruction) {
  if (instruction == Instruction::add) return RouteOp::Kind::add;
  if (instruction == Instruction::subtract) return RouteOp::Kind::subtract;
  if (instruction == Instruction::multiply) return RouteOp::Kind::multiply;
  if (instruction == Instruction::divide) return RouteOp::Kind::divide;
  if (instruction == Instruction::min) return RouteOp::Kind::min;
  if (instruction == Instruction::max) return RouteOp::Kind::max;
  return std::nullopt;
}

/// The operation that skips if the comparison gives `when`. A machine's numbers are finite, so each has an opposite.
std::optional<RouteOp::Kind> skip_of(Instruction comparison, bool when) {
  using enum RouteOp::Kind;
  if (comparison == Instruction::less) return when ? skip_if_less : skip_if_greater_equal;
  if (comparison == Instruction::less_equal) return when ? skip_if_less_equal : skip_if_greater;
  if (comparison == Instruction::greater) return when ? skip_if_greater : skip_if_less_equal;
  if (comparison == Instruction::greater_equal) return when ? skip_if_greater_equal : skip_if_less;
  if (comparison == Instruction::equal) return when ? skip_if_equal : skip_if_not_equal;
  if (comparison == Instruction::not_equal) return when ? skip_if_not_equal : skip_if_equal;
  return std::nullopt;
}

bool is_plain_term(const expressions::Op& op) {
  const auto kind = static_cast<TermKind>(op.term_kind);
  return op.kind == Instruction::term &&
         (kind == TermKind::variable || kind == TermKind::event_number || kind == TermKind::in_state);
}

bool joins_conditions(Instruction instruction) {
  return instruction == Instruction::and_ || instruction == Instruction::or_;
}

}  // namespace

bool fits_cells(const Chart& chart) {
  return chart.cells_of_slots() + chart.variables.size() + longest_plain_expression < std::numeric_limits<Cell>::max();
}

bool RouteExpressions::parse(const Expression& expression) {
  nodes_.clear();
  if (expression.empty() || expression.ops.size() > longest_plain_expression) return false;
  std::vector<std::uint32_t> stack;
  // An `and_` or `or_` stands between its operands, and waits here until the second has ended.
  std::vector<const expressions::Op*> waiting;
  const auto add = [&](const expressions::Op& op, int operands) {
    Node node{&op};
    for (; operands > 0; --operands, stack.pop_back()) node.right = std::exchange(node.left, stack.back());
    stack.push_back(size_of(nodes_));
    nodes_.push_back(node);
  };
  for (const expressions::Op& op : expression.ops.of(chart_.code)) {
    if (op.kind == Instruction::constant || is_plain_term(op)) {
      add(op, 0);
    } else if (op.kind == Instruction::negate || op.kind == Instruction::not_) {
      add(op, 1);
    } else if (arithmetic_of(op.kind) || skip_of(op.kind, true)) {
      add(op, 2);
    } else if (joins_conditions(op.kind)) {
      waiting.push_back(&op);
    } else {
      return false;
    }
    for (; !waiting.empty() && waiting.back() + waiting.back()->index == &op; waiting.pop_back())
      add(*waiting.back(), 2);
  }
  return true;
}

bool RouteExpressions::is_arithmetic(std::uint32_t node) const {
  const auto& [op, left, right] = nodes_[node];
  if (left == none) return true;
  return (op->kind == Instruction::negate || arithmetic_of(op->kind)) && is_arithmetic(left) &&
         (right == none || is_arithmetic(right));
}

bool RouteExpressions::is_logic(std::uint32_t node) const {
  const auto& [op, left, right] = nodes_[node];
  if (op->kind == Instruction::not_) return is_logic(left);
  if (joins_conditions(op->kind)) return is_logic(left) && is_logic(right);
  return skip_of(op->kind, true) ? is_arithmetic(left) && is_arithmetic(right) : left == none;
}

bool RouteExpressions::reads_cell(std::uint32_t node, Cell cell) const {
  const auto& [op, left, right] = nodes_[node];
  if (left != none) return reads_cell(left, cell) || (right != none && reads_cell(right, cell));
  return op->reads_term() && op->term_kind == number_of(TermKind::variable) && variable_cell(op->index) == cell;
}

bool RouteExpressions::is_plain(const Expression& expression, bool is_condition) {
  return parse(expression) && (is_condition ? is_logic(size_of(nodes_) - 1) : is_arithmetic(size_of(nodes_) - 1));
}

void RouteExpressions::write_assignment(std::uint32_t variable, const Expression& expression,
                                        std::span<const StateId> slots) {
  slots_ = slots;
  routes_.expressions.push_back(&expression);
  const Cell cell = variable_cell(variable);
  if (!is_plain(expression, false)) return write_evaluation(cell);
  const Operand value = write_value(size_of(nodes_) - 1, 0, cell);
  if (value.is_constant || value.cell != cell) write_operation(RouteOp::Kind::copy, cell, 0, value);
}

void RouteExpressions::write_condition(const Expression& condition, std::span<const StateId> slots, Jumps& if_false) {
  if (condition.empty()) return;
  slots_ = slots;
  routes_.expressions.push_back(&condition);
  if (is_plain(condition, true)) return write_branch(size_of(nodes_) - 1, false, if_false);
  write_evaluation(scratch_cell(0));
  write_skip({.kind = RouteOp::Kind::skip_if_equal, .flag = true, .left = scratch_cell(0)}, if_false);
}

RouteExpressions::Operand RouteExpressions::write_value(std::uint32_t node, std::uint32_t scratch, Cell wanted) {
  const auto [op, left, right] = nodes_[node];
  if (op->kind == Instruction::constant) return {.is_constant = true, .constant = op->number};
  if (op->kind == Instruction::term && op->term_kind == number_of(TermKind::variable)) {
    return {.cell = variable_cell(op->index)};
  }
  if (op->kind == Instruction::term && op->term_kind == number_of(TermKind::in_state)) {
    return {.is_constant = true, .constant = slots_[chart_.states[op->index].slot] == op->index ? 1.0 : 0.0};
  }
  if (op->kind == Instruction::term) {
    write_operation(RouteOp::Kind::read_number, wanted, 0, {});
    routes_.ops.back().name = &chart_.term_names[op->index];
    return {.cell = wanted};
  }
  // The result's cell can hold the first operand meanwhile, unless the second reads it.
  const bool is_free = right == none || !reads_cell(right, wanted);
  const Operand first = write_value(left, scratch, is_free ? wanted : scratch_cell(scratch));
  if (op->kind == Instruction::negate) {
    if (first.is_constant) return {.is_constant = true, .constant = -first.constant};
    write_operation(RouteOp::Kind::multiply, wanted, first.cell, {.is_constant = true, .constant = -1});
    return {.cell = wanted};
  }
  const Cell cell = in_cell(first, scratch);
  const Operand second = write_value(right, scratch + (cell == scratch_cell(scratch) ? 1 : 0));
  write_operation(*arithmetic_of(op->kind), wanted, cell, second);
  return {.cell = wanted};
}

Cell RouteExpressions::in_cell(const Operand& operand, std::uint32_t scratch) {
  if (!operand.is_constant) return operand.cell;
  write_operation(RouteOp::Kind::copy, scratch_cell(scratch), 0, operand);
  return scratch_cell(scratch);
}

// Writes what skips if the node's truth is `when`.
void RouteExpressions::write_branch(std::uint32_t node, bool when, Jumps& jumps) {
  const auto [op, left, right] = nodes_[node];
  if (op->kind == Instruction::not_) return write_branch(left, !when, jumps);
  if (joins_conditions(op->kind)) {
    // The first operand settles an `or` if it holds, and an `and` if it does not.
    const bool settling = op->kind == Instruction::or_;
    Jumps past;
    write_branch(left, settling, settling == when ? jumps : past);
    write_branch(right, when, jumps);
    return land(past);
  }
  if (const std::optional<RouteOp::Kind> skip = skip_of(op->kind, when)) {
    const Cell cell = in_cell(write_value(left, 0), 0);
    const Operand second = write_value(right, cell == scratch_cell(0) ? 1 : 0);
    return write_skip(
        {.kind = *skip, .flag = second.is_constant, .left = cell, .right = second.cell, .constant = second.constant},
        jumps);
  }
  const Operand truth = write_value(node, 0);
  if (!truth.is_constant) {
    write_skip({.kind = *skip_of(Instruction::not_equal, when), .flag = true, .left = truth.cell}, jumps);
  } else if ((truth.constant != 0) == when) {
    write_skip({.kind = RouteOp::Kind::skip}, jumps);
  }
}

void RouteExpressions::write_operation(RouteOp::Kind kind, Cell result, Cell left, const Operand& right) {
  routes_.ops.push_back({.kind = kind,
                         .flag = right.is_constant,
                         .result = result,
                         .left = left,
                         .right = right.cell,
                         .index = size_of(routes_.expressions) - 1,
                         .constant = right.constant});
  if (result >= scratch_cell(0)) {
    routes_.scratch_count = std::max<std::uint32_t>(routes_.scratch_count, result - scratch_cell(0) + 1U);
  }
}

void RouteExpressions::write_evaluation(Cell result) { write_operation(RouteOp::Kind::evaluate, result, 0, {}); }

void RouteExpressions::write_skip(RouteOp skip, Jumps& jumps) {
  jumps.push_back(routes_.ops.size());
  routes_.ops.push_back(skip);
}

void RouteExpressions::land(Jumps& jumps) {
  for (const std::size_t at : jumps) routes_.ops[at].jump = static_cast<std::int32_t>(routes_.ops.size() - at - 1);
  jumps.clear();
}

Cell RouteExpressions::variable_cell(std::uint32_t variable) const {
  return static_cast<Cell>(chart_.cells_of_slots() + variable);
}

}  // namespace kinecue::detail::machines
