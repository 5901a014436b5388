#include "loader/read/spelling.hpp"

#include <cstddef>

#include "defs/ease.hpp"
#include "defs/scope.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

bool is_separator(char letter) { return letter == '_' || letter == '-' || letter == ' '; }

std::optional<std::string_view> find_ease(std::string_view written) {
  for (const std::string_view name : ease_names) {
    if (is_spelling_of(written, name)) return name;
  }
  for (const EaseForm& form : ease_forms()) {
    if (is_spelling_of(written, form.name)) return form.name;
  }
  return std::nullopt;
}

}  // namespace

std::string fold_spelling(std::string_view written) {
  std::string folded;
  for (const char letter : written) {
    if (!is_separator(letter)) folded += lower_case(letter);
  }
  return folded;
}

bool is_spelling_of(std::string_view written, std::string_view canonical) {
  std::size_t left = 0;
  std::size_t right = 0;
  for (;; ++left, ++right) {
    while (left < written.size() && is_separator(written[left])) ++left;
    while (right < canonical.size() && is_separator(canonical[right])) ++right;
    if (left == written.size() || right == canonical.size()) break;
    if (lower_case(written[left]) != lower_case(canonical[right])) return false;
  }
  return left == written.size() && right == canonical.size();
}

bool is_misspelling_of(std::string_view written, std::string_view canonical) {
  return is_near_miss(written, canonical) || is_near_miss(fold_spelling(written), fold_spelling(canonical));
}

std::optional<std::string_view> canonical_ease_name(std::string_view written) {
  if (const auto name = find_ease(written)) return name;
  const std::string folded = fold_spelling(written);
  std::string_view rest = folded;
  if (rest.starts_with("ease")) rest.remove_prefix(4);
  for (const std::string_view side : {"inout", "in", "out"}) {
    if (rest.starts_with(side)) return find_ease(std::string(rest.substr(side.size())).append(side));
  }
  return rest == "linear" ? find_ease(rest) : std::nullopt;
}

}  // namespace kinecue::detail
