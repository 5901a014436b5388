// Actions, states, transitions and machines.
#include <algorithm>
#include <bit>
#include <set>

#include "defs/foreign_names.hpp"
#include "loader/decode/assignment_hints.hpp"
#include "loader/decode/decode_fields.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail {
namespace {

std::string describe(StateType type) {
  if (type == StateType::normal) return "a state that has no 'type'";
  return "a " + std::string(state_type_words[static_cast<std::size_t>(type)]) + " state";
}

/// Reports and clears the fields that the state's type does not take. Its children stay, since rows may name them.
void check_state_type(Record& record, StateDef& state) {
  const bool fits = !record.failed("type") && record.keep_to(forms_of(state.type), describe(state.type));
  if (fits) return;
  if (state.type != StateType::parallel) state.type = StateType::normal;
  state.history_default.clear();
  state.initial.clear();
}

void check_use(Decoder& decoder, Record& record, StateDef& state) {
  if (record.find("use") == nullptr) {
    if (const Member* with = record.find("with")) {
      decoder.error(Code::conflict, with->key, "a state's 'with' goes only with 'use'",
                    "for a tween's parameters, write play: {play: NAME, with: {...}}");
    }
    state.with.clear();
    return;
  }
  if (record.failed("use")) decoder.note_lost_names();
  if (record.find("states") != nullptr) {
    record.report_clash("use", "states", "give the 'use' to a child state of its own");
  } else if (!state.initial.empty()) {
    record.report_clash("use", "initial",
                        "a copy starts where its machine does; a row may lead 'to' any of its states");
    state.initial.clear();
  }
}

bool is_any(const Word& state) { return state.text == any_state; }

void check_row_from_any(Decoder& decoder, const Node& node, Record& record, TransitionDef& row) {
  if (std::ranges::none_of(row.from, is_any)) return;
  if (row.from.size() > 1) {
    decoder.error(Code::conflict, record.find("from")->value, "'any' cannot be one of a list of states",
                  "write 'from: any' alone");
    std::erase_if(row.from, is_any);
    return;
  }
  if (row.after) {
    decoder.error(Code::conflict, record.find("after")->key, "'after' does not go with 'from: any'",
                  "a timer counts from a state's entry: name the states in 'from'");
    row.after.reset();
    row.from.clear();
  } else if (row.to.size() > 1) {
    decoder.error(Code::conflict, record.find("to")->value, "a row from 'any' leads to a single state",
                  "name one state in 'to', or name the states in 'from'");
    row.to.resize(1);
  } else if (row.to.empty() && !record.failed("to") && record.find("event") == nullptr &&
             record.find("after") == nullptr && record.find("cooldown") == nullptr) {
    decoder.error(Code::missing_key, node, "a row from 'any' that has no 'to' needs an 'event'",
                  "without either it would run for ever: add one");
    row.from.clear();
  }
}

std::set<std::string_view> states_spelt_like_any(const StateDef& parent) {
  std::set<std::string_view> names;
  for (const StateDef& state : parent.states) {
    if (is_spelling_of(state.name.text, any_state)) names.insert(state.name.text);
    names.merge(states_spelt_like_any(state));
  }
  return names;
}

/// How to read one machine's transitions. In `from`, `Any` is the keyword unless a state of the machine has that name.
struct TransitionRule {
  std::set<std::string_view> states_spelt_like_any;
};

bool read(Decoder& decoder, const Node& node, TransitionDef& row, const TransitionRule& rule) {
  row.place = node.place();
  std::optional<Record> record =
      read_record<TransitionFields>(decoder, node, row, "a list of rows such as {from: idle, event: go, to: run}");
  if (!record) return false;
  for (Word& source : row.from) {
    if (!is_spelling_of(source.text, any_state) || rule.states_spelt_like_any.contains(source.text)) continue;
    decoder.note_spelling(Node(Node::Kind::text, decoder.keep(source.text), source.place), any_state);
    source.text = any_state;
  }
  if (record->find("event") != nullptr && row.after) {
    record->report_clash("event", "after", "for whichever comes first, write two rows");
    row.after.reset();
  }
  check_row_from_any(decoder, node, *record, row);
  return true;
}

/// Other libraries write their transitions under `events`.
std::string hint_for_event_map(const Node& map, const char* otherwise) {
  const auto is_of_a_row = [](const Member& member) { return is_among(member.key.text(), "to target dst src name"); };
  return std::ranges::any_of(map.members(), is_of_a_row)
             ? "what an event does is a row under 'transitions': {from: any, event: go, to: b}"
             : otherwise;
}

/// How to read what stands under a name in `events`.
struct EventNumbers {};

bool read(Decoder& decoder, const Node& node, EventDef& event, EventNumbers /*rule*/) {
  if (node.is_map() && !node.members().empty()) {
    decoder.wrong_type(node, "a list of the names of its numbers", hint_for_event_map(node, "write hit: [damage]"));
    return false;
  }
  return node.is_null() || node.is_map() ||
         read(decoder, node, event.numbers, type::one_or_more(type::free_name(NameKind::parameter), "names"));
}

}  // namespace

