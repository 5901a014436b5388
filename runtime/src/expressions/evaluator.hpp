// Evaluates compiled expressions. It is a template, so that reading a host's term is no call.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <memory>
#include <memory_resource>

#include "core/assert.hpp"
#include "core/inline.hpp"
#include "core/math.hpp"
#include "core/memory.hpp"
#include "expressions/code.hpp"
#include "expressions/vector_arithmetic.hpp"
#include "kinecue/value.hpp"

namespace kinecue::detail::expressions {

/// What evaluating needs of a host: the value of each term that its vocabulary gave, with a boolean as 0 or 1; and a
/// way to report an operation whose result was not finite, and has been taken as 0.
template <class Host>
concept ExpressionHost = requires(Host& host, Term term, const Expression& expression) {
  { host.number(term) } -> std::same_as<double>;
  host.report_not_finite(expression);
};

/// A host whose vocabulary gives terms of the type `vector` must also have this.
template <class Host>
concept VectorHost = requires(Host& host, Term term) {
  { host.vector(term) } -> std::same_as<Value>;
};

constexpr double boolean_as_number(bool value) { return value ? 1 : 0; }

/// The number that a draw of chance gives. Rounding never makes it `highest`.
inline double between(double lowest, double highest, double draw) {
  const double number = lowest + (highest - lowest) * draw;
  return number == highest ? lowest : number;
}

inline std::size_t picked(std::uint32_t count, double draw) {
  return std::min<std::size_t>(count - 1, static_cast<std::size_t>(count * draw));
}

/// An expression that needs no more numbers than this on its stack, and no more vectors, takes no memory to evaluate.
inline constexpr std::size_t small_stack_size = 16;

/// Runs the instructions on stacks that are deep enough. Returns a number result; a vector is left in `vectors[0]`.
template <ExpressionHost Host>
double run_ops(const ExpressionCode& code, const Expression& expression, Host& host, double* numbers, Value* vectors) {
  // The top number is kept out of `numbers`, so that it can stay in a register.
  double top = 0;
  const auto finite = [&](double result) KINECUE_INLINE_LAMBDA {
    if (std::isfinite(result)) [[likely]]
      return result;
    host.report_not_finite(expression);
    return 0.0;
  };
  const Op* const end = code.data() + expression.ops.last;
  for (const Op* op = code.data() + expression.ops.first; op != end; ++op) {
    // One line for each instruction reads better than three. Rounding, `fmod` and `sqrt` agree on every platform.
    // clang-format off
    switch (op->kind) {
      case Op::Kind::constant:      *numbers++ = top; top = op->number; break;
      case Op::Kind::term:          *numbers++ = top; top = host.number(op->term()); break;
      case Op::Kind::negate:        top = -top; break;
      case Op::Kind::not_:          top = boolean_as_number(top == 0); break;
      case Op::Kind::abs:           top = std::abs(top); break;
      case Op::Kind::floor:         top = std::floor(top); break;
      case Op::Kind::ceil:          top = std::ceil(top); break;
      case Op::Kind::round:         top = nearest_whole(top); break;
      case Op::Kind::sign:          top = boolean_as_number(top > 0) - boolean_as_number(top < 0); break;
      case Op::Kind::sqrt:          top = finite(square_root(top)); break;
      case Op::Kind::sin:           top = finite(sine_of_turns(std::fmod(top, 360) / 360)); break;
      case Op::Kind::cos:           top = finite(cosine_of_turns(std::fmod(top, 360) / 360)); break;
      case Op::Kind::and_:          if (top == 0) op += op->index; else top = *--numbers; break;
      case Op::Kind::or_:           if (top != 0) op += op->index; else top = *--numbers; break;
      case Op::Kind::add:           top = finite(*--numbers + top); break;
      case Op::Kind::subtract:      top = finite(*--numbers - top); break;
      case Op::Kind::multiply:      top = finite(*--numbers * top); break;
      case Op::Kind::divide:        top = finite(*--numbers / top); break;
      case Op::Kind::remainder:     top = finite(std::fmod(*--numbers, top)); break;
      case Op::Kind::pow:           top = finite(power(*--numbers, top)); break;
      case Op::Kind::min:           top = finite(std::min(*--numbers, top)); break;
      case Op::Kind::max:           top = finite(std::max(*--numbers, top)); break;
      case Op::Kind::less:          top = boolean_as_number(*--numbers < top); break;
      case Op::Kind::less_equal:    top = boolean_as_number(*--numbers <= top); break;
      case Op::Kind::greater:       top = boolean_as_number(*--numbers > top); break;
      case Op::Kind::greater_equal: top = boolean_as_number(*--numbers >= top); break;
      case Op::Kind::equal:         top = boolean_as_number(*--numbers == top); break;
      case Op::Kind::not_equal:     top = boolean_as_number(*--numbers != top); break;
      case Op::Kind::lerp:          numbers -= 2; top = finite(numbers[0] + (numbers[1] - numbers[0]) * top); break;
      case Op::Kind::between:       numbers -= 2; top = finite(between(numbers[0], numbers[1], top)); break;
      case Op::Kind::pick:          numbers -= op->index; top = numbers[picked(op->index, top)]; break;
      case Op::Kind::component:     *numbers++ = top; top = padded(*--vectors, 4).numbers[op->index]; break;
      case Op::Kind::length:        *numbers++ = top; top = finite(length(*--vectors)); break;
      case Op::Kind::negate_vector: vectors[-1] = multiply(vectors[-1], -1); break;
      case Op::Kind::normalize:     vectors[-1] = normalize(vectors[-1]); break;
      // clang-format on
      case Op::Kind::make_vector:
        *numbers = top;
        numbers -= op->index;
        std::copy_n(numbers + 1, op->index, std::construct_at(vectors)->numbers.begin());
        vectors++->size = static_cast<std::uint8_t>(op->index);
        top = *numbers;
        break;
      case Op::Kind::pick_vector:
        vectors -= op->index - 1;
        vectors[-1] = padded(vectors[static_cast<std::ptrdiff_t>(picked(op->index, top)) - 1], op->term_kind);
        top = *--numbers;
        break;
      case Op::Kind::lerp_vectors:
        --vectors;
        vectors[-1] = add(vectors[-1], multiply(subtract(*vectors, vectors[-1]), top));
        if (zero_non_finite(vectors[-1])) host.report_not_finite(expression);
        top = *--numbers;
        break;
      case Op::Kind::vector_term:
        KINECUE_ASSERT(VectorHost<Host>);
        if constexpr (VectorHost<Host>) std::construct_at(vectors++, host.vector(op->term()));
        break;
      case Op::Kind::add_vectors:
      case Op::Kind::subtract_vectors:
        --vectors;
        vectors[-1] = op->kind == Op::Kind::add_vectors ? add(vectors[-1], *vectors) : subtract(vectors[-1], *vectors);
        if (zero_non_finite(vectors[-1])) host.report_not_finite(expression);
        break;
      case Op::Kind::multiply_vector:
      case Op::Kind::divide_vector:
        vectors[-1] = op->kind == Op::Kind::multiply_vector ? multiply(vectors[-1], top) : divide(vectors[-1], top);
        if (zero_non_finite(vectors[-1])) host.report_not_finite(expression);
        top = *--numbers;
        break;
    }
  }
  return top;
}

/// For an expression that is not empty. A number, or a boolean, is a value of one number.
template <ExpressionHost Host>
Value evaluate(const ExpressionCode& code, const Expression& expression, Host& host,
               std::pmr::memory_resource& memory) {
  const auto run = [&](double* numbers, Value* vectors) {
    const double number = run_ops(code, expression, host, numbers, vectors);
    return expression.result.type == Type::vector ? *vectors : Value(number);
  };
  // `make_vector` uses one place above the top.
  if (expression.number_depth < small_stack_size && expression.vector_depth <= small_stack_size) [[likely]] {
    std::array<double, small_stack_size> numbers;
    alignas(Value) std::array<std::byte, small_stack_size * sizeof(Value)> vectors;
    return run(numbers.data(), reinterpret_cast<Value*>(vectors.data()));
  }
  Vector<double> numbers(expression.number_depth + 1, &memory);
  Vector<Value> vectors(expression.vector_depth, &memory);
  return run(numbers.data(), vectors.data());
}

/// For an expression that was compiled as a number or a boolean. An empty one gives 0.
template <ExpressionHost Host>
double evaluate_number(const ExpressionCode& code, const Expression& expression, Host& host,
                       std::pmr::memory_resource& memory) {
  if (expression.number_depth <= small_stack_size && expression.vector_depth == 0) [[likely]] {
    std::array<double, small_stack_size> numbers;
    return run_ops(code, expression, host, numbers.data(), nullptr);
  }
  return evaluate(code, expression, host, memory).numbers[0];
}

}  // namespace kinecue::detail::expressions
