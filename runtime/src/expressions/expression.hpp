// Expressions: their compiled form, and the compiler that parses and type-checks them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/report.hpp"
#include "defs/machine.hpp"
#include "defs/scope.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail::machines {

/// How deeply brackets, calls and signs may nest.
inline constexpr int deepest_expression = 128;

/// One instruction of a stack machine, on which a boolean is 0 or 1.
struct Op {
  enum class Kind : std::uint8_t {
    // These push a value. `index` is a variable, a state, or one of the code's names.
    constant,
    variable,
    event_number,
    host_guard,
    in_state,
    time_in,
    random,
    // These replace the top value.
    negate,
    not_,
    abs,
    floor,
    // These skip `index` instructions if the top value settles the result, and else drop it.
    and_,
    or_,
    // These replace the top two values.
    add,
    subtract,
    multiply,
    divide,
    remainder,
    pow,
    min,
    max,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
  };

  Kind kind = Kind::constant;
  std::uint32_t index = 0;
  double number = 0;
};

/// The instructions of all of a machine's expressions. It borrows the text of its names.
struct ExpressionCode {
  std::vector<Op> ops;
  std::vector<Name> names;
};

struct Expression {
  std::uint32_t first = 0;
  /// 0 if it was left out, or has an error.
  std::uint32_t size = 0;
  /// The most values that it has on the stack at once.
  std::uint32_t depth = 0;
  /// As written, for the error that a result which is not finite reports.
  const Word* source = nullptr;

  bool empty() const { return size == 0; }
  std::span<const Op> ops(const ExpressionCode& code) const { return std::span(code.ops).subspan(first, size); }
  bool uses(const ExpressionCode& code, Op::Kind kind) const;
};

/// `unknown` fits anywhere: it is the type of what has been reported already.
enum class ValueType : std::uint8_t { number, boolean, unknown };

ValueType type_of(const VariableDef& variable);

/// What the names in a machine's expressions can mean.
struct Vocabulary {
  const Scope& states;
  const Scope& variables;
  const Scope& host_guards;
  std::span<const VariableDef> variable_defs;
  /// An unknown name may be defined in what could not be read.
  bool incomplete = false;
};

/// Appends to `code`, which borrows from `source`. Reports the first fault of syntax, or else each unknown name and the
/// first wrong type; the result is then empty.
Expression compile_expression(const Word& source, ValueType wanted, const Vocabulary& vocabulary, ExpressionCode& code,
                              Report& report);

}  // namespace kinecue::detail::machines
