// All that a running machine remembers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <new>
#include <span>
#include <utility>

#include "core/clock.hpp"
#include "core/core.hpp"
#include "core/index_list.hpp"
#include "core/random.hpp"
#include "kinecue/phase.hpp"
#include "kinecue/state.hpp"
#include "machines/compile/chart.hpp"
#include "machines/run/timers.hpp"

namespace kinecue::detail::machines {

/// An event, or a call that had to wait: one of the machine's own hooks made it, or the stack was deep.
struct Message {
  enum class Kind : std::uint8_t { event, set, change_state, force_state, start, init_object };

  Kind kind;
  /// The event or the state.
  Name name;
  /// What came with the event, or the variables to set. Only the hashes of their names are used.
  Vector<Number> numbers;
  /// The playback that it came from, if any.
  Playback playback = {};
};

class Queue {
 public:
  explicit Queue(Memory* memory) : messages_(memory) {}

  bool empty() const { return next_ == messages_.size(); }
  void push(Message message) { messages_.push_back(std::move(message)); }

  Message pop() {
    Message message = std::move(messages_[next_++]);
    if (empty()) clear();
    return message;
  }

  void drop_events_of(Playback playback) {
    messages_.erase(std::remove_if(messages_.begin() + static_cast<std::ptrdiff_t>(next_), messages_.end(),
                                   [&](const Message& message) { return message.playback == playback; }),
                    messages_.end());
  }

  void clear() {
    messages_.clear();
    next_ = 0;
  }

 private:
  Vector<Message> messages_;
  std::size_t next_ = 0;
};

/// What a state's `play` or `spawn` started: one of the two handles is null.
struct Owned {
  StateId state;
  Playback playback;
  Effect effect;
  /// Snapshots list them in the order started.
  std::uint64_t order = 0;
};

struct StateObject {
  /// Which of the host's attachments it was made from.
  std::uint32_t attachment;
  StateHooks* hooks;
  void* room;
  bool has_had_init;
};

inline constexpr std::size_t phase_count = 3;

constexpr unsigned bit_of(Phase phase) { return 1U << static_cast<unsigned>(phase); }

/// A shortcut touches nothing else: one cache line, with the slot's generation, and the block of slots and variables.
class LiveMachine {
 public:
  /// With any of these set, an event takes no shortcut.
  enum Flag : std::uint8_t {
    /// It is in the middle of a step or a hook, so calls are queued.
    running = 1,
    /// A message waits in its queue, and a wake-up has been deferred.
    wake_deferred = 2,
    finished = 4,
    /// It is dead to the game, and is torn down as its step ends.
    stopping = 8,
    has_classes = 16,
    /// It has kept a playback or an instance for a state that, since a reload, starts none.
    owns_unlisted = 32,
    /// Its queue holds calls that only a deep stack kept from running. They come before a `stop` that followed them.
    has_postponed_calls = 64,
  };

  /// Those that every step reads come first.
  struct Details {
    explicit Details(Memory* memory);

    void own(Owned started) {
      started.order = ++last_owned;
      owned.emplace(started.state, started);
    }

    Machine self;
    Target target;
    /// The deadline that the agenda knows of.
    Ticks booked_deadline = never;
    /// What `event.NAME` reads.
    std::span<const Number> event_numbers;
    Queue internal;
    Queue external;
    std::pmr::multimap<StateId, Owned> owned;
    Timers timers;

    std::uint64_t order = 0;
    /// In its target's list.
    Links links;
    Random random;
    StepBudget budget;
    Vector<StateId> history;
    Vector<Role> roles;
    std::uint64_t last_owned = 0;
    /// In the order made; and for each one's attachment, its place in that order.
    Vector<StateObject> objects;
    std::pmr::map<std::uint32_t, std::size_t> object_places;
    MachineOwner owner;
  };

  explicit LiveMachine(Memory* memory) : details(memory->make<Storage>(memory)) {}
  LiveMachine(const LiveMachine&) = delete;
  LiveMachine& operator=(const LiveMachine&) = delete;
  ~LiveMachine();

  /// Makes it a machine of that chart that is in no state yet. It leaves alone what a reload keeps as it is: the
  /// machine's identity, its queues and its state objects.
  void reset(const Chart& new_chart);

  /// The configuration, by slot.
  std::span<StateSlot> active() const { return {block, chart->slot_count}; }
  std::span<double> variables() const {
    return {std::launder(reinterpret_cast<double*>(block + chart->slot_count)), chart->variables.size()};
  }
  /// It must have one of that name.
  double& variable(Name name) const { return variables()[chart->variable_ids.find(name.hash())]; }

  bool is(unsigned flag) const { return (flags & flag) != 0; }
  void set(Flag flag, bool on) {
    flags = static_cast<std::uint8_t>(on ? flags | flag : flags & ~flag);
    shortcuts = nullptr;
  }

  bool is_active(StateId state) const { return block[chart->states[state].slot].state == state; }
  Ticks time_in(StateId state, Ticks now) const {
    return is_active(state) ? clock.local(now) - block[chart->states[state].slot].entered : 0;
  }
  Ticks next_deadline() const { return details->timers.next_deadline(); }
  Origin origin() const { return {details->self, details->target}; }

  /// These ask at once for the lines that would otherwise be waited for one by one.
  void prefetch_block() const {
    prefetch(room.data());
    prefetch(room.data() + cache_line);
  }
  void prefetch_details() const {
    prefetch(details);
    prefetch(&details->external);
    prefetch(&details->owned);
    prefetch(&details->order);
  }

  /// Those of its leaf. Whatever else changes the machine closes them, by `set` or `reset`, until the next `send`.
  const Shortcut* const* shortcuts = nullptr;
  /// An index into the chart's rows, or `none`. It is for tools, and is not saved.
  std::uint32_t last_row = none;
  /// The active leaf, if the chart has no parallel state.
  StateId leaf = root;
  ShortcutKey shortcut_key;
  Clock clock;
  /// The slots, and right behind them the variables. A small block lies in `room`, where it can be fetched from memory
  /// together with the line that points to it, not after it.
  StateSlot* block = nullptr;
  std::uint8_t flags = 0;
  /// A bit for each phase in which it has something to do.
  std::uint8_t phases = 0;
  alignas(StateSlot) std::array<std::byte, 112> room;

  const Chart* chart = nullptr;
  Details* const details;

 private:
  struct Storage : Details {
    explicit Storage(Memory* from) : Details(from), memory(from), large_block(from) {}

    Memory* memory;
    Vector<std::byte> large_block;
  };
};

/// The first number of that name, or 0.
double number_named(std::span<const Number> numbers, Name wanted);

}  // namespace kinecue::detail::machines
