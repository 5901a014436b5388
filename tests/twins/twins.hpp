// The twins: ways to play one script that must all look the same.
#pragma once

#include <array>
#include <cstdint>

#include "twins/calls.hpp"

namespace kinecue::test {

enum class Twin : std::uint8_t {
  /// The reference, with which the others are compared.
  plain,
  split,
  scalar,
  baseline,
  new_world,
  in_place,
  rolled_back,
  checkpointed,
  reloaded,
  changed_data,
};

/// In the order of `Twin`.
inline constexpr std::array<const char*, 10> twin_names = {
    "plain",
    "other frames",
    "scalar path",
    "baseline path",
    "restored into a new world",
    "restored in place",
    "rolled back",
    "rolled back to checkpoints",
    "reloaded with the same data",
    "restored into changed data",
};

struct Trial {
  const Project& project;
  std::uint64_t seed;
  Script script;
};

WorldOptions options_of(std::uint64_t seed, Twin twin);

/// What a twin does besides a call depends on that call alone, so it survives the shrinking of the script.
void play_twin(const Trial& trial, Twin twin, Record& record);

}  // namespace kinecue::test
