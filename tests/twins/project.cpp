#include "twins/project.hpp"

#include <algorithm>

#include "support/world.hpp"
#include "twins/dice.hpp"
#include "twins/text.hpp"

namespace kinecue::test {
namespace {

/// Effects play the first few tweens, which therefore spawn nothing.
constexpr int effect_tween_count = 6;
/// Version 1 loses it and version 2 gives it a role. Both stop its playbacks, and a restore does not know the end that
/// `on_stop: complete` would need.
constexpr int fickle_tween = tween_count - 1;

TweenRules rules_of(int tween, int version) {
  return {.has_role = tween == fickle_tween ? version == 2 : tween >= effect_tween_count && tween % 5 == 0,
          .has_params = tween < inlinable_count || tween % 3 == 0,
          .is_worked_out = tween % 2 == 1,
          .may_be_endless = tween >= inlinable_count,
          .may_spawn = tween >= effect_tween_count,
          .inlinable = std::min(tween, inlinable_count),
          .may_complete_on_stop = tween != fickle_tween};
}

std::string random_effect(Dice dice) {
  std::string keys = joined({"{file_path: fx, repeat_count: ", dice.below(3), ", max_count: ", 2 + dice.below(8)});
  const bool has_tween = !dice.one_in(4);
  if (!has_tween || !dice.one_in(4)) keys += joined({", duration: ", 2 * dice.milliseconds(), "ms"});
  if (has_tween) keys += ", tween: " + tween_name(dice.below(effect_tween_count));
  for (const char* option : {", loop: true", ", hold_while_attached: true", ", linger: 0.2", ", offset: [0, 1.1, 0]",
                             ", unscaled: true", ", overflow: reject", ", cooldown: 0.1", ", group: few"}) {
    if (dice.one_in(5)) keys += option;
  }
  keys += dice.pick({"", ", inherit: rotation", ", inherit: [rotation, scale]"});
  return keys + ", on_parent_lost: " + dice.pick({"finish", "end", "keep"}) + "}";
}

/// The machine that the others use.
std::string random_move(Dice dice) {
  const std::string awaited = tween_name(dice.below(fickle_tween));
  // clang-format off
  return joined({
      "\n    roles: {other: one, foe: one, crowd: list}\n    variables: {hits: 0, windup: 0.1, blows: 0}",
      "\n    events: {go: [], hit: [power], done.tween.", awaited, ": []}\n    states:",
      "\n      wind: {spawn: {spawn: ", effect_name(dice.below(effect_count)), ", count: ", 1 + dice.below(2),
          ", offset: [index, blows], target: ", dice.pick({"self", "foe", "crowd"}), "}}",
      "\n      blow: {play: {play: ", awaited, ", target: ", dice.pick({"self", "foe", "crowd"}), "}}",
      "\n      over: {type: final}",
      "\n    transitions:",
      "\n      - {from: wind, after: windup, to: blow, do: {send: hit, to: ", dice.pick({"foe", "crowd"}),
          dice.pick({"", ", delay: 0.15"}), ", with: {power: foe.position.x}}}",
      "\n      - {from: blow, event: [go, done.tween.", awaited, ", stopped.tween], to: over}",
      "\n      - {from: any, event: hit, if: 'not alive(foe) or blows < 2 or other.opacity < self.opacity', do: {set: {blows: blows + 1}}}",
      "\n      - {from: any, event: hit, cooldown: ", dice.milliseconds(), "ms, to: ", dice.pick({"wind", "over"}), "}"});
  // clang-format on
}

// An endless tween has no `done.tween` event of its own, so `events` lists that too.
// Every cycle has a timer or an event from the game in it, so tweens of no length cannot make it spin.
std::string random_machine(Dice dice) {
  const auto tween = [&dice] { return tween_name(dice.below(fickle_tween)); };
  const auto effect = [&dice] { return effect_name(dice.below(effect_count)); };
  const std::string awaited = tween();
  const char* last = dice.pick({"rest", "sleep"});
  // clang-format off
  return joined({
      "\n    roles: {other: one, foe: one, crowd: list}\n    variables: {hits: 0}",
      dice.one_in(2) ? "" : "\n    events: {ping: [power], pong: [power], done.tween." + awaited + ": []}",
      "\n    states:",
      "\n      idle: {play: ", tween(), "}",
      "\n      busy: {play: ", awaited, ", spawn: ", effect(), "}",
      "\n      ", last, ": {enter: [{play: ", tween(), "}, {spawn: ", effect(), "}], exit: {",
          dice.pick({"stop: ", "complete: "}), tween(), "}}",
      "\n      attack: {use: move0, with: {windup: 0.05 + hits % 3 / 10}}",
      "\n    transitions:",
      "\n      - {from: [idle, busy], event: [hit, stopped.tween], cooldown: ", dice.milliseconds(), "ms, to: attack}",
      "\n      - {from: attack, event: done.state.attack, to: ", last, "}",
      "\n      - {from: ", last, ", if: hits > 1, cooldown: 0.2 + random(), do: {emit: sigh, with: {at: self.scale.y}}}",
      "\n      - {from: idle, event: [go, ping], to: busy}",
      "\n      - {from: idle, after: ", 2 * dice.milliseconds(), "ms, to: busy}",
      "\n      - {from: busy, event: [go, done.tween.", awaited, "], to: ", last, "}",
      "\n      - {from: ", last, ", after: ", dice.milliseconds(), "ms, to: idle}",
      "\n      - {from: any, event: hit, do: [{set: {hits: hits + 1}}, {play: ", tween(),
          ", speed: 0.5 + random()}]}",
      "\n      - {from: any, event: pong, do: {set: {hits: hits + event.power}}}"});
  // clang-format on
}

}  // namespace

Version::Version(std::uint64_t seed, int number) {
  head_ = joined({"properties: {gold: int, shown: bool, uv: vec2, bounds: vec4, health: {type: float, default: ",
                  number == 2 ? 50 : 100, "}}\nhost: {eases: [hosted]}\neases: {snappy: {cubic_bezier: [",
                  number == 1 ? 0.4 : 0.2, ", 0, 0, 1]}}\neffect_groups: {few: {max_count: 4}}\n"});
  const auto next_seed = [&] {
    const std::uint64_t shared = blend(seed, definitions_.size());
    const std::uint64_t own = blend(shared, static_cast<std::uint64_t>(number));
    return number > 0 && own % 3 == 0 ? own : shared;
  };
  for (int effect = 0; effect < effect_count; ++effect) {
    definitions_.push_back({"effects", effect_name(effect), random_effect(Dice(next_seed()))});
  }
  definitions_.push_back({"machines", "move0", random_move(Dice(next_seed()))});
  for (int machine = 0; machine < machine_count; ++machine) {
    definitions_.push_back({"machines", joined({"brain", machine}), random_machine(Dice(next_seed()))});
  }
  for (int tween = 0; tween < tween_count; ++tween) {
    tween_names.push_back(tween_name(tween));
    tween_rules.push_back(rules_of(tween, number));
    if (tween == fickle_tween && number == 1) continue;
    definitions_.push_back({"tweens", tween_name(tween), random_tween_text(next_seed(), tween_rules.back())});
  }
  library = make_library(text());
  copy = make_library(text());
}

std::string Version::text_for(const std::string& calls) const {
  std::string seen = calls;
  std::vector<Definition> used;
  for (std::size_t known = definitions_.size() + 1; known != used.size();) {
    known = used.size();
    used.clear();
    for (const Definition& definition : definitions_) {
      if (seen.find(definition.name) != std::string::npos) used.push_back(definition);
    }
    seen = calls + text_of_all(used);
  }
  return text_of_all(used);
}

std::string Version::text_of_all(const std::vector<Definition>& definitions) const {
  std::string text = head_;
  std::string_view section;
  for (const Definition& definition : definitions) {
    if (section != definition.section) text += joined({definition.section, ":\n"});
    section = definition.section;
    text += joined({"  ", definition.name, ": ", definition.text, "\n"});
  }
  return text;
}

Project random_project(std::uint64_t seed) {
  Project project;
  for (int number = 0; number < version_count; ++number) project.emplace_back(seed, number);
  return project;
}

}  // namespace kinecue::test
