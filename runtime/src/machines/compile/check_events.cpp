// Finds the events that rows wait for in vain, and the numbers that no event brings.
#include <algorithm>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "defs/foreign_names.hpp"
#include "defs/machine_fields.hpp"
#include "machines/compile/action_impact.hpp"
#include "machines/compile/chart_checks.hpp"

namespace kinecue::detail::machines {
namespace {

using Kind = ChartState::Kind;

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

/// `hit2` is seldom a slip for `hit1`, nor `up` for `us`.
bool may_be_another_word(std::string_view written, std::string_view known) {
  const auto letters_of = [](std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char letter) { return letter >= '0' && letter <= '9'; });
    return letters;
  };
  const std::size_t last_part = written.size() - (written.rfind('.') + 1);
  return last_part <= 3 || letters_of(written) == letters_of(known);
}

/// Knows every event that the machine declares or that it and its tweens can raise, and the numbers of those.
class KnownEvents {
 public:
  struct Fault {
    std::string cause;
    std::string hint;
  };

  KnownEvents(const Chart& chart, const ProjectView& project)
      : chart_(chart),
        project_(project),
        can_come_(chart.events.size()),
        plays_unknown_tween_(has_unknown_tween(chart, project, Impact::starts_tween)) {
    for (StateId state = 1; state < chart.state_count(); ++state) {
      add_name(states_, chart.states[state].name.text());
      if (raises_done(chart, state)) add_event(chart.states[state].done_event.text());
    }
    for (const Action& action : chart.actions) {
      if (impact_of(action) == Impact::starts_tween) add_events_of_tween(action.name);
      if (impact_of(action) != Impact::queues_event) continue;
      add_event(action.name.text());
      for (const Argument& number : action.arguments.of(chart.arguments)) add_name(numbers_, number.name.text());
    }
    for (const EventDef& event : chart.def->events ? std::span(*chart.def->events) : std::span<const EventDef>()) {
      add_event(event.name.text);
      for (const Word& number : event.numbers) add_name(numbers_, number.text);
    }
  }

  /// False if the machine plays a tween whose labels cannot be told.
  bool is_whole() const { return !plays_unknown_tween_ && !plays_broken_tween_; }
  bool can_come(EventClass event) const { return event == any_event || can_come_[event]; }
  const Scope& names() const { return events_; }
  const Scope& numbers() const { return numbers_; }

  /// For such as `stop.tween.lunge` or `lunge.done`, where the machine plays `lunge`: the event that was meant.
  std::string tween_event_meant_by(std::string_view event) const {
    std::string_view prefix;
    std::string_view tween;
    for (std::string_view rest = event; !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find('.'));
      rest.remove_prefix(std::min(rest.size(), part.size() + 1));
      if (is_among(part, "stop stopped")) {
        prefix = tween_stopped_prefix;
      } else if (is_among(part, "done complete completed finished")) {
        prefix = tween_done_prefix;
      } else if (part != "tween" && !std::exchange(tween, part).empty()) {
        return {};
      }
    }
    return prefix.empty() || played_.find(Name(tween).hash()) == none ? "" : std::string(prefix).append(tween);
  }

  /// Why an event that is spelt as those that come by themselves cannot come. Nothing for any other event.
  std::optional<Fault> fault_of_built_in(std::string_view event) const {
    const std::string_view first = event.substr(0, event.find('.') + 1);
    const std::string_view rest = event.substr(first.size());
    const std::string_view kind = rest.substr(0, rest.find('.'));
    const std::string_view name = rest.substr(std::min(rest.size(), kind.size() + 1));
    if (first != "done." && (first != "stopped." || kind != "tween")) return std::nullopt;
    if (kind == "state") return state_fault(name);
    if (kind == "tween") return plays_unknown_tween_ ? std::nullopt : tween_fault(name);
    for (const std::string known : {"state", "tween"}) {
      if (!is_near_miss(kind, known)) continue;
      return Fault{"nothing sends it", did_you_mean("done." + known + std::string(rest.substr(kind.size())))};
    }
    return std::nullopt;
  }

 private:
  static void add_name(Scope& scope, std::string_view name) {
    Report unused;
    if (scope.find(name) == none) scope.define({name, {}}, 0, unused);
  }

  void add_event(std::string_view event) {
    add_name(events_, event);
    for (EventClass pattern = chart_.events.classify(event); pattern != any_event;
         pattern = chart_.events.wider(pattern)) {
      can_come_[pattern] = true;
    }
  }

  void add_events_of_tween(Name tween) {
    const Plan* plan = project_.tweens.find(tween);
    if (plan == nullptr || played_.insert(tween.hash(), 0) != none) return;
    plays_broken_tween_ = plays_broken_tween_ || plan->broken;
    if (!never_ends(*plan)) add_event(texts_.emplace_front(std::string(tween_done_prefix) + tween.to_string()));
    const std::string& stopped = texts_.emplace_front(std::string(tween_stopped_prefix) + tween.to_string());
    chart_.events.is_stop(chart_.events.classify(stopped)) ? add_event(stopped) : add_name(events_, stopped);
    for (const Name label : plan->labels) add_event(label.text());
    // An `emit` that has numbers makes its tween a worked-out one, which keeps its program.
    if (plan->program == nullptr) return;
    for (const Program::Step& step : plan->program->steps) {
      if (step.kind != StepKind::emit) continue;
      for (const ParameterDef& number : step.def->with) add_name(numbers_, number.name.text);
    }
  }

  Fault state_fault(std::string_view name) const {
    if (name.empty()) return {"no state of this machine has a final child", {}};
    const StateId state = chart_.find_state(name);
    if (state == no_state) {
      const StateId meant = chart_.find_copied_state(name);
      return {"there is no state named " + quote(name),
              did_you_mean(meant != no_state ? chart_.states[meant].name.text() : states_.nearest(name))};
    }
    if (const StateId parent = chart_.states[state].parent;
        chart_.states[state].kind == Kind::final && parent != root) {
      return {"the event is named for the parent of a final state",
              did_you_mean(chart_.states[parent].done_event.text())};
    }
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
  bool plays_broken_tween_ = false;
  Scope states_{"state"};
  Scope events_{"event"};
  Scope numbers_{"number"};
  /// The names that `events_` borrows and that nothing else holds.
  std::forward_list<std::string> texts_;
  NameMap played_;
};

