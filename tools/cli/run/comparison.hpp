// What the checks of values and of events share: comparing numbers, and the words for a difference.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cli/text.hpp"
#include "kinecue/inspect.hpp"

namespace kinecue::cli {

/// An expectation that did not hold.
struct Miss {
  /// Its place, as the script's data gives it.
  const inspect::Node* place = nullptr;
  std::string message;
  std::string hint;
};

/// `expected` is a number, which `found` must be within the tolerance of, or a range, which takes none.
bool fits(const inspect::Node& expected, double found, double tolerance);

/// "5", "[1, 2]", "from 1 to 2", "at least 1".
std::string expected_text(const inspect::Node& expected);
/// "1.5 s"
std::string time_text(Time time);

/// `text_of(item)` for the first few, with commas between them, and a count of the rest.
template <class Item, class TextOf>
std::string first_few(const std::vector<Item>& items, const TextOf& text_of) {
  const std::size_t shown = std::min<std::size_t>(items.size(), 6);
  const std::string text = join(std::span(items).first(shown), text_of);
  return shown == items.size() ? text : text + " and " + std::to_string(items.size() - shown) + " more";
}

}  // namespace kinecue::cli
