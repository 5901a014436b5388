// The field tables of machines, states, transitions and actions.
#pragma once

#include <array>
#include <string_view>

#include "defs/field.hpp"
#include "defs/machine.hpp"
#include "defs/tween_fields.hpp"

namespace kinecue::detail {
namespace type {

/// Text for the expression compiler, or a bare number or boolean.
struct Expression {};

/// The expression of an entry of `set` or `with`.
struct Assignment {
  /// Whether it may be a list or a colour instead.
  bool takes_value = false;
};

/// A time, or an expression in seconds.
struct Delay {
  bool may_be_negative = true;
};

/// An event's name, which may end in `.*`, or `*` alone.
struct EventPattern {};

/// A state's name, or `any`.
struct Source {};

/// A variable's initial value: a number or a boolean.
struct Variable {};

/// A map of name to state, or a list of names.
struct States {};

/// A map of an event's name to the names of its numbers, or a list of events' names.
struct Events {};

/// What a state plays or spawns: a name, or a map written as that action is.
struct OwnedAction {
  ActionKind kind;
  Name name;
};

}  // namespace type

inline constexpr std::string_view any_state = "any";
inline constexpr std::string_view state_done_prefix = "done.state.";
inline constexpr std::string_view tween_done_prefix = "done.tween.";
inline constexpr std::string_view tween_stopped_prefix = "stopped.tween.";
inline constexpr auto state_type_words =
    std::to_array<std::string_view>({"", "parallel", "final", "history", "deep_history"});
inline constexpr auto machine_type_words = std::to_array<std::string_view>({"", "parallel"});

struct ActionFields {
  using Def = ActionDef;
  static constexpr std::string_view noun = "action";
  static constexpr Forms together = 0;

  static Forms forms(const ActionDef& action) { return forms_of(action.kind); }

  static void describe(auto& field, auto& action) {
    using enum ActionKind;
    constexpr type::Name event = type::free_name(NameKind::event);
    constexpr type::Name send_id = type::free_name(NameKind::send_id);
    constexpr type::Name tween = type::name_of(NameKind::tween);
    field(leading_field("set", "Assigns expressions to variables, in order.", set), action.values,
          type::map_of(type::name_of(NameKind::variable), type::Assignment{}, "{hp: hp - 1}", 1));
    field(leading_field("raise", "Puts this event on the internal queue.", raise), action.name, event);
    field(leading_field("send", "Puts this event on the external queue, or sends it 'to' a role.", send), action.name,
          event);
    field(leading_field("cancel", "Drops the delayed sends with this id.", cancel), action.name, send_id);
    field(leading_field("emit", "Reports this name to the game.", emit), action.name, event);
    field(leading_field("play", "Starts this tween on the target.", play), action.name, tween);
    field(leading_field("stop", "Stops this tween on the target.", stop), action.name, tween);
    field(leading_field("complete", "Completes this tween on the target.", complete), action.name, tween);
    field(leading_field("spawn", "Spawns this effect at the target.", spawn), action.name,
          type::name_of(NameKind::effect));
    field(leading_field("call", "Runs this function of the game's, from host.actions.", call), action.name,
          type::name_of(NameKind::host_action));
    field(leading_field("if", "Runs 'then' if this expression holds, and 'else' if not.", if_), action.name,
          type::Expression{});

    const bool plays = action.kind == play || action.kind == spawn;
    field({"with", "Numbers that go with the event, or values for the tween's parameters.",
           forms_of(raise, send, emit, call, play, spawn)},
          action.values,
          type::map_of(plays ? type::name_of(NameKind::parameter) : type::free_name(NameKind::parameter),
                       type::Assignment{.takes_value = plays}, "{damage: 2}"));
    field({"delay", "Waits this long before it sends.", forms_of(send)}, action.delay, type::Delay{});
    field({"id", "Names this send, for 'cancel'.", forms_of(send)}, action.id, send_id);
    field({"speed", "The playback's speed, as an expression.", forms_of(play)}, action.speed, type::Expression{});
    describe_spawn(field, action.spawn, forms_of(spawn), true);
    constexpr type::Name role = type::name_of(NameKind::role);
    field(
        {"target", "The role to act on, in place of the machine's own target.", forms_of(play, stop, complete, spawn)},
        action.role, role);
    field({"to", "Sends it to the machines on this role's target.", forms_of(send)}, action.role, role);
    const auto actions = type::one_or_more(ActionFields{}, "actions");
    field({"then", "The actions to run if it holds.", forms_of(if_)}, action.then, actions);
    field({"else", "The actions to run if it does not hold.", forms_of(if_)}, action.otherwise, actions);
    field(description_field, action.description, type::Text{});
  }
};

inline constexpr auto action_list = type::one_or_more(ActionFields{}, "actions");
inline constexpr auto state_names = type::one_or_more(type::name_of(NameKind::state), "states");
inline constexpr Field initial_field = {"initial", "The states entered by default; otherwise the first child.",
                                        forms_of(StateType::normal)};

struct StateFields {
  using Def = StateDef;
  static constexpr std::string_view noun = "state";

