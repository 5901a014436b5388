// Writing and reading the effects' section of a snapshot.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/bytes.hpp"
#include "core/core.hpp"
#include "core/vectors.hpp"
#include "effects/run/instances.hpp"
#include "effects/run/pools.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail::effects {

void save_effects(Writer& writer, const Instances& instances, const Pools& pools, const TargetSystem& targets);

/// The section as it was read. Its text points into the snapshot.
struct EffectImage {
  struct SavedPool {
    std::string_view id;
    std::optional<Clock> since_spawn;
    PoolCounters counters;
    /// Live, lingering and free.
    std::uint64_t size = 0;
  };

  struct SavedInstance {
    std::uint32_t index = none;
    /// Positions in the image's `pools` and `columns`.
    std::uint32_t pool = none;
    std::uint32_t columns = none;
    Stage stage = Stage::live;
    std::uint64_t order = 0;
    Clock clock;
    Ticks duration = 0;
    Target target;
    std::uint32_t parent = none;
    Playback playback;
    double inherited_scale = 1;
    Vec3 size{1};
    bool is_finishing = false;
    std::optional<Transform> tween_space;
  };

  explicit EffectImage(Memory& memory);

  /// Checks it against the core's and the targets' sections.
  void read(Reader& reader, const Core::Image& core, const SlotImage& targets);

  SlotImage slots;
  Vector<SavedPool> pools;
  Vector<Columns> columns;
  /// Pool by pool, in the order of the pools' lists.
  Vector<SavedInstance> instances;

 private:
  void read_pool(Reader& reader, const Core::Image& core, const SlotImage& targets);
  void check_slots(Reader& reader);
  void check_targets(Reader& reader, const SlotImage& targets);

  /// Working memory for the checks.
  Vector<std::uint32_t> marks_;
  Vector<std::uint32_t> by_target_;
};

}  // namespace kinecue::detail::effects
