#include "defs/built_tween.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "defs/names.hpp"

namespace kinecue::detail {
namespace {

constexpr int deepest_nesting = 128;

bool fits_float(double number) { return std::abs(number) <= std::numeric_limits<float>::max(); }
bool is_length(Ticks ticks) { return ticks >= 0 && ticks <= longest_time; }
bool is_rhythm(double number) { return number > 0 && number <= 1e6; }

void check_name(const Word& name, NameKind kind, Report& report) {
  if (const auto fault = check_letters(name.text, kind)) report.add(Code::bad_name, {}, fault->message);
}

void check_name_in(const StepDef& step, Report& report) {
  switch (step.kind) {
    case StepKind::emit:
      return check_name(step.name, NameKind::event, report);
    case StepKind::spawn:
      return check_name(step.name, NameKind::effect, report);
    case StepKind::play:
      return check_name(step.name, NameKind::tween, report);
    case StepKind::to:
    case StepKind::by:
    case StepKind::set:
    case StepKind::punch:
    case StepKind::shake:
    case StepKind::wait:
    case StepKind::sequence:
    case StepKind::parallel:
    case StepKind::call:
      break;
  }
}

void check_step(const StepDef& step, int depth, Report& report) {
  const auto require = [&report](bool holds, const char* rule) {
    if (!holds) report.add(Code::out_of_range, {}, rule);
  };
  require(is_length(step.duration) && is_length(step.repeat_delay) && is_length(step.stagger),
          "a duration, gap or stagger must be from 0 to 24 hours");
  require(step.delay >= -longest_time && step.delay <= longest_time, "a delay must be within 24 hours");
  require(step.repeat >= 1 || step.repeat == forever, "a repeat must be at least 1, or forever");
  require(is_rhythm(step.cycles) && is_rhythm(step.frequency),
          "cycles and frequency must be above 0 and at most 1000000");
  require(step.bezier.size() <= 2, "a bezier has one or two control points");
  require(step.bezier.empty() || step.through.empty(), "'bezier' and 'through' cannot go together");
  require(step.from.empty() || step.kind == StepKind::to, "'from' goes only with 'to'");
  require(!step.jump || (fits_float(step.jump->height) && step.jump->count >= 1 && step.jump->count <= 1'000'000),
          "a jump needs a finite height and a count from 1 to 1000000");
  const SpawnDef& spawn = step.spawn;
  require(
      fits_float(spawn.offset.x) && fits_float(spawn.offset.y) && fits_float(spawn.offset.z) && fits_float(spawn.scale),
      "a spawn's offset and scale must be finite");
  require(depth <= deepest_nesting, "steps can nest no deeper than 128 levels");

  check_name_in(step, report);
  for (const std::vector<TrackDef>* tracks : {&step.from, &step.tracks}) {
    require(std::ranges::none_of(*tracks, &Word::empty, &TrackDef::property), "a property's name is empty");
  }
  for (const StepDef& child : step.children) {
    if (depth <= deepest_nesting) check_step(child, depth + 1, report);
  }
}

/// Writes the stored form, and `Load` reads it. The `transfer` functions list its fields once, for both.
struct Store {
  Writer& writer;

  void operator()(const std::string& text) { writer.text(text); }
  void operator()(bool truth) { writer.boolean(truth); }
  void operator()(std::int64_t number) { writer.i64(number); }
  void operator()(double number) { writer.f64(number); }
  void operator()(float number) { writer.f32(number); }

  template <class Enum>
  void choice(Enum value, Enum /*last*/) {
    writer.choice(value);
  }

  template <class Items, class Each>
  void list(const Items& items, const Each& each) {
    writer.count(items.size());
    for (const auto& item : items) each(item);
  }

  template <class Item, class Each>
  void maybe(const std::optional<Item>& item, const Each& each) {
    writer.boolean(item.has_value());
    if (item) each(*item);
  }
};

struct Load {
  Reader& reader;
  int depth = 0;

  void operator()(std::string& text) { text = reader.text(); }
  void operator()(bool& truth) { truth = reader.boolean(); }
  void operator()(std::int64_t& number) { number = reader.i64(); }
  void operator()(double& number) { number = reader.f64(); }
  void operator()(float& number) { number = reader.f32(); }

  template <class Enum>
  void choice(Enum& value, Enum last) {
    value = reader.choice(last);
  }

