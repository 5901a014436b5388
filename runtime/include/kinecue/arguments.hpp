// What calls take by name, and the lists that it comes in.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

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

namespace detail {

/// For the defaults of options that hold a `List`. g++ fills a temporary struct with zeros, the room of its lists too,
/// if it knows a member for a constant. It learns this one only later, when it inlines the call.
template <class Type>
Type late_default(Type value) {
  return value;
}

}  // namespace detail

/// A list passed to a call, or kept in its options. It is a span of its items.
///
/// Made from braces it owns its items, as do its copies; up to eight take no allocation. Made from an array, a vector
/// or a span it borrows them, so the container must outlive its use. A `Name` in it never owns its text.
template <class Item>
class List : public std::span<const Item> {
 public:
  // With `= default`, `List{}` would fill the room with zeros.
  constexpr List() noexcept {}  // NOLINT(modernize-use-equals-default)
  constexpr List(std::initializer_list<Item> items) : List() { own(items.begin(), items.size()); }
  template <class Range>
  requires std::convertible_to<const Range&, std::span<const Item>>
  constexpr List(const Range& items) : Span(items) {}

  constexpr List(const List& other) : List() {
    if (other.owned_ == nullptr) {
      view() = other;
    } else {
      own(other.data(), other.size());
    }
  }
  constexpr List(List&& other) noexcept : List() { take(other); }

  constexpr List& operator=(const List& other) {
    if (this != &other) *this = List(other);
    return *this;
  }
  constexpr List& operator=(List&& other) noexcept {
    // A list that borrows from this one, as in `list = list.first(1)`, only narrows it.
    if (other.owned_ == nullptr && holds(other.data())) {
      view() = other;
    } else if (this != &other) {
      release();
      take(other);
    }
    return *this;
  }
  constexpr List& operator=(std::initializer_list<Item> items) {
    *this = List(items);
    return *this;
  }

  constexpr ~List() { release(); }

 private:
  using Span = std::span<const Item>;
  static constexpr std::size_t room_size = 8;

  union Room {
    constexpr Room() noexcept {
      // A constant must have an active member. At run time the room is left untouched.
      if (std::is_constant_evaluated()) std::construct_at(&unused);
    }
    constexpr ~Room() {}  // NOLINT(modernize-use-equals-default): that would delete it

    char unused;
    Item items[room_size];  // NOLINT(modernize-avoid-c-arrays): its items begin their lives one by one
  };

  constexpr Span& view() { return *this; }
  static constexpr bool fits(std::size_t count) { return count <= room_size && !std::is_constant_evaluated(); }
  constexpr bool holds(const Item* item) const {
    return owned_ != nullptr && !std::is_constant_evaluated() && !std::less<>()(item, owned_) &&
           std::less<>()(item, owned_ + made_);
  }

  template <class Iterator>
  constexpr void own(Iterator items, std::size_t count) {
    if (count == 0) return;
    owned_ = fits(count) ? room_.items : std::allocator<Item>().allocate(count);
    wanted_ = count;
    for (made_ = 0; made_ < count; ++made_, ++items) std::construct_at(owned_ + made_, *items);
    view() = Span(owned_, count);
  }

  constexpr void take(List& other) {
    if (other.owned_ == nullptr) {
      view() = other;
      return;
    }
    if (fits(other.wanted_)) {
      own(std::make_move_iterator(other.owned_), other.made_);
      view() = Span(owned_ + (other.data() - other.owned_), other.size());
      other.release();
    } else {
      owned_ = std::exchange(other.owned_, nullptr);
      wanted_ = other.wanted_;
      made_ = other.made_;
      view() = other;
    }
    other.view() = {};
  }

  constexpr void release() {
    if (owned_ == nullptr) return;
    std::destroy_n(owned_, made_);
    if (!fits(wanted_)) std::allocator<Item>().deallocate(owned_, wanted_);
    owned_ = nullptr;
  }

  /// Null while it borrows.
  Item* owned_ = nullptr;
  /// The two differ only if copying an item throws.
  std::size_t wanted_ = 0;
  std::size_t made_ = 0;
  Room room_;
};

}  // namespace kinecue
