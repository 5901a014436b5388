#include "loader/editing/offers.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

/// How much of the label it takes to find the typed letters in their order. Nothing if they are not all there.
std::optional<std::size_t> reach_of(std::string_view typed, std::string_view label) {
  std::size_t at = 0;
  for (const char letter : typed) {
    while (at < label.size() && lower_case(label[at]) != lower_case(letter)) ++at;
    if (at++ == label.size()) return std::nullopt;
  }
  return at;
}

}  // namespace

inspect::Suggestion* Offers::add(Type type, std::string_view label, std::string_view help) {
  if (label.empty()) return nullptr;
  if (is_exact_ && (type == Type::key ? !is_spelling_of(typed_, label) : label != typed_)) return nullptr;
  const std::optional<std::size_t> reach = is_exact_ ? typed_.size() : reach_of(typed_, label);
  std::vector<inspect::Suggestion>& list = reach == typed_.size() ? best_ : others_;
  if (!reach || list.size() == most_) {
    has_more_ = true;
    return nullptr;
  }
  if (!labels_.emplace(label).second) return nullptr;
  const std::string text = std::string(label).append(are_keys_ && !is_exact_ ? after_key : "");
  list.push_back({.type = type, .label = std::string(label), .text = text, .help = std::string(help)});
  return &list.back();
}

inspect::Suggestions Offers::finish() && {
  const std::size_t room = std::min(most_ - best_.size(), others_.size());
  std::move(others_.begin(), others_.begin() + static_cast<std::ptrdiff_t>(room), std::back_inserter(best_));
  return {.list = std::move(best_), .has_more = !is_exact_ && (has_more_ || room < others_.size())};
}

}  // namespace kinecue::detail
