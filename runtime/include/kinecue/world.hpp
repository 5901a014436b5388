// A world: one clock, and everything that runs on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

#include "kinecue/checkpoint.hpp"
#include "kinecue/effects.hpp"
#include "kinecue/events.hpp"
#include "kinecue/export.hpp"
#include "kinecue/library.hpp"
#include "kinecue/machines.hpp"
#include "kinecue/phase.hpp"
#include "kinecue/targets.hpp"
#include "kinecue/time.hpp"
#include "kinecue/tweens.hpp"
#include "kinecue/vector_path.hpp"
#include "kinecue/version.hpp"

namespace kinecue {

namespace detail {
struct Systems;
}

/// How many of each thing to take memory for at once. They are no limits: a world grows as it needs, and keeps what it
/// has grown to. Each counts things of ordinary size, such as a playback of up to eight steps. Any capacity
/// takes 2 MiB, and then 6 KiB a playback, 2 KiB a machine, 1.5 KiB an effect, 1 KiB an event and 0.5 KiB a target.
struct Capacities {
  std::size_t targets = 0;
  std::size_t playbacks = 0;
  std::size_t machines = 0;
  std::size_t effects = 0;
  /// In one frame.
  std::size_t events = 0;
};

struct WorldOptions {
  /// One for each `res_type`; each must outlive the world. With none at all, pools work headless.
  std::vector<BackendSlot> backends{};
  /// False leaves the pools empty, for `effects().prewarm` to fill a few instances at a time.
  bool prewarm = true;
  Capacities capacities{};
  /// For shakes and for `random()`.
  std::uint64_t seed = 0;
  /// Where the world's memory comes from; null for the default resource. It must outlive the world. Only what is made
  /// in code, by `define` or as a large `std::function`, is on the global heap.
  std::pmr::memory_resource* memory = nullptr;
  /// The types of event to report.
  EventMask events = EventMask::all();
  /// A path that the CPU lacks counts as `automatic`.
  VectorPath vector_path = VectorPath::automatic;
};

struct [[nodiscard]] RestoreResult {
  /// Why the bytes or the checkpoint were refused; empty if they were not.
  std::string_view reason;

  explicit operator bool() const { return reason.empty(); }
};

/// A world has no globals and no threads: use it from one thread at a time. Handles, and the references that
/// `targets()` and its siblings return, stay good when a world is moved.
///
/// A callback (of a playback, a state class, a host action or a subscription) must not throw. It may call anything but
/// the three updates, `save`, `restore`, `checkpoint`, `roll_back`, `reload` and `hash`: those report an `error` event
/// and do nothing. In it, `Targets::get` is current, while bound memory may still show the last frame.
class KINECUE_API World {
 public:
  /// With no library, a world plays what is built in code.
  explicit World(std::shared_ptr<const Library> library = nullptr, const WorldOptions& options = {});
  /// A world that was moved from can only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  /// Calls `uninit` on state objects and destroys the backends' objects. No other callback runs, and no bound memory is
  /// touched. Then it destroys the functions that it was given, and the destructors of what they hold may still call
  /// it. Assigning to a world ends it in the same way.
  ~World();

  Targets& targets();
  Tweens& tweens();
  Effects& effects();
  Machines& machines();
  const Targets& targets() const;
  const Tweens& tweens() const;
  const Effects& effects() const;
  const Machines& machines() const;

  /// Moves the clock on by `dt`, from 0 to an hour: handles all that falls due, each at its own tick; runs the update
  /// hooks; writes every moving value; and ends the batch of events. Unless the game acts in between,
  /// `update(a); update(b)` leaves the same bits and events as `update(a + b)`.
  void update(Time dt);
  /// These run the hooks of their phase, and do not move the clock.
  void late_update(Time dt);
  void fixed_update(Time dt);

  /// The unscaled clock. In a callback, the tick of its cause.
  Time now() const;
  /// The clock that runs at the world's time scale.
  Time scaled_now() const;

  /// From 0 to 1,000: pause, slow motion.
  bool set_time_scale(double scale);
  double time_scale() const;

  /// What happened up to the end of the last `update`, in order. Valid until the next one, or a `roll_back`.
  std::span<const Event> events() const;
  /// What has happened since, and will lead the next batch. Valid until the next call that changes the world.
  std::span<const Event> pending_events() const;
  void set_event_mask(EventMask mask);

  /// Calls `function(dt)` in each pass of the phase, after the states' hooks and in the order subscribed. `dt` is not
  /// scaled. One that is subscribed during a pass starts with the next. Subscriptions are no part of a snapshot
  /// or of a checkpoint.
  Subscription subscribe(Phase phase, std::function<void(Time)> function);
  /// At any time, from the function itself too.
  bool unsubscribe(Subscription subscription);

  /// Everything that is running, as bytes that any later release on any machine can restore. Empty if refused.
  [[nodiscard]] std::vector<std::byte> save() const;
  /// The same into `bytes`, whose room is reused: once warm, it allocates nothing.
  bool save(std::vector<std::byte>& bytes) const;
  /// Puts the world back as it was saved, from this world or another. Handles from before the save are valid again.
  /// No hook or event fires, unless the data has changed since: then the rules of `reload` apply. Bindings of the
  /// targets that survive stay and are written, while a target that comes back is unbound; the callbacks of playbacks
  /// are dropped. Bad bytes change nothing.
  RestoreResult restore(std::span<const std::byte> bytes);

  /// Copies the world into `checkpoint`, in place of what that held. Once it is warm, this allocates nothing.
  bool checkpoint(Checkpoint& checkpoint) const;
  /// Puts the world back as it was at one of its own checkpoints, in any order and as often as needed. That includes
  /// its handles, its events, the callbacks of playbacks, host functions, all that `define` gave it, and its library.
  /// Subscriptions and the event mask stay as they are. Bound values are written, and `options` says which bindings
  /// there are. Backends are told as after `restore`. State objects do not go back: those made since are destroyed, and
  /// those destroyed since are made anew when they are needed. No hook or event fires. A checkpoint that is empty or of
  /// another world changes nothing.
  RestoreResult roll_back(const Checkpoint& checkpoint, const RollbackOptions& options = {});

  /// Equal for equal simulations, on every machine: compare it between players to detect a desync.
  std::uint64_t hash() const;

  /// Swaps the data under what is running. What is unchanged runs on, bit for bit. A null library, as a failed `load`
  /// gives, is refused.
  bool reload(std::shared_ptr<const Library> library);
  /// Null if the world has none.
  std::shared_ptr<const Library> library() const;

  /// The path in use; never `automatic`.
  VectorPath vector_path() const;

 private:
  friend struct detail::Systems;

  detail::Systems* systems_;
};

}  // namespace kinecue
