// A machine's definition, compiled. It is immutable, and borrows from its `MachineDef`.
//
// States are numbered in document order, so a state's descendants have the numbers from its own up to its `end`. Each
// state also has a slot, which it shares only with states that are never active together with it: the children of a
// compound state share the slots after their parent's, and the regions of a parallel state have theirs side by side.
// A live machine's configuration is then an array of slots in document order, and the states that a row leaves are one
// range of that array.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/index_range.hpp"
#include "core/name_map.hpp"
#include "core/ticks.hpp"
#include "defs/machine.hpp"
#include "expressions/code.hpp"
#include "machines/compile/declared_events.hpp"
#include "machines/compile/event_classes.hpp"
#include "machines/compile/machine_terms.hpp"
#include "machines/compile/route.hpp"
#include "machines/compile/state_id.hpp"
#include "values/property_table.hpp"

namespace kinecue::detail::machines {

using expressions::Expression;

inline constexpr std::size_t most_states = 10'000;
/// As deep as a file can nest them.
inline constexpr std::size_t deepest_state = 64;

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
  /// Whether one of its own rows polls.
  bool polls = false;
  StateId parent = no_state;
  /// The number after that of its last descendant.
  StateId end = 0;
  std::uint16_t slot = 0;
  /// How many slots it and its descendants take.
  std::uint16_t slot_count = 1;

  /// In `Chart::state_lists`: its default entry; for a history state, where it leads while it remembers nothing.
  IndexRange initial;
  /// If it has history children: where in a machine's history the slots after this state's are copied as it is left.
  /// Shallow history needs only the first of them.
  IndexRange history_slots;
  /// In `Chart::actions`. `enter` starts with the `with` of its `use`. `owned` is its `play` and its `spawn`.
  IndexRange enter;
  IndexRange owned;
  IndexRange exit;

  /// Its rows are linked by `TransitionRow::next` into three chains, each in table order. The first two continue with
  /// the rows of its ancestors, other than the root.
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

/// One entry of a `with`, or an option of a `spawn`.
struct Argument {
  Name name;
  Expression expression;
  /// If it has no expression: a constant, or a list.
  Value value;
  /// In `Chart::items`: for a list that has expressions, one for each of its numbers. That of a constant is empty.
  IndexRange items = {};
};

struct Action {
  enum class Kind : std::uint8_t {
    set,
    /// An `if` is compiled to these two, which skip the next `index` actions: always, or unless `expression` holds.
    skip,
    skip_unless,
    raise,
    send,
    /// A `send` with a `to`.
    send_to_role,
    cancel,
    emit,
    play,
    stop,
    complete,
    spawn,
    call,
  };

  Kind kind = Kind::skip;
  /// The variable to set, or how many actions to skip. For a `play`, the most steps that its tween takes at one tick.
  std::uint32_t index = 0;
  /// The value, the condition or the speed.
  Expression expression;
  /// The event, label, tween, effect or host action.
  Name name;
  /// The hash of the id of a delayed send.
  std::uint64_t id = 0;
  Delay delay;
  /// What it acts on, or sends to. Empty for the machine's own target.
  Name role;
  /// In `Chart::arguments`: its `with`; and the `offset`, `scale` and `count` of a `spawn`.
  IndexRange arguments;
  IndexRange options;
  const ActionDef* def = nullptr;
};

/// A row of a machine's `transitions`. One that lists several states in `from` is compiled once for each.
struct TransitionRow {
  const TransitionDef* def = nullptr;
  /// The row to try after this one.
  std::uint32_t next = none;
  /// Where it stands among its state's rows that have an `after`.
  std::uint32_t timed_position = 0;
  StateId source = root;
  /// The state that must be active for an `any` row to apply: the root, or for a copied row the state with the `use`.
  StateId scope = root;
  /// The state whose active descendants it leaves, and inside which it enters its targets. `no_state` if it has no
  /// `to`, or if the domain is known only as it fires: for an `any` row, or a target that is a history state.
  StateId domain = no_state;
  /// Whether it has no event and reads a host guard or a target, so that it must be tried in every update.
  bool polls = false;
  /// An error has been reported in one of its names or expressions, so the checks conclude nothing from it.
  bool faulty = false;
  /// In `Chart::event_lists`.
  IndexRange events;
  /// In `Chart::state_lists`, in document order: its `to`, and all the states that it enters. `entries` is empty if
  /// those must be worked out as it fires.
  IndexRange targets;
  IndexRange entries;
  IndexRange actions;
  Expression guard;
  Delay after;
  /// Tells whether a row of another version of the machine has the same `after`.
  std::uint64_t after_hash = 0;
  /// In `Chart::cooldowns`, or `none`.
  std::uint32_t cooldown = none;

  bool is_eventless() const { return events.empty() && !def->after; }
  bool is_unconditional() const {
    return def->guard.empty() && cooldown == none && !faulty && (source != root || scope == root);
  }
};

/// A row's `cooldown`. The rows that are compiled from one written row share it.
struct Cooldown {
  Delay length;
  /// Tells which row of another version of the machine is the same.
  std::uint64_t key = 0;
  /// Its row has no event, and so is checked again as it ends.
  bool wakes_machine = false;
};

/// A `ROLE.PROPERTY` of an expression.
struct Reading {
  /// Empty for the machine's own target.
  Name role;
  Name property;
  std::uint64_t property_key = 0;
  /// Its `property` is the library's number, and not a world's.
  PropertyRef field;
};

/// One slot of a machine's configuration. A machine's block of memory is its slots, then its variables, then the
/// numbers that its routes work with. Slots are packed, as an event's time goes mostly on fetching that block.
#pragma pack(push, 2)
struct StateSlot {
  /// When the state was entered, in the machine's own time.
  Ticks entered = 0;
  StateId state = no_state;
};
#pragma pack(pop)

struct Chart {
  const MachineDef* def = nullptr;
  Name name;
  /// The content hash of its definition.
  std::uint64_t hash = 0;

