// Random calls of the public interface. A call is a kind and a seed, from which it draws its arguments as it is made.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "twins/game.hpp"

namespace kinecue::test {

enum class CallKind : std::uint8_t {
  play,
  play_on_many,
  move,
  control,
  add_callback,
  set,
  bind,
  time_scale,
  replace_target,
  effect,
  machine,
  define,
  look,
  // A callback makes none of these. Bound memory may lag there, by an amount that depends on the frame rate.
  write_memory,
  reload,
  update,
};

struct Call {
  CallKind kind;
  std::uint64_t seed;
  /// For a `play`: the index of its target in the game's notes, unless the target is to be drawn at random.
  std::optional<std::size_t> place{};
  /// Whether a twin first saves and restores, or reloads.
  bool is_interrupted = false;
};

using Script = std::vector<Call>;

Script random_script(std::uint64_t seed);

/// For all kinds but `update`, which each twin makes in its own way.
void make_call(Game& game, const Call& call);
void make_call_in_callback(Game& game, std::uint64_t seed);
/// How far an `update` goes.
Time length_of_update(const Game& game, const Call& call);

}  // namespace kinecue::test
