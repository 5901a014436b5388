// Properties, the names of their components, and how a written value fits them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>
#include <type_traits>

#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "defs/definitions.hpp"
#include "defs/scope.hpp"
#include "values/rotation.hpp"

namespace kinecue::detail {

/// The first properties of every table.
enum class BuiltIn : std::uint8_t { position, rotation, orientation, scale, color, opacity };
inline constexpr std::uint32_t built_in_count = 6;

/// A set of components, one bit each.
using Mask = std::uint8_t;

constexpr Mask bit(std::size_t component) { return static_cast<Mask>(1U << component); }
constexpr bool has(Mask mask, std::size_t component) { return (mask & bit(component)) != 0; }
constexpr Mask without(Mask mask, Mask removed) { return static_cast<Mask>(mask & ~removed); }

template <class Visit>
constexpr void for_each_component(Mask mask, const Visit& visit) {
  for (std::size_t component = 0; component < 4; ++component) {
    if (has(mask, component)) visit(component);
  }
}

constexpr void assign(Numbers& numbers, const Numbers& source, Mask mask) {
  for_each_component(mask, [&](std::size_t component) { numbers[component] = source[component]; });
}

constexpr std::size_t width_of(PropertyType type) {
  return type == PropertyType::bool_ ? 1 : std::clamp<std::size_t>(static_cast<std::size_t>(type), 1, 4);
}
static_assert(width_of(PropertyType::int_) == 1 && width_of(PropertyType::vec3) == 3 &&
              width_of(PropertyType::color) == 4);
constexpr std::string_view component_letters(PropertyType type) {
  if (type == PropertyType::color) return "rgba";
  return std::string_view("xyzw").substr(0, type == PropertyType::quat || width_of(type) == 1 ? 0 : width_of(type));
}
constexpr Mask all_components(PropertyType type) { return static_cast<Mask>((1U << width_of(type)) - 1); }

/// Calls `visit` with a width of 1 to 4 as a compile-time constant, so that its loops are unrolled.
template <class Visit>
KINECUE_INLINE decltype(auto) with_width(std::size_t width, const Visit& visit) {
  if (width == 3) return visit(std::integral_constant<std::size_t, 3>());
  if (width == 1) return visit(std::integral_constant<std::size_t, 1>());
  if (width == 4) return visit(std::integral_constant<std::size_t, 4>());
  return visit(std::integral_constant<std::size_t, 2>());
}

/// `width` numbers from `component(index)`, and zeros after them. They are written together, since a processor stalls
/// when it reads as one what it has just written one by one.
template <class Component>
KINECUE_INLINE Numbers numbers_from(std::size_t width, const Component& component) {
  const auto at = [&](std::size_t index) KINECUE_INLINE_LAMBDA { return index < width ? component(index) : 0.0F; };
  return {at(0), at(1), at(2), at(3)};
}

/// The nearest int, with halves away from zero; the nearest limit for a number beyond them; 0 for NaN.
KINECUE_INLINE std::int32_t to_int(double number) {
  const double above = number > -0x1p31 ? number : (number < 0 ? -0x1p31 : 0);
  const double bounded = above < 0x1p31 - 1 ? above : 0x1p31 - 1;
  // This adds just under 0.5. Adding 0.5 itself would round the largest double below 0.5 up to 1.
  return static_cast<std::int32_t>(bounded + std::copysign(0.49999999999999994, bounded));
}
inline bool saturates_int(double number) { return number >= 0x1p31 - 0.5 || number <= -0x1p31 - 0.5; }

/// An int lies in a property's memory as its bytes.
inline std::int32_t load_int(const void* memory) {
  std::int32_t number = 0;
  std::memcpy(&number, memory, sizeof number);
  return number;
}
inline void store_int(std::int32_t number, void* memory) { std::memcpy(memory, &number, sizeof number); }

/// As the data spells it.
std::string_view name_of(PropertyType type);

/// What a name like `position` or `position.x` stands for.
struct PropertyRef {
  static constexpr std::uint8_t all = 4;

