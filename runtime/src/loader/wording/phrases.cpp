#include "loader/wording/phrases.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "core/utf8.hpp"
#include "defs/near_miss.hpp"
#include "defs/scope.hpp"
#include "loader/read/spelling.hpp"

namespace kinecue::detail {

std::string clipped(std::string_view text) {
  std::size_t end = 60;
  if (text.size() <= end) return std::string(text);
  while (end > 0 && is_continuation(text[end])) --end;
  return std::string(text.substr(0, end)) + "...";
}

std::string number_text(double number) {
  std::array<char, 32> digits{};
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
  char* const last = digits.data() + digits.size();
  char* const end = is_whole ? std::to_chars(digits.data(), last, static_cast<std::int64_t>(number)).ptr
                             : std::to_chars(digits.data(), last, number).ptr;
  return {digits.data(), end};
}

std::string alternatives(std::span<const std::string_view> words) {
  constexpr std::size_t most = 16;
  std::string text;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index == most) return text + " or " + std::to_string(words.size() - most) + " more";
    if (!text.empty()) text += index + 1 == words.size() ? " or " : ", ";
    text += clipped(words[index]);
  }
  return text;
}

std::optional<std::size_t> nearest_word(std::string_view written, std::span<const std::string_view> words) {
  std::optional<std::size_t> nearest;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (words[index].empty() || !is_misspelling_of(written, words[index])) continue;
    if (near_miss_edits(written, words[index]) == 1) return index;
    if (!nearest) nearest = index;
  }
  return nearest;
}

std::string suggest_word(std::string_view written, std::span<const std::string_view> words) {
  const std::optional<std::size_t> nearest = nearest_word(written, words);
  return nearest ? did_you_mean(words[*nearest]) : "use " + alternatives(words);
}

}  // namespace kinecue::detail
