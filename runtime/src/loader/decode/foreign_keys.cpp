#include "loader/decode/foreign_keys.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "defs/foreign_names.hpp"
#include "defs/machine_fields.hpp"
#include "defs/scope.hpp"
#include "loader/read/spelling.hpp"

namespace kinecue::detail {
namespace {

struct ForeignKey {
  /// Bare words, with spaces between them.
  std::string_view theirs;
  /// Our field for the same value; or else, if it has a space in it, the hint.
  std::string_view ours;
};

constexpr std::string_view yoyo_hint = "write 'repeat_mode: yoyo', and a 'repeat' that counts both ways";
constexpr std::string_view row_hint = "write a row under the machine's 'transitions': {from: a, event: go, to: b}";

constexpr auto step_keys = std::to_array<ForeignKey>({
    {"time dur length seconds secs", "duration"},
    {"easing easetype curve trans transition timingfunction interpolation", "ease"},
    {"when cond condition guard", "if"},
    {"startdelay", "delay"},
    {"loopdelay", "repeat_delay"},
    {"sleep pause interval", "wait"},
    {"steps tweens children timeline chain keyframes", "sequence"},
    {"join together", "parallel"},
    {"tween animation", "play"},
    {"effect", "spawn"},
    {"event label signal", "emit"},
    {"startat", "from"},
    {"props properties values", "to"},
    {"parameters", "params"},
    {"loop loops looping times iterations iterationcount repeatcount", "write 'repeat: 3', or 'repeat: forever'"},
    {"yoyo pingpong alternate autoreverse", yoyo_hint},
    {"looptype loopmode", "write 'repeat_mode': restart, yoyo or continue"},
    {"repeatrefresh", "write 'repeat_mode: refresh'"},
    {"relative isrelative asrelative", "write 'by' in place of 'to'"},
    {"fromto", "write 'from' and 'to' in one step"},
    {"path motionpath waypoints", "list the points under 'through'"},
    {"targets", "the game gives the target as it plays; for several, write {each: ROLE, do: ...}"},
    {"oncomplete onfinish onfinished onend ondone complete finished", "follow it with {emit: NAME} in a 'sequence'"},
    {"onstart onbegin begin", "put {emit: NAME} before it in a 'sequence'"},
    {"call callback", "write {emit: NAME}, which the game hears as an event"},
    {"onupdate update", "the game reads the values after each update, or binds them"},
    {"then next", "to play steps one after another, write {sequence: [...]}"},
    {"else", "give the other step an 'if' of its own, with the opposite condition"},
    {"speed", "for units a second, write 'velocity' in place of 'duration'"},
    {"follow", "it is the value of a property: to: {position: {follow: foe}}"},
});

constexpr auto track_keys = std::to_array<ForeignKey>({
    {"to", "value"},
    {"easing curve", "ease"},
    {"duration delay", "to time one property apart, give it a step of its own in a 'parallel'"},
});

constexpr auto row_keys = std::to_array<ForeignKey>({
    {"on trigger signal message", "event"},
    {"when cond condition conditions guard", "if"},
    {"target next goto dest destination", "to"},
    {"source src state", "from"},
    {"actions action run then effect", "do"},
    {"delay timeout time wait duration", "after"},
    {"cd throttle debounce ratelimit", "cooldown"},
    {"internal external", "a row stays in 'from' unless it has 'reenter: true'"},
    {"play spawn emit set call raise send", "an action goes under 'do'"},
});

constexpr auto state_keys = std::to_array<ForeignKey>({
    {"entry onenter onentry", "enter"},
    {"onexit leave onleave", "exit"},
    {"children substates", "states"},
    {"start initialstate", "initial"},
    {"tween tweens animation", "play"},
    {"effect effects", "spawn"},
    {"on transitions events always to next", row_hint},
    {"target", "to play on a role, write play: {play: NAME, target: ROLE}; to move, write a row under 'transitions'"},
    {"count offset scale attach", "an option goes with its action: spawn: {spawn: NAME, count: 3}"},
    {"speed", "an option goes with its action: play: {play: NAME, speed: 2}"},
    {"after timeout duration", "write a row under the machine's 'transitions': {from: a, after: 2s, to: b}"},
    {"do actions action", "list them under 'enter' or 'exit'"},
    {"invoke activities",
     "'play', 'spawn' and 'use' last as long as the state; to run the game's code, 'call' it in 'enter'"},
    {"machine submachine include import src", "use"},
    {"input params args", "with"},
    {"ondone", "write a row under the machine's 'transitions', with 'event: done.state.NAME'"},
    {"final", "write 'type: final'"},
    {"parallel", "write 'type: parallel'"},
    {"history", "write 'type: history' or 'type: deep_history'"},
    {"parent", "write this state under its parent's 'states'"},
});

constexpr auto machine_keys = std::to_array<ForeignKey>({
    {"context vars data datamodel", "variables"},
    {"start initialstate default", "initial"},
    {"rows rules edges", "transitions"},
    {"on always", "write a row under 'transitions': {from: any, event: go, to: b}"},
    {"id name", "a machine's name is its key under 'machines'"},
    {"entry enter onenter onentry exit onexit", "give 'enter' or 'exit' to one of its states"},
    {"guards actions", "list the game's functions under 'host', at the top of the file"},
});

constexpr auto action_keys = std::to_array<ForeignKey>({
    {"assign", "set"},
    {"when cond condition guard", "if"},
    {"tween animation", "play"},
    {"effect", "spawn"},
    {"params args payload data", "with"},
    {"after", "delay"},
    {"sendto", "write {send: EVENT, to: ROLE}"},
    {"type", "write what it does as the key: {call: NAME}, {play: NAME}"},
});

template <class Table>
bool is_list_of(const FieldList& list) {
  return &list == &field_list<Table>();
}

std::span<const ForeignKey> foreign_keys_of(const FieldList& list) {
  if (list.noun == StepFields::noun) return step_keys;
  if (is_list_of<TrackFields>(list)) return track_keys;
  if (is_list_of<TransitionFields>(list)) return row_keys;
  if (is_list_of<StateFields>(list)) return state_keys;
  if (is_list_of<MachineFields>(list)) return machine_keys;
  if (is_list_of<ActionFields>(list)) return action_keys;
  return {};
}

std::optional<KeyAdvice> advice_for_extends(const FieldList& list, std::string_view key) {
  const bool is_meant = is_spelling_of(key, "extends") || is_misspelling_of(key, "extends") ||
                        is_among(bare_word(key), "inherit inherits inheritsfrom base basedon parent template");
  if (!is_meant) return std::nullopt;
  if (!is_list_of<TweenFields>(list) && !is_list_of<MachineFields>(list)) {
    const char* instead = is_list_of<StepFields>(list) ? "; to use another tween here, write {play: NAME}" : "";
    return KeyAdvice{std::string("'extends' goes only on a whole tween or machine") + instead, {}, true};
  }
  return key == "extends" ? std::nullopt : std::optional(KeyAdvice{did_you_mean("extends"), {}, true});
}

}  // namespace

std::optional<KeyAdvice> advice_for_key(const FieldList& list, const Member& member) {
  const std::span<const ForeignKey> keys = foreign_keys_of(list);
  if (keys.empty()) return std::nullopt;
  const std::string_view key = member.key.text();
  const std::string word = bare_word(key);
  const auto found = std::ranges::find_if(keys, [&](const ForeignKey& row) { return is_among(word, row.theirs); });
  if (found != keys.end()) {
    if (found->ours.find(' ') != std::string_view::npos) return KeyAdvice{std::string(found->ours)};
    if (list.find(found->ours)) return KeyAdvice{did_you_mean(found->ours), found->ours};
  }
  if (list.noun == StepFields::noun) {
    if (word == "direction" && member.value.text() == "alternate") return KeyAdvice{std::string(yoyo_hint)};
    // `fade` is also an option of a step.
    const std::string property = word != "fade" && !member.value.is_map() ? built_in_property_for(key) : "";
    if (!property.empty()) return KeyAdvice{hint_for_stray_property(property, member.value)};
  }
  return advice_for_extends(list, key);
}

std::string hint_for_stray_property(std::string_view property, const Node& value) {
  return "a property goes under 'to', 'from', 'by' or 'set': to: {" + clipped(property) + ": " +
         (value.is_number() ? clipped(value.text()) : "...") + "}";
}

}  // namespace kinecue::detail