  std::uint32_t property = 0;
  PropertyType type = PropertyType::float_;
  std::uint8_t component = all;

  /// The type of the values that it takes.
  PropertyType value_type() const { return component == all ? type : PropertyType::float_; }
};

/// A value for some of a property's components: those in `mask`.
struct PartialValue {
  Numbers numbers{};
  Mask mask = 0;
};

/// Fits a value to a property or a component. Gives nothing if it has too many numbers, one that a float or an int
/// cannot hold, is a quat of no length, or is a bool other than 0 and 1. A single number fills every component, but a
/// list of one number gives only the first.
std::optional<PartialValue> fit_any(const PropertyRef& field, const Value& value, bool is_list);
/// The same, with an inline path for the most common case: one number for each component of a whole property of floats.
KINECUE_INLINE std::optional<PartialValue> fit(const PropertyRef& field, const Value& value, bool is_list = false) {
  const auto [x, y, z, w] = value.numbers;
  const bool is_whole = field.component == PropertyRef::all && value.size == width_of(field.type) && !is_list &&
                        field.type != PropertyType::int_ && field.type != PropertyType::quat &&
                        field.type != PropertyType::bool_;
  if (!is_whole || !(std::abs(x) + std::abs(y) + std::abs(z) + std::abs(w) <= std::numeric_limits<float>::max())) {
    return fit_any(field, value, is_list);
  }
  return PartialValue{value.numbers, all_components(field.type)};
}
/// The same for a value as it was written, which is a constant. Reports why it does not fit.
std::optional<PartialValue> fit(const PropertyRef& field, std::string_view property, const ValueDef& value,
                                Report& report);
/// "a number or a list of up to 3 numbers"
std::string_view describe_values(PropertyType type);

struct Property {
  String name;
  PropertyType type;
  Numbers initial;
  /// Of its name and type. A reload that changes a property's type makes another property.
  std::uint64_t key;
  /// Its declaration has an error, so its type may not be the one meant.
  bool broken = false;
};

/// Identifies a property in plans and snapshots, which cannot use a world's indices.
std::uint64_t property_key(Name name, PropertyType type);
Numbers default_of(PropertyType type);
/// Rounded as the property would hold it.
Numbers as_stored(PropertyType type, const Numbers& numbers);

class PropertyTable {
 public:
  /// The built-ins alone.
  explicit PropertyTable(std::pmr::memory_resource* memory);
  PropertyTable(const Definitions& definitions, Report& report);

  /// Adds a property, which must be new. `find` does not give it before `expose`.
  std::uint32_t add(std::string_view name, PropertyType type, const Numbers& initial);
  /// Makes `find` give this property for its name and for the names of its components.
  void expose(std::uint32_t property);
  void set_initial(std::uint32_t property, const Numbers& initial) { properties_[property].initial = initial; }

  KINECUE_INLINE const PropertyRef* find(const Name& name) const {
    const std::uint32_t index = names_.find(name.hash());
    return index == none || fields_[index].property == none ? nullptr : &fields_[index];
  }
  /// The index of the property with this key, or `none`.
  std::uint32_t find_key(std::uint64_t key) const { return keys_.find(key); }

  const Property& operator[](std::uint32_t property) const { return properties_[property]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(properties_.size()); }

  /// The names, for suggestions. It borrows them, so it is good until the next `add`.
  Scope scope(bool incomplete) const;

 private:
  void name_field(Name name, const PropertyRef& field);

  Vector<Property> properties_;
  Vector<PropertyRef> fields_;
  NameMap names_;
  NameMap keys_;
};

/// Reports an unknown property or component. `names` is the table's `scope`.
const PropertyRef* resolve_field(const PropertyTable& table, const Scope& names, const Word& written, Report& report);

}  // namespace kinecue::detail
