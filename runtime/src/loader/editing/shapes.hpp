// What may be written at each place of a file: the field tables, as a graph that can be followed key by key.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "defs/field.hpp"

namespace kinecue::detail {

struct Shape {
  struct Key {
    Field field;
    /// Null if nothing can be said of its value.
    const Shape* value = nullptr;
  };
  enum class Expression : std::uint8_t { none, of_tween, of_machine };

  // As a map of fields.
  std::vector<Key> keys;
  /// The forms that one map can have at once.
  Forms together = 0;
  /// If its key `type` gives its form: the word for each form.
  std::span<const std::string_view> types;
  /// It also takes the game's own columns.
  bool is_effect_row = false;

  // As a map of names.
  std::optional<type::Name> key_name;
  const Shape* entry = nullptr;

  // As a list.
  const Shape* item = nullptr;

  // As a scalar.
  std::vector<std::string_view> words;
  std::optional<type::Name> name;
  bool is_event_pattern = false;
  Expression expression = Expression::none;

  /// Another shape that may stand in its place.
  const Shape* otherwise = nullptr;

  /// The first of it and those others that is a map, or is a list. Null if there is none.
  const Shape* as_map() const;
  const Shape* as_list() const;
  const Key* find(std::string_view key) const;
};

struct FileShapes {
  const Shape* sections;
  const Shape* table;
  const Shape* script;
  /// It has the keys of both `sections` and `script`.
  const Shape* new_file;
};

const FileShapes& file_shapes();

}  // namespace kinecue::detail
