#include "kinecue/world.hpp"

#include <utility>

#include "values/arguments.hpp"
#include "world/systems.hpp"

namespace kinecue {
namespace {

using detail::Systems;

Systems* make_systems(std::shared_ptr<const Library> library, const WorldOptions& options) {
  std::pmr::memory_resource* resource = options.memory != nullptr ? options.memory : std::pmr::get_default_resource();
  return new (resource->allocate(sizeof(Systems), alignof(Systems))) Systems(std::move(library), options, resource);
}

void destroy_systems(Systems* systems) {
  if (systems != nullptr) std::pmr::polymorphic_allocator<>(systems->upstream).delete_object(systems);
}

bool check_phase_call(Systems& systems, const char* call, Time dt) {
  if (dt.ticks() >= 0 && dt.ticks() <= detail::one_hour) return systems.check_outside_callback(call);
  systems.core.events.error(Reason::bad_argument, call, {"the dt given to {} must be from 0 to an hour"});
  return false;
}

}  // namespace

World::World(std::shared_ptr<const Library> library, const WorldOptions& options)
    : systems_(make_systems(std::move(library), options)) {}

World::World(World&& other) noexcept : systems_(std::exchange(other.systems_, nullptr)) {}

World& World::operator=(World&& other) noexcept {
  // `systems_` keeps pointing at the old systems while they end. The destructors of what the game's functions captured
  // may call this world, and their handles belong to the old systems.
  Systems* taken = std::exchange(other.systems_, nullptr);
  destroy_systems(systems_);
  systems_ = taken;
  return *this;
}

World::~World() { destroy_systems(systems_); }

Targets& World::targets() { return systems_->public_targets; }
Tweens& World::tweens() { return systems_->public_tweens; }
Effects& World::effects() { return systems_->public_effects; }
Machines& World::machines() { return systems_->public_machines; }
const Targets& World::targets() const { return systems_->public_targets; }
const Tweens& World::tweens() const { return systems_->public_tweens; }
const Effects& World::effects() const { return systems_->public_effects; }
const Machines& World::machines() const { return systems_->public_machines; }

void World::update(Time dt) {
  if (check_phase_call(*systems_, "update", dt)) {
    systems_->update(dt.ticks());
  } else if (!systems_->core.is_busy()) {
    // The game reads the events next: it must see this error, and not the last frame's events again.
    systems_->core.events.publish();
  }
}

void World::late_update(Time dt) {
  if (check_phase_call(*systems_, "late_update", dt)) systems_->run_phase(Phase::late_update, dt);
}

void World::fixed_update(Time dt) {
  if (check_phase_call(*systems_, "fixed_update", dt)) systems_->run_phase(Phase::fixed_update, dt);
}

Time World::now() const { return Time::from_ticks(systems_->core.now); }

Time World::scaled_now() const { return Time::from_ticks(systems_->core.scaled.local(systems_->core.now)); }

bool World::set_time_scale(double scale) {
  if (!check_time_scale(systems_->core, scale, {})) return false;
  const detail::Core::Call call(systems_->core);
  // Adding 0 turns -0 into 0, so that both give the same snapshot.
  systems_->targets.set_world_time_scale(scale + 0.0);
  return true;
}

double World::time_scale() const { return systems_->core.time_scale(); }

std::span<const Event> World::events() const { return systems_->core.events.published(); }

std::span<const Event> World::pending_events() const { return systems_->core.events.waiting(); }

void World::set_event_mask(EventMask mask) { systems_->core.events.mask = mask; }

Subscription World::subscribe(Phase phase, std::function<void(Time)> function) {
  return systems_->subscribers.add(phase, std::move(function));
}

bool World::unsubscribe(Subscription subscription) { return systems_->subscribers.remove(subscription); }

std::vector<std::byte> World::save() const {
  std::vector<std::byte> bytes;
  save(bytes);
  return bytes;
}

bool World::save(std::vector<std::byte>& bytes) const {
  if (!systems_->check_outside_callback("save")) return false;
  const std::span<const std::byte> saved = systems_->save();
  // Snapshots vary a little from frame to frame, so a buffer that has to grow grows by more.
  if (saved.size() > bytes.capacity() && bytes.capacity() > 0) bytes.reserve(saved.size() + saved.size() / 2);
  bytes.assign(saved.begin(), saved.end());
  return true;
}

RestoreResult World::restore(std::span<const std::byte> bytes) {
  if (!systems_->check_outside_callback("restore")) return {"restore was called from a callback"};
  const char* reason = systems_->restore(bytes);
  return {reason != nullptr ? reason : ""};
}

bool World::checkpoint(Checkpoint& checkpoint) const {
  if (!systems_->check_outside_callback("checkpoint")) return false;
  systems_->checkpoints.take(checkpoint);
  return true;
}

RestoreResult World::roll_back(const Checkpoint& checkpoint, const RollbackOptions& options) {
  if (!systems_->check_outside_callback("roll_back")) return {"roll_back was called from a callback"};
  const char* reason = systems_->checkpoints.roll_back(checkpoint, options);
  return {reason != nullptr ? reason : ""};
}

std::uint64_t World::hash() const { return systems_->check_outside_callback("hash") ? systems_->hash() : 0; }

bool World::reload(std::shared_ptr<const Library> library) {
  if (!systems_->check_outside_callback("reload")) return false;
  if (library == nullptr) {
    systems_->core.events.error(Reason::bad_argument, "reload",
                                {"there is no library to reload: the data did not load"});
    return false;
  }
  systems_->reload(std::move(library));
  return true;
}

std::shared_ptr<const Library> World::library() const { return systems_->library; }

VectorPath World::vector_path() const { return systems_->values.samplers().path(); }

}  // namespace kinecue
