// A state machine as it is written. Expressions are kept as text; a bare number or boolean is one too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/ticks.hpp"
#include "defs/tween.hpp"
#include "defs/word.hpp"

namespace kinecue::detail {

/// An entry of `set` or of `with`.
struct AssignmentDef {
  Word name;
  Word expression;
  /// Only in the `with` of a `play` or a `spawn`: a list or a colour, in place of `expression`.
  std::optional<ValueDef> value;
};

/// A time, or an expression in seconds.
struct DelayDef {
  Ticks ticks = 0;
  /// If it is not empty, it takes the place of `ticks`.
  Word expression;
};

enum class ActionKind : std::uint8_t { set, raise, send, cancel, emit, play, stop, complete, spawn, call, if_ };

struct ActionDef {
  ActionKind kind = ActionKind::emit;
  Place place;
  std::string description;
  /// The event, id, label, tween, effect or host action; for `if`, the expression.
  Word name;
  /// What `set` assigns, or what `with` gives, in the order written.
  std::vector<AssignmentDef> values;
  std::optional<DelayDef> delay;
  Word id;
  Word speed;
  /// The `target` of an action on a tween or an effect, or the `to` of a `send`.
  Word role;
  SpawnStepDef spawn;
  std::vector<ActionDef> then;
  std::vector<ActionDef> otherwise;
};

enum class StateType : std::uint8_t { normal, parallel, final, history, deep_history };

struct StateDef {
  Word name;
  std::string description;
  StateType type = StateType::normal;
  std::vector<StateDef> states;
  std::vector<Word> initial;
  /// The `default` of a history state.
  std::vector<Word> history_default;
  std::vector<ActionDef> enter;
  std::vector<ActionDef> exit;
  /// Actions of the kinds `play` and `spawn`, which last as long as the state.
  std::vector<ActionDef> play;
  std::vector<ActionDef> spawn;
  /// The machine that it has a copy of, and the values for that copy's own variables. Once the copy has been made, its
  /// states are in `states`, and `with` has all of those variables under their full names.
  Word use;
  std::vector<AssignmentDef> with;
};

/// What stands between the name of a state with `use` and a name of its copy. No name that is written has it.
inline constexpr char copy_separator = '/';

inline bool is_copied(std::string_view name) { return name.find(copy_separator) != std::string_view::npos; }

struct TransitionDef {
  Place place;
  std::string description;
  /// States, or `any`.
  std::vector<Word> from;
  /// As written, `hit.*` and `*` included.
  std::vector<Word> events;
  std::optional<DelayDef> after;
  /// The `if`.
  Word guard;
  std::vector<Word> to;
  /// The `do`.
  std::vector<ActionDef> actions;
  bool reenter = false;
  /// The rows that one patch or `extends` put before a machine's own share a number above 0. They are meant to
  /// override.
  std::uint32_t layer = 0;
  std::optional<DelayDef> cooldown;
  /// For a row that `use` has copied, the state that has the `use`.
  std::string copied_into;
};

struct VariableDef {
  Word name;
  bool is_boolean = false;
  double initial = 0;
  /// Its initial value did not decode, so its type is not known.
  bool broken = false;
};

/// An event that comes from outside.
struct EventDef {
  Word name;
  std::vector<Word> numbers;
};

struct MachineDef {
  /// The machine's name, description, type, `states` and `initial`.
  StateDef root;
  std::vector<VariableDef> variables;
  std::vector<RoleDef> roles;
  /// Without it, any event may be sent.
  std::optional<std::vector<EventDef>> events;
  std::vector<TransitionDef> transitions;
  bool unscaled = false;
  bool broken = false;
  std::optional<StageDef> stage = {};
};

}  // namespace kinecue::detail
