#include "kinecue/tween_builder.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "defs/tween.hpp"

namespace kinecue {
namespace {

using detail::StepDef;
using detail::StepKind;
using detail::TrackDef;
using detail::ValueDef;

detail::Word word(Name name) { return {name.to_string(), {}}; }

ValueDef value_def(const StepValue& value) {
  if (value.parameter.empty()) return {value.size == 1 ? ValueDef::Form::number : ValueDef::Form::list, value, {}, {}};
  return {ValueDef::Form::parameter, {}, value.parameter.substr(value.parameter.starts_with('$') ? 1 : 0), {}};
}

detail::EaseDef ease_def(const StepEase& ease) {
  if (!ease.name.empty()) return {word(ease.name), ease.arguments};
  const auto number = static_cast<std::size_t>(ease.ease);
  return {word(number < detail::ease_names.size() ? Name(detail::ease_names[number]) : Name(number)), {}};
}

TrackDef track_def(Name property, const StepValue& value) { return {word(property), value_def(value), {}, {}}; }

bool has_options(const StepDef& step) {
  return step.delay != 0 || step.repeat != 1 || step.repeat_delay != 0 || step.repeat_mode || step.stagger != 0 ||
         !step.target.empty();
}

}  // namespace

struct Tween::Parts {
  static detail::TweenDef& own(Tween& tween) {
    if (tween.definition_.use_count() > 1) tween.definition_ = std::make_shared<detail::TweenDef>(*tween.definition_);
    return *tween.definition_;
  }

  static StepDef& step(Tween& tween) { return own(tween).step; }

  static void note(Tween& tween, std::string fault) {
    if (tween.fault_.empty()) tween.fault_ = std::move(fault);
  }

  /// The step, for an option that only some kinds take.
  static StepDef& step_for(Tween& tween, const char* option, std::initializer_list<StepKind> kinds) {
    if (std::ranges::count(kinds, step(tween).kind) == 0)
      note(tween, detail::quote(option) + " does not go with this kind of step");
    return step(tween);
  }

  template <class Change>
  static Tween change_track(Tween tween, const char* option, Name property, const Change& change) {
    StepDef& moved = step_for(tween, option, {StepKind::to, StepKind::by});
    bool is_named = false;
    for (std::vector<TrackDef>* tracks : {&moved.from, &moved.tracks}) {
      for (TrackDef& track : *tracks) {
        if (Name(track.property.text) != property) continue;
        change(track);
        is_named = true;
      }
    }
    if (!is_named) note(tween, "the step does not move " + detail::quote(property.to_string()));
    return tween;
  }

  static Tween make(StepKind kind, Time duration = {}) {
    Tween tween;
    step(tween).kind = kind;
    step(tween).duration = duration.ticks();
    return tween;
  }

  static Tween cue(StepKind kind, Name name, Direction direction) {
    Tween tween = make(kind);
    step(tween).name = word(name);
    step(tween).direction = direction;
    return tween;
  }

  static void adopt(Tween& parent, const Tween& child) {
    detail::TweenDef& whole = own(parent);
    whole.step.children.push_back(child.definition_->step);
    note(parent, child.fault_);
    for (const detail::ParameterDef& parameter : child.definition_->params) {
      const auto is_same = [&](const detail::ParameterDef& known) { return known.name.text == parameter.name.text; };
      if (std::ranges::none_of(whole.params, is_same)) whole.params.push_back(parameter);
    }
    for (const detail::Word& role : child.definition_->roles) {
      if (std::ranges::count(whole.roles, role.text, &detail::Word::text) == 0) whole.roles.push_back(role);
    }
  }

