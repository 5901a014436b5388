// A machine's definition, compiled. It is immutable, and borrows from its `MachineDef`.
//
// States are numbered in document order, so a state's descendants are the numbers up to its `end`. Each state also has
// a slot, which it shares only with states that are never active together with it: the children of an ordinary state
// share the slots after their parent's, and the regions of a parallel one lie side by side. A running machine is then
// an array of slots in document order, and what a row leaves is one run of that array. No step needs a set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <vector>

#include "core/index_range.hpp"
#include "core/name_map.hpp"
#include "core/ticks.hpp"
#include "defs/machine.hpp"
#include "expressions/code.hpp"
#include "machines/compile/event_classes.hpp"
#include "machines/compile/machine_terms.hpp"

namespace kinecue::detail::machines {

using expressions::Expression;

inline constexpr std::size_t most_states = 10'000;

using StateId = std::uint16_t;
/// The machine itself. It is the source of the `any` rows.
inline constexpr StateId root = 0;
inline constexpr StateId no_state = 0xffff;

/// The items that have been added to `list` since it had `first` of them.
template <class List>
IndexRange added_since(std::size_t first, const List& list) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(list.size())};
}

struct ChartState {
  enum class Kind : std::uint8_t { leaf, final, compound, parallel, history, deep_history };

  Name name;
  /// `done.state.NAME`, if it has children.
  Name done_event;
  const StateDef* def = nullptr;
  Kind kind = Kind::leaf;
  /// Whether one of its own rows has no event and reads a host guard.
  bool polls = false;
  StateId parent = no_state;
  StateId end = 0;
  std::uint16_t slot = 0;
  /// How many slots it and its descendants take.
  std::uint16_t slot_count = 1;

  /// In `Chart::state_lists`: its default entry; for a history state, where it leads before it has a memory.
  IndexRange initial;
  /// If it has history children: the part of a machine's history that copies the slots after this state's.
  IndexRange history_slots;
  /// In `Chart::actions`. `owned` is its `play` and its `spawn`.
  IndexRange enter;
  IndexRange owned;
  IndexRange exit;

  /// The heads of three chains of rows. The first two go on into its ancestors' rows, short of the root's.
  std::uint32_t first_event_row = none;
  std::uint32_t first_eventless_row = none;
  std::uint32_t first_timed_row = none;

  bool is_leaf() const { return kind == Kind::leaf || kind == Kind::final; }
  bool is_history() const { return kind == Kind::history || kind == Kind::deep_history; }
};

/// A time, or an expression in seconds.
struct Delay {
  Ticks ticks = 0;
  Expression expression;
};

/// One name of a `with`. Without an expression it is a value of a `play`.
struct Argument {
  Name name;
  Expression expression;
  Value value;
};

struct Action {
  enum class Kind : std::uint8_t {
    /// A `set` that adds a constant to its own variable.
    add_constant,
    set,
    /// These two pass over `index` actions.
    skip,
    skip_unless,
    raise,
    send,
    cancel,
    emit,
    play,
    stop,
    complete,
    spawn,
    call,
  };

  Kind kind = Kind::skip;
  /// The variable, the number of actions to skip, or the most steps that the tween to play runs at one moment.
  std::uint32_t index = 0;
  double amount = 0;
  /// The value, the condition or the speed.
  Expression expression;
  /// The event, label, tween, effect or host action.
  Name name;
  /// The hash of the id of a delayed send.
  std::uint64_t id = 0;
  Delay delay;
  IndexRange arguments;
  const ActionDef* def = nullptr;
};

/// A row of the table, for one of the states in its `from`.
struct TransitionRow {
  const TransitionDef* def = nullptr;
  /// The row to try after this one.
  std::uint32_t next = none;
  /// Where it stands among its state's rows that have an `after`.
  std::uint32_t timed_position = 0;
  StateId source = root;
  /// The state that it stays within; `no_state` if it has no `to`, or that depends on history or on where it starts.
  StateId domain = no_state;
  /// Whether it has no event and reads a host guard.
  bool polls = false;
  /// One of its names or expressions has been reported, so the checks conclude nothing from it.
  bool faulty = false;
  /// In `Chart::event_lists`.
  IndexRange events;
  /// In `Chart::state_lists`, in document order. `entries` is empty if they have to be worked out as it fires.
  IndexRange targets;
  IndexRange entries;
  IndexRange actions;
  Expression guard;
  Delay after;
  /// Tells whether a row of another version of the machine has the same `after`.
  std::uint64_t after_hash = 0;

  bool is_eventless() const { return events.empty() && !def->after; }
  bool is_unconditional() const { return def->guard.empty() && !faulty; }
};

/// One slot of the configuration. A machine's block is its slots, and right behind them its variables.
struct StateSlot {
  /// In the machine's own time.
  Ticks entered = 0;
  StateId state = no_state;
};

