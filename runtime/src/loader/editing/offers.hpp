// Collects the suggestions that fit what is typed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kinecue/workspace.hpp"

namespace kinecue::detail {

class Offers {
 public:
  using Type = inspect::Suggestion::Type;
  static constexpr std::string_view after_key = ": ";

  /// If it `is_exact`, only the label that is `typed` fits.
  Offers(std::string typed, bool is_exact, std::size_t most)
      : typed_(std::move(typed)), is_exact_(is_exact), most_(most) {}

  const std::string& typed() const { return typed_; }
  bool is_exact() const { return is_exact_; }

  /// The new suggestion, to be filled in before the next call. Null if it does not fit, or its label has been offered.
  inspect::Suggestion* add(Type type, std::string_view label, std::string_view help = {});

  void leave_out(std::string_view label) { labels_.emplace(label); }
  /// Those that are added from now on stand before a colon, which their text then ends with.
  void go_on_with_keys() { are_keys_ = true; }

  inspect::Suggestions finish() &&;

 private:
  std::string typed_;
  bool is_exact_;
  std::size_t most_;
  /// Those that start with what is typed, and those that only have its letters in order.
  std::vector<inspect::Suggestion> best_;
  std::vector<inspect::Suggestion> others_;
  std::unordered_set<std::string> labels_;
  bool are_keys_ = false;
  bool has_more_ = false;
};

}  // namespace kinecue::detail