  static Tween join(Tween tween, StepKind kind, const Tween& added) {
    StepDef& top = step(tween);
    if (top.kind != kind || has_options(top)) {
      StepDef whole;
      whole.kind = kind;
      whole.children.push_back(std::move(top));
      top = std::move(whole);
    }
    adopt(tween, added);
    return tween;
  }
};

Tween::Tween() : definition_(std::make_shared<detail::TweenDef>()) {}

Tween Tween::to(Name property, const StepValue& value, Time duration) {
  return Parts::make(StepKind::to, duration).also(property, value);
}

Tween Tween::from(Name property, const StepValue& value, Time duration) {
  return Parts::make(StepKind::to, duration).starting_at(property, value);
}

Tween Tween::by(Name property, const StepValue& amount, Time duration) {
  return Parts::make(StepKind::by, duration).also(property, amount);
}

Tween Tween::set(Name property, const StepValue& value) { return Parts::make(StepKind::set).also(property, value); }

Tween Tween::punch(Name property, const StepValue& amount, Time duration, double cycles) {
  Tween tween = Parts::make(StepKind::punch, duration);
  Parts::step(tween).cycles = cycles;
  return tween.also(property, amount);
}

Tween Tween::shake(Name property, const StepValue& amount, Time duration, double frequency) {
  Tween tween = Parts::make(StepKind::shake, duration);
  Parts::step(tween).frequency = frequency;
  return tween.also(property, amount);
}

Tween Tween::wait(Time length) { return Parts::make(StepKind::wait, length); }

Tween Tween::emit(Name label, Direction direction) { return Parts::cue(StepKind::emit, label, direction); }

Tween Tween::spawn(Name effect, const SpawnStepOptions& options) {
  Tween tween = Parts::cue(StepKind::spawn, effect, options.direction);
  Parts::step(tween).spawn = {options.offset, options.scale, options.attach};
  return tween;
}

Tween Tween::call(std::function<void(Playback)> function, Direction direction) {
  Tween tween = Parts::cue(StepKind::call, {}, direction);
  Parts::step(tween).call = std::move(function);
  return tween;
}

Tween Tween::sequence(List<Tween> steps) {
  Tween tween = Parts::make(StepKind::sequence);
  for (const Tween& step : steps) Parts::adopt(tween, step);
  return tween;
}

Tween Tween::parallel(List<Tween> steps, Time stagger) {
  Tween tween = sequence(steps);
  Parts::step(tween).kind = StepKind::parallel;
  Parts::step(tween).stagger = stagger.ticks();
  return tween;
}

Tween Tween::play(Name tween) { return Parts::cue(StepKind::play, tween, Direction::forward); }

Tween Tween::then(const Tween& next) const { return Parts::join(*this, StepKind::sequence, next); }

Tween Tween::together(const Tween& other) const { return Parts::join(*this, StepKind::parallel, other); }

Tween Tween::also(Name property, const StepValue& value) const {
  Tween tween = *this;
  StepDef& step =
      Parts::step_for(tween, "also", {StepKind::to, StepKind::by, StepKind::set, StepKind::punch, StepKind::shake});
  (step.tracks.empty() && !step.from.empty() ? step.from : step.tracks).push_back(track_def(property, value));
  return tween;
}

Tween Tween::starting_at(Name property, const StepValue& value) const {
  Tween tween = *this;
  Parts::step_for(tween, "starting_at", {StepKind::to}).from.push_back(track_def(property, value));
  return tween;
}

Tween Tween::ease(const StepEase& ease) const {
  Tween tween = *this;
  Parts::step_for(tween, "ease", {StepKind::to, StepKind::by}).ease = ease_def(ease);
  return tween;
}

Tween Tween::progress(Progress function) const {
  Tween tween = *this;
  Parts::step_for(tween, "progress", {StepKind::to, StepKind::by}).progress = std::move(function);
  return tween;
}

Tween Tween::ease(Name property, const StepEase& ease) const {
  return Parts::change_track(*this, "ease", property, [&](TrackDef& track) { track.ease = ease_def(ease); });
}

Tween Tween::progress(Name property, Progress function) const {
  return Parts::change_track(*this, "progress", property, [&](TrackDef& track) { track.progress = function; });
}

Tween Tween::bezier(List<StepValue> control_points) const {
  Tween tween = *this;
  StepDef& step = Parts::step_for(tween, "bezier", {StepKind::to, StepKind::by});
  step.bezier.resize(control_points.size());
  std::ranges::transform(control_points, step.bezier.begin(), value_def);
  return tween;
}

Tween Tween::through(List<StepValue> points) const {
  Tween tween = *this;
  StepDef& step = Parts::step_for(tween, "through", {StepKind::to, StepKind::by});
  step.through.resize(points.size());
  std::ranges::transform(points, step.through.begin(), value_def);
  return tween;
}

Tween Tween::jump(double height, std::int64_t count) const {
  Tween tween = *this;
  Parts::step_for(tween, "jump", {StepKind::to, StepKind::by}).jump = detail::JumpDef{height, count};
  return tween;
}

Tween Tween::immediate(bool shows_early) const {
  Tween tween = *this;
  Parts::step_for(tween, "immediate", {StepKind::to}).immediate = shows_early;
  return tween;
}

Tween Tween::with(Name parameter, const StepValue& value) const {
  Tween tween = *this;
  Parts::step_for(tween, "with", {StepKind::play}).with.push_back({word(parameter), value_def(value)});
  return tween;
}

Tween Tween::delay(Time length) const {
  Tween tween = *this;
  Parts::step(tween).delay = length.ticks();
  return tween;
}

Tween Tween::repeat(std::int64_t plays) const {
  Tween tween = *this;
  Parts::step(tween).repeat = plays;
  return tween;
}

Tween Tween::repeat(std::int64_t plays, RepeatMode mode) const {
  Tween tween = *this;
  Parts::step(tween).repeat_mode = mode;
  return tween.repeat(plays);
}

Tween Tween::repeat_delay(Time gap) const {
  Tween tween = *this;
  Parts::step(tween).repeat_delay = gap.ticks();
  return tween;
}

Tween Tween::target(Name role) const {
  Tween tween = *this;
  Parts::step(tween).target = word(role);
  return tween;
}

Tween Tween::param(Name name, const Value& initial) const {
  Tween tween = *this;
  Parts::own(tween).params.push_back({word(name), value_def(initial)});
  return tween;
}

Tween Tween::role(Name name) const {
  Tween tween = *this;
  Parts::own(tween).roles.push_back(word(name));
  return tween;
}

Tween Tween::tag(Name name) const {
  Tween tween = *this;
  Parts::own(tween).tags.push_back(word(name));
  return tween;
}

Tween Tween::if_playing(IfPlaying policy) const {
  Tween tween = *this;
  Parts::own(tween).if_playing = policy;
  return tween;
}

Tween Tween::on_stop(OnStop policy) const {
  Tween tween = *this;
  Parts::own(tween).on_stop = policy;
  return tween;
}

Tween Tween::unscaled(bool ignores_scales) const {
  Tween tween = *this;
  Parts::own(tween).unscaled = ignores_scales;
  return tween;
}

}  // namespace kinecue
