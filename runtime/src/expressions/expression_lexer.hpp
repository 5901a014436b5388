// The tokens of an expression.
#pragma once

#include <cstdint>
#include <string_view>

namespace kinecue::detail::machines {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    /// Starts with a digit, or with a point and a digit. It need not be a well-formed number.
    number,
    word,
    /// With its quotes.
    quoted,
    unclosed_quote,
    /// An operator, a bracket, or any other character.
    symbol,
  };

  Kind kind = Kind::end;
  std::string_view text;

  /// A word or a quoted name, without the quotes.
  std::string_view name() const { return kind == Kind::quoted ? text.substr(1, text.size() - 2) : text; }
};

/// Takes the next token off the front of `rest`.
Token take_token(std::string_view& rest);

}  // namespace kinecue::detail::machines
