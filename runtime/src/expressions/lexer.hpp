// Splits an expression's text into tokens.
#pragma once

#include <cstdint>
#include <string_view>

namespace kinecue::detail::expressions {

/// A part of an expression's text, and how many bytes into that text it starts.
struct Excerpt {
  std::string_view text;
  std::uint32_t offset = 0;

  std::uint32_t end() const { return offset + static_cast<std::uint32_t>(text.size()); }
};

struct Token : Excerpt {
  enum class Kind : std::uint8_t {
    /// It has no text, and lies at the end of the expression.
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

  /// The token without its quotes, if it has any.
  Excerpt name() const {
    return kind == Kind::quoted ? Excerpt{text.substr(1, text.size() - 2), offset + 1} : Excerpt{text, offset};
  }
};

/// The first token that starts at `offset` or after it. The one that follows is `token_from(text, token.end())`.
Token token_from(std::string_view text, std::uint32_t offset);

}  // namespace kinecue::detail::expressions
