// Seeded damage to a text, for tests of the readers.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>

namespace kinecue::test {

inline std::string mutated(std::string text, std::string_view letters, std::mt19937& random) {
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const std::size_t at = random() % text.size();
    const std::size_t dropped = random() % 2;
    text.replace(at, dropped, random() % 2, letters[random() % letters.size()]);
  }
  return text;
}

}  // namespace kinecue::test
