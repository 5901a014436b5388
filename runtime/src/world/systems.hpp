// A world's systems, wired together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "core/core.hpp"
#include "effects/run/effect_system.hpp"
#include "kinecue/world.hpp"
#include "library/tables.hpp"
#include "machines/run/machine_system.hpp"
#include "tweens/run/tween_snapshot.hpp"
#include "tweens/run/tween_system.hpp"
#include "values/value_snapshot.hpp"
#include "world/checkpoints.hpp"
#include "world/subscribers.hpp"

namespace kinecue::detail {

/// A checkpoint copies its bytes, but for the members that checkpoints.cpp leaves out.
struct Systems {
  Systems(std::shared_ptr<const Library> given, const WorldOptions& options, std::pmr::memory_resource* resource);
  Systems(const Systems&) = delete;
  Systems& operator=(const Systems&) = delete;
  /// In teardown.cpp.
  ~Systems();

  static Systems& of(const World& world) { return *world.systems_; }

  /// For a call that a callback may not make. False, with an error reported, if it comes from one.
  bool check_outside_callback(const char* call);
  void update(Ticks dt);
  void run_phase(Phase phase, Time dt);
  void reload(std::shared_ptr<const Library> next);

  /// The first invariant of the live state that does not hold, or null. Not for use in a callback.
  const char* validate() const;

  // snapshot.cpp

  /// The bytes last until the next `save` or `hash`.
  std::span<const std::byte> save();
  std::uint64_t hash();
  /// Null, or why the bytes were refused.
  const char* restore(std::span<const std::byte> bytes);

  /// The resource that this struct itself was allocated from.
  std::pmr::memory_resource* upstream;
  /// Null if the game gave none; the systems then share an empty one.
  std::shared_ptr<const Library> library;
  Core core;
  TargetSystem targets;
  Values values;
  TweenSystem tweens;
  EffectSystem effects;
  MachineSystem machines;
  Subscribers subscribers;

  ValueSnapshot value_snapshot;
  TweenSnapshot tween_snapshot;
  Vector<std::byte> snapshot_bytes;
  Checkpoints checkpoints;

  /// What `World::targets()` and its like give to the game.
  Targets public_targets;
  Tweens public_tweens;
  Effects public_effects;
  Machines public_machines;

 private:
  void save_sections(Writer& writer) const;
};

}  // namespace kinecue::detail
