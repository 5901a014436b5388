// All that a world knows about its effects between two calls.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "core/core.hpp"
#include "effects/compile/effect_table.hpp"
#include "effects/run/display.hpp"
#include "effects/run/instances.hpp"
#include "effects/run/objects.hpp"
#include "effects/run/pools.hpp"
#include "effects/run/poses.hpp"
#include "values/target_system.hpp"
#include "values/values.hpp"

namespace kinecue::detail::effects {

/// The parts that spawn, attach, rescale, end and restore instances all work on this. Their own state is only that of
/// the call under way.
struct Store {
  Store(Core& its_core, TargetSystem& its_targets, Values& values, std::shared_ptr<const EffectTable> table,
        std::span<const BackendSlot> backends, bool prewarm)
      : core(its_core),
        targets(its_targets),
        objects(core, backends),
        pools(core, objects, std::move(table), prewarm),
        instances(core, targets, objects),
        poses(core.memory, targets, values, instances),
        display(core, targets, objects, pools, instances, poses) {}
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  Core& core;
  TargetSystem& targets;

  Objects objects;
  Pools pools;
  Instances instances;
  Poses poses;
  Display display;
};

/// The first invariant of instances, pools and parents that does not hold goes to `validation`.
void validate(const Store& store, Validation& validation);

}  // namespace kinecue::detail::effects
