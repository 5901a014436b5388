#include "machines/run/target_actions.hpp"

#include <cmath>
#include <cstdint>
#include <span>

#include "effects/run/effect_system.hpp"
#include "machines/run/evaluation.hpp"
#include "machines/run/role_targets.hpp"
#include "tweens/run/tween_system.hpp"
#include "values/values.hpp"

namespace kinecue::detail::machines {
namespace {

/// Held while the machine controls tweens, so that it does not hear of those that it stops itself.
class TweenControl {
 public:
  explicit TweenControl(LiveMachine::Details& details) : details_(details) { details_.is_controlling_tweens = true; }
  TweenControl(const TweenControl&) = delete;
  TweenControl& operator=(const TweenControl&) = delete;
  ~TweenControl() { details_.is_controlling_tweens = false; }

 private:
  LiveMachine::Details& details_;
};

Vector<Parameter> evaluate_parameters(const StepContext& context, const Action& action) {
  Vector<Parameter> parameters(&context.core.memory);
  for (const Argument& argument : action.arguments.of(context.chart.arguments)) {
    parameters.push_back({argument.name, evaluate(context, argument)});
  }
  return parameters;
}

std::uint32_t size_of_burst(const StepContext& context, const Action& action, const Argument& count) {
  const double size = std::floor(evaluate(context, count).numbers[0]);
  if (size >= 0 && size <= largest_burst) return static_cast<std::uint32_t>(size);
  context.core.events.error(Reason::bad_argument, action.name,
                            {"the effect {} was not spawned: a spawn's count must be from 0 to 10,000"},
                            context.machine.origin());
  return 0;
}

Vec3 as_offset(const Value& value) {
  return value.size == 1 ? Vec3(static_cast<float>(value.numbers[0])) : to_vec3(value.numbers);
}

}  // namespace

void play_tween(const StepContext& context, const Action& action, StateId owner) {
  const Vector<Parameter> parameters = evaluate_parameters(context, action);
  PlayRequest request;
  request.with = parameters;
  request.roles = context.details.roles;
  request.machine = context.details.self;
  if (!action.expression.empty()) request.speed = evaluate(context, action.expression);

  bool has_started = false;
  bool is_runaway = false;
  const TweenControl control(context.details);
  for_each_target(context, action.role.hash(), [&](Target target) {
    is_runaway = is_runaway || !context.core.admit_instants(action.index, action.name, context.machine.origin());
    const Playback playback = is_runaway ? Playback() : context.services.tweens.play(action.name, target, request);
    if (playback && owner != no_state) context.details.own({.state = owner, .playback = playback});
    has_started = has_started || playback;
  });
  if (has_started || is_runaway || !context.chart.events.has_stop()) return;
  context.details.external.push(
      {Message::Kind::tween_stopped, action.name, Vector<Number>(&context.core.memory), {}, owner});
}

void spawn_effects(const StepContext& context, const Action& action, StateId owner) {
  const std::span<const Argument> options = action.options.of(context.chart.arguments);
  const Argument& offset = options[0];
  const Argument& scale = options[1];
  LiveMachine::Details& details = context.details;
  const std::uint32_t count = details.burst_count = size_of_burst(context, action, options[2]);
  for_each_target(context, action.role.hash(), [&](Target target) {
    if (count > 1 && !context.core.admit_instants(count, action.name, context.machine.origin())) return;
    const Vec3 position = context.services.values.position(target.index);
    for (details.burst_index = 0; details.burst_index < count; ++details.burst_index) {
      // An instance may have taken the target's place in a full pool.
      if (details.burst_index > 0 && target != details.target && context.services.targets.find(target) == nullptr)
        return;
      const SpawnDef spawn = {as_offset(evaluate(context, offset)),
                              static_cast<float>(evaluate(context, scale).numbers[0]),
                              owner != no_state || action.def->spawn.attach};
      const Vector<Parameter> parameters = evaluate_parameters(context, action);
      const Effect effect = context.services.effects.spawn(
          SpawnCue{action.name, spawn, target, position, Effect(), details.roles, parameters});
      if (effect && owner != no_state) details.own({.state = owner, .effect = effect});
    }
  });
}

void end_tween(const StepContext& context, const Action& action) {
  TweenSystem& tweens = context.services.tweens;
  const TweenControl control(context.details);
  for_each_target(context, action.role.hash(), [&](Target target) {
    action.kind == Action::Kind::stop ? tweens.stop_on(action.name, target) : tweens.complete_on(action.name, target);
  });
}

void start_owned(const StepContext& context, StateId state) {
  for (const Action& action : context.chart.states[state].owned.of(context.chart.actions)) {
    action.kind == Action::Kind::play ? play_tween(context, action, state) : spawn_effects(context, action, state);
  }
}

void stop_owned(const StepContext& context, const Owned& owned) {
  if (owned.effect) context.services.effects.stop(owned.effect);
  if (!owned.playback) return;
  context.services.tweens.stop(owned.playback);
  context.details.external.drop_events_of(owned.playback);
}

}  // namespace kinecue::detail::machines
