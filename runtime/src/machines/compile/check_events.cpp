// Finds the `done.` events that rows wait for in vain, and the endless tweens that nothing stops.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "machines/compile/chart_checks.hpp"
#include "tweens/compile/tween_table.hpp"

namespace kinecue::detail::machines {
namespace {

using Kind = ChartState::Kind;

bool is_endless(const Plan& plan) { return !plan.broken && plan.duration >= never; }

/// What an action does that these checks care about.
enum class Impact : std::uint8_t { nothing, queues_event, starts_tween, ends_tween };

Impact impact_of(const Action& action) {
  switch (action.kind) {
    case Action::Kind::raise:
    case Action::Kind::send:
      return Impact::queues_event;
    case Action::Kind::play:
      return Impact::starts_tween;
    case Action::Kind::stop:
    case Action::Kind::complete:
      return Impact::ends_tween;
    case Action::Kind::add_constant:
    case Action::Kind::set:
    case Action::Kind::skip:
    case Action::Kind::skip_unless:
    case Action::Kind::cancel:
    case Action::Kind::emit:
    case Action::Kind::spawn:
    case Action::Kind::call:
      break;
  }
  return Impact::nothing;
}

/// Whether such an action names a tween that does not exist. It may have been meant for any, so no warning is safe.
bool has_unknown_tween(const Chart& chart, const ProjectView& project, Impact impact) {
  return std::ranges::any_of(chart.actions, [&](const Action& action) {
    return impact_of(action) == impact && project.tweens.find(action.name) == nullptr;
  });
}

/// Whether SCXML's `isInFinalState` can ever be true of it.
bool can_be_done(const Chart& chart, StateId id) {
  switch (chart.states[id].kind) {
    case Kind::final:
      return true;
    case Kind::compound:
      for (StateId child = chart.first_child(id); child != no_state; child = chart.next_sibling(child)) {
        if (chart.states[child].kind == Kind::final) return true;
      }
      break;
    case Kind::parallel:
      for (StateId region = chart.first_child(id); region != no_state; region = chart.next_sibling(region)) {
        if (!can_be_done(chart, region)) return false;
      }
      return true;
    case Kind::leaf:
    case Kind::history:
    case Kind::deep_history:
      break;
  }
  return false;
}

/// A state's `done.state` event is raised only as a final child or grandchild is entered, so not if all of its regions
/// are parallel states.
bool raises_done(const Chart& chart, StateId id) {
  if (chart.states[id].is_leaf() || !can_be_done(chart, id)) return false;
  for (StateId child = chart.first_child(id); child != no_state; child = chart.next_sibling(child)) {
    if (chart.states[child].kind != Kind::parallel) return true;
  }
  return false;
}

/// Knows every event that the machine and its tweens can raise.
class DoneEvents {
 public:
  struct Fault {
    std::string cause;
    std::string hint;
  };

  DoneEvents(const Chart& chart, const ProjectView& project)
      : chart_(chart),
        project_(project),
        can_come_(chart.events.size()),
        plays_unknown_tween_(has_unknown_tween(chart, project, Impact::starts_tween)),
        states_("state") {
    Report unused;
    for (StateId state = 1; state < chart.state_count(); ++state) {
      states_.define(chart.states[state].def->name, state, unused);
      if (raises_done(chart, state)) add_event(chart.states[state].done_event);
    }
    for (const Action& action : chart.actions) {
      if (impact_of(action) == Impact::queues_event) add_event(action.name);
      if (impact_of(action) == Impact::starts_tween) add_events_of_tween(action.name);
    }
  }

  /// Why the event cannot come. Other events under `done.` are the game's to send.
  std::optional<Fault> fault_of(EventClass event) const {
    std::string_view rest = chart_.events.text(event);
    if (can_come_[event] || !rest.starts_with("done.")) return std::nullopt;
    rest.remove_prefix(rest.find('.') + 1);
    const std::string_view kind = rest.substr(0, rest.find('.'));
    const std::string_view name = rest.substr(std::min(rest.size(), kind.size() + 1));
    if (kind == "state") return state_fault(name);
    if (kind == "tween") return plays_unknown_tween_ ? std::nullopt : tween_fault(name);
    for (const std::string known : {"state", "tween"}) {
      if (!is_near_miss(kind, known)) continue;
      return Fault{"nothing sends it", did_you_mean("done." + known + std::string(rest.substr(kind.size())))};
    }
    return std::nullopt;
  }

