// What calls take by name, and the lists that it comes in.
#pragma once

#include <concepts>
#include <initializer_list>
#include <span>

#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"
#include "kinecue/value.hpp"

namespace kinecue {

/// A value for one of a tween's `params`.
struct Parameter {
  Name name;
  Value value;
};

/// The target that plays one of a tween's or machine's `roles`.
struct Role {
  Name name;
  Target target;
};

/// A number that travels with an event.
struct Number {
  constexpr Number() = default;
  template <detail::Arithmetic Scalar>
  constexpr Number(Name called, Scalar scalar) : name(called), value(static_cast<double>(scalar)) {}

  Name name;
  double value = 0;
};

/// A list passed to a call: braces, an array, a vector or a span. It does not own its items, so write braces in the
/// call itself; in an options struct kept in a variable, point it at a container that outlives the call.
template <class Item>
class List : public std::span<const Item> {
 public:
  constexpr List() = default;
  constexpr List(std::initializer_list<Item> items) : std::span<const Item>(items.begin(), items.size()) {}
  template <class Range>
  requires std::convertible_to<const Range&, std::span<const Item>>
  constexpr List(const Range& items) : std::span<const Item>(items) {}

  /// The braces would be gone by the next line.
  List& operator=(std::initializer_list<Item> items) = delete;
};

}  // namespace kinecue
