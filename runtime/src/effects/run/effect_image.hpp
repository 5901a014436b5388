// The effects' section of a snapshot.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/bytes.hpp"
#include "effects/run/instance.hpp"
#include "effects/run/pools.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail {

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
    std::uint32_t pool = none;
    std::uint32_t traits = none;
    Instance::Stage stage = Instance::Stage::live;
    std::uint64_t order = 0;
    Clock clock;
    Ticks duration = 0;
    Target target;
    std::uint32_t parent = none;
    Playback playback;
    double inherited_scale = 1;
    glm::vec3 size{1};
    bool is_finishing = false;
    std::optional<Frame> frame;
  };

  explicit EffectImage(Memory& memory);

  /// Checks it against the core's and the targets' sections.
  void read(Reader& reader, const Core::Image& core, const SlotImage& targets);

  SlotImage slots;
  Vector<SavedPool> pools;
  Vector<Traits> traits;
  /// Pool by pool, in the order of the pools' lists.
  Vector<SavedInstance> instances;

 private:
  void read_pool(Reader& reader, const Core::Image& core, const SlotImage& targets);
  void check_slots(Reader& reader);
  void check_targets(Reader& reader, const SlotImage& targets);

  Vector<std::uint32_t> marks_;
  Vector<std::uint32_t> by_target_;
};

}  // namespace kinecue::detail