  template <class Items, class Each>
  void list(Items& items, const Each& each) {
    reader.require(++depth <= 2 * deepest_nesting, "a tween nests too deep");
    for (std::uint32_t left = reader.count(); left > 0 && reader.ok(); --left) each(items.emplace_back());
    --depth;
  }

  template <class Item, class Each>
  void maybe(std::optional<Item>& item, const Each& each) {
    if (reader.boolean()) each(item.emplace());
  }
};

void transfer_value(auto& io, auto& value) {
  io.choice(value.form, ValueDef::Form::parameter);
  io(value.parameter);
  io.choice(value.value.size, std::uint8_t{4});
  for (std::size_t at = 0; at < value.value.size; ++at) io(value.value.numbers[at]);
}

void transfer_ease(auto& io, auto& ease) {
  io(ease.name.text);
  io.list(ease.arguments, [&](auto& number) { io(number); });
}

void transfer_parameters(auto& io, auto& parameters) {
  io.list(parameters, [&](auto& parameter) {
    io(parameter.name.text);
    transfer_value(io, parameter.value);
  });
}

void transfer_tracks(auto& io, auto& tracks) {
  io.list(tracks, [&](auto& track) {
    auto& [property, value, ease, ignored_progress] = track;
    io(property.text);
    transfer_value(io, value);
    transfer_ease(io, ease);
  });
}

void transfer_spawn(auto& io, auto& spawn) {
  auto& [offset, scale, attach] = spawn;
  for (auto* number : {&offset.x, &offset.y, &offset.z, &scale}) io(*number);
  io(attach);
}

/// It binds every member, so that a new one fails to compile until it is stored or ignored. A member that changes what
/// a step does also belongs in the checker's hash.
template <class Io, class Step>
void transfer_step(Io& io, Step& step) {
  auto& [kind, ignored_place, ignored_description, tracks, from, name, children, duration, ease, bezier, through, jump,
         ignored_curve_place, cycles, frequency, immediate, direction, spawn, with, stagger, delay, ignored_delay_place,
         repeat, repeat_delay, repeat_mode, target, ignored_call, ignored_progress] = step;
  io.choice(kind, last_step_kind);
  transfer_tracks(io, from);
  transfer_tracks(io, tracks);
  transfer_ease(io, ease);
  for (auto* points : {&bezier, &through}) io.list(*points, [&](auto& point) { transfer_value(io, point); });
  io.maybe(jump, [&](auto& given) {
    auto& [height, count] = given;
    io(height);
    io(count);
  });
  for (auto* text : {&name.text, &target.text}) io(*text);
  for (auto* number : {&duration, &delay, &stagger, &repeat, &repeat_delay}) io(*number);
  io.maybe(repeat_mode, [&](auto& mode) { io.choice(mode, RepeatMode::yoyo); });
  for (auto* number : {&cycles, &frequency}) io(*number);
  io.choice(direction, Direction::both);
  transfer_spawn(io, spawn);
  io(immediate);
  transfer_parameters(io, with);
  io.list(children, [&](Step& child) { transfer_step(io, child); });
}

void transfer_tween(auto& io, auto& tween) {
  auto& [name, step, params, roles, tags, if_playing, on_stop, unscaled, ignored_broken] = tween;
  io(name.text);
  transfer_parameters(io, params);
  for (auto* words : {&roles, &tags}) io.list(*words, [&](auto& word) { io(word.text); });
  io.choice(if_playing, IfPlaying::queue);
  io.choice(on_stop, OnStop::complete);
  io(unscaled);
  transfer_step(io, step);
}

}  // namespace

void check_built_tween(const TweenDef& tween, Report& report) {
  check_name(tween.name, NameKind::tween, report);
  for (const ParameterDef& parameter : tween.params) check_name(parameter.name, NameKind::parameter, report);
  for (const Word& role : tween.roles) check_name(role, NameKind::role, report);
  check_step(tween.step, 1, report);
}

void write_tween(Writer& writer, const TweenDef& tween) {
  Store store{writer};
  transfer_tween(store, tween);
}

TweenDef read_tween(Reader& reader) {
  TweenDef tween;
  Load load{reader};
  transfer_tween(load, tween);
  Report report;
  check_built_tween(tween, report);
  reader.require(report.errors() == 0, "a tween built in code is not valid");
  return tween;
}

}  // namespace kinecue::detail
