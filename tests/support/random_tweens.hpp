// Seeded random nested tweens, for property tests.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "kinecue/kinecue.hpp"

namespace kinecue::test {

class RandomTweens {
 public:
  /// With `may_clash`, repeats may overlap on one base, where seeking and reversing promise nothing; and shakes come
  /// in.
  RandomTweens(std::uint32_t seed, bool may_clash) : random_(seed), may_clash_(may_clash) {}

  Tween next();
  /// From 0 up to, but not including, `count`.
  int below(int count) { return static_cast<int>(random_() % static_cast<std::uint32_t>(count)); }

 private:
  using Properties = std::vector<const char*>;

  Tween step(const Properties& properties, int depth, bool may_repeat);
  Tween leaf(const Properties& properties);
  Tween sequence(const Properties& properties, int depth, bool may_repeat);
  Tween parallel(const Properties& properties, int depth, bool may_repeat);
  Time time(int most_quarters) { return 0.25 * below(most_quarters + 1); }

  std::mt19937 random_;
  bool may_clash_;
};

/// Runs the check for each seed, until one fails. KINECUE_SEEDS sets how many there are.
void for_each_seed(const std::function<void(std::uint32_t)>& check);

/// Every component of the properties that those tweens move.
std::vector<float> values_of(const World& world, Target target);

}  // namespace kinecue::test