 private:
  void add_event(Name event) {
    for (EventClass pattern = chart_.events.classify(event); pattern != any_event;
         pattern = chart_.events.wider(pattern)) {
      can_come_[pattern] = true;
    }
  }

  void add_events_of_tween(Name tween) {
    const Plan* plan = project_.tweens.find(tween);
    if (plan == nullptr || played_.insert(tween.hash(), 0) != none) return;
    if (!is_endless(*plan)) add_event("done.tween." + tween.to_string());
    for (const Name label : plan->labels) add_event(label);
  }

  Fault state_fault(std::string_view name) const {
    if (name.empty()) return {"no state of this machine has a final child", {}};
    const StateId state = chart_.find_state(name);
    if (state == no_state) return {"there is no state named " + quote(name), did_you_mean(states_.nearest(name))};
    if (chart_.states[state].kind == Kind::parallel) {
      return {"not every region of " + quote(name) + " has a final child", "give each region a child of 'type: final'"};
    }
    return {"the state " + quote(name) + " has no final child", "give it a child of 'type: final'"};
  }

  std::optional<Fault> tween_fault(std::string_view name) const {
    if (name.empty()) return Fault{"this machine plays no tween that ends", {}};
    if (project_.tweens.find(name) == nullptr) {
      if (project_.incomplete) return std::nullopt;
      return Fault{"there is no tween named " + quote(name), did_you_mean(project_.catalog.tweens.nearest(name))};
    }
    if (played_.find(Name(name).hash()) != none) {
      return Fault{"the tween " + quote(name) + " never ends", "give it a number of plays, or leave by 'after'"};
    }
    return Fault{"this machine never plays the tween " + quote(name), "a machine hears only the tweens that it plays"};
  }

  const Chart& chart_;
  const ProjectView& project_;
  std::vector<bool> can_come_;
  bool plays_unknown_tween_;
  Scope states_;
  NameMap played_;
};

}  // namespace

void check_dead_events(const Chart& chart, const ProjectView& project, Report& report) {
  const auto is_done_event = [&](EventClass event) { return chart.events.text(event).starts_with("done."); };
  if (std::ranges::none_of(chart.event_lists, is_done_event)) return;

  const DoneEvents done_events(chart, project);
  const TransitionDef* previous = nullptr;
  for (const TransitionRow& row : chart.rows) {
    if (std::exchange(previous, row.def) == row.def) continue;
    for (const EventClass event : row.events.of(chart.event_lists)) {
      if (const std::optional<DoneEvents::Fault> fault = done_events.fault_of(event)) {
        report.add(Code::dead_event, row.def->place,
                   "the event " + quote(chart.events.text(event)) + " cannot come: " + fault->cause, fault->hint);
      }
    }
  }
}

void check_piling_up(const Chart& chart, const ProjectView& project, Report& report) {
  if (has_unknown_tween(chart, project, Impact::ends_tween)) return;
  NameMap stopped;
  for (const Action& action : chart.actions) {
    if (impact_of(action) == Impact::ends_tween) stopped.insert(action.name.hash(), 0);
  }

  std::vector<bool> is_owned(chart.actions.size());
  for (const ChartState& state : chart.states)
    std::fill_n(is_owned.begin() + state.owned.first, state.owned.size(), true);
  for (std::size_t index = 0; index < chart.actions.size(); ++index) {
    const Action& action = chart.actions[index];
    if (impact_of(action) != Impact::starts_tween || is_owned[index] || stopped.find(action.name.hash()) != none)
      continue;
    const Plan* plan = project.tweens.find(action.name);
    if (plan == nullptr || !is_endless(*plan) || plan->if_playing != IfPlaying::overlap) continue;
    report.add(
        Code::piling_up, action.def->place,
        "the tween " + quote(action.name.text()) + " never ends and no action stops it, so its playbacks pile up",
        "put it in the state's own 'play', which stops it on exit, or give it 'if_playing: ignore'");
  }
}

}  // namespace kinecue::detail::machines
