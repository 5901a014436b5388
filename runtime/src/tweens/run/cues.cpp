#include "tweens/run/cues.hpp"

#include <bit>

#include "tweens/run/endings.hpp"

namespace kinecue::detail::playbacks {
namespace {

Target handle_of(const PlaybackStore& store, std::uint32_t target) {
  return target != none ? store.targets.handle(target) : Target{};
}

/// A list role has an entry for each member.
Vector<Role> roles_of(const PlaybackStore& store, std::uint32_t index) {
  Vector<Role> roles(&store.core.memory);
  for (const Name role : store.plan(index).tween().roles) {
    for (const RoleTarget& given : store.find_details(index)->roles) {
      if (given.name == role.hash()) roles.push_back({role, handle_of(store, given.target)});
    }
  }
  return roles;
}

}  // namespace

void emit(PlaybackStore& store, std::uint32_t index, const Cue& cue, std::optional<Vec3> position) {
  Origin origin = store.origin(index);
  if (cue.role != 0) origin.target = handle_of(store, store.target_of(index, cue.role));
  const PlaybackDetails* details = store.find_details(index);
  if (details == nullptr) return store.core.events.add(EventType::emitted, cue.name, origin);

  Vector<Number> numbers(&store.core.memory);
  for (const ParameterDef& given : cue.step->with) {
    numbers.emplace_back(given.name.text, details->results[cue.first_result + numbers.size()].numbers[0]);
  }
  store.core.events.add(EventType::emitted, cue.name, origin, Reason::none, numbers);
  if (store.core.events.mask.has(EventType::emitted)) add_instance_to_event(store, index, position);
  store.callbacks.fire(details->callbacks, EventType::emitted, cue.name);
  if (details->state.machine) {
    store.machine_listener->on_tween_event(details->state.machine, store.records.handle(index), cue.name, numbers);
  }
}

void spawn(PlaybackStore& store, std::uint32_t index, Cue cue, Vec3 position) {
  const Playback playback = store.records.handle(index);
  const std::uint8_t seek_count = store.records[index].seek_count;
  const SpawnStepDef& written = cue.step->spawn;
  const Vector<Role> roles = roles_of(store, index);
  SpawnCue instance{cue.name,
                    {written.offset.constant, written.scale.constant, written.attach},
                    store.targets.handle(store.target_of(index, cue.role)),
                    position,
                    store.state(index).effect,
                    roles};
  Vector<Parameter> with(&store.core.memory);
  for (std::uint32_t count = 0, next = cue.first_result; count < cue.count; ++count) {
    if (next != none) {
      const Vector<PartialValue>& results = store.details(index).results;
      instance.options.offset = to_vec3(results[next].numbers);
      instance.options.scale = static_cast<float>(results[next++].numbers[3]);
      with.clear();
      for (const ParameterDef& given : cue.step->with) {
        Value& value = with.emplace_back(Parameter{given.name.text, {}}).value;
        value.numbers = results[next].numbers;
        value.size = static_cast<std::uint8_t>(std::popcount(results[next++].mask));
      }
      instance.with = with;
    }
    if (!store.spawn_listener->on_spawn(instance)) return;
    const bool goes_on = store.is_alive(playback) && store.records[index].seek_count == seek_count;
    if (!goes_on || store.target_of(index, cue.role) == none) return;
  }
}

}  // namespace kinecue::detail::playbacks
