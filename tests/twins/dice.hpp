// Random choices that cost nothing to seed, and are the same with every standard library.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace kinecue::test {

/// The finaliser of SplitMix64, on two words.
inline std::uint64_t blend(std::uint64_t first, std::uint64_t second) {
  std::uint64_t word = first * 0x9e3779b97f4a7c15 + second + 1;
  word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27U)) * 0x94d049bb133111eb;
  return word ^ (word >> 31U);
}

/// Roll only once in a statement, or within braces, because compilers evaluate a function's arguments in different
/// orders.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t next() { return blend(seed_, rolls_++); }
  int below(int limit) { return static_cast<int>(next() % static_cast<std::uint64_t>(limit)); }
  bool one_in(int odds) { return below(odds) == 0; }

  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(static_cast<int>(items.size()))];
  }

  /// From -3 to 3. Half of them are whole; most others are not exact in binary, so that rounding shows.
  double number() { return one_in(2) ? below(7) - 3 : (below(601) - 300) / 100.0; }

  /// Mostly on a grid of 50 ms, so that steps, timers and calls meet at one tick.
  int milliseconds() { return one_in(8) ? 7 + below(500) : 50 * pick({1, 2, 2, 3, 4, 4, 5, 6, 8, 12}); }

 private:
  std::uint64_t seed_;
  std::uint64_t rolls_ = 0;
};

}  // namespace kinecue::test
