#include "expressions/vector_arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "core/math.hpp"

namespace kinecue::detail::expressions {
namespace {

double component_or_zero(const Value& vector, std::size_t at) { return at < vector.size ? vector.numbers[at] : 0; }

template <class Component>
Value make_vector(std::uint8_t size, const Component& component) {
  Value vector;
  vector.size = size;
  for (std::size_t at = 0; at < size; ++at) vector.numbers[at] = component(at);
  return vector;
}

}  // namespace

Value add(const Value& left, const Value& right) {
  return make_vector(std::max(left.size, right.size),
                     [&](std::size_t at) { return component_or_zero(left, at) + component_or_zero(right, at); });
}

Value subtract(const Value& left, const Value& right) {
  return make_vector(std::max(left.size, right.size),
                     [&](std::size_t at) { return component_or_zero(left, at) - component_or_zero(right, at); });
}

Value padded(Value vector, std::uint8_t size) {
  return make_vector(std::max(size, vector.size), [&](std::size_t at) { return component_or_zero(vector, at); });
}

double length(const Value& vector) {
  double sum = 0;
  for (std::size_t at = 0; at < vector.size; ++at) sum += vector.numbers[at] * vector.numbers[at];
  return square_root(sum);
}

Value normalize(const Value& vector) {
  const double size = length(vector);
  return size == 0 ? vector : divide(vector, size);
}

Value multiply(const Value& vector, double factor) {
  return make_vector(vector.size, [&](std::size_t at) { return vector.numbers[at] * factor; });
}

Value divide(const Value& vector, double divisor) {
  return make_vector(vector.size, [&](std::size_t at) { return vector.numbers[at] / divisor; });
}

bool zero_non_finite(Value& vector) {
  bool found = false;
  for (double& component : vector.numbers) {
    if (std::isfinite(component)) continue;
    component = 0;
    found = true;
  }
  return found;
}

}  // namespace kinecue::detail::expressions
