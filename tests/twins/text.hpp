// Values and handles as the text of data or of a call.
#pragma once

#include <array>
#include <charconv>
#include <initializer_list>
#include <string>
#include <type_traits>

#include "kinecue/kinecue.hpp"

namespace kinecue::test {

inline std::string text_of(const std::string& text) { return text; }
inline std::string text_of(const char* text) { return text; }
inline std::string text_of(bool truth) { return truth ? "true" : "false"; }
inline std::string text_of(Name name) { return '"' + name.to_string() + '"'; }

/// The shortest digits that read back as the same bits.
template <class Scalar>
requires std::is_arithmetic_v<Scalar> std::string text_of(Scalar number) {
  std::array<char, 40> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

/// In seconds, which round to the same tick again.
inline std::string text_of(Time time) { return time == Time::forever() ? "forever" : text_of(time.seconds()); }

inline std::string text_of(const Value& value) {
  std::string text = text_of(value.numbers[0]);
  for (std::size_t at = 1; at < value.size; ++at) text += ", " + text_of(value.numbers[at]);
  return value.size == 1 ? text : "{" + text + "}";
}

template <class Kind>
std::string text_of(Handle<Kind> handle) {
  return "{" + text_of(handle.index) + ", " + text_of(handle.generation) + "}";
}

struct Piece {
  template <class Item>
  Piece(const Item& item) : text(text_of(item)) {}

  std::string text;
};

/// It takes a braced list, because the items of one are evaluated in order on every compiler.
inline std::string joined(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) text += piece.text;
  return text;
}

}  // namespace kinecue::test
