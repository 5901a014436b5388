// All the state of one machine that has been started.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <new>
#include <span>

#include "core/clock.hpp"
#include "core/core.hpp"
#include "core/index_list.hpp"
#include "core/random.hpp"
#include "kinecue/phase.hpp"
#include "kinecue/state.hpp"
#include "machines/compile/chart.hpp"
#include "machines/run/message_queue.hpp"
#include "machines/run/state_room.hpp"
#include "machines/run/timers.hpp"

namespace kinecue::detail::machines {

/// What a state's `play` or `spawn` started: one of the two handles is null.
struct Owned {
  StateId state;
  Playback playback;
  Effect effect;
  /// Its place in the order started, in which a snapshot lists them.
  std::uint64_t order = 0;
};

/// One machine's object of a state class.
struct StateObject {
  /// Which of the host's attachments it was made from.
  std::uint32_t attachment;
  Held<StateRoom> room;
  bool has_had_init;
};

constexpr unsigned bit_of(Phase phase) { return 1U << static_cast<unsigned>(phase); }

/// It is laid out for routes. All that a simple one reads or writes is in the first cache line, which also has the
/// handle's generation, and in the block of slots and variables. Everything else is in `details`.
class LiveMachine {
 public:
  /// While any of these is set, the machine takes no route.
  enum Flag : std::uint8_t {
    /// It is in the middle of a step or a hook, so calls are queued.
    running = 1,
    /// It has work waiting, and a run for that has been deferred.
    wake_deferred = 2,
    /// It has entered a top-level final state.
    finished = 4,
    /// It is dead to the game, and is torn down as its run ends.
    stopping = 8,
    /// Some state of its chart has a state class.
    has_classes = 16,
    /// A state owns a playback or an instance, though a reload has removed its `play` and `spawn`. Only the interpreter
    /// would stop that on exit.
    owns_unlisted = 32,
    /// Its queue holds calls that were postponed only because the stack was deep. They run before a later `stop`.
    has_postponed_calls = 64,
  };

  /// The members that every step reads come first.
  struct Details {
    explicit Details(Memory* memory);

    void own(Owned started) {
      started.order = ++owned_count;
      owned.emplace(started.state, started);
    }

    Machine self;
    Target target;
    /// The deadline of the timer that its turn on the agenda is booked for.
    Ticks booked_deadline = never;
    /// What `event.NAME` reads.
    std::span<const Number> event_numbers;
    /// While the event of a tween that a copy's state owns is being handled, the state with that `use`.
    StateId event_scope = root;
    /// What `raise` and the `done.state` events go to. It is emptied before `external`, which takes all the rest.
    MessageQueue internal;
    MessageQueue external;
    std::pmr::multimap<StateId, Owned> owned;
    Timers timers;
    /// When the first running cooldown of a row without an event ends.
    Ticks next_cooldown_end = never;

    /// Its place in the order of creation.
    std::uint64_t order = 0;
    /// In its target's list.
    Links links;
    Random random;
    StepBudget budget;
    /// What its history states remember; see `ChartState::history_slots`.
    Vector<StateId> history;
    /// When each of the chart's cooldowns ends, or last ended.
    Vector<Ticks> cooldown_ends;
    /// In the chart's order. A list has an entry for each member, and a role that was not given has none.
    Vector<Role> roles;
    /// What `index` and `count` read.
    std::uint32_t burst_index = 0;
    std::uint32_t burst_count = 0;
    /// One of its actions is playing or stopping a tween. A playback that ends meanwhile was not stopped from outside.
    bool is_controlling_tweens = false;
    std::uint64_t owned_count = 0;
    /// Its state objects in the order made, and by attachment the index of each.
    Vector<StateObject> objects;
    std::pmr::map<std::uint32_t, std::size_t> object_indices;
    MachineOwner owner;
  };

  explicit LiveMachine(Memory* memory) : details(memory->make<Storage>(memory)) {}
  LiveMachine(const LiveMachine&) = delete;
  LiveMachine& operator=(const LiveMachine&) = delete;
  ~LiveMachine();

