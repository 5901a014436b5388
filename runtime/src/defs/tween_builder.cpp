#include "kinecue/tween_builder.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "defs/names.hpp"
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
  const std::string name = value.parameter.substr(1);
  const bool is_parameter =
      value.parameter.starts_with('$') && !detail::check_letters(name, detail::NameKind::parameter);
  return is_parameter ? ValueDef{ValueDef::Form::parameter, {}, name, {}} : detail::expression_value(value.parameter);
}

detail::EaseDef ease_def(const StepEase& ease) {
  if (!ease.name.empty()) return {word(ease.name), ease.arguments};
  const auto number = static_cast<std::size_t>(ease.ease);
  return {word(number < detail::ease_names.size() ? Name(detail::ease_names[number]) : Name(number)), {}};
}

TrackDef track_def(Name property, const StepValue& value) {
  return {word(property), value_def(value), {}, {}, {value.leader, {}}};
}

bool has_options(const StepDef& step) {
  const auto differs = [](const detail::Computed<std::int64_t>& option, std::int64_t usual) {
    return option.constant != usual || option.formula;
  };
  return differs(step.delay, 0) || differs(step.repeat, 1) || differs(step.repeat_delay, 0) || step.repeat_mode ||
         differs(step.stagger, 0) || !step.target.empty() || !step.condition.empty();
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

  /// For any value but a property's.
  static void refuse_follow(Tween& tween, const StepValue& value) {
    if (!value.leader.empty()) note(tween, "'follow' goes only with the value of a 'to'");
  }

  static Tween with_points(Tween tween, const char* name, std::vector<ValueDef> StepDef::*list,
                           List<StepValue> points) {
    std::vector<ValueDef>& written = step_for(tween, name, {StepKind::to, StepKind::by}).*list;
    written.clear();
    for (const StepValue& point : points) {
      refuse_follow(tween, point);
      written.push_back(value_def(point));
    }
    return tween;
  }

  template <class Constant>
  static void set(Tween& tween, const char* name, detail::Computed<Constant>& option,
                  const StepExpression& expression) {
    if (expression.text.empty()) note(tween, "the expression for " + detail::quote(name) + " is empty");
    option.formula = std::make_shared<const ValueDef>(detail::expression_value(expression.text));
  }

  template <class Constant>
  static void set(Tween& tween, const char* name, detail::Computed<Constant>& option, const StepValue& value) {
    refuse_follow(tween, value);
    if (!value.parameter.empty()) return set(tween, name, option, StepExpression(value.parameter));
    const auto [x, y, z, w] = value.numbers;
    if constexpr (std::is_same_v<Constant, detail::Vec3>) {
      if (value.size > 3) note(tween, detail::quote(name) + " takes up to 3 numbers");
      option = {value.size == 1 ? detail::Vec3(static_cast<float>(x)) : detail::Vec3(x, y, z)};
    } else if constexpr (std::is_integral_v<Constant>) {
      const bool is_whole = value.size == 1 && x == std::floor(x) && std::abs(x) < 1e18;
      if (!is_whole) note(tween, detail::quote(name) + " takes one whole number");
      option = {is_whole ? static_cast<Constant>(x) : 1};
    } else {
      if (value.size != 1) note(tween, detail::quote(name) + " takes one number");
      option = {static_cast<Constant>(x)};
    }
  }

  /// Sets an option that only some kinds take. `option_of` gives it from the step.
  template <class OptionOf, class Given>
  static Tween with_option(Tween tween, const char* name, std::initializer_list<StepKind> kinds,
                           const OptionOf& option_of, const Given& given) {
    set(tween, name, std::invoke(option_of, kinds.size() > 0 ? step_for(tween, name, kinds) : step(tween)), given);
    return tween;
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
    step(tween).duration = {duration.ticks()};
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
    for (const detail::RoleDef& role : child.definition_->roles) {
      const auto is_same = [&](const detail::RoleDef& known) { return known.name.text == role.name.text; };
      if (std::ranges::none_of(whole.roles, is_same)) whole.roles.push_back(role);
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
  Parts::step(tween).cycles = {cycles};
  return tween.also(property, amount);
}

Tween Tween::shake(Name property, const StepValue& amount, Time duration, double frequency) {
  Tween tween = Parts::make(StepKind::shake, duration);
  Parts::step(tween).frequency = {frequency};
  return tween.also(property, amount);
}

Tween Tween::frames(Name property, const StepValue& range, Time duration) {
  return Parts::make(StepKind::frames, duration).also(property, range);
}

Tween Tween::wait(Time length) { return Parts::make(StepKind::wait, length); }

Tween Tween::wait(const StepExpression& length) { return wait(Time()).duration(length); }

Tween Tween::emit(Name label, Direction direction) { return Parts::cue(StepKind::emit, label, direction); }

Tween Tween::spawn(Name effect, const SpawnStepOptions& options) {
  Tween tween = Parts::cue(StepKind::spawn, effect, options.direction);
  Parts::step(tween).spawn = {{options.offset}, {options.scale}, options.attach};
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
  Parts::step(tween).stagger = {stagger.ticks()};
  return tween;
}

Tween Tween::each(Name role, const Tween& step, Time stagger) {
  Tween tween = parallel({step}, stagger);
  Parts::step(tween).kind = StepKind::each;
  Parts::step(tween).name = word(role);
  return tween;
}

Tween Tween::play(Name tween) { return Parts::cue(StepKind::play, tween, Direction::forward); }

Tween Tween::then(const Tween& next) const { return Parts::join(*this, StepKind::sequence, next); }

Tween Tween::together(const Tween& other) const { return Parts::join(*this, StepKind::parallel, other); }

Tween Tween::also(Name property, const StepValue& value) const {
  Tween tween = *this;
  StepDef& step = Parts::step_for(
      tween, "also", {StepKind::to, StepKind::by, StepKind::set, StepKind::punch, StepKind::shake, StepKind::frames});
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
  return Parts::with_points(*this, "bezier", &StepDef::bezier, std::move(control_points));
}

Tween Tween::through(List<StepValue> points) const {
  return Parts::with_points(*this, "through", &StepDef::through, std::move(points));
}

Tween Tween::spline(Spline curve) const {
  Tween tween = *this;
  Parts::step_for(tween, "spline", {StepKind::to, StepKind::by}).spline = curve;
  return tween;
}

Tween Tween::even(bool by_distance) const {
  Tween tween = *this;
  Parts::step_for(tween, "even", {StepKind::to, StepKind::by}).even = by_distance;
  return tween;
}

Tween Tween::jump(double height, std::int64_t count) const {
  Tween tween = *this;
  Parts::step_for(tween, "jump", {StepKind::to, StepKind::by}).jump = detail::JumpDef{{height}, {count}};
  return tween;
}

Tween Tween::jump(const StepValue& height, const StepValue& count, const StepValue& up) const {
  Tween tween = *this;
  detail::JumpDef& arcs = Parts::step_for(tween, "jump", {StepKind::to, StepKind::by}).jump.emplace();
  Parts::set(tween, "height", arcs.height, height);
  Parts::set(tween, "count", arcs.count, count);
  Parts::set(tween, "up", arcs.up, up);
  return tween;
}

Tween Tween::face(Face property) const {
  Tween tween = *this;
  Parts::step_for(tween, "face", {StepKind::to, StepKind::by}).face = property;
  return tween;
}

Tween Tween::turn(Turn way) const {
  Tween tween = *this;
  Parts::step_for(tween, "turn", {StepKind::to}).turn = way;
  return tween;
}

Tween Tween::cycles(const StepValue& swings) const {
  return Parts::with_option(*this, "cycles", {StepKind::punch}, &StepDef::cycles, swings);
}

Tween Tween::frequency(const StepValue& hertz) const {
  return Parts::with_option(*this, "frequency", {StepKind::shake}, &StepDef::frequency, hertz);
}

Tween Tween::fade(bool dies_down) const {
  Tween tween = *this;
  Parts::step_for(tween, "fade", {StepKind::punch, StepKind::shake}).fade = dies_down;
  return tween;
}

Tween Tween::immediate(bool shows_early) const {
  Tween tween = *this;
  Parts::step_for(tween, "immediate", {StepKind::to}).immediate = shows_early;
  return tween;
}

Tween Tween::with(Name parameter, const StepValue& value) const {
  Tween tween = *this;
  Parts::refuse_follow(tween, value);
  Parts::step_for(tween, "with", {StepKind::play, StepKind::emit, StepKind::spawn})
      .with.push_back({word(parameter), value_def(value)});
  return tween;
}

Tween Tween::count(const StepValue& instances) const {
  return Parts::with_option(
      *this, "count", {StepKind::spawn}, [](StepDef & step) -> auto& { return step.spawn.count.emplace(); }, instances);
}

Tween Tween::offset(const StepValue& from_target) const {
  return Parts::with_option(
      *this, "offset", {StepKind::spawn}, [](StepDef & step) -> auto& { return step.spawn.offset; }, from_target);
}

Tween Tween::scale(const StepValue& factor) const {
  return Parts::with_option(
      *this, "scale", {StepKind::spawn}, [](StepDef & step) -> auto& { return step.spawn.scale; }, factor);
}

Tween Tween::duration(const StepExpression& length) const {
  Tween tween = Parts::with_option(
      *this, "duration",
      {StepKind::to, StepKind::by, StepKind::punch, StepKind::shake, StepKind::frames, StepKind::wait},
      &StepDef::duration, length);
  Parts::step(tween).velocity = Parts::step(tween).fps = std::nullopt;
  return tween;
}

Tween Tween::velocity(const StepValue& units_per_second) const {
  return Parts::with_option(
      *this, "velocity", {StepKind::to, StepKind::by},
      [](StepDef & step) -> auto& { return step.duration = {}, step.velocity.emplace(); }, units_per_second);
}

Tween Tween::fps(const StepValue& frames_per_second) const {
  return Parts::with_option(
      *this, "fps", {StepKind::frames}, [](StepDef & step) -> auto& { return step.duration = {}, step.fps.emplace(); },
      frames_per_second);
}

Tween Tween::stagger(const StepExpression& gap) const {
  return Parts::with_option(*this, "stagger", {StepKind::parallel, StepKind::each}, &StepDef::stagger, gap);
}

Tween Tween::when(const StepExpression& condition) const {
  Tween tween = *this;
  if (condition.text.empty()) Parts::note(tween, "the expression for 'when' is empty");
  Parts::step(tween).condition = {condition.text, {}};
  return tween;
}

Tween Tween::delay(const StepExpression& length) const {
  return Parts::with_option(delay(Time()), "delay", {}, &StepDef::delay, length);
}

Tween Tween::delay(Time length) const {
  Tween tween = *this;
  Parts::step(tween).delay = {length.ticks()};
  return tween;
}

Tween Tween::repeat(std::int64_t plays) const {
  Tween tween = *this;
  Parts::step(tween).repeat = {plays};
  return tween;
}

Tween Tween::repeat(std::int64_t plays, RepeatMode mode) const {
  Tween tween = *this;
  Parts::step(tween).repeat_mode = mode;
  return tween.repeat(plays);
}

Tween Tween::repeat(const StepExpression& plays) const {
  return Parts::with_option(repeat(1), "repeat", {}, &StepDef::repeat, plays);
}

Tween Tween::repeat(const StepExpression& plays, RepeatMode mode) const { return repeat(1, mode).repeat(plays); }

Tween Tween::repeat_delay(const StepExpression& gap) const {
  return Parts::with_option(repeat_delay(Time()), "repeat_delay", {}, &StepDef::repeat_delay, gap);
}

Tween Tween::repeat_delay(Time gap) const {
  Tween tween = *this;
  Parts::step(tween).repeat_delay = {gap.ticks()};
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

Tween Tween::boolean_param(Name name, bool initial) const {
  Tween tween = param(name, Value(initial));
  Parts::own(tween).params.back().value.form = ValueDef::Form::boolean;
  return tween;
}

Tween Tween::role(Name name) const { return role(name, RoleKind::one); }

Tween Tween::role(Name name, RoleKind kind) const {
  Tween tween = *this;
  Parts::own(tween).roles.push_back({word(name), kind});
  return tween;
}

Tween Tween::exclusive(Name name) const {
  Tween tween = *this;
  Parts::own(tween).exclusive = word(name);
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