bool read(Decoder& decoder, const Node& node, Word& expression, type::Expression /*type*/) {
  std::string text(node.text());
  if (node.is_number()) {
    const std::optional<double> number = decoder.number(node, type::any_double);
    if (!number) return false;
    text = number_text(*number);
  } else if (node.is_boolean()) {
    text = node.is_true() ? "true" : "false";
  } else if (!node.is_text()) {
    decoder.wrong_type(node, "an expression", node.is_null() ? "" : "join conditions with 'and' or 'or'");
    return false;
  } else if (text.empty()) {
    decoder.error(Code::expression, node, "this expression is empty", "write one, or leave out " + decoder.subject());
    return false;
  }
  expression = {std::move(text), node.place()};
  return true;
}

bool read(Decoder& decoder, const Node& node, Word& pattern, type::EventPattern /*type*/) {
  if (!read(decoder, node, pattern, type::name_of(NameKind::event))) return false;
  std::string_view name = pattern.text;
  if (name == "*") return true;
  if (name.ends_with(".*")) name.remove_suffix(2);
  // The name of a tween or of a copied state may have a slash, which an event's may not.
  for (const std::string_view prefix : {tween_done_prefix, tween_stopped_prefix, state_done_prefix}) {
    if (name.starts_with(prefix) && !check_letters(name.substr(prefix.size()), NameKind::tween)) return true;
  }
  if (std::optional<NameFault> fault = check_letters(name, NameKind::event)) {
    if (name.find_first_of(" ,") != std::string_view::npos) fault->hint = "several events go in a list: [hit, stun]";
    decoder.error(Code::bad_name, node, std::move(fault->message), std::move(fault->hint));
  }
  return true;
}

bool read(Decoder& decoder, const Node& node, Word& state, type::Source /*type*/) {
  return read(decoder, node, state, type::name_of(NameKind::state));
}

bool read(Decoder& decoder, const Node& node, AssignmentDef& assignment, type::Assignment rule) {
  const bool is_value = rule.takes_value && (node.is_list() || node.is_null() || node.text().starts_with('#'));
  if (is_value && node.is_list()) {
    assignment.value = decoder.machine_list(node);
    return true;
  }
  if (is_value) return read(decoder, node, assignment.value, type::Value{.takes_parameter = false});
  const bool is_update = char_at(node.text(), 1) == '=';
  if (std::string hint = is_update ? hint_for_statement(assignment.name.text + ' ' + std::string(node.text())) : "";
      !hint.empty()) {
    decoder.error(Code::expression, node, "an expression cannot start with " + quote(node.text().substr(0, 2)),
                  std::move(hint));
    return false;
  }
  return read(decoder, node, assignment.expression, type::Expression{});
}

bool read(Decoder& decoder, const Node& node, DelayDef& delay, type::Delay rule) {
  if (node.is_text() && !Decoder::is_time(node)) return read(decoder, node, delay.expression, type::Expression{});
  return read(decoder, node, delay.ticks, type::Time{.may_be_negative = rule.may_be_negative});
}

bool read(Decoder& decoder, const Node& node, std::vector<EventDef>& events, type::Events /*type*/) {
  constexpr type::Name name = type::free_name(NameKind::event);
  if (const auto item = std::ranges::find_if(node.items(), &Node::is_map); item != node.items().end()) {
    decoder.wrong_type(*item, "a list of names", hint_for_event_map(*item, "write one map: {hit: [damage], jump: []}"));
    return false;
  }
  bool was_read = false;
  if (node.is_map()) {
    was_read = read(decoder, node, events, type::map_of(name, EventNumbers{}, {}));
  } else {
    std::vector<Word> names;
    was_read = read(decoder, node, names, type::one_or_more(name, "names"));
    for (Word& written : names) events.push_back({std::move(written), {}});
  }
  std::ranges::stable_sort(events, {}, [](const EventDef& event) -> const std::string& { return event.name.text; });
  return was_read;
}

bool read(Decoder& decoder, const Node& node, VariableDef& variable, type::Variable /*type*/) {
  if (read_number(node.text())) return read(decoder, node, variable.initial, type::any_double);
  if (!is_boolean_word(node.text())) {
    decoder.wrong_type(node, "a number, true or false", "a variable's initial value gives it its type");
    return false;
  }
  variable.is_boolean = true;
  variable.initial = decoder.boolean(node).value_or(false) ? 1 : 0;
  return true;
}

