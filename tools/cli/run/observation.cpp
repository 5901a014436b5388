#include "cli/run/observation.hpp"

#include "library/link.hpp"
#include "loader/write/json_text.hpp"
#include "world/systems.hpp"

namespace kinecue::cli {
namespace {

std::vector<double> floats_of(std::span<const double> numbers) {
  std::vector<double> floats;
  for (const double number : numbers) floats.push_back(detail::as_written(static_cast<float>(number)));
  return floats;
}

Fact::Content content_of(float number) { return detail::as_written(number); }
Fact::Content content_of(const Value& vector) { return floats_of(std::span(vector.numbers).first(vector.size)); }

template <class T>
Fact fact(std::string_view key, const T& value, const T& usual) {
  return {key, content_of(value), value == usual};
}

Fact property_fact(const detail::Values& values, Target target, std::string_view name) {
  const detail::PropertyRef& property = *values.properties().find(name);
  const detail::Numbers numbers = values.get(target.index, property.property);
  const bool is_default = numbers == detail::as_stored(property.type, values.properties()[property.property].initial);
  if (property.type == PropertyType::int_) return {name, numbers[0], is_default};
  if (property.type == PropertyType::float_) return {name, content_of(static_cast<float>(numbers[0])), is_default};
  return {name, floats_of(std::span(numbers).first(detail::width_of(property.type))), is_default};
}

Fact alive(bool is_alive) { return {"alive", is_alive, is_alive}; }

}  // namespace

Facts observe(const World& world, Target target) {
  const detail::Values& values = detail::Systems::of(world).values;
  Facts facts;
  for (const std::string_view name : {"position", "rotation", "orientation", "scale", "color", "opacity"}) {
    facts.push_back(property_fact(values, target, name));
  }
  for (const detail::PropertyDef& property : detail::definitions_of(*world.library()).properties) {
    facts.push_back(property_fact(values, target, property.name.text));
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
