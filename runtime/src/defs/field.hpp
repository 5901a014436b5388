// What the field tables are made of.
//
// A table describes each field of one kind of map once, by calling a visitor with the field, the member that holds it
// and its type. The decoder, the packer and the schema writer are such visitors. A field's default is its member's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <utility>

#include "defs/names.hpp"

namespace kinecue::detail {

/// A set of the forms that a map can take, such as the kinds of step, with one bit for each.
using Forms = std::uint32_t;
inline constexpr Forms every_form = ~Forms{0};

template <class... Kind>
constexpr Forms forms_of(Kind... kinds) {
  return ((Forms{1} << static_cast<unsigned>(kinds)) | ...);
}

enum class Need : std::uint8_t {
  optional,
  required,
  /// The key that gives the map its form, as `wait` does for a step.
  leads,
};

struct Field {
  std::string_view name;
  std::string_view help;
  /// The forms that take it.
  Forms on = every_form;
  Need need = Need::optional;
};

constexpr Field required_field(std::string_view name, std::string_view help) {
  return {name, help, every_form, Need::required};
}

template <class Kind>
constexpr Field leading_field(std::string_view name, std::string_view help, Kind kind) {
  return {name, help, forms_of(kind), Need::leads};
}

inline constexpr Field description_field = {"description", "A note for people. It changes nothing."};
/// No table has it, since it is gone before a definition is decoded.
inline constexpr Field extends_field = {"extends", "Starts as a copy of that one; the keys here change it."};

/// The types of fields. A table is a type too: that of its map.
namespace type {

inline constexpr double largest_float = std::numeric_limits<float>::max();

struct Text {};

/// Text that cannot be empty.
struct Path {};

struct Boolean {};

struct Integer {
  std::int64_t min = std::numeric_limits<std::int32_t>::min();
  std::int64_t max = std::numeric_limits<std::int32_t>::max();
};

struct Number {
  double min = -largest_float;
  double max = largest_float;
  /// Whether `min` itself is out of range.
  bool above_min = false;
};

inline constexpr Number any_double = {std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};

/// Seconds, or text with a unit.
struct Time {
  bool may_be_negative = false;
  /// A span that the command runs for, which may be as long as a tween.
  bool is_run_length = false;
};

/// Up to three numbers, or one for all three.
struct Vector {};

/// A number, up to four numbers, a colour or a boolean.
struct Value {
  /// Whether `$name` or an expression may stand for it, or for an item of its list.
  bool takes_parameter = true;
  /// Whether it may be a time with a unit, which gives seconds.
  bool takes_time = false;
};

/// The value of an entry of `params` or `with`.
struct Parameter {
  Value value = {.takes_time = true};
};

struct Keyword {
  /// Indexed by the member's enum. An empty word cannot be written.
  std::span<const std::string_view> words;
};

struct Name {
  enum class Use : std::uint8_t {
    defines,
    /// Its letters are checked where it is defined.
    refers,
    /// It has no definition, as an event or a tag has none.
    mentions,
  };

  NameKind kind;
  Use use;
};

constexpr Name new_name(NameKind kind) { return {kind, Name::Use::defines}; }
constexpr Name name_of(NameKind kind) { return {kind, Name::Use::refers}; }
constexpr Name free_name(NameKind kind) { return {kind, Name::Use::mentions}; }

/// Whether the order of a collection's items is part of the data.
enum class Order : std::uint8_t { counts, free };

template <class Item>
struct List {
  Item item;
  /// What it holds, for messages: "steps".
  std::string_view items;
  /// Whether a single item may stand in place of the list.
  bool lone = false;
  std::size_t fewest = 0;
  std::size_t most = std::numeric_limits<std::size_t>::max();
  Order order = Order::counts;
};

template <class Item>
constexpr List<Item> list_of(Item item, std::string_view items, std::size_t fewest = 0,
                             std::size_t most = std::numeric_limits<std::size_t>::max()) {
  return {std::move(item), items, false, fewest, most};
}

template <class Item>
constexpr List<Item> one_or_more(Item item, std::string_view items, std::size_t fewest = 0) {
  return {item, items, true, fewest};
}

/// A map whose keys are names. Its member is a list of structs, each of which holds its own name.
template <class Item>
struct Named {
  Name key;
  Item item;
  /// For messages: "{scale: 2}".
  std::string_view example;
  std::size_t fewest = 0;
  Order order = Order::counts;
};

template <class Item>
constexpr Named<Item> map_of(Name key, Item item, std::string_view example, std::size_t fewest = 0) {
  return {key, item, example, fewest};
}

template <class Item>
constexpr Named<Item> unordered_map_of(Name key, Item item, std::string_view example) {
  return {key, item, example, 0, Order::free};
}

}  // namespace type

/// The forms that a definition has. A table whose maps all have one form needs no `forms` function.
template <class Table>
Forms forms_in(const typename Table::Def& def) {
  if constexpr (requires { Table::forms(def); }) {
    return Table::forms(def);
  } else {
    return every_form;
  }
}

/// The name of an item of a `type::Named`.
template <class Def>
constexpr auto& key_of(Def& def) {
  if constexpr (requires { def.property; }) {
    return def.property;
  } else if constexpr (requires { def.root; }) {
    return def.root.name;
  } else {
    return def.name;
  }
}

}  // namespace kinecue::detail
