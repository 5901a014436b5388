#include "defs/stored_tween.hpp"

#include "defs/built_tween.hpp"

namespace kinecue::detail {
namespace {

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

  void expression(const Word& source) { writer.text(source.text); }
  void expression(const ValueDef& value) { expression(value.expressions[0]); }
  void formula(const std::shared_ptr<const ValueDef>& value) {
    expression(value != nullptr ? value->expressions[0] : Word());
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
    reader.require(++depth <= 2 * deepest_built_step, "a tween nests too deep");
    for (std::uint32_t left = reader.count(); left > 0 && reader.ok(); --left) each(items.emplace_back());
    --depth;
  }

  void expression(ValueDef& value) {
    value.expressions.push_back({std::string(reader.text()), {}});
    reader.require(!value.expressions[0].empty(), "an expression is empty");
  }
  void formula(std::shared_ptr<const ValueDef>& value) {
    if (const std::string_view text = reader.text(); !text.empty())
      value = std::make_shared<const ValueDef>(expression_value(text));
  }

  template <class Item, class Each>
  void maybe(std::optional<Item>& item, const Each& each) {
    if (reader.boolean()) each(item.emplace());
  }
};

void transfer_value(auto& io, auto& value) {
  io.choice(value.form, ValueDef::Form::expression);
  io(value.parameter);
  io.choice(value.value.size, std::uint8_t{4});
  for (std::size_t at = 0; at < value.value.size; ++at) io(value.value.numbers[at]);
  if (value.form == ValueDef::Form::expression) io.expression(value);
}

void transfer_vector(auto& io, auto& vector) {
  for (auto* number : {&vector.x, &vector.y, &vector.z}) io(*number);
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
    auto& [property, value, ease, ignored_progress, later_follow] = track;
    io(property.text);
    transfer_value(io, value);
    transfer_ease(io, ease);
  });
}

/// It binds every member, so that a new one fails to compile until it is stored or ignored. A member that changes what
/// a step does also belongs in its hash.
template <class Io, class Step>
void transfer_step(Io& io, Step& step) {
  auto& [kind, ignored_place, ignored_description, tracks, from, name, children, duration, later_velocity, later_fps,
         ease, bezier, through, jump, ignored_curve_place, later_spline, later_even, later_face, later_turn, cycles,
         frequency, later_fade, immediate, direction, spawn, with, stagger, later_condition, delay, ignored_delay_place,
         repeat, repeat_delay, repeat_mode, target, ignored_call, ignored_progress] = step;
  io.choice(kind, last_step_kind);
  transfer_tracks(io, from);
  transfer_tracks(io, tracks);
  transfer_ease(io, ease);
  for (auto* points : {&bezier, &through}) io.list(*points, [&](auto& point) { transfer_value(io, point); });
  io.maybe(jump, [&](auto& given) {
    auto& [height, count, later_up] = given;
    io(height.constant);
    io(count.constant);
  });
  for (auto* text : {&name.text, &target.text}) io(*text);
  for (auto* number : {&duration, &delay, &stagger, &repeat, &repeat_delay}) io(number->constant);
  io.maybe(repeat_mode, [&](auto& mode) { io.choice(mode, RepeatMode::refresh); });
  for (auto* number : {&cycles, &frequency}) io(number->constant);
  io.choice(direction, Direction::both);
  auto& [offset, scale, attach, later_count] = spawn;
  transfer_vector(io, offset.constant);
  io(scale.constant);
  io(attach);
  io(immediate);
  transfer_parameters(io, with);
  io.list(children, [&](Step& child) { transfer_step(io, child); });
}

void transfer_tween(auto& io, auto& tween) {
  auto& [name, step, params, roles, tags, later_exclusive, if_playing, on_stop, unscaled, ignored_broken,
         ignored_stage] = tween;
  io(name.text);
  transfer_parameters(io, params);
  io.list(roles, [&](auto& role) { io(role.name.text); });
  io.list(tags, [&](auto& tag) { io(tag.text); });
  io.choice(if_playing, IfPlaying::queue);
  io.choice(on_stop, OnStop::complete);
  io(unscaled);
  transfer_step(io, step);
}

// The later part, which snapshots of versions 1 and 2 do not have.

template <class Io, class Step>
void transfer_later_part_of_step(Io& io, Step& step) {
  for (auto* tracks : {&step.from, &step.tracks}) {
    for (auto& track : *tracks) io(track.follow.text);
  }
  io(step.condition.text);
  const auto transfer_option = [&io](auto& option) {
    io.maybe(option, [&](auto& given) {
      io(given.constant);
      io.formula(given.formula);
    });
  };
  transfer_option(step.velocity);
  transfer_option(step.fps);
  io.choice(step.spline, Spline::straight);
  io.choice(step.face, Face::orientation);
  io.choice(step.turn, Turn::shortest);
  io(step.even);
  io(step.fade);
  transfer_option(step.spawn.count);
  for (auto* formula : {&step.duration.formula, &step.delay.formula, &step.stagger.formula, &step.repeat.formula,
                        &step.repeat_delay.formula, &step.cycles.formula, &step.frequency.formula,
                        &step.spawn.offset.formula, &step.spawn.scale.formula}) {
    io.formula(*formula);
  }
  if (step.jump) {
    transfer_vector(io, step.jump->up.constant);
    for (auto* formula : {&step.jump->height.formula, &step.jump->count.formula, &step.jump->up.formula})
      io.formula(*formula);
  }
  for (Step& child : step.children) transfer_later_part_of_step(io, child);
}

void transfer_later_part(auto& io, auto& tween) {
  for (auto& role : tween.roles) io.choice(role.kind, RoleKind::list);
  io(tween.exclusive.text);
  transfer_later_part_of_step(io, tween.step);
}

}  // namespace

void write_tween(Writer& writer, const TweenDef& tween) {
  Store store{writer};
  transfer_tween(store, tween);
  transfer_later_part(store, tween);
}

TweenDef read_tween(Reader& reader, bool is_named) {
  TweenDef tween;
  Load load{reader};
  transfer_tween(load, tween);
  if (!reader.at_end()) transfer_later_part(load, tween);
  Report report;
  check_built_tween(tween, is_named, report);
  reader.require(report.errors() == 0 && tween.name.empty() != is_named, "a tween built in code is not valid");
  return tween;
}

}  // namespace kinecue::detail