  std::vector<ChartState> states;
  NameMap state_ids;
  /// See `find_copied_state`.
  NameMap copied_state_ids;
  std::vector<Name> variables;
  NameMap variable_ids;
  std::vector<Name> roles;
  std::vector<RoleKind> role_kinds;
  /// In table order.
  std::vector<TransitionRow> rows;
  std::vector<Action> actions;
  std::vector<Argument> arguments;
  std::vector<Expression> items;
  std::vector<Cooldown> cooldowns;
  NameMap cooldown_ids;
  std::vector<StateId> state_lists;
  std::vector<EventClass> event_lists;
  EventClasses events;
  DeclaredEvents declared;
  /// The instructions of all its expressions, and the names of the event numbers and host guards that they read.
  expressions::ExpressionCode code;
  std::vector<Name> term_names;
  /// For each of those, the expression that it is written in.
  std::vector<const Word*> term_sources;
  std::vector<Reading> readings;
  /// The text of the states' `done_event`s.
  std::forward_list<std::string> done_event_texts;

  /// How many slots a machine needs for its configuration, and how many for its history.
  std::uint32_t slot_count = 1;
  std::uint32_t history_size = 0;
  bool has_parallel = false;
  bool has_copies = false;
  bool has_eventless = false;
  bool polls = false;

  /// A dense [state][event class] table of the first row that matches; empty if it would be too large.
  std::vector<std::uint32_t> first_rows;
  /// Only with parallel states: the slots of the states that have a row for each event class, and of those that have a
  /// row with no event. A step visits only these, so a region costs nothing for the events of the others.
  std::vector<std::vector<IndexRange>> event_slots;
  std::vector<IndexRange> eventless_slots;
  Routes routes;

  bool reads(const Expression& expression, TermKind kind) const {
    return expressions::reads_term_of_kind(code, expression, number_of(kind));
  }

  /// How many doubles fit before the first variable in a machine's block.
  std::size_t cells_of_slots() const { return (slot_count * sizeof(StateSlot) + sizeof(double) - 1) / sizeof(double); }

  /// Where the row stands in the definition's `transitions`; nothing for `none`. The numbers differ, since a chart has
  /// one row for each state in a written row's `from`.
  std::optional<std::size_t> written_row(std::uint32_t row) const {
    if (row == none) return std::nullopt;
    return rows[row].def - def->transitions.data();
  }

  StateId state_count() const { return static_cast<StateId>(states.size()); }
  /// `no_state` if there is none.
  StateId find_state(Name state) const { return static_cast<StateId>(state_ids.find(state.hash())); }
  /// For hints: the first state of a copy that has this short name, or the first that has a `use` of this machine.
  StateId find_copied_state(Name name) const { return static_cast<StateId>(copied_state_ids.find(name.hash())); }
  /// The state with the `use` whose copy this state is part of; the root if there is none.
  StateId scope_of(StateId state) const;
  /// Whether `inner` is a descendant of `outer`, other than itself.
  bool contains(StateId outer, StateId inner) const { return outer < inner && inner < states[outer].end; }
  bool is_or_contains(StateId outer, StateId inner) const { return outer == inner || contains(outer, inner); }
  /// These two skip history states, and give `no_state` if no state is left.
  StateId first_child(StateId parent) const { return child_from(parent, static_cast<StateId>(parent + 1)); }
  StateId next_sibling(StateId state) const { return child_from(states[state].parent, states[state].end); }
  /// The child of `outer` that is or contains `inner`.
  StateId child_towards(StateId outer, StateId inner) const;
  /// Whether the two can be active at once.
  bool are_compatible(StateId one, StateId other) const;
  bool finishes_machine(StateId state) const;

  /// What going to `target` without a row leaves the inside of: its nearest active ancestor that is not parallel, but
  /// none above `scope`.
  template <class IsActive>
  StateId domain_towards(StateId target, StateId scope, const IsActive& is_active) const {
    StateId domain = states[target].parent;
    while (domain != scope && (!is_active(domain) || states[domain].kind == ChartState::Kind::parallel)) {
      domain = states[domain].parent;
    }
    return domain;
  }
  /// See `TransitionRow::domain`. `targets` are in document order, and none is a history state.
  StateId domain_of(StateId source, std::span<const StateId> targets, bool reenter) const;

  /// The first row that matches the event, from `row` on along its chain; or `none`.
  std::uint32_t match_from(std::uint32_t row, EventClass event) const;
  std::uint32_t first_match(StateId state, EventClass event) const {
    return first_rows.empty() ? match_from(states[state].first_event_row, event) : first_rows[cell(state, event)];
  }
  /// An index into `first_rows`.
  std::size_t cell(StateId state, EventClass event) const { return std::size_t{state} * events.size() + event; }

 private:
  StateId child_from(StateId parent, StateId first) const;
};

/// Sorts the ranges and joins those that touch or overlap, at the front of the span. Returns how many that leaves.
std::size_t merge_ranges(std::span<IndexRange> ranges);

}  // namespace kinecue::detail::machines
