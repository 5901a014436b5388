// Seeded random numbers, and hashes of content.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "kinecue/name.hpp"

namespace kinecue::detail {

inline constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

/// The finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// A seed for the stream numbered `salt` under `seed`.
constexpr std::uint64_t derive(std::uint64_t seed, std::uint64_t salt) {
  return scramble(scramble(seed + golden_ratio) + salt);
}

/// In [0, 1).
constexpr double to_unit(std::uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

struct Random {
  std::uint64_t state = 0;

  /// In [0, 1).
  constexpr double next() { return to_unit(scramble(state += golden_ratio)); }
};

/// Tells whether a definition has changed. Snapshots store its results, so feed it what the user wrote, in a fixed
/// order, and never an index into a table.
class ContentHash {
 public:
  template <class... Parts>
  void add(const Parts&... parts) {
    (add_one(parts), ...);
  }

  std::uint64_t value() const { return value_; }

 private:
  template <class Part>
  void add_one(const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
      value_ = derive(value_, std::bit_cast<std::uint64_t>(static_cast<double>(part) + 0.0));
    } else if constexpr (std::is_integral_v<Part> || std::is_enum_v<Part>) {
      value_ = derive(value_, static_cast<std::uint64_t>(part));
    } else {
      value_ = derive(value_, Name(part).hash());
    }
  }

  std::uint64_t value_ = 0;
};

}  // namespace kinecue::detail
