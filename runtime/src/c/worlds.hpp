// What a `kinecue_world` stands for, and the way into it that every call takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "c/batched_backend.hpp"
#include "c/conversions.hpp"
#include "c/event_array.hpp"
#include "c/registry.hpp"
#include "kinecue/world.hpp"

namespace kinecue::detail::c {

class CWorld {
 public:
  /// Held by every call. The outermost delivers the backends' changes, and ends a world that a callback has destroyed.
  class Call {
   public:
    explicit Call(CWorld& world) : world_(world) { ++world_.calls_; }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

   private:
    CWorld& world_;
  };

  static kinecue_world create(kinecue_library library, const kinecue_world_options* given);
  static void destroy(kinecue_world handle);
  ~CWorld();

  World& world() { return *world_; }
  kinecue_world handle() const { return handle_; }
  /// Null if there is none.
  BatchedBackend* backend(std::int32_t res_type);
  bool reload(const std::shared_ptr<const Library>& library);

  /// Reports a bad argument in a sentence that starts with its subject. Returns false.
  bool refuse(const char* subject, std::string_view fault);

  KeptTexts texts;
  EventArray events;
  /// Whether `events` holds the world's present batch.
  bool has_events = false;
  EventArray pending_events;
  std::vector<std::byte> saved;
  std::map<std::uint64_t, Checkpoint> checkpoints;

 private:
  /// Returns what is wrong with the first that it leaves out, or nothing.
  std::string_view add_backends(const kinecue_backend* backends, std::size_t count);
  void deliver_changes();

  std::list<BatchedBackend> backends_;
  /// The data that the world is being made or reloaded with, whose rows the backends are then asked for.
  std::shared_ptr<const Library> incoming_;
  std::optional<World> world_;
  kinecue_world handle_{};
  std::uint32_t calls_ = 0;
  /// Set once its handle is stale: it then owns itself, until the outermost call ends.
  std::unique_ptr<CWorld> self_;
};

inline constinit Registry<CWorld, kinecue_world> worlds;

/// Runs `work` on the world. For a null or stale handle it gives false, 0 or a null handle.
template <class Work>
auto with_world(kinecue_world handle, const Work& work) {
  CWorld* const found = worlds.find(handle);
  if (found == nullptr) return decltype(work(*found))();
  const CWorld::Call call(*found);
  return work(*found);
}

/// The same for a call that returns a pointer into the world, and so must run no callback: one might destroy it.
template <class Work>
auto read_world(kinecue_world handle, const Work& work) {
  CWorld* const found = worlds.find(handle);
  return found != nullptr ? work(*found) : decltype(work(*found))();
}

/// As `with_world`, for a call that needs only one part of the world.
template <class Work>
auto with_targets(kinecue_world handle, const Work& work) {
  return with_world(handle, [&](CWorld& own) { return work(own.world().targets()); });
}
template <class Work>
auto with_tweens(kinecue_world handle, const Work& work) {
  return with_world(handle, [&](CWorld& own) { return work(own.world().tweens()); });
}
template <class Work>
auto with_machines(kinecue_world handle, const Work& work) {
  return with_world(handle, [&](CWorld& own) { return work(own.world().machines()); });
}
template <class Work>
auto with_effects(kinecue_world handle, const Work& work) {
  return with_world(handle, [&](CWorld& own) { return work(own.world().effects()); });
}

/// For a call that gives a name, as text that lasts as long as the world.
template <class Work>
const char* name_from(kinecue_world handle, const Work& work) {
  const char* text = read_world(handle, [&](CWorld& own) { return own.texts.keep(work(own.world()).text()); });
  return text != nullptr ? text : "";
}

/// The mask that reports all but these types.
EventMask mask_without(std::uint32_t muted);

}  // namespace kinecue::detail::c
