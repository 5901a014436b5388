// Writes a machine's expressions as the operations of a route.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// The operations that skip to a place which has yet to be written.
using Jumps = std::vector<std::size_t>;

/// It appends to the chart's `routes.ops`. An expression of variables, event numbers, `in`, arithmetic, comparisons
/// and logic becomes operations on cells. Any other is left to the evaluator.
class RouteExpressions {
 public:
  explicit RouteExpressions(Chart& chart) : chart_(chart), routes_(chart.routes) {}

  /// Whether it is written without the evaluator, which would need the machine's slots to be up to date.
  bool is_plain(const Expression& expression, bool is_condition);

  /// `slots` has the state in each slot at that point of the route.
  void write_assignment(std::uint32_t variable, const Expression& expression, std::span<const StateId> slots);
  /// The operations added to `if_false` skip if it does not hold.
  void write_condition(const Expression& condition, std::span<const StateId> slots, Jumps& if_false);

  void write_skip(RouteOp skip, Jumps& jumps);
  /// Makes the jumps lead to the next operation that is written, and empties the list.
  void land(Jumps& jumps);

 private:
  /// An instruction, with the nodes that give its operands.
  struct Node {
    const expressions::Op* op;
    std::uint32_t left = none;
    std::uint32_t right = none;
  };
  struct Operand {
    bool is_constant = false;
    Cell cell = 0;
    double constant = 0;
  };

  /// Makes the tree of the expression in `nodes_`, with its top last. False if it has an instruction that no node can.
  bool parse(const Expression& expression);
  bool is_arithmetic(std::uint32_t node) const;
  bool is_logic(std::uint32_t node) const;
  bool reads_cell(std::uint32_t node, Cell cell) const;

  /// `scratch` is the first scratch cell that is free. The result goes to `wanted` if it takes an operation.
  Operand write_value(std::uint32_t node, std::uint32_t scratch, Cell wanted);
  Operand write_value(std::uint32_t node, std::uint32_t scratch) {
    return write_value(node, scratch, scratch_cell(scratch));
  }
  Cell in_cell(const Operand& operand, std::uint32_t scratch);
  void write_branch(std::uint32_t node, bool when, Jumps& jumps);
  void write_operation(RouteOp::Kind kind, Cell result, Cell left, const Operand& right);
  void write_evaluation(Cell result);
  Cell variable_cell(std::uint32_t variable) const;
  Cell scratch_cell(std::uint32_t scratch) const { return variable_cell(size_of(chart_.variables) + scratch); }

  Chart& chart_;
  Routes& routes_;
  std::vector<Node> nodes_;
  std::span<const StateId> slots_;
};

/// Whether `Cell` can count all the cells that the chart's routes may use.
bool fits_cells(const Chart& chart);

}  // namespace kinecue::detail::machines
