#include "kinecue/tweens.hpp"

#include <utility>

#include "defs/names.hpp"
#include "kinecue/tween_builder.hpp"
#include "tweens/tween_system.hpp"
#include "values/arguments.hpp"

namespace kinecue {
namespace {

using detail::Ticks;
using detail::TweenSystem;
using Call = detail::Core::Call;

detail::PlayRequest request_for(const MoveOptions& options) {
  return {.tags = options.tags,
          .speed = options.speed,
          .delay = options.delay.ticks(),
          .keep = options.keep,
          .unscaled = options.unscaled,
          .name = options.name,
          .on_complete = &options.on_complete};
}

Playback move_by_default(TweenSystem& system, Target target, const Name& property, const Value& value, Time duration,
                         Ease ease, bool is_offset) {
  const Call call(system.core());
  const Playback playback = system.move_plainly(target, property, value, duration.ticks(), ease, is_offset);
  return playback ? playback : system.move(target, property, value, duration, ease, is_offset, nullptr);
}

Name turned_by(const Value& degrees) { return degrees.size == 1 ? Name("angle") : Name("rotation"); }

Time to_time(Ticks ticks) { return ticks >= detail::never ? Time::forever() : Time::from_ticks(ticks); }

// A control is written once, for any number of playbacks; a handle is the case of one.

template <class Control>
std::size_t apply(TweenSystem& system, const Selection& selection, const Control& control) {
  const Call call(system.core());
  return system.for_each(selection, control);
}

template <class Control>
bool apply(TweenSystem& system, Playback playback, const Control& control) {
  const Call call(system.core());
  return system.is_alive(playback) && control(playback);
}

template <class Which>
auto pause(TweenSystem& system, const Which& which, Time length) {
  const bool is_endless = length == Time::forever();
  const bool is_valid = is_endless || check_time(system.core(), length.ticks(), "pause", {});
  return apply(system, which, [&](Playback playback) {
    return is_valid && system.pause(playback, is_endless ? detail::never : length.ticks());
  });
}

template <class Which>
auto seek(TweenSystem& system, const Which& which, Time time) {
  const bool is_valid = time.is_valid() && time != Time::forever();
  if (!is_valid) system.core().events.error(Reason::bad_argument, "seek", {"the time to seek to must be finite"});
  return apply(system, which, [&](Playback playback) { return is_valid && system.seek(playback, time.ticks()); });
}

template <class Which>
auto seek_label(TweenSystem& system, const Which& which, Name label) {
  return apply(system, which, [&](Playback playback) {
    const std::optional<Ticks> time = system.label_time(playback.index, label);
    return time && system.seek(playback, *time);
  });
}

template <class Which>
auto set_speed(TweenSystem& system, const Which& which, double speed) {
  const bool is_valid = system.check_speed(speed, {});
  return apply(system, which, [&](Playback playback) { return is_valid && system.set_speed(playback, speed); });
}

template <class Which>
auto reverse(TweenSystem& system, const Which& which) {
  return apply(system, which, [&](Playback playback) {
    return system.set_speed(playback, -system.state(playback.index).speed) && system.resume(playback);
  });
}

}  // namespace

Playback Tweens::play(Name tween, Target target, const PlayOptions& options) {
  const Call call(system_.core());
  return system_.play(tween, target,
                      {.with = options.with,
                       .roles = options.roles,
                       .tags = options.tags,
                       .speed = options.speed,
                       .delay = options.delay.ticks(),
                       .keep = options.keep,
                       .on_complete = &options.on_complete});
}

Playback Tweens::to(Target target, Name property, const Value& value, Time duration, Ease ease) {
  return move_by_default(system_, target, property, value, duration, ease, false);
}

Playback Tweens::to(Target target, Name property, const Value& value, Time duration, Ease ease,
                    const MoveOptions& options) {
  const Call call(system_.core());
  const detail::PlayRequest request = request_for(options);
  return system_.move(target, property, value, duration, ease, false, &request);
}

Playback Tweens::by(Target target, Name property, const Value& amount, Time duration, Ease ease) {
  return move_by_default(system_, target, property, amount, duration, ease, true);
}

Playback Tweens::by(Target target, Name property, const Value& amount, Time duration, Ease ease,
                    const MoveOptions& options) {
  const Call call(system_.core());
  const detail::PlayRequest request = request_for(options);
  return system_.move(target, property, amount, duration, ease, true, &request);
}

Playback Tweens::move(Target target, const Value& position, Time duration, Ease ease) {
  return to(target, "position", position, duration, ease);
}

Playback Tweens::scale(Target target, const Value& factor, Time duration, Ease ease) {
  return to(target, "scale", factor, duration, ease);
}

Playback Tweens::rotate(Target target, const Value& degrees, Time duration, Ease ease) {
  return to(target, turned_by(degrees), degrees, duration, ease);
}

Playback Tweens::fade(Target target, double opacity, Time duration, Ease ease) {
  return to(target, "opacity", opacity, duration, ease);
}

Playback Tweens::move(Target target, const Value& position, Time duration, Ease ease, const MoveOptions& options) {
  return to(target, "position", position, duration, ease, options);
}

Playback Tweens::scale(Target target, const Value& factor, Time duration, Ease ease, const MoveOptions& options) {
  return to(target, "scale", factor, duration, ease, options);
}

Playback Tweens::rotate(Target target, const Value& degrees, Time duration, Ease ease, const MoveOptions& options) {
  return to(target, turned_by(degrees), degrees, duration, ease, options);
}

Playback Tweens::fade(Target target, double opacity, Time duration, Ease ease, const MoveOptions& options) {
  return to(target, "opacity", opacity, duration, ease, options);
}

bool Tweens::define(Name name, const Tween& tween) {
  const Call call(system_.core());
  if (!tween.fault_.empty()) {
    system_.core().events.error(Reason::bad_argument, name, {"in the tween {}: ", tween.fault_});
    return false;
  }
  auto named = std::make_shared<detail::TweenDef>(*tween.definition_);
  named->name.text = name.to_string();
  return system_.define(std::move(named));
}

bool Tweens::set_ease(Name name, std::function<float(float)> ease) {
  const auto fault = detail::check_new_name(name.to_string(), detail::NameKind::ease);
  if (fault || !ease) {
    system_.core().events.error(Reason::bad_argument, name,
                                {"cannot set the ease {}: ", fault ? fault->message : "the function is empty"});
    return false;
  }
  system_.values().eases().define(name, std::move(ease));
  return true;
}

bool Tweens::pause(Playback playback, Time length) { return kinecue::pause(system_, playback, length); }
std::size_t Tweens::pause(const Selection& selection, Time length) {
  return kinecue::pause(system_, selection, length);
}

bool Tweens::resume(Playback playback) {
  return apply(system_, playback, [this](Playback one) { return system_.resume(one); });
}
std::size_t Tweens::resume(const Selection& selection) {
  return apply(system_, selection, [this](Playback one) { return resume(one); });
}

bool Tweens::stop(Playback playback) {
  return apply(system_, playback, [this](Playback one) { return system_.stop(one); });
}
std::size_t Tweens::stop(const Selection& selection) {
  return apply(system_, selection, [this](Playback one) { return stop(one); });
}

bool Tweens::complete(Playback playback, Cues cues) {
  return apply(system_, playback, [&](Playback one) { return system_.complete(one, cues); });
}
std::size_t Tweens::complete(const Selection& selection, Cues cues) {
  return apply(system_, selection, [&](Playback one) { return complete(one, cues); });
}

bool Tweens::restart(Playback playback) {
  return apply(system_, playback, [this](Playback one) { return system_.restart(one); });
}
std::size_t Tweens::restart(const Selection& selection) {
  return apply(system_, selection, [this](Playback one) { return restart(one); });
}

bool Tweens::seek(Playback playback, Time time) { return kinecue::seek(system_, playback, time); }
std::size_t Tweens::seek(const Selection& selection, Time time) { return kinecue::seek(system_, selection, time); }

bool Tweens::seek_label(Playback playback, Name label) {
  if (is_alive(playback) && !system_.label_time(playback.index, label)) {
    system_.core().events.error(Reason::unknown, label, {"the tween has no label named {}"},
                                system_.origin(playback.index));
  }
  return kinecue::seek_label(system_, playback, label);
}
std::size_t Tweens::seek_label(const Selection& selection, Name label) {
  return kinecue::seek_label(system_, selection, label);
}

bool Tweens::set_speed(Playback playback, double speed) { return kinecue::set_speed(system_, playback, speed); }
std::size_t Tweens::set_speed(const Selection& selection, double speed) {
  return kinecue::set_speed(system_, selection, speed);
}

bool Tweens::reverse(Playback playback) { return kinecue::reverse(system_, playback); }
std::size_t Tweens::reverse(const Selection& selection) { return kinecue::reverse(system_, selection); }

bool Tweens::set_keep(Playback playback, bool keep) {
  return apply(system_, playback, [&](Playback one) { return system_.set_keep(one, keep); });
}
std::size_t Tweens::set_keep(const Selection& selection, bool keep) {
  return apply(system_, selection, [&](Playback one) { return set_keep(one, keep); });
}

bool Tweens::on_complete(Playback playback, Callback callback) {
  return system_.add_hook(playback, EventType::tween_completed, {}, std::move(callback));
}

bool Tweens::on_stop(Playback playback, Callback callback) {
  return system_.add_hook(playback, EventType::tween_stopped, {}, std::move(callback));
}

bool Tweens::on_loop(Playback playback, Callback callback) {
  return system_.add_hook(playback, EventType::tween_looped, {}, std::move(callback));
}

bool Tweens::on_emit(Playback playback, Name label, Callback callback) {
  return system_.add_hook(playback, EventType::emitted, label, std::move(callback));
}

bool Tweens::is_alive(Playback playback) const { return system_.is_alive(playback); }

bool Tweens::is_paused(Playback playback) const {
  return is_alive(playback) && system_.state(playback.index).is_paused;
}

Target Tweens::target(Playback playback) const {
  return is_alive(playback) ? system_.origin(playback.index).target : Target{};
}

Target Tweens::target(Playback playback, Name role) const {
  return is_alive(playback) ? system_.role_target(playback.index, role) : Target{};
}

Time Tweens::elapsed(Playback playback) const {
  return to_time(is_alive(playback) ? system_.elapsed(playback.index) : 0);
}

Time Tweens::duration(Playback playback) const {
  return to_time(is_alive(playback) ? system_.duration(playback.index) : 0);
}

double Tweens::speed(Playback playback) const { return is_alive(playback) ? system_.state(playback.index).speed : 0; }

std::size_t Tweens::count(const Selection& selection) const {
  const bool is_all = selection.everything && selection.tween.empty() && selection.tag.empty() && !selection.target;
  return is_all ? system_.live() : system_.for_each(selection, [](Playback /*playback*/) { return true; });
}

}  // namespace kinecue