bool read(Decoder& decoder, const Node& node, ActionDef& action, ActionFields /*table*/) {
  action.place = node.place();
  if (!node.is_map()) {
    std::string hint = hint_for_statement(node.text());
    if (hint.empty() && node.is_text()) hint = "say what to do with it: play, spawn, emit, raise or call";
    decoder.wrong_type(node, "actions such as {play: fade_out}", std::move(hint));
    return false;
  }
  if (const Node* set = node.find("set"); set != nullptr && !hint_for_statement(set->text()).empty()) {
    const Decoder::Subject subject(decoder, "set");
    decoder.wrong_type(*set, "a map", hint_for_statement(set->text()));
    return false;
  }
  if (const Node* role = node.find("target"); role != nullptr && node.find("send") != nullptr) {
    decoder.error(Code::conflict, *role, "'target' does not go with 'send'", "to send it to a role, write 'to'");
    return false;
  }
  Record record(decoder, node, field_list<ActionFields>());
  record.match_keys();
  const Forms forms = record.settle_form(ActionFields::together);
  if (forms == 0) return false;
  action.kind = static_cast<ActionKind>(std::countr_zero(forms));
  read_fields<ActionFields>(decoder, record, action);
  if (!record.any_failed(Need::leads)) return true;
  // An `if` whose condition cannot be read is kept, so that the names in its branches are still checked.
  if (action.kind == ActionKind::if_) action.name = {"true", action.place};
  return action.kind == ActionKind::if_;
}

bool read(Decoder& decoder, const Node& node, ActionDef& action, type::OwnedAction rule) {
  if (!node.is_map()) {
    action.kind = rule.kind;
    action.place = node.place();
    return read(decoder, node, action.name, rule.name);
  }
  if (!read(decoder, node, action, ActionFields{})) return false;
  if (action.kind != rule.kind) {
    decoder.error(Code::conflict, node,
                  "a state's " + decoder.subject() + " takes only " + decoder.subject() + " actions",
                  "move this action to 'enter'");
    return false;
  }
  const Node* attach = node.find("attach");
  if (attach != nullptr && attach->is_boolean() && !attach->is_true()) {
    decoder.error(Code::conflict, *attach, "what a state's 'spawn' makes is always attached",
                  "to leave the effect where it is, spawn it in 'enter'");
  }
  return true;
}

bool read(Decoder& decoder, const Node& node, StateDef& state, StateFields /*table*/) {
  if (node.is_null()) return true;
  std::optional<Record> record =
      read_record<StateFields>(decoder, node, state, "a state, such as {} or {play: breathe}");
  if (!record) return false;
  check_state_type(*record, state);
  check_use(decoder, *record, state);
  return true;
}

bool read(Decoder& decoder, const Node& node, std::vector<StateDef>& states, type::States /*type*/) {
  constexpr type::Name name = type::new_name(NameKind::state);
  if (!decoder.count_items(node, machines::most_states, "this machine has more states than the limit of 10,000")) {
    decoder.note_lost_names();
    return false;
  }
  if (node.is_map()) return read(decoder, node, states, type::map_of(name, StateFields{}, {}));
  for (const Node& item : node.is_list() ? node.items() : std::span(&node, 1)) {
    if (item.is_map()) {
      decoder.wrong_type(item, "a list of names, or a map of name to state", "leave out the dashes before the states");
    } else if (Word word; read(decoder, item, word, name)) {
      states.emplace_back().name = std::move(word);
      continue;
    }
    decoder.note_lost_names();
    return false;
  }
  return true;
}

bool read(Decoder& decoder, const Node& node, MachineDef& machine, MachineFields /*table*/) {
  if (!node.is_map()) {
    decoder.wrong_type(node, "a machine, such as {states: [closed, open]}");
    return false;
  }
  decoder.start_counting();
  Record record(decoder, node, field_list<MachineFields>());
  record.match_keys();
  record.report_missing();
  record.visit<MachineFields>(machine, [&]<class Type>(const Node& value, auto& member, const Type& rule) {
    if constexpr (std::is_same_v<Type, type::List<TransitionFields>>) {
      return read(decoder, value, member,
                  type::list_of(TransitionRule{states_spelt_like_any(machine.root)}, rule.items));
    } else {
      return read(decoder, value, member, rule);
    }
  });
  check_state_type(record, machine.root);
  if (!machine.root.states.empty()) return true;

  const Member* states = record.find("states");
  if (states != nullptr && !record.failed("states")) {
    decoder.error(Code::missing_key, states->value, "this machine has no states", "list at least one in 'states'");
  }
  // The machine has no states, so each reference to one would give a further error.
  machine.root.initial.clear();
  machine.transitions.clear();
  return true;
}

}  // namespace kinecue::detail
