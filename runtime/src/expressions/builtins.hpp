// The operators and functions that every expression may use.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "expressions/code.hpp"

namespace kinecue::detail::expressions {

/// How tightly an operator binds, loosest first.
enum class Precedence : std::uint8_t { lowest, or_, and_, not_, equality, order, sum, product, sign };

struct BinaryOperator {
  std::string_view text;
  Precedence precedence;
  Op::Kind op;
  /// Its instruction where it is given a vector, if it takes one.
  std::optional<Op::Kind> vector_op = {};
};

inline constexpr std::array<BinaryOperator, 15> binary_operators = {{
    {"or", Precedence::or_, Op::Kind::or_},
    {"||", Precedence::or_, Op::Kind::or_},
    {"and", Precedence::and_, Op::Kind::and_},
    {"&&", Precedence::and_, Op::Kind::and_},
    {"==", Precedence::equality, Op::Kind::equal},
    {"!=", Precedence::equality, Op::Kind::not_equal},
    {"<", Precedence::order, Op::Kind::less},
    {"<=", Precedence::order, Op::Kind::less_equal},
    {">", Precedence::order, Op::Kind::greater},
    {">=", Precedence::order, Op::Kind::greater_equal},
    {"+", Precedence::sum, Op::Kind::add, Op::Kind::add_vectors},
    {"-", Precedence::sum, Op::Kind::subtract, Op::Kind::subtract_vectors},
    {"*", Precedence::product, Op::Kind::multiply, Op::Kind::multiply_vector},
    {"/", Precedence::product, Op::Kind::divide, Op::Kind::divide_vector},
    {"%", Precedence::product, Op::Kind::remainder},
}};

/// Each takes numbers and gives a number.
struct BuiltinFunction {
  std::string_view name;
  /// An example of a call, for hints.
  std::string_view usage;
  int argument_count;
  /// The instruction that follows the last argument.
  Op::Kind op;
  /// For a function of three arguments, the instruction that combines the first two.
  std::optional<Op::Kind> inner_op = {};
};

inline constexpr std::array<BuiltinFunction, 6> builtin_functions = {{
    {"min", "min(a, b)", 2, Op::Kind::min},
    {"max", "max(a, b)", 2, Op::Kind::max},
    {"abs", "abs(x)", 1, Op::Kind::abs},
    {"floor", "floor(x)", 1, Op::Kind::floor},
    {"clamp", "clamp(x, lowest, highest)", 3, Op::Kind::min, Op::Kind::max},
    {"pow", "pow(base, exponent)", 2, Op::Kind::pow},
}};

}  // namespace kinecue::detail::expressions
