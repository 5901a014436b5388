// The C calls of a world as a whole: its clock, its events and its snapshots.
#include <atomic>

#include "c/growth.hpp"
#include "c/libraries.hpp"
#include "c/worlds.hpp"

namespace kinecue::detail::c {
namespace {

/// Stores a result where the caller has asked for it, if it has.
template <class Result>
void give(Result* into, std::type_identity_t<Result> result) {
  if (into != nullptr) *into = result;
}

template <class Fill>
const kinecue_event* give_events(kinecue_world world, std::size_t event_size, std::size_t* count, const Fill& fill) {
  give(count, 0);
  return read_world(world, [&](CWorld& own) -> const kinecue_event* {
    if (!is_item_size<kinecue_event>(event_size)) {
      own.refuse("event_size", "must be sizeof(kinecue_event)");
      return nullptr;
    }
    EventArray& events = fill(own);
    give(count, events.size());
    return events.data(event_size);
  });
}

/// A checkpoint's handle is a number that no other has had, in any world. It is odd, so its generation is never 0.
constinit std::atomic<std::uint64_t> next_checkpoint = 1;

std::uint64_t number_of(kinecue_checkpoint handle) { return std::uint64_t{handle.index} << 32U | handle.generation; }

template <class Work>
bool with_checkpoint(kinecue_world world, kinecue_checkpoint handle, const Work& work) {
  return with_world(world, [&](CWorld& own) {
    // It is out of the map meanwhile, so that a backend's `create` cannot destroy it.
    auto taken = own.checkpoints.extract(number_of(handle));
    const bool has_worked = taken && work(own, taken.mapped());
    own.checkpoints.insert(std::move(taken));
    return has_worked;
  });
}

}  // namespace
}  // namespace kinecue::detail::c

using namespace kinecue;
using namespace kinecue::detail::c;

kinecue_world kinecue_world_create(kinecue_library library, const kinecue_world_options* options) {
  return CWorld::create(library, options);
}

void kinecue_world_destroy(kinecue_world world) { CWorld::destroy(world); }

bool kinecue_world_is_alive(kinecue_world world) { return worlds.find(world) != nullptr; }

void kinecue_world_update(kinecue_world world, double seconds) {
  with_world(world, [&](CWorld& own) {
    own.world().update(seconds);
    own.has_events = false;
  });
}

double kinecue_world_now(kinecue_world world) {
  return with_world(world, [](CWorld& own) { return own.world().now().seconds(); });
}

double kinecue_world_scaled_now(kinecue_world world) {
  return with_world(world, [](CWorld& own) { return own.world().scaled_now().seconds(); });
}

bool kinecue_world_set_time_scale(kinecue_world world, double scale) {
  return with_world(world, [&](CWorld& own) { return own.world().set_time_scale(scale); });
}

double kinecue_world_time_scale(kinecue_world world) {
  return with_world(world, [](CWorld& own) { return own.world().time_scale(); });
}

bool kinecue_world_reload(kinecue_world world, kinecue_library library) {
  return with_world(world, [&](CWorld& own) { return own.reload(data_of(library)); });
}

const void* kinecue_world_save(kinecue_world world, size_t* size) {
  give(size, 0);
  return read_world(world, [&](CWorld& own) -> const void* {
    if (!own.world().save(own.saved)) return nullptr;
    give(size, own.saved.size());
    return own.saved.data();
  });
}

bool kinecue_world_restore(kinecue_world world, const void* bytes, size_t size, const char** reason) {
  give(reason, "the world is null or has been destroyed");
  return with_world(world, [&](CWorld& own) {
    const RestoreResult result =
        own.world().restore({static_cast<const std::byte*>(bytes), bytes != nullptr ? size : 0});
    // Each reason is a literal.
    give(reason, result.reason.data());
    return static_cast<bool>(result);
  });
}

uint64_t kinecue_world_hash(kinecue_world world) {
  return with_world(world, [](CWorld& own) { return own.world().hash(); });
}

kinecue_checkpoint kinecue_checkpoint_create(kinecue_world world) {
  return with_world(world, [](CWorld& own) {
    const std::uint64_t number = next_checkpoint.fetch_add(2);
    own.checkpoints.try_emplace(number);
    return kinecue_checkpoint{static_cast<std::uint32_t>(number >> 32U), static_cast<std::uint32_t>(number)};
  });
}

bool kinecue_checkpoint_destroy(kinecue_world world, kinecue_checkpoint checkpoint) {
  return with_world(world, [&](CWorld& own) { return own.checkpoints.erase(number_of(checkpoint)) == 1; });
}

bool kinecue_world_checkpoint(kinecue_world world, kinecue_checkpoint checkpoint) {
  return with_checkpoint(world, checkpoint, [](CWorld& own, Checkpoint& into) { return own.world().checkpoint(into); });
}

bool kinecue_world_roll_back(kinecue_world world, kinecue_checkpoint checkpoint) {
  return with_checkpoint(world, checkpoint, [](CWorld& own, const Checkpoint& from) {
    const bool is_back = static_cast<bool>(own.world().roll_back(from));
    own.has_events = false;
    return is_back;
  });
}

const kinecue_event* kinecue_world_events(kinecue_world world, size_t event_size, size_t* count) {
  return give_events(world, event_size, count, [](CWorld& own) -> EventArray& {
    if (!std::exchange(own.has_events, true)) own.events.assign(own.world().events());
    return own.events;
  });
}

const kinecue_event* kinecue_world_pending_events(kinecue_world world, size_t event_size, size_t* count) {
  return give_events(world, event_size, count, [](CWorld& own) -> EventArray& {
    own.pending_events.assign(own.world().pending_events());
    return own.pending_events;
  });
}

void kinecue_world_mute_events(kinecue_world world, uint32_t types) {
  with_world(world, [&](CWorld& own) { own.world().set_event_mask(mask_without(types)); });
}
