// A whole project as it is written: what the decoder makes, and what `link` checks and compiles.
//
// The decoder checks all that one map shows: keys, types, ranges, the letters of names, keys that cannot go together.
// What needs a name resolved is left to `link`. A definition in which the decoder found an error is kept, marked
// `broken`, with the faulty parts left out or at their defaults: its name still resolves and the names in it are still
// checked, but nothing is concluded from its shape.
#pragma once

#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include "defs/ease.hpp"
#include "defs/effect.hpp"
#include "defs/machine.hpp"
#include "defs/tween.hpp"
#include "defs/word.hpp"

namespace kinecue::detail {

struct PropertyDef {
  Word name;
  std::string description;
  PropertyType type = PropertyType::float_;
  std::optional<ValueDef> default_value;
  bool broken = false;
};

struct NamedEaseDef {
  Word name;
  std::string description;
  /// A built-in, with or without arguments.
  EaseDef ease;
  bool broken = false;
};

/// Each list is in the order read, and may define a name twice.
struct Definitions {
  /// Hold the text that definitions borrow. The effect rows' may be shared with the next load of the same project.
  std::unique_ptr<std::pmr::monotonic_buffer_resource> texts = std::make_unique<std::pmr::monotonic_buffer_resource>();
  std::shared_ptr<const std::pmr::memory_resource> row_texts;

  std::vector<PropertyDef> properties;
  std::vector<NamedEaseDef> eases;
  std::vector<TweenDef> tweens;
  std::vector<ResTypeDef> res_types;
  std::vector<ColumnDef> columns;
  std::vector<GroupDef> groups;
  std::vector<EffectDef> effects;
  std::vector<MachineDef> machines;
  std::vector<Word> host_eases;
  std::vector<Word> host_actions;
  std::vector<Word> host_guards;

  /// A file or a section could not be read, so a name that is not here may be there.
  bool incomplete = false;
};

}  // namespace kinecue::detail