void report_absent_event(const Chart& chart, const KnownEvents& known, std::string_view event, const TransitionRow& row,
                         Place place, Report& report) {
  const bool declares = chart.def->events.has_value();
  if (const std::optional<KnownEvents::Fault> fault = known.fault_of_built_in(event)) {
    report.add(declares ? Code::unknown_name : Code::dead_event, declares ? place : row.def->place,
               "the event " + quote(event) + " cannot come: " + fault->cause, fault->hint);
    return;
  }
  if (!known.is_whole()) return;
  const std::string meant = known.tween_event_meant_by(event);
  const std::string_view nearest = meant.empty() ? known.names().nearest(event) : meant;
  if (declares) {
    report.add(
        Code::unknown_name, place,
        "the machine " + quote(chart.name.text()) + " neither declares nor raises an event named " + quote(event),
        nearest.empty() ? "list it under 'events'" : did_you_mean(nearest));
  } else if (!meant.empty() || (!nearest.empty() && !may_be_another_word(event, nearest))) {
    report.add(
        Code::dead_event, place,
        "nothing in this machine raises " + quote(event) + ", but it does raise " + quote(nearest),
        did_you_mean(nearest) + " If the game sends " + quote(event) + ", list the game's events under 'events'");
  }
}

void check_event_numbers(const Chart& chart, const KnownEvents& known, Report& report) {
  for (const expressions::Op& op : chart.code) {
    if (!op.reads_term() || op.term_kind != number_of(TermKind::event_number)) continue;
    const std::string_view name = chart.term_names[op.index].text();
    if (known.numbers().find(name) != none) continue;
    const Word& source = *chart.term_sources[op.index];
    const std::string_view nearest = known.numbers().nearest(name);
    Problem& problem =
        report.add(Code::unknown_name, source.place,
                   "no event of the machine " + quote(chart.name.text()) + " has a number named " + quote(name),
                   nearest.empty() ? "list it beside its event, under 'events'" : did_you_mean(nearest));
    problem.value_text = std::make_shared<const std::string>(source.text);
    problem.part = std::string_view(*problem.value_text)
                       .substr(static_cast<std::size_t>(name.data() - source.text.data()), name.size());
  }
}

}  // namespace

void check_events(const Chart& chart, const ProjectView& project, Report& report) {
  if (chart.event_lists.empty() && !chart.def->events) return;
  const KnownEvents known(chart, project);
  const TransitionDef* previous = nullptr;
  for (const TransitionRow& row : chart.rows) {
    if (std::exchange(previous, row.def) == row.def) continue;
    const Word* written = row.def->events.data();
    for (const EventClass event : row.events.of(chart.event_lists)) {
      const Place place = written++->place;
      if (!known.can_come(event)) report_absent_event(chart, known, chart.events.text(event), row, place, report);
    }
  }
  if (chart.def->events && known.is_whole()) check_event_numbers(chart, known, report);
}

}  // namespace kinecue::detail::machines
