#include "loader/tooling/script_events.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "loader/decode/script_fields.hpp"
#include "loader/tooling/script_values.hpp"

namespace kinecue::detail::script {
namespace {

std::vector<Reason> reasons_of(EventType type) {
  using enum Reason;
  if (type == EventType::tween_completed) return {reversed};
  if (type == EventType::effect_ended) return {expired, stopped, parent_lost, stolen};
  if (type == EventType::effect_rejected) return {unknown, parent, full, cooldown, backend};
  return {unknown, full, backend, bad_argument, bad_call, not_finite, runaway};
}

}  // namespace

ExpectedEvents::ExpectedEvents(ScriptScope& scope) : scope_(scope), fields_(event_fields()), data_{&scope.tables()} {}

void ExpectedEvents::note_start(const std::string& machine, const std::string& target) {
  if (!started_.contains(machine)) learn_states(machine);
  started_[machine].insert(target);
}

void ExpectedEvents::note_reload() {
  if (std::ranges::count(data_, &scope_.tables()) == 0) data_.push_back(&scope_.tables());
  for (const auto& machine : started_) learn_states(machine.first);
}

void ExpectedEvents::learn_states(const std::string& machine) {
  const machines::Chart* chart = scope_.tables().charts.find(machine);
  if (chart == nullptr) return;
  for (const machines::ChartState& state : std::span(chart->states).subspan(1)) {
    if (!state.is_history()) states_[state.name.to_string()].insert(machine);
  }
}

void ExpectedEvents::learn_new_data() {
  for (; learnt_ < data_.size(); ++learnt_) {
    const Definitions& definitions = *data_[learnt_]->definitions;
    for (const TweenDef& tween : definitions.tweens) {
      tweens_.insert(tween.name.text);
      learn(tween.step);
    }
    for (const MachineDef& machine : definitions.machines) {
      machines_.insert(machine.root.name.text);
      learn(machine.root);
      for (const TransitionDef& row : machine.transitions) learn(row.actions);
    }
    for (const Word& action : definitions.host_actions) actions_.try_emplace(action.text);
    for (const EffectDef& row : definitions.effects) {
      effects_[std::string(row.id.text)] = row.id.text;
      if (!row.name.empty()) effects_[std::string(row.name.text)] = row.id.text;
    }
  }
}

void ExpectedEvents::learn(const StepDef& step) {
  if (step.kind == StepKind::emit) {
    Names& numbers = labels_[step.name.text];
    for (const ParameterDef& number : step.with) numbers.insert(number.name.text);
  }
  for (const StepDef& child : step.children) learn(child);
}

void ExpectedEvents::learn(const StateDef& state) {
  learn(state.enter);
  learn(state.exit);
  for (const StateDef& child : state.states) learn(child);
}

void ExpectedEvents::learn(const std::vector<ActionDef>& actions) {
  for (const ActionDef& action : actions) {
    if (action.kind == ActionKind::emit || action.kind == ActionKind::call) {
      Names& numbers = (action.kind == ActionKind::emit ? labels_ : actions_)[action.name.text];
      for (const AssignmentDef& number : action.values) numbers.insert(number.name.text);
    }
    learn(action.then);
    learn(action.otherwise);
  }
}

Data ExpectedEvents::decode(const Node& node) {
  learn_new_data();
  if (node.is_list() && node.items().empty()) {
    scope_.decoder.error(Code::wrong_type, node, scope_.decoder.subject() + " lists no event, so it checks nothing",
                         "list one, such as {emitted: landed}");
  }
  Data list{.type = Data::Type::list};
  for (const Node& item : node.is_list() ? node.items() : std::span(&node, 1))
    list.children.push_back(decode_event(item));
  return list;
}

Data ExpectedEvents::decode_event(const Node& node) {
  if (!node.is_map()) {
    scope_.decoder.error(Code::wrong_type, node, "an expected event is a map of its type and its name",
                         "such as {emitted: landed} or {state_entered: idle}");
    return {};
  }
  Record record(scope_.decoder, node, fields_);
  record.match_keys();
  const Forms form = record.settle_form(0);
  if (form == 0) return {};
  const auto type = static_cast<EventType>(std::countr_zero(form));
  const std::string_view key = fields_.names[static_cast<std::size_t>(type)];

  // Elsewhere a key with no value counts as absent. Here that would quietly widen what is expected.
  for (const Member& member : node.members()) {
    if (!member.value.is_null() || !fields_.find(member.key.text())) continue;
    scope_.decoder.error(Code::missing_key, member.key, quote(member.key.text()) + " has no value",
                         "give it one, or take the key away");
  }
  Data event{.type = Data::Type::map};
  put(event, "type", data_of(std::string(key)));
  put(event, "place", scope_.place_of(record.find(key)->value));
  scope_.read(record, "target", [&](const Node& value) { put(event, "target", data_of(scope_.target(value))); });
  scope_.read(record, "reason", [&](const Node& value) { put(event, "reason", decode_reason(value, type)); });
  scope_.read(record, key, [&](const Node& value) { put(event, "name", data_of(decode_name(value, type, event))); });
  if (type == EventType::error) errors_.insert(event["name"].text);
  if (key.starts_with("effect_")) {
    scope_.read(record, "target", [&](const Node& value) { check_parent(value, event["name"].text); });
  }
  scope_.read(record, "with",
              [&](const Node& value) { put(event, "with", decode_numbers(value, type, event["name"].text)); });
  return event;
}

template <class Known>
std::string ExpectedEvents::known_name(const Node& node, Kind kind, std::string_view noun, const Known& known,
                                       std::string advice) {
  scope_.mention(kind, node);
  return scope_.has_failed_reload ? scope_.text(node) : scope_.one_of(node, noun, known, std::move(advice));
}

std::string ExpectedEvents::decode_name(const Node& node, EventType type, const Data& event) {
  switch (type) {
    case EventType::tween_looped:
    case EventType::tween_completed:
    case EventType::tween_stopped:
      return known_name(node, Kind::tween, "tween", tweens_);
    case EventType::emitted:
      return known_name(node, Kind::event, "label", labels_, "no 'emit' in the data reports it");
    case EventType::state_entered:
    case EventType::state_exited:
      return decode_state(node, event["target"].text);
    case EventType::machine_finished:
      return decode_machine(node);
    case EventType::called:
      return known_name(node, Kind::host_action, "host action", actions_);
    case EventType::effect_spawned:
    case EventType::effect_ended:
    case EventType::effect_rejected:
      return decode_effect(node, event["reason"].text == to_string(Reason::unknown));
    case EventType::error:
      break;
  }
  return scope_.text(node);
}

std::string ExpectedEvents::decode_machine(const Node& node) {
  std::string name = known_name(node, Kind::machine, "machine", machines_);
  if (machines_.contains(name) && !started_.contains(name)) {
    scope_.decoder.error(Code::conflict, node, "the script has not started " + quote(name) + ", so it cannot finish",
                         "for a sub-machine, expect its final state");
  }
  return name;
}

void ExpectedEvents::check_parent(const Node& target, const std::string& effect) {
  const auto handle = scope_.handles.find(target.text());
  if (handle == scope_.handles.end() || hosts_.contains(handle->first)) return;
  if (const auto own = effects_.find(handle->second.definition); own == effects_.end() || own->second != effect) return;
  scope_.decoder.error(Code::conflict, target, quote(handle->first) + " is the effect itself, and not its parent",
                       "take 'target' away, or expect " + quote(handle->first + ".alive"));
}

// Several machines may have a state of this name. It is a mention of each of them that could report the event.
std::string ExpectedEvents::decode_state(const Node& node, const std::string& target) {
  const auto found = states_.find(node.text());
  if (found == states_.end()) {
    scope_.mention(Kind::state, node, Owner());
  } else {
    const auto is_on_target = [&](const std::string& machine) { return started_[machine].contains(target); };
    const bool any_on_target = std::ranges::any_of(found->second, is_on_target);
    for (const std::string& machine : found->second) {
      if (!any_on_target || is_on_target(machine)) scope_.mention(Kind::state, node, {Kind::machine, machine});
    }
  }
  // A `start` of an unknown machine has been reported, and its states cannot be known.
  const auto is_unknown = [&](const auto& machine) { return !machines_.contains(machine.first); };
  if (found == states_.end() && (scope_.has_failed_reload || std::ranges::any_of(started_, is_unknown))) {
    return scope_.text(node);
  }
  return scope_.one_of(node, "state", states_, "no machine that the script has started can enter it");
}

std::string ExpectedEvents::decode_effect(const Node& node, bool may_be_unknown) {
  scope_.mention(Kind::effect, node);
  const std::string_view name = scope_.decoder.name(node, type::name_of(NameKind::effect)).value_or("");
  if (const auto found = effects_.find(name); found != effects_.end()) return found->second;
  if (!name.empty() && !may_be_unknown) {
    scope_.report_unknown(node, node.text(), "effect", scope_.tables().catalog.effects);
  }
  return std::string(name);
}

Data ExpectedEvents::decode_reason(const Node& node, EventType type) {
  std::vector<std::string_view> words;
  for (const Reason reason : reasons_of(type)) words.push_back(to_string(reason));
  return data_of(std::string(words[scope_.decoder.keyword(node, words).value_or(0)]));
}

Data ExpectedEvents::decode_numbers(const Node& node, EventType type, const std::string& name) {
  const ByName<Names>& events = type == EventType::emitted ? labels_ : actions_;
  const auto known = events.find(name);
  Data numbers{.type = Data::Type::map};
  for (const Member& member : scope_.members(node)) {
    const Decoder::Subject subject(scope_.decoder, member.key.text());
    if (known != events.end()) {
      known_name(member.key, Kind::event_number, "number", known->second, "the data never gives it to " + quote(name));
    }
    const Node& value = member.value;
    put(numbers, member.key.text(),
        value.is_boolean() ? data_of(value.is_true() ? 1.0 : 0.0) : decode_number_or_range(scope_, value));
  }
  return numbers;
}

}  // namespace kinecue::detail::script