  /// Makes it a machine of that chart that is in no state yet. It leaves alone what a reload keeps as it is: the
  /// machine's identity, its queues and its state objects.
  void reset(const Chart& new_chart, bool with_classes);

  /// Takes, for each of the chart's roles, the `target` of the first entry with that name; for a list, of all of them.
  template <class Entries, class HashOfName>
  void take_roles(const Entries& given, const HashOfName& hash_of_name) {
    for (std::size_t role = 0; role < chart->roles.size(); ++role) {
      for (const auto& entry : given) {
        if (hash_of_name(entry) != chart->roles[role].hash()) continue;
        details->roles.push_back({chart->roles[role], entry.target});
        if (chart->role_kinds[role] != RoleKind::list) break;
      }
    }
  }

  /// The configuration, by slot.
  std::span<StateSlot> slots() const { return {block, chart->slot_count}; }
  std::span<double> variables() const {
    return {std::launder(cells() + chart->cells_of_slots()), chart->variables.size()};
  }
  /// The whole block, as a route counts it. Only its variables and what follows them are numbers.
  double* cells() const { return reinterpret_cast<double*>(block); }
  /// The chart must have a variable of that name.
  double& variable(Name name) const { return variables()[chart->variable_ids.find(name.hash())]; }

  bool is(unsigned flag) const { return (flags & flag) != 0; }
  void set(Flag flag, bool on) {
    flags = static_cast<std::uint8_t>(on ? flags | flag : flags & ~flag);
    routes = nullptr;
  }

  bool is_active(StateId state) const { return block[chart->states[state].slot].state == state; }
  bool holds_leaf(const StateSlot& slot) const { return slot.state != no_state && chart->states[slot.state].is_leaf(); }
  Ticks time_in(StateId state, Ticks now) const {
    return is_active(state) ? clock.local(now) - block[chart->states[state].slot].entered : 0;
  }
  Ticks next_deadline() const { return std::min(details->timers.next_deadline(), details->next_cooldown_end); }
  bool is_cooling(std::uint32_t cooldown, Ticks now) const {
    return cooldown != none && details->cooldown_ends[cooldown] > clock.local(now);
  }
  /// Works `next_cooldown_end` out anew, from the cooldowns that are still running.
  void find_next_cooldown_end(Ticks now);
  Origin origin() const { return {details->self, details->target}; }

  // These ask for cache lines beside the machine's first, so that the waits for them overlap.
  void prefetch_block() const { prefetch(small_block.data()); }
  void prefetch_details() const {
    prefetch(details);
    prefetch(&details->external);
    prefetch(&details->owned);
    prefetch(&details->order);
  }

  /// The routes of its leaf, or null. `set` and `reset` make it null, and the next `send` looks them up again.
  const Route* routes = nullptr;
  /// The row that fired last, or `none`. It is for tools, and is not saved.
  std::uint32_t last_row = none;
  /// The active leaf, if the chart has no parallel state.
  StateId leaf = root;
  /// While it has `routes`, these two are copies, so that a route need not read the chart or the details.
  RouteKey route_key;
  Target route_target;
  Clock clock;
  /// The slots, the variables and the routes' scratch cells. It points to `small_block` if they fit there: their memory
  /// can then be asked for before this pointer has been read.
  StateSlot* block = nullptr;
  alignas(double) std::array<std::byte, 104> small_block;

  std::uint8_t flags = 0;
  /// A bit for each phase in which it has work.
  std::uint8_t phases = 0;
  const Chart* chart = nullptr;
  Details* const details;

 private:
  struct Storage : Details {
    explicit Storage(Memory* from) : Details(from), memory(from), large_block(from) {}

    Memory* memory;
    Vector<std::byte> large_block;
  };
};

/// The value of the first number with that name, or 0.
inline double number_named(std::span<const Number> numbers, const Name& wanted) {
  for (const Number& number : numbers) {
    if (number.name.hash() == wanted.hash()) return number.value;
  }
  return 0;
}

}  // namespace kinecue::detail::machines
