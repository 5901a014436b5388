#include "expressions/lexer.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace kinecue::detail::expressions {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Every byte outside ASCII counts as a letter. A word with one that no name may have is just an unknown name.
bool is_word_letter(char letter) {
  return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         static_cast<unsigned char>(letter) >= 0x80;
}

std::size_t word_length(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin());
}

// Takes trailing letters too, so that `250ms` and `1.2.3` are each one bad number.
std::size_t number_length(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const char letter = text[length];
    const bool follows_exponent = text[length - 1] == 'e' || text[length - 1] == 'E';
    if (!is_word_letter(letter) && letter != '.' && !(follows_exponent && (letter == '-' || letter == '+'))) break;
  }
  return length;
}

/// The kind and length of the token at the start of the text.
std::pair<Token::Kind, std::size_t> scan_token(std::string_view text) {
  if (text.empty()) return {Token::Kind::end, 0};
  const char first = text.front();
  if (is_digit(first) || (first == '.' && text.size() > 1 && is_digit(text[1]))) {
    return {Token::Kind::number, number_length(text)};
  }
  if (is_word_letter(first)) return {Token::Kind::word, word_length(text)};
  if (first == '\'' || first == '"') {
    const std::size_t close = text.find(first, 1);
    if (close == std::string_view::npos) return {Token::Kind::unclosed_quote, text.size()};
    return {Token::Kind::quoted, close + 1};
  }
  constexpr std::array<std::string_view, 7> pairs = {"<=", ">=", "==", "!=", "&&", "||", "**"};
  const bool is_pair = std::ranges::find(pairs, text.substr(0, 2)) != pairs.end();
  return {Token::Kind::symbol, is_pair ? 2 : 1};
}

}  // namespace

Token token_from(std::string_view text, std::uint32_t offset) {
  const std::size_t start = std::min(text.size(), text.find_first_not_of(" \t\r\n", offset));
  const auto [kind, length] = scan_token(text.substr(start));
  return {{text.substr(start, length), static_cast<std::uint32_t>(start)}, kind};
}

}  // namespace kinecue::detail::expressions
