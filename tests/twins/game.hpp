// A world, and what a game keeps beside it: handles, bound memory, and the functions that no snapshot holds.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "twins/project.hpp"
#include "twins/properties.hpp"
#include "twins/record.hpp"

namespace kinecue::test {

inline constexpr int target_count = 16;
inline constexpr std::array<Name, 2> built_names = {"built0", "built1"};

enum class Binding : std::uint8_t { none, pointer, accessors };

/// A callback that a playback has been given. It makes the call of that seed.
struct Hook {
  enum class Kind : std::uint8_t { complete, stop, loop, emit };

  Playback playback;
  Kind kind;
  std::uint64_t seed;
};

/// What the game saves beside a snapshot. Calls name things by their index here, so each call still means something
/// when a script has been shrunk.
struct Notes {
  std::array<Target, target_count> targets{};
  std::array<Playback, 8> playbacks{};
  std::array<Effect, 3> effects{};
  std::array<Machine, 2> machines{};
  std::array<std::array<Binding, property_count>, target_count> bindings{};
  std::vector<Hook> hooks;
  /// The seeds of the tweens built in code.
  std::array<std::uint64_t, built_names.size()> built{};
  std::size_t version = 0;
};

struct Saved {
  std::vector<std::byte> bytes;
  Notes notes;
};

struct Moment {
  Checkpoint checkpoint;
  Notes notes;
};

/// Callbacks point at it, so it stays where it is.
class Game {
 public:
  Game(const Project& given, const WorldOptions& options, Record& kept);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const Version& version() const { return project_[notes.version]; }

  /// The game's side of the binding starts with the property's present value.
  void bind(std::size_t place, std::size_t property, Binding binding);
  void unbind(std::size_t place, std::size_t property);
  void* memory(std::size_t place, std::size_t property) { return &memory_[place][property]; }
  /// Destroys the target that was at that index.
  void replace_target(std::size_t place, Target target);

  void add_hook(const Hook& hook);
  /// Makes the call of that seed, while `reactions_left` allows.
  Callback callback(std::uint64_t seed);
  void define(std::size_t place, std::uint64_t seed);
  void reload(std::size_t number);

  Saved save();
  /// With the data and the tweens that it was saved with.
  void restore_in_place(const Saved& saved);
  /// With those that `saved.notes` names.
  void restore_in_new_world(const Saved& saved);
  void take_checkpoint(Moment& moment);
  void roll_back(const Moment& moment, bool rebind);

  World world;
  Notes notes;
  Record& record;
  /// Callbacks can set each other off without end, and chains that are cut have tests of their own.
  int reactions_left = 0;

 private:
  void supply_functions();
  void restore(const Saved& saved);
  void forget_ended_bindings();
  /// After a restore or a rollback: takes these notes, and makes the bindings what they say.
  void go_back_to(const Notes& earlier);
  bool attach(const Hook& hook);

  const Project& project_;
  WorldOptions options_;
  std::array<std::array<glm::vec4, property_count>, target_count> memory_{};
};

}  // namespace kinecue::test
