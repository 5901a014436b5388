// A world made through the C interface, with its events and its backend's changes as text.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/kinecue.h"

namespace kinecue::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr std::string_view c_game = R"(
properties: {gold: int, visible: bool, uv: vec2}
host: {eases: [mine], actions: [roar], guards: [is_ready]}
effect_columns: {sound: string, hits: {type: time, list: true}, big: int, tint: color}
tweens:
  slide: {params: {goal: 8}, to: {position.x: $goal}, duration: 1}
  ping: {roles: [foe], sequence: [{wait: 0.5}, {emit: half, target: foe, with: {power: 3}}, {wait: 0.5}]}
  spin: {by: {angle: 90}, duration: 1, repeat: forever}
  curved: {to: {opacity: 0}, duration: 1, ease: mine}
  rise: {by: {position.y: 4}, duration: 1}
effects:
  - {id: 7, name: spark, file_path: fx/spark, repeat_count: 1, tween: rise, sound: hiss, hits: [0.5, 250ms],
     big: 9007199254740993, tint: "#ff0000"}
  - {id: smoke, file_path: fx/smoke, repeat_count: 0}
machines:
  beast:
    variables: {hp: 3, angry: false}
    states: {calm: {}, wild: {enter: {call: roar, with: {volume: hp}}}, dead: {type: final}}
    transitions:
      - {from: calm, event: poke, if: is_ready, to: wild}
      - {from: any, event: hit, do: {set: {hp: hp - event.damage}}}
      - {from: any, if: hp <= 0, to: dead}
)";

inline kinecue_library load_text(std::string_view yaml) {
  const kinecue_buffer buffer = {"game.yaml", yaml.data(), yaml.size()};
  return kinecue_load_buffers(&buffer, 1, nullptr);
}

/// Its objects are numbered from 1.
struct RecordingBackend {
  std::vector<std::string> created;
  /// One line for each call of `apply`.
  std::vector<std::string> batches;
  std::vector<kinecue_change> changes;
  std::function<void(const kinecue_change&)> on_change = [](const kinecue_change&) {};

  kinecue_backend backend() {
    return {
        sizeof(kinecue_backend), sizeof(kinecue_change), this, create, apply, [](void*, uint64_t) { return 0.25; }, 1};
  }

  static bool create(void* context, const kinecue_effect_row* row, uint64_t* object) {
    auto& own = *static_cast<RecordingBackend*>(context);
    kinecue_cell sound = {.struct_size = sizeof sound, .text = "silent"};
    kinecue_library_cell(row->library, row->id, "sound", 0, &sound);
    own.created.push_back(std::string(row->id) + " " + row->file_path + " " + sound.text);
    *object = own.created.size();
    return true;
  }

  static void apply(void* context, const kinecue_change* changes, size_t count) {
    static constexpr std::array names = {"instance", "start", "move", "speed", "stop", "recycle", "destroy"};
    auto& own = *static_cast<RecordingBackend*>(context);
    std::string line;
    for (const kinecue_change& change : std::span(changes, count)) {
      line += (line.empty() ? "" : ", ") + std::string(names.at(change.type)) + " " + std::to_string(change.object);
      own.changes.push_back(change);
      own.on_change(change);
    }
    own.batches.push_back(line);
  }
};

class CInterface : public testing::Test {
 protected:
  ~CInterface() override {
    kinecue_world_destroy(world);
    kinecue_library_release(library);
  }

  void remake(kinecue_library data, const kinecue_world_options& options) {
    kinecue_world_destroy(world);
    world = kinecue_world_create(data, &options);
    hero = kinecue_target_create(world, 11);
  }

  void use_backend() {
    const kinecue_backend backend = recorder.backend();
    remake(library, {.struct_size = sizeof(kinecue_world_options), .backends = &backend, .backend_count = 1});
  }

  std::span<const kinecue_event> advance(double seconds) const {
    kinecue_world_update(world, seconds);
    size_t count = 0;
    const kinecue_event* events = kinecue_world_events(world, sizeof *events, &count);
    return {events, count};
  }

  /// The messages of the errors since the last update.
  std::vector<std::string> errors() const {
    std::vector<std::string> messages;
    for (const kinecue_event& event : advance(0)) {
      if (event.type == KINECUE_EVENT_ERROR) messages.emplace_back(event.message);
    }
    return messages;
  }

  double get(const char* property) const { return kinecue_target_get(world, hero, property).numbers[0]; }

  RecordingBackend recorder;
  kinecue_library library = load_text(c_game);
  kinecue_world world = kinecue_world_create(library, nullptr);
  kinecue_target hero = kinecue_target_create(world, 11);
};

}  // namespace kinecue::test
