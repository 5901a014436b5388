#include "defs/built_tween.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <utility>

#include "defs/names.hpp"

namespace kinecue::detail {
namespace {

bool fits_float(double number) { return std::abs(number) <= std::numeric_limits<float>::max(); }
bool fits_float(Vec3 vector) { return fits_float(vector.x) && fits_float(vector.y) && fits_float(vector.z); }
bool is_length(const Computed<Ticks>& time) { return time.constant >= 0 && time.constant <= longest_time; }
bool is_rhythm(const Computed<double>& rate) {
  return rate.formula || (rate.constant > 0 && rate.constant <= highest_rate);
}
bool is_one_of(const StepDef& step, std::initializer_list<StepKind> kinds) {
  return std::ranges::count(kinds, step.kind) > 0;
}

void settle(ValueDef& value, const TweenDef& tween) {
  const auto is_meant = [&](const ParameterDef& parameter) { return parameter.name.text == value.expressions[0].text; };
  if (value.form == ValueDef::Form::expression && std::ranges::any_of(tween.params, is_meant)) {
    value = {ValueDef::Form::parameter, {}, value.expressions[0].text, {}};
  }
}

void settle(StepDef& step, const TweenDef& tween) {
  for (std::vector<TrackDef>* tracks : {&step.from, &step.tracks}) {
    for (TrackDef& track : *tracks) settle(track.value, tween);
  }
  for (std::vector<ValueDef>* points : {&step.bezier, &step.through}) {
    for (ValueDef& point : *points) settle(point, tween);
  }
  for (ParameterDef& given : step.with) settle(given.value, tween);
  for (StepDef& child : step.children) settle(child, tween);
}

void check_name(const Word& name, NameKind kind, Report& report) {
  if (const auto fault = check_letters(name.text, kind)) report.add(Code::bad_name, {}, fault->message);
}

void check_names_in(const StepDef& step, Report& report) {
  switch (step.kind) {
    case StepKind::emit:
      for (const ParameterDef& given : step.with) check_name(given.name, NameKind::parameter, report);
      return check_name(step.name, NameKind::event, report);
    case StepKind::spawn:
      return check_name(step.name, NameKind::effect, report);
    case StepKind::play:
      return check_name(step.name, NameKind::tween, report);
    case StepKind::each:
      return check_name(step.name, NameKind::role, report);
    case StepKind::to:
    case StepKind::by:
    case StepKind::set:
    case StepKind::punch:
    case StepKind::shake:
    case StepKind::wait:
    case StepKind::sequence:
    case StepKind::parallel:
    case StepKind::call:
    case StepKind::frames:
      break;
  }
}

void check_ranges(const StepDef& step, const auto& require) {
  require(is_length(step.duration) && is_length(step.repeat_delay) && is_length(step.stagger),
          "a duration, gap or stagger must be from 0 to 24 hours");
  require(step.delay.constant >= -longest_time && step.delay.constant <= longest_time,
          "a delay must be within 24 hours");
  require(step.repeat.constant >= 1 || step.repeat.constant == forever, "a repeat must be at least 1, or forever");
  require(is_rhythm(step.cycles) && is_rhythm(step.frequency),
          "cycles and frequency must be above 0 and at most 1000000");
  require(!step.fps || is_rhythm(*step.fps), "fps must be above 0 and at most 1000000");
  require(
      !step.velocity || step.velocity->formula || (step.velocity->constant > 0 && fits_float(step.velocity->constant)),
      "a velocity must be finite and above 0");
  require(step.bezier.size() <= 2, "a bezier has one or two control points");
  require(!step.jump || (fits_float(step.jump->height.constant) && fits_float(step.jump->up.constant) &&
                         step.jump->count.constant >= 1 && step.jump->count.constant <= most_jumps),
          "a jump needs a finite height and a count from 1 to 1000000");
  require(fits_float(step.spawn.offset.constant) && fits_float(step.spawn.scale.constant),
          "a spawn's offset and scale must be finite");
  require(!step.spawn.count || step.spawn.count->formula ||
              (step.spawn.count->constant >= 1 && step.spawn.count->constant <= largest_burst),
          "a spawn's count must be from 1 to 10000");
}

void check_options(const StepDef& step, const auto& require) {
  using enum StepKind;
  const bool has_tracks = !step.tracks.empty() || !step.from.empty();
  const bool has_curve = !step.bezier.empty() || !step.through.empty();
  require(step.bezier.empty() || step.through.empty(), "'bezier' and 'through' cannot go together");
  require(step.from.empty() || step.kind == to, "'from' goes only with 'to'");
  require(step.spline == Spline::uniform || !step.through.empty(), "'spline' goes only with 'through'");
  require(!step.even || has_curve, "'even' goes only with 'bezier' or 'through'");
  // The builder refuses these itself, so only a damaged snapshot has them.
  require(has_tracks == is_one_of(step, {to, by, set, punch, shake, frames}) &&
              (is_one_of(step, {to, by}) || (!step.velocity && !step.jump && !has_curve && step.face == Face::none)) &&
              (step.kind == frames || !step.fps) &&
              (step.kind == each ? step.children.size() == 1
                                 : step.children.empty() || is_one_of(step, {sequence, parallel})),
          "a step has an option that its kind does not take");
}

void check_step(const StepDef& step, int depth, Report& report) {
  const auto require = [&report](bool holds, const char* rule) {
    if (!holds) report.add(Code::out_of_range, {}, rule);
  };
  check_ranges(step, require);
  check_options(step, require);
  require(depth <= deepest_built_step, "steps can nest no deeper than 128 levels");

  check_names_in(step, report);
  for (const std::vector<TrackDef>* tracks : {&step.from, &step.tracks}) {
    require(std::ranges::none_of(*tracks, &Word::empty, &TrackDef::property), "a property's name is empty");
  }
  for (const StepDef& child : step.children) {
    if (depth <= deepest_built_step) check_step(child, depth + 1, report);
  }
}

}  // namespace

std::shared_ptr<const TweenDef> settled_copy(const TweenDef& tween, std::string name) {
  auto copy = std::make_shared<TweenDef>(tween);
  copy->name.text = std::move(name);
  settle(copy->step, *copy);
  return copy;
}

void check_built_tween(const TweenDef& tween, bool is_named, Report& report) {
  if (is_named || !tween.name.empty()) check_name(tween.name, NameKind::tween, report);
  for (const ParameterDef& parameter : tween.params) check_name(parameter.name, NameKind::parameter, report);
  for (const RoleDef& role : tween.roles) check_name(role.name, NameKind::role, report);
  if (!tween.exclusive.empty()) check_name(tween.exclusive, NameKind::exclusive, report);
  check_step(tween.step, 1, report);
}

}  // namespace kinecue::detail
