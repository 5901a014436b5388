// The keys that people expect, from other tools or from elsewhere in the format, and what to write for each.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "loader/decode/record.hpp"

namespace kinecue::detail {

struct KeyAdvice {
  std::string hint;
  /// The field that takes the same value, if there is one.
  std::string_view field = {};
  /// It was meant as `extends`, so what the definition lacks may be in its base.
  bool names_base = false;
};

/// For a key that is not one of these fields, or does not go with the map's form.
std::optional<KeyAdvice> advice_for_key(const FieldList& list, const Member& member);

/// "a property goes under 'to'...", with this key and its value as the example.
std::string hint_for_stray_property(std::string_view property, const Node& value);

}  // namespace kinecue::detail
