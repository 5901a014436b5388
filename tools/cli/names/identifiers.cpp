#include "cli/names/identifiers.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <unordered_map>
#include <utility>

#include "cli/names/characters.hpp"
#include "kinecue/name.hpp"

namespace kinecue::cli {
namespace {

/// In bytes. C# allows about 1,000, for a class together with its namespace.
constexpr std::size_t longest_identifier = 200;

constexpr std::string_view hash_mark = "_x";
constexpr std::size_t hash_digits = 16;

/// The letters beyond ASCII that may stand anywhere in an identifier, in all three languages. Compilers differ on
/// those that came after Unicode 3 or lie beyond 16 bits, and C++ refuses text that Unicode's normal form C would
/// change, which rules out combining marks.
constexpr std::array<std::pair<char32_t, char32_t>, 29> portable_letters = {{
    {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x1bf},    {0x1c4, 0x21f},  // Latin, less "!" look-alikes
    {0x1e00, 0x1e9b}, {0x1ea0, 0x1ef9},                                    // Latin with more accents
    {0x386, 0x386},   {0x388, 0x38a},   {0x38c, 0x38c},   {0x38e, 0x3a1},   {0x3a3, 0x3ce},  // Greek
    {0x400, 0x481},   {0x490, 0x4c4},   {0x4d0, 0x4f5},                                      // Cyrillic
    {0x531, 0x556},   {0x561, 0x586},   {0x10d0, 0x10f6},                                    // Armenian, Georgian
    {0x5d0, 0x5ea},   {0x621, 0x63a},   {0x641, 0x64a},   {0x671, 0x6d3},                    // Hebrew, Arabic
    {0x3041, 0x3094}, {0x309d, 0x309e}, {0x30a1, 0x30fa}, {0x30fc, 0x30fe},                  // Kana
    {0x3005, 0x3005}, {0x3400, 0x4db5}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3},                  // Han, Hangul
}};

bool is_portable(const Character& character) {
  return character.is_alphanumeric() || std::ranges::any_of(portable_letters, [&](const auto& range) {
           return character.is_within(range.first, range.second);
         });
}

/// With ASCII letters in lower case, which keeps C++ constants clear of nearly all macros.
std::vector<std::string> words_of(std::string_view name) {
  const std::vector<Character> characters = characters_of(name);
  std::vector<std::string> words;
  if (name.starts_with('-') && characters.size() > 1 && characters[1].is_digit()) words.emplace_back("minus");
  bool is_in_word = false;
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const Character& character = characters[index];
    if (!is_portable(character)) {
      if (character.code_point >= 0x80) words.push_back('u' + padded_digits(character.code_point, 16, 4));
      is_in_word = false;
      continue;
    }
    const bool is_beside_lower = (index > 0 && characters[index - 1].is_lower()) ||
                                 (index + 1 < characters.size() && characters[index + 1].is_lower());
    if (!std::exchange(is_in_word, true) || (character.is_upper() && is_beside_lower)) words.emplace_back();
    if (character.is_upper()) {
      words.back() += static_cast<char>(character.code_point - 'A' + 'a');
    } else {
      words.back() += character.bytes;
    }
  }
  return words;
}

/// No name may reach the identifier that marks another, so one that merely looks marked is marked itself.
bool looks_marked(std::string_view identifier) {
  const std::size_t mark = identifier.rfind(hash_mark);
  return mark != identifier.npos && identifier.size() - mark == hash_mark.size() + hash_digits &&
         identifier.find_first_not_of("0123456789abcdef", mark + hash_mark.size()) == identifier.npos;
}

std::string marked(std::string_view plain, std::string_view name) {
  std::string identifier;
  for (const Character& character : characters_of(plain)) {
    if (identifier.size() + character.bytes.size() > longest_identifier) break;
    identifier += character.bytes;
  }
  // C++ reserves identifiers that have two underscores in a row.
  if (identifier.ends_with('_')) identifier.pop_back();
  return identifier.append(hash_mark).append(padded_digits(Name(name).hash(), 16, hash_digits));
}

}  // namespace

std::string plain_identifier(std::string_view name, Language language) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  std::string identifier;
  for (std::string& word : words_of(name)) {
    const bool is_first = identifier.empty();
    const bool may_have_capital = language == Language::csharp || (language == Language::typescript && !is_first);
    if (may_have_capital && word.front() >= 'a' && word.front() <= 'z') {
      word.front() = static_cast<char>(word.front() - 'a' + 'A');
    } else if (is_digit(word.front())) {
      if (is_first || language == Language::cpp || is_digit(identifier.back())) identifier += '_';
    } else if (!is_first) {
      identifier += '_';
    }
    identifier += word;
  }
  return identifier;
}

std::vector<Identifier> choose_identifiers(const std::vector<std::string_view>& names, std::string_view scope,
                                           Language language) {
  std::vector<Identifier> identifiers;
  std::unordered_map<std::string, std::size_t> claims;
  for (const std::string_view name : names) {
    identifiers.push_back({plain_identifier(name, language)});
    ++claims[identifiers.back().text];
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    auto& [text, is_contested] = identifiers[index];
    is_contested = !text.empty() && claims[text] > 1;
    if (is_contested || text.empty() || text.size() > longest_identifier || looks_marked(text)) {
      text = marked(text, names[index]);
    }
    // Only this puts an underscore at the end, so the result is no other name's.
    while (is_reserved_member(text, language) || (language == Language::csharp && text == scope)) text += '_';
  }
  return identifiers;
}

}  // namespace kinecue::cli
