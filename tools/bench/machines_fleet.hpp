// The flat and nested workloads, as every side runs them. It is C++17, for Boost.
//
// flat:    8 states. Event e moves `flat_strides[e]` states on, round the ring.
// nested:  2 x 2 x 2 states. Events 0, 1 and 2 swap the leaf, the middle state and the top state for its sibling, which
//          makes its default entry. Event 3 leaves and re-enters the leaf.
//
// In a guarded fleet every row also asks `energy < 1000`, which holds, and sets `energy` to `energy * 0.75 + 1`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace kinecue::bench {

inline constexpr std::size_t fleet_size = 10'000;
inline constexpr std::array<int, 4> flat_strides = {1, 2, 3, 5};

enum class Shape { flat, nested };

struct Send {
  std::uint16_t machine;
  std::uint16_t event;
};

/// Where one machine is, and how many states it has entered and left.
struct Tally {
  int leaf = 0;
  std::uint64_t entries = 0;
  std::uint64_t exits = 0;
  double energy = 0;

  bool operator==(const Tally& other) const {
    return leaf == other.leaf && entries == other.entries && exits == other.exits && energy == other.energy;
  }
};

/// `fleet_size` machines, started.
class Fleet {
 public:
  virtual ~Fleet() = default;
  virtual void send(const std::vector<Send>& sends) = 0;
  virtual Tally tally(std::size_t machine) = 0;
};

std::unique_ptr<Fleet> make_msm_fleet(Shape shape);
std::unique_ptr<Fleet> make_guarded_msm_fleet(Shape shape);
std::unique_ptr<Fleet> make_statechart_fleet(Shape shape);

}  // namespace kinecue::bench