  static Forms forms(const StateDef& state) { return forms_of(state.type); }

  static void describe(auto& field, auto& state) {
    using enum StateType;
    constexpr Forms history_states = forms_of(history, deep_history);
    const auto owned = [](ActionKind kind, NameKind names, std::string_view items) {
      return type::one_or_more(type::OwnedAction{kind, type::name_of(names)}, items);
    };
    field({"type", "What kind of state it is, if not a plain one."}, state.type, type::Keyword{state_type_words});
    field(initial_field, state.initial, state_names);
    field({"default", "Where this history state leads before it has a memory.", history_states}, state.history_default,
          state_names);
    field({"enter", "The actions to run when it is entered.", ~history_states}, state.enter, action_list);
    field({"exit", "The actions to run when it is left.", ~history_states}, state.exit, action_list);
    field({"play", "Tweens that play as long as it is active.", ~history_states}, state.play,
          owned(ActionKind::play, NameKind::tween, "tweens"));
    field({"spawn", "Effects that are attached to the target as long as it is active.", ~history_states}, state.spawn,
          owned(ActionKind::spawn, NameKind::effect, "effects"));
    field({"states", "Its children, in order.", forms_of(normal, parallel)}, state.states, type::States{});
    field({"use", "Gives it a copy of this machine's states and rows.", forms_of(normal)}, state.use,
          type::name_of(NameKind::machine));
    field({"with", "Values for the variables of the machine in 'use', worked out on each entry.", forms_of(normal)},
          state.with, type::map_of(type::name_of(NameKind::variable), type::Assignment{}, "{windup: 1}"));
    field(description_field, state.description, type::Text{});
  }
};

struct TransitionFields {
  using Def = TransitionDef;
  static constexpr std::string_view noun = "row";

  static void describe(auto& field, auto& row) {
    field(required_field("from", "The state or states that it applies in, or 'any'."), row.from,
          type::one_or_more(type::Source{}, "states", 1));
    field({"event", "The events that fire it. 'hit' also matches 'hit.fire', and '*' matches all."}, row.events,
          type::one_or_more(type::EventPattern{}, "events", 1));
    field({"after", "Fires this long after 'from' was entered, in place of an event."}, row.after, type::Delay{});
    field({"if", "An expression that must hold."}, row.guard, type::Expression{});
    field({"cooldown", "The row is passed over until this long after it last fired."}, row.cooldown,
          type::Delay{.may_be_negative = false});
    field({"to", "The state to go to, or several in different parallel regions."}, row.to, state_names);
    field({"do", "The actions to run between the exits and the entries."}, row.actions, action_list);
    field({"reenter", "Leaves and enters 'from' even if 'to' lies inside it."}, row.reenter, type::Boolean{});
    field(description_field, row.description, type::Text{});
  }
};

struct MachineFields {
  using Def = MachineDef;
  static constexpr std::string_view noun = "machine";

  static Forms forms(const MachineDef& machine) { return forms_of(machine.root.type); }

  static void describe(auto& field, auto& machine) {
    field({"type", "Makes all its top states active at once."}, machine.root.type, type::Keyword{machine_type_words});
    field({"variables", "Its numbers and booleans, with their initial values."}, machine.variables,
          type::map_of(type::new_name(NameKind::variable), type::Variable{}, "{hp: 3}"));
    field({"roles", "Its further targets: a list of names, or a map of name to 'one', 'optional' or 'list'."},
          machine.roles, type::Roles{});
    field({"events", "The events that come from outside, with their numbers. No others are then accepted."},
          machine.events, type::Events{});
    field({"unscaled", "Ignores the time scales of the world and the target."}, machine.unscaled, type::Boolean{});
    field(initial_field, machine.root.initial, state_names);
    field(required_field("states", "Its top states, in order."), machine.root.states, type::States{});
    field({"transitions", "Its rows, which are tried in order."}, machine.transitions,
          type::list_of(TransitionFields{}, "rows"));
    field(stage_field, machine.stage, StageFields{});
    field(description_field, machine.root.description, type::Text{});
  }
};

}  // namespace kinecue::detail
