// Properties, eases, steps and tweens.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "defs/foreign_names.hpp"
#include "defs/scope.hpp"
#include "loader/decode/decode_fields.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"

namespace kinecue::detail {
namespace {

/// This stops the decoding early. The tween's compiler checks the same limit with every `play` inlined.
constexpr std::size_t most_written_steps = 100'000;
constexpr std::string_view ease_example = "an ease, such as back_out or {back_out: 2.5}";

std::vector<std::string_view> ease_form_names() {
  std::vector<std::string_view> names;
  for (const EaseForm& form : ease_forms()) names.push_back(form.name);
  return names;
}

/// The nodes of an ease's numbers, with the pairs of `points` laid end to end.
std::optional<std::vector<const Node*>> argument_nodes(Decoder& decoder, const Node& node, const EaseForm& form) {
  std::vector<const Node*> nodes;
  const bool in_pairs = form.family == EaseFamily::points;
  for (const Node& item : node.is_list() ? node.items() : std::span(&node, 1)) {
    if (in_pairs && item.items().size() != 2) {
      return decoder.wrong_type(item, "pairs of progress and value", "write {points: [[0, 0], [0.6, 1.1], [1, 1]]}");
    }
    for (const Node& number : in_pairs ? item.items() : std::span(&item, 1)) nodes.push_back(&number);
  }
  return nodes;
}

bool read_arguments(Decoder& decoder, const Node& node, const EaseForm& form, std::vector<double>& arguments) {
  const Decoder::Subject subject(decoder, form.name);
  const std::optional<std::vector<const Node*>> nodes = argument_nodes(decoder, node, form);
  if (!nodes) return false;
  for (const Node* argument : *nodes) {
    if (const std::optional<double> number = decoder.number(*argument)) arguments.push_back(*number);
  }
  if (arguments.size() != nodes->size()) return false;
  std::optional<EaseFault> fault = check_ease_arguments(form, arguments);
  if (!fault) return true;
  decoder.error(fault->argument ? Code::out_of_range : Code::wrong_type,
                fault->argument ? *(*nodes)[*fault->argument] : node, std::move(fault->message),
                std::string(form.help));
  return false;
}

/// Reads the name of a built-in ease, and its arguments unless they are null.
bool read_built_in(Decoder& decoder, const Node& name, const Node& arguments, EaseDef& ease) {
  const std::optional<std::string_view> canonical = canonical_ease_name(name.text());
  if (!canonical) {
    const std::vector<std::string_view> forms = ease_form_names();
    std::string hint = hint_for_foreign_ease(name.text());
    if (hint.empty()) {
      hint = suggest_word(name.text(), arguments.is_null() ? std::span<const std::string_view>(ease_names) : forms);
    }
    decoder.error(Code::unknown_name, name, "there is no built-in ease named " + quote(name.text()), std::move(hint));
    return false;
  }
  EaseDef found{{std::string(*canonical), name.place()}, {}};
  const EaseForm* form = find_ease_form(*canonical);
  if (arguments.is_null() && !find_built_in_ease(*canonical)) {
    decoder.error(Code::wrong_type, name, "the ease " + quote(*canonical) + " needs arguments",
                  "write {" + found.name.text + ": ...}. " + std::string(form->help));
    return false;
  }
  if (!arguments.is_null() && form == nullptr) {
    decoder.error(Code::wrong_type, arguments, "the ease " + quote(*canonical) + " takes no arguments",
                  "write its name alone");
    return false;
  }
  decoder.note_spelling(name, *canonical);
  if (!arguments.is_null() && !read_arguments(decoder, arguments, *form, found.arguments)) return false;
  ease = std::move(found);
  return true;
}

/// `description` is null where the map cannot have one.
bool read_ease_map(Decoder& decoder, const Node& node, EaseDef& ease, std::string* description) {
  std::vector<const Member*> eases;
  for (const Member& member : node.members()) {
    if (description == nullptr || !is_spelling_of(member.key.text(), description_field.name)) {
      eases.push_back(&member);
      continue;
    }
    decoder.note_spelling(member.key, description_field.name);
    const Decoder::Subject subject(decoder, description_field.name);
    if (!member.value.is_null()) read(decoder, member.value, *description, type::Text{});
  }
  if (eases.empty()) {
    decoder.error(Code::missing_key, node, "this map names no ease", "write, for one, {back_out: 2.5}");
    return false;
  }
  const bool was_read = read_built_in(decoder, eases.front()->key, eases.front()->value, ease);
  for (const Member* extra : std::span(eases).subspan(1)) {
    const std::string_view key = extra->key.text();
    if (canonical_ease_name(key)) {
      decoder.error(Code::conflict, extra->key, "this map names a second ease, " + quote(key), "keep one");
    } else {
      const bool nearly = description != nullptr && is_misspelling_of(key, description_field.name);
      decoder.error(Code::unknown_key, extra->key, "this ease has no key " + quote(key),
                    nearly ? did_you_mean(description_field.name) : "several arguments go in one list: [1, 0.3]");
    }
  }
  return was_read;
}

void check_int_default(Decoder& decoder, const Record& record, PropertyDef& property) {
  if (property.type != PropertyType::int_ || !property.default_value) return;
  if (property.default_value->form != ValueDef::Form::number) return;
  const Decoder::Subject subject(decoder, "default");
  if (!decoder.integer(record.find("default")->value)) property.default_value.reset();
}

void drop_curves(StepDef& step) {
  step.bezier.clear();
  step.through.clear();
  step.jump.reset();
}

void check_curves(Decoder& decoder, Record& record, StepDef& step) {
  if (step.bezier.empty() && step.through.empty() && !step.jump) return;
  if (!step.bezier.empty() && !step.through.empty()) {
    record.report_clash("bezier", "through", "a move follows one curve: keep one");
    drop_curves(step);
    return;
  }
  const Member* curve = record.find(!step.bezier.empty() ? "bezier" : !step.through.empty() ? "through" : "jump");
  step.curve_place = curve->key.place();
  if (step.tracks.size() > 1) {
    decoder.error(Code::conflict, curve->key,
                  quote(curve->key.text()) + " shapes the move of one vector, but this step moves " +
                      std::to_string(step.tracks.size()) + " properties",
                  "move the others in a step of their own, in a 'parallel'");
  }
  if (step.tracks.size() != 1) drop_curves(step);
}

/// The keys that need another, or rule one out. Those that depend on a property's type are the checker's.
void check_keys(Decoder& decoder, const Node& node, Record& record, const StepDef& step) {
  for (const std::string_view rate : {"velocity", "fps"}) {
    if (record.find(rate) != nullptr && record.find("duration") != nullptr) {
      record.report_clash("duration", rate, "each says how long the step takes: keep one");
    }
  }
  const bool has_through = record.find("through") != nullptr;
  if (const Member* spline = record.find("spline"); spline != nullptr && !has_through) {
    decoder.error(Code::conflict, spline->key, "'spline' goes only with 'through'", "list the points under 'through'");
  }
  if (const Member* even = record.find("even"); step.even && !has_through && record.find("bezier") == nullptr) {
    decoder.error(Code::conflict, even->key, "'even' goes only with 'bezier' or 'through'",
                  "a straight move is even already");
  }
  if (step.kind == StepKind::each && record.find("do") == nullptr) {
    decoder.error(Code::missing_key, node, "this 'each' has no 'do'", "write the step for each member under 'do'");
  }
}

void check_exclusive(Decoder& decoder, Record& record) {
  const Member* group = record.find("exclusive");
  if (group == nullptr || !is_boolean_word(group->value.text())) return;
  decoder.error(Code::wrong_type, group->value, "'exclusive' takes a name, not " + std::string(group->value.text()),
                "give one name to all the tweens that stop each other, such as 'exclusive: fade'");
}

/// `def` is the step itself, or the tween whose top step it is.
template <class Table>
void read_step(Decoder& decoder, const Node& node, typename Table::Def& def, StepDef& step) {
  step.place = node.place();
  if (!node.is_map()) {
    const std::string hint = node.is_text()   ? "to play another tween, write {play: " + std::string(node.text()) + "}"
                             : node.is_list() ? "to play steps one after another, write {sequence: [...]}"
                                              : "";
    decoder.wrong_type(
        node, std::is_same_v<Table, TweenFields> ? "a step, such as {to: {scale: 2}}" : "a list of steps", hint);
    return;
  }
  Record record(decoder, node, field_list<Table>());
  record.match_keys([&](const Member& member) {
    if (!field_list<TweenFields>().find(member.key.text())) return false;
    decoder.error(Code::conflict, member.key, quote(member.key.text()) + " goes only on a tween's top step",
                  "move it up, to right under the tween's name");
    return true;
  });
  const Forms forms = record.settle_form(Table::together);
  if (forms != 0) {
    step.kind = (forms & StepFields::together) != 0 ? StepKind::to : static_cast<StepKind>(std::countr_zero(forms));
  }
  read_fields<Table>(decoder, record, def);
  // The order of a map's keys must affect neither what a step does nor the bytes of a pack.
  const auto by_property = [](const TrackDef& left, const TrackDef& right) {
    return left.property.text < right.property.text;
  };
  std::ranges::sort(step.tracks, by_property);
  std::ranges::sort(step.from, by_property);

  if (const Member* delay = record.find("delay")) step.delay_place = delay->value.place();
  check_curves(decoder, record, step);
  if constexpr (std::is_same_v<Table, TweenFields>) check_exclusive(decoder, record);
  if (forms == 0) return;
  check_keys(decoder, node, record, step);
  const bool has_content = !step.tracks.empty() || !step.from.empty() || !step.name.empty() || !step.children.empty();
  if (record.any_failed(Need::leads) && !has_content) step.kind = StepKind::wait;
}

}  // namespace

bool read(Decoder& decoder, const Node& node, ValueDef& value, type::Value rule) {
  value = decoder.value(node, rule);
  return value.form != ValueDef::Form::broken;
}

bool read(Decoder& decoder, const Node& node, EaseDef& ease, type::Ease /*type*/) {
  if (node.is_map()) return read_ease_map(decoder, node, ease, nullptr);
  if (node.is_list()) {
    decoder.wrong_type(node, ease_example, "for a CSS curve, write {cubic_bezier: [x1, y1, x2, y2]}");
    return false;
  }
  if (!find_built_in_ease(node.text()) && canonical_ease_name(node.text())) {
    return read_built_in(decoder, node, Node(), ease);
  }
  return read(decoder, node, ease.name, type::name_of(NameKind::ease));
}

bool read(Decoder& decoder, const Node& node, NamedEaseDef& named, type::NamedEase /*type*/) {
  if (node.is_map()) return read_ease_map(decoder, node, named.ease, &named.description);
  if (node.is_text()) return read_built_in(decoder, node, Node(), named.ease);
  decoder.wrong_type(node, ease_example);
  return false;
}

bool read(Decoder& decoder, const Node& node, PropertyDef& property, PropertyFields /*table*/) {
  if (node.is_scalar()) return read(decoder, node, property.type, PropertyFields::shorthand);
  const std::optional<Record> record =
      read_record<PropertyFields>(decoder, node, property, "a type, or a map such as {type: float, default: 100}");
  if (!record) return false;
  if (record->find("type") == nullptr || record->failed("type")) property.default_value.reset();
  check_int_default(decoder, *record, property);
  return true;
}

bool read(Decoder& decoder, const Node& node, ParameterDef& parameter, type::Parameter rule) {
  read(decoder, node, parameter.value, rule.value);
  return true;
}

bool read(Decoder& decoder, const Node& node, TrackDef& track, type::Track rule) {
  if (!node.is_map()) {
    read(decoder, node, track.value, type::Value{});
    return true;
  }
  track.value = {ValueDef::Form::broken, {}, {}, node.place()};
  const auto is_component = [](const Member& member) { return member.key.text().size() == 1; };
  if (!node.members().empty() && std::ranges::all_of(node.members(), is_component)) {
    decoder.wrong_type(node, "a number or a list of numbers",
                       "write [1, 2, 3], or name one component: " + track.property.text + "." +
                           std::string(node.members().front().key.text()));
    return true;
  }
  const bool follows = std::ranges::any_of(node.members(), [](const Member& member) {
    return is_spelling_of(member.key.text(), "follow") || is_misspelling_of(member.key.text(), "follow");
  });
  if (follows) track.value.form = ValueDef::Form::number;
  const std::optional<Record> record = follows ? read_record<FollowFields>(decoder, node, track, {})
                                               : read_record<TrackFields>(decoder, node, track, {});
  if (!rule.takes_ease && !track.ease.name.empty()) {
    decoder.error(Code::conflict, record->find("ease")->key, "'ease' does not go with this step",
                  "it goes with from, to or by");
    track.ease = {};
  }
  return true;
}

bool read(Decoder& decoder, const Node& node, JumpDef& jump, JumpFields /*table*/) {
  return read_record<JumpFields>(decoder, node, jump, "a map such as {height: 2}").has_value();
}

bool read(Decoder& decoder, const Node& node, std::int64_t& plays, type::Repeat /*type*/) {
  constexpr std::array<std::string_view, 1> words = {"forever"};
  const std::string hint = "it counts all the plays; to play without end, write 'forever'";
  const std::optional<double> number = read_number(node.text());
  if (number && (*number < 1 || std::isinf(*number))) {
    decoder.out_of_range(node, "a number of plays, at least 1", hint);
    return false;
  }
  if (number) return read(decoder, node, plays, type::Integer{1, std::numeric_limits<std::int64_t>::max()});
  if (!is_spelling_of(node.text(), words[0]) && !is_misspelling_of(node.text(), words[0])) {
    decoder.wrong_type(node, "a number of plays or 'forever'", hint);
    return false;
  }
  if (!decoder.keyword(node, words)) return false;
  plays = forever;
  return true;
}

bool read(Decoder& decoder, const Node& node, Word& expression, type::Condition /*type*/) {
  return read(decoder, node, expression, type::Expression{});
}

bool read(Decoder& decoder, const Node& node, RoleDef& role, type::Keyword kinds) {
  return read(decoder, node, role.kind, kinds);
}

bool read(Decoder& decoder, const Node& node, std::vector<RoleDef>& roles, type::Roles /*type*/) {
  constexpr type::Name name = type::new_name(NameKind::role);
  if (node.is_map()) {
    const bool was_read = read(decoder, node, roles, type::map_of(name, type::Keyword{role_kind_words}, {}));
    std::ranges::sort(roles, {}, [](const RoleDef& role) -> const std::string& { return role.name.text; });
    return was_read;
  }
  if (std::ranges::any_of(node.items(), &Node::is_map)) {
    decoder.wrong_type(node, "a list of names, or one map", "to give kinds, write roles: {cards: list, foe: optional}");
    return false;
  }
  std::vector<Word> names;
  const bool was_read = read(decoder, node, names, type::one_or_more(name, "names"));
  for (Word& written : names) roles.push_back({std::move(written)});
  return was_read;
}

bool read(Decoder& decoder, const Node& node, std::vector<StepDef>& steps, type::Body /*type*/) {
  if (!node.is_list()) return read(decoder, node, steps.emplace_back(), StepFields{});
  decoder.wrong_type(node, "one step", "to play steps one after another, write {sequence: [...]}");
  return false;
}

bool read(Decoder& decoder, const Node& node, StepDef& step, StepFields /*table*/) {
  read_step<StepFields>(decoder, node, step, step);
  return true;
}

bool read(Decoder& decoder, const Node& node, std::vector<StepDef>& steps, const type::List<StepFields>& list) {
  return decoder.count_items(node, most_written_steps, "this tween has more steps than the limit of 100,000") &&
         read<StepDef, StepFields>(decoder, node, steps, list);
}

bool read(Decoder& decoder, const Node& node, TweenDef& tween, TweenFields /*table*/) {
  decoder.start_counting();
  read_step<TweenFields>(decoder, node, tween, tween.step);
  return true;
}

}  // namespace kinecue::detail
