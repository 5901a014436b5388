// The smallest parts of a definition: text and values that know where they were written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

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
    /// It could not be decoded, and the decoder has reported why.
    broken,
  };

  Form form = Form::number;
  Value value;
  /// Without the `$`.
  std::string parameter;
  Place place;
};

}  // namespace kinecue::detail
