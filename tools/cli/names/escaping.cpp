#include "cli/names/escaping.hpp"

#include <cstdint>
#include <utility>

#include "cli/names/characters.hpp"

namespace kinecue::cli {
namespace {

std::string utf16_escape(char32_t unit) { return "\\u" + padded_digits(unit, 16, 4); }

/// Spaces, controls, what some language takes for a line's end, what reorders the text around it, and what XML refuses.
bool is_blank(const Character& character) {
  return character.code_point <= ' ' || character.is_within(0x7f, 0xa0) || character.code_point == 0x61c ||
         character.is_within(0x200e, 0x200f) || character.is_within(0x2028, 0x202e) ||
         character.is_within(0x2066, 0x2069) || character.code_point == 0xfeff || character.is_within(0xfffe, 0xffff);
}

void append_for_xml(std::string& comment, std::string_view character) {
  comment += character == "<" ? "&lt;" : character == ">" ? "&gt;" : character == "&" ? "&amp;" : character;
}

/// Doxygen and TSDoc both take a backslash before what would start a command or markup. One between a slash and a star
/// keeps them from ending the comment, or from opening another.
void append_for_block(std::string& comment, std::string_view character) {
  const bool is_markup = character.find_first_of("\\@<>&") != character.npos;
  if (is_markup || (character == "/" && comment.ends_with('*')) || (character == "*" && comment.ends_with('/'))) {
    comment += '\\';
  }
  comment += character;
}

}  // namespace

std::string string_literal(std::string_view text, Language language) {
  std::string literal = "\"";
  for (const Character& character : characters_of(text)) {
    // Question marks could form a trigraph.
    if (character.is_within(' ', '~') && character.bytes.find_first_of("\"\\?") == text.npos) {
      literal += character.bytes;
    } else if (language == Language::cpp) {
      // A hex escape would take in any digits that follow it.
      for (const char byte : character.bytes) literal += '\\' + padded_digits(static_cast<std::uint8_t>(byte), 8, 3);
    } else if (character.code_point < 0x10000) {
      literal += utf16_escape(character.code_point);
    } else {
      const char32_t beyond = character.code_point - 0x10000;
      literal += utf16_escape(0xd800 + (beyond >> 10U)) + utf16_escape(0xdc00 + (beyond & 0x3ffU));
    }
  }
  return literal + '"';
}

std::string doc_comment(std::string_view text, Language language) {
  std::string comment;
  bool follows_blank = false;
  for (const Character& character : characters_of(text)) {
    if (is_blank(character)) {
      follows_blank = true;
      continue;
    }
    if (std::exchange(follows_blank, false) && !comment.empty()) comment += ' ';
    (language == Language::csharp ? append_for_xml : append_for_block)(comment, character.bytes);
  }
  if (comment.empty()) return comment;
  return language == Language::csharp ? "/// <summary>" + comment + "</summary>" : "/** " + comment + " */";
}

}  // namespace kinecue::cli
