#include "world/systems.hpp"

#include <utility>

#include "core/assert.hpp"
#include "library/link.hpp"

namespace kinecue::detail {
namespace {

const std::shared_ptr<const Library>& or_empty(const std::shared_ptr<const Library>& library) {
  if (library != nullptr) return library;
  static const std::shared_ptr<const Library> empty = [] {
    Report report;
    return link(std::make_shared<const Definitions>(), report);
  }();
  return empty;
}

/// A pointer to one table that owns nothing, so that a checkpoint can copy its bytes. `Systems::library` keeps the
/// table alive.
template <class Table>
std::shared_ptr<const Table> borrow_table(const std::shared_ptr<const Library>& library, Table Tables::*table) {
  return {std::shared_ptr<const void>(), &(Tables::of(*or_empty(library)).*table)};
}

// All containers share the world's memory, so a capacity comes down to a number of bytes. The figure for each
// kind of thing allows for containers that grow by doubling. The fixed 2 MiB allow for pages, blocks and slots of the
// agenda that are only partly used.
std::size_t bytes_for(const Capacities& capacities) {
  const std::size_t things = 512 * capacities.targets + 6144 * capacities.playbacks + 2048 * capacities.machines +
                             1536 * capacities.effects + 1024 * capacities.events;
  return things == 0 ? 0 : (std::size_t{2} << 20) + things;
}

}  // namespace

Systems::Systems(std::shared_ptr<const Library> given, const WorldOptions& options, std::pmr::memory_resource* resource)
    : upstream(resource),
      library(std::move(given)),
      core(resource, options.seed, options.events),
      targets(core),
      values(core, targets, options.vector_path),
      tweens(core, targets, values, borrow_table(library, &Tables::tweens)),
      effects(core, targets, values, tweens, borrow_table(library, &Tables::effects), options.backends,
              options.prewarm),
      machines(core, targets, values, tweens, effects, borrow_table(library, &Tables::charts)),
      subscribers(core),
      value_snapshot(core, targets, values),
      tween_snapshot(tweens.store(), value_snapshot),
      snapshot_bytes(&core.holdings.memory),
      checkpoints(*this),
      public_targets(core, targets, values),
      public_tweens(tweens),
      public_effects(effects),
      public_machines(machines) {
  values.declare_all(Tables::of(*or_empty(library)).properties);
  targets.add_listener(machines);
  targets.add_listener(tweens);
  targets.add_listener(effects);
  // The game's functions and state objects take their share.
  const std::size_t bytes = bytes_for(options.capacities);
  core.holdings.memory.reserve(bytes / 16);
  core.memory.reserve(bytes - bytes / 16);
}

bool Systems::check_outside_callback(const char* call) {
  if (core.is_busy()) core.events.error(Reason::bad_call, call, {"{} cannot be called from a callback"});
  return !core.is_busy();
}

void Systems::update(Ticks dt) {
  ++core.update_number;
  tweens.begin_update();
  core.advance_to(core.now + dt);
  run_phase(Phase::update, Time::from_ticks(dt));
  core.advance_to(core.now);
  {
    const Core::Call call(core);
    values.sample();
    effects.update_objects();
  }
  tweens.end_update();
  // Publishing frees the replaced tweens that the last events pointed into. The destructors of what their functions
  // captured may call the world, so it needs a `Call`.
  const Core::Call call(core);
  core.events.publish();
}

void Systems::run_phase(Phase phase, Time dt) {
  machines.run_phase(phase, dt);
  subscribers.run(phase, dt);
}

const char* Systems::validate() const {
  Validation validation;
  validation.require(!core.is_busy(), "no call is under way");
  tweens.validate(validation);
  effects.validate(validation);
  machines.validate(validation);
  return validation.broken();
}

void Systems::reload(std::shared_ptr<const Library> next) {
  const Core::Call call(core);
  core.events.retain(core.holdings.share(std::exchange(library, std::move(next))));
  values.declare_all(Tables::of(*library).properties);
  tweens.reload(borrow_table(library, &Tables::tweens));
  effects.reload(borrow_table(library, &Tables::effects));
  machines.reload(borrow_table(library, &Tables::charts));
  effects.update_objects();
}

}  // namespace kinecue::detail
