#include "cli/run/observation.hpp"

#include "library/link.hpp"
#include "loader/json_text.hpp"

namespace kinecue::cli {
namespace {

Fact::Content content_of(float number) { return detail::as_written(number); }
Fact::Content content_of(std::int32_t number) { return static_cast<double>(number); }

template <class Vector>
Fact::Content content_of(const Vector& vector) {
  const Value value = vector;
  std::vector<double> numbers;
  for (std::size_t index = 0; index < value.size; ++index) {
    numbers.push_back(detail::as_written(static_cast<float>(value.numbers[index])));
  }
  return numbers;
}

template <class T>
Fact fact(std::string_view key, const T& value, const T& usual) {
  return {key, content_of(value), value == usual};
}

Fact::Content read_property(const Targets& targets, Target target, Name name, PropertyType type) {
  switch (type) {
    case PropertyType::float_:
      return content_of(targets.get<float>(target, name));
    case PropertyType::int_:
      return content_of(targets.get<std::int32_t>(target, name));
    case PropertyType::vec2:
      return content_of(targets.get<glm::vec2>(target, name));
    case PropertyType::vec3:
      return content_of(targets.get<glm::vec3>(target, name));
    case PropertyType::quat:
      return content_of(targets.get<glm::quat>(target, name));
    case PropertyType::vec4:
    case PropertyType::color:
      break;
  }
  return content_of(targets.get<glm::vec4>(target, name));
}

Fact alive(bool is_alive) { return {"alive", is_alive, is_alive}; }

}  // namespace

Facts observe(const World& world, Target target) {
  Facts facts;
  const auto add = [&]<class T>(std::string_view name, const T& usual) {
    facts.push_back(fact(name, world.targets().get<T>(target, name), usual));
  };
  const Pose usual;
  add("position", usual.position);
  add("rotation", glm::vec3(0));
  add("orientation", usual.orientation);
  add("scale", usual.scale);
  add("color", usual.color);
  add("opacity", usual.opacity);
  for (const detail::PropertyDef& property : detail::definitions_of(*world.library()).properties) {
    facts.push_back({property.name.text, read_property(world.targets(), target, property.name.text, property.type)});
  }
  return facts;
}

Facts observe(const World& world, Playback playback) {
  const Tweens& tweens = world.tweens();
  if (!tweens.is_alive(playback)) return {alive(false)};
  return {alive(true),
          {"elapsed", tweens.elapsed(playback).seconds()},
          {"duration", tweens.duration(playback).seconds()},
          {"paused", tweens.is_paused(playback), !tweens.is_paused(playback)}};
}

Facts observe(const World& world, Machine machine) {
  const Machines& machines = world.machines();
  if (!machines.is_alive(machine)) return {alive(false)};
  const std::vector<Variable> variables = machines.variables(machine);
  return {alive(true), {"states", machines.current_states(machine)}, {"variables", variables, variables.empty()}};
}

Facts observe(const World& world, Effect effect) {
  const std::optional<Pose> pose = world.effects().pose(effect);
  if (!pose) return {alive(false)};
  const Pose usual;
  return {alive(true),
          {"position", content_of(pose->position)},
          fact("orientation", pose->orientation, usual.orientation),
          fact("scale", pose->scale, usual.scale),
          fact("color", pose->color, usual.color),
          fact("opacity", pose->opacity, usual.opacity)};
}

Facts observe(const PoolCounters& counters) {
  const bool is_unused = counters.peak == 0 && counters.rejected == 0;
  const auto count = [&](std::string_view key, std::uint64_t number, bool is_plain = false) {
    return Fact{key, static_cast<double>(number), is_unused || is_plain};
  };
  return {count("live", counters.live),
          count("free", counters.free),
          count("created", counters.created),
          count("peak", counters.peak),
          count("stolen", counters.stolen, counters.stolen == 0),
          count("rejected", counters.rejected, counters.rejected == 0)};
}

}  // namespace kinecue::cli
