// The smallest parts of a definition: text and values that know where they were written.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.hpp"
#include "kinecue/arguments.hpp"

namespace kinecue::detail {

/// Text that something else owns, and its place. Empty when the field was left out.
struct WordView {
  std::string_view text;
  Place place;

  bool empty() const { return text.empty(); }
};

/// Text and its place. Empty when the field was left out.
struct Word {
  std::string text;
  Place place;

  bool empty() const { return text.empty(); }
  operator WordView() const { return {text, place}; }
};

/// A property's value, a curve point or a parameter's value, before the property's type is known.
struct ValueDef {
  enum class Form : std::uint8_t {
    number,
    list,
    /// Written in hex: three or four numbers in 0..1.
    color,
    parameter,
    /// 0 or 1.
    boolean,
    expression,
    /// It could not be decoded, and the decoder has reported why.
    broken,
  };

  Form form = Form::number;
  Value value;
  /// Without the `$`.
  std::string parameter;
  Place place;
  /// An `expression` has one. A list that has any has one for each item, which is empty where the item is a number.
  std::vector<Word> expressions = {};

  /// Whether it is a list, even of one number, so that it gives only as many components as it has.
  bool is_list() const { return form == Form::list || form == Form::color; }
};

/// An entry of `params` or of `with`.
struct ParameterDef {
  Word name;
  ValueDef value;
};

inline ValueDef expression_value(std::string_view text, Place place = {}) {
  return {ValueDef::Form::expression, {}, {}, place, {{std::string(text), place}}};
}

/// An option of a step that is written as a constant, or else is worked out as a playback starts.
template <class Constant>
struct Computed {
  Constant constant{};
  /// Null for a constant. It has `expressions`.
  std::shared_ptr<const ValueDef> formula = {};
};

}  // namespace kinecue::detail
