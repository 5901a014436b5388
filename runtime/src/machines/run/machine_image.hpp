// One machine as a snapshot holds it: by name, so that it fits any version of its definition. A reload takes the same
// way, from the old chart to the new.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "machines/run/live_machine.hpp"
#include "machines/run/name_store.hpp"

namespace kinecue::detail::machines {

/// Its text points into the bytes that it was read from.
struct MachineImage {
  struct State {
    Name name;
    Ticks entered;
    bool is_leaf;
    /// In `afters`: its rows that have an `after`, whether armed or spent.
    IndexRange afters;
  };
  struct SavedVariable {
    std::uint64_t name;
    bool is_boolean;
    double value;
  };
  struct SavedRole {
    std::uint64_t name;
    Target target;
  };
  /// What the history states of one parent remember.
  struct History {
    std::uint64_t parent;
    std::uint64_t first_history;
    /// In `remembered`.
    IndexRange states;
  };
  struct SavedTimer {
    Ticks deadline;
    /// In `afters`; `none` for a delayed send.
    std::uint32_t after;
    std::uint64_t id;
    Name event;
    IndexRange numbers;
  };
  struct SavedOwned {
    /// In `states`.
    std::uint32_t state;
    Playback playback;
    Effect effect;
  };

  explicit MachineImage(Memory* memory);

  Machine self;
  Name name;
  std::uint64_t hash = 0;
  Target target;
  std::uint64_t order = 0;
  Clock clock;
  Random random;
  bool finished = false;

  Vector<State> states;
  Vector<std::uint64_t> afters;
  Vector<SavedVariable> variables;
  Vector<SavedRole> roles;
  Vector<History> histories;
  Vector<std::uint64_t> remembered;
  Vector<SavedTimer> timers;
  Vector<Number> numbers;
  Vector<SavedOwned> owned;

  // What `rebuild` leaves for later, because it fires nothing itself.
  /// Rows of the states kept that have no timer to take over.
  Vector<std::uint32_t> unarmed_rows;
  /// What belonged to states that are gone.
  Vector<Owned> orphaned;
};

void write_machine(const LiveMachine& machine, Writer& writer);
void read_machine(Reader& reader, Ticks now, MachineImage& image);

/// Gives the machine, which has its new chart and is otherwise blank, all of the image that fits that chart. Its
/// configuration may then lack states, but none of those that it has exclude each other.
void rebuild(LiveMachine& machine, MachineImage& image, NameStore& names, Memory& memory);

}  // namespace kinecue::detail::machines