/// The whole effect of an event on a machine without parallel states, where that needs no interpreter: no guard is
/// asked, nothing starts or stops, and the only actions add constants.
struct Shortcut {
  /// Up to three actions on one variable. A sum of their amounts would round differently; -0 adds nothing.
  struct Addition {
    std::array<double, 3> amounts = {-0.0, -0.0, -0.0};
    /// From the start of a machine's block, in bytes.
    std::uint32_t offset = 0;
    std::uint32_t count = 0;
  };
  struct Placement {
    std::uint16_t slot;
    /// `no_state` empties the slot.
    StateId state;
  };

  /// The hash of its event.
  std::uint64_t event = 0;
  std::span<const Addition> additions;
  std::span<const Placement> placements;
  /// Those of the leaf that it ends in.
  const Shortcut* const* next = nullptr;
  /// `none` if no row fires.
  std::uint32_t row = none;
  StateId leaf = no_state;
};

/// Where an event lies among the shortcuts of a leaf: some bits of its hash, chosen so that a chart's events differ.
struct ShortcutKey {
  std::uint8_t shift = 0;
  std::uint8_t mask = 0;

  std::size_t of(std::uint64_t hash) const { return static_cast<std::size_t>(hash >> shift) & mask; }
  std::size_t count() const { return std::size_t{mask} + 1; }
};

struct Chart {
  const MachineDef* def = nullptr;
  Name name;
  /// Of all that it does; see `hash_of`.
  std::uint64_t hash = 0;

  std::vector<ChartState> states;
  NameMap state_ids;
  std::vector<Name> variables;
  NameMap variable_ids;
  std::vector<Name> roles;
  /// In table order.
  std::vector<TransitionRow> rows;
  std::vector<Action> actions;
  std::vector<Argument> arguments;
  std::vector<StateId> state_lists;
  std::vector<EventClass> event_lists;
  EventClasses events;
  /// The instructions of all its expressions, and the names of the event numbers and host guards that they read.
  expressions::ExpressionCode code;
  std::vector<Name> term_names;
  std::forward_list<std::string> texts;

  /// How many slots a machine needs, and how much room for its history.
  std::uint32_t slot_count = 1;
  std::uint32_t history_size = 0;
  bool has_parallel = false;
  bool has_eventless = false;
  bool polls = false;

  /// A dense [state][event class] table of the first row that matches; empty if it would be too large.
  std::vector<std::uint32_t> first_rows;
  /// With parallel states, the runs of slots in which a row waits for each event class, and those in which a row waits
  /// for none. A step visits only these, so a region costs nothing for the events of the others.
  std::vector<std::vector<IndexRange>> event_slots;
  std::vector<IndexRange> eventless_slots;
  /// A [state][key] table, with null where there is no shortcut; empty if there is none at all.
  std::vector<const Shortcut*> shortcut_table;
  ShortcutKey shortcut_key;
  std::vector<Shortcut> shortcuts;
  std::vector<Shortcut::Addition> additions;
  std::vector<Shortcut::Placement> placements;

  bool reads(const Expression& expression, TermKind kind) const {
    return expressions::reads_term_of_kind(code, expression, number_of(kind));
  }

  StateId state_count() const { return static_cast<StateId>(states.size()); }
  /// `no_state` if there is none.
  StateId find_state(Name state) const { return static_cast<StateId>(state_ids.find(state.hash())); }
  /// Whether `inner` is a descendant of `outer`, other than itself.
  bool contains(StateId outer, StateId inner) const { return outer < inner && inner < states[outer].end; }
  bool is_or_contains(StateId outer, StateId inner) const { return outer == inner || contains(outer, inner); }
  /// The first child that is no history state, and the next such sibling; or `no_state`.
  StateId first_child(StateId parent) const { return child_from(parent, static_cast<StateId>(parent + 1)); }
  StateId next_sibling(StateId state) const { return child_from(states[state].parent, states[state].end); }
  /// The child of `outer` that is or contains `inner`.
  StateId child_towards(StateId outer, StateId inner) const;
  /// Whether the two can be active at once.
  bool are_compatible(StateId one, StateId other) const;
  /// Whether entering it finishes the machine.
  bool finishes_machine(StateId state) const;

  /// The state that a row stays within. `targets` are in document order.
  StateId domain_of(StateId source, std::span<const StateId> targets, bool reenter) const;

  /// The first row that matches the event, from `row` on along its chain; or `none`.
  std::uint32_t match_from(std::uint32_t row, EventClass event) const;
  std::uint32_t first_match(StateId state, EventClass event) const {
    return first_rows.empty() ? match_from(states[state].first_event_row, event) : first_rows[cell(state, event)];
  }
  std::size_t cell(StateId state, EventClass event) const { return std::size_t{state} * events.size() + event; }

 private:
  StateId child_from(StateId parent, StateId first) const;
};

/// Sorts the ranges and joins those that touch or overlap, at the front of the span. Returns how many that leaves.
std::size_t merge_ranges(std::span<IndexRange> ranges);

}  // namespace kinecue::detail::machines
