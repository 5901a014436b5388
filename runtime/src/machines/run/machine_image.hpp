// One machine as a snapshot holds it. It refers to everything by name, so that it fits any version of the definition.
// A reload uses it too, to carry a machine from its old chart to the new one.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/bytes.hpp"
#include "machines/run/live_machine.hpp"

namespace kinecue::detail::machines {

/// Its text points into the bytes that it was read from.
struct MachineImage {
  struct State {
    Name name;
    Ticks entered;
    bool is_leaf;
    /// In `after_hashes`: its rows that have an `after`, whether or not their timers have fired.
    IndexRange after_hashes;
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
    std::uint64_t first_history_child;
    /// In `remembered`.
    IndexRange states;
  };
  struct SavedTimer {
    Ticks deadline;
    /// In `after_hashes`; `none` for a delayed send.
    std::uint32_t after;
    std::uint64_t id;
    Name event;
    IndexRange numbers;
    std::optional<std::uint64_t> to = {};
  };
  struct SavedCooldown {
    std::uint64_t key;
    Ticks end;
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
  Vector<std::uint64_t> after_hashes;
  Vector<SavedVariable> variables;
  Vector<SavedRole> roles;
  Vector<History> histories;
  Vector<std::uint64_t> remembered;
  Vector<SavedTimer> timers;
  Vector<Number> numbers;
  Vector<SavedOwned> owned;
  Vector<SavedCooldown> cooldowns;

  // `rebuild` may evaluate and stop nothing, so it leaves these two lists for its caller.
  /// The timed rows of the states kept that match no saved row, and so need new timers.
  Vector<std::uint32_t> unarmed_rows;
  /// What was owned by states that are not kept.
  Vector<Owned> orphaned;
};

void write_machine(const LiveMachine& machine, Ticks now, Writer& writer);
void read_machine(Reader& reader, Ticks now, MachineImage& image);

}  // namespace kinecue::detail::machines
