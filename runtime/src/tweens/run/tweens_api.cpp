#include "kinecue/tweens.hpp"

#include <utility>

#include "defs/built_tween.hpp"
#include "defs/names.hpp"
#include "kinecue/tween_builder.hpp"
#include "tweens/run/controls.hpp"
#include "tweens/run/last_plays.hpp"
#include "tweens/run/reloading.hpp"
#include "tweens/run/selection.hpp"
#include "tweens/run/tween_system.hpp"
#include "values/arguments.hpp"

namespace kinecue {
namespace {

namespace playbacks = detail::playbacks;
using detail::PlaybackStore;
using detail::Ticks;
using Call = detail::Core::Call;

Playback move_with(PlaybackStore& store, Target target, const Name& property, const Value& value, Time duration,
                   detail::OneCallEase ease, bool is_offset, const MoveOptions& options) {
  const Call call(store.core);
  const detail::PlayRequest request{.tags = options.tags,
                                    .speed = options.speed,
                                    .delay = options.delay.ticks(),
                                    .keep = options.keep,
                                    .unscaled = options.unscaled,
                                    .name = &options.name,
                                    .on_complete = &options.on_complete};
  return playbacks::play_one_call(store, target, property, value, duration.ticks(), ease, is_offset, &request);
}

Playback move_with(PlaybackStore& store, Target target, const Name& property, const Value& value, Time duration,
                   Name ease, bool is_offset, const MoveOptions& options) {
  const detail::NamedEase* named = store.defined.find_ease(ease);
  if (named == nullptr) {
    store.core.events.error(Reason::unknown, ease, {"there is no ease named {}"}, target);
    return {};
  }
  if (named->curve.kind == detail::Curve::Kind::host) playbacks::check_host_ease(store, ease, target);
  return move_with(store, target, property, value, duration, detail::OneCallEase{.named = named}, is_offset, options);
}

detail::PlayRequest request_of(const PlayOptions& options) {
  return {.with = options.with,
          .roles = options.roles,
          .tags = options.tags,
          .speed = options.speed,
          .delay = options.delay.ticks(),
          .keep = options.keep,
          .on_complete = &options.on_complete};
}

Name turned_by(const Value& degrees) { return degrees.size == 1 ? Name("angle") : Name("rotation"); }

Time to_time(Ticks ticks) { return ticks >= detail::never ? Time::forever() : Time::from_ticks(ticks); }

// A control is written once, for any number of playbacks; a handle is the case of one. It is given a live playback's
// index, and returns whether it applied.

template <class Control>
std::size_t apply(PlaybackStore& store, const Selection& selection, const Control& control) {
  const Call call(store.core);
  return playbacks::for_each(store, selection, control);
}

template <class Control>
bool apply(PlaybackStore& store, Playback playback, const Control& control) {
  const Call call(store.core);
  return store.is_alive(playback) && control(playback.index);
}

/// For a control that applies to every playback, if its arguments are valid.
template <class Which, class... Parameters, class... Arguments>
auto apply_if(bool is_valid, PlaybackStore& store, const Which& which,
              void (*control)(PlaybackStore&, std::uint32_t, Parameters...), Arguments... arguments) {
  return apply(store, which, [&](std::uint32_t index) {
    if (is_valid) control(store, index, arguments...);
    return is_valid;
  });
}

template <class Which>
auto pause(PlaybackStore& store, const Which& which, Time length) {
  const bool is_endless = length == Time::forever();
  const bool is_valid = is_endless || check_time(store.core, length.ticks(), "pause", {});
  return apply_if(is_valid, store, which, playbacks::pause, is_endless ? detail::never : length.ticks());
}

template <class Which>
auto seek(PlaybackStore& store, const Which& which, Time time) {
  const bool is_valid = time.is_valid() && time != Time::forever();
  if (!is_valid) store.core.events.error(Reason::bad_argument, "seek", {"the time to seek to must be finite"});
  return apply_if(is_valid, store, which, playbacks::seek, time.ticks());
}

template <class Which>
auto seek_label(PlaybackStore& store, const Which& which, Name label) {
  return apply(store, which, [&](std::uint32_t index) { return playbacks::seek_label(store, index, label); });
}

void reverse_one(PlaybackStore& store, std::uint32_t index) {
  playbacks::set_speed(store, index, -store.state(index).speed);
  playbacks::resume(store, index);
}

bool add_callback(PlaybackStore& store, Playback playback, EventType type, Name label, Callback callback) {
  if (!store.is_alive(playback)) return false;
  store.callbacks.add(store.details(playback.index).callbacks, type, label, std::move(callback));
  return true;
}

}  // namespace

Playback Tweens::play(Name tween, Target target, const PlayOptions& options) {
  PlaybackStore& store = system_.store();
  const Call call(store.core);
  const bool has_options = !options.with.empty() || !options.roles.empty() || !options.tags.empty() ||
                           options.speed != 1 || options.delay != Time() || options.keep || options.on_complete;
  if (!has_options) return playbacks::play(store, tween, target, nullptr);
  const detail::PlayRequest request = request_of(options);
  return playbacks::play(store, tween, target, &request);
}

Playback Tweens::play_built(const Tween& tween, Target target, const PlayOptions& options) {
  PlaybackStore& store = system_.store();
  const Call call(store.core);
  if (!tween.fault_.empty()) {
    store.core.events.error(Reason::bad_argument, {}, {"in a tween without a name: ", tween.fault_}, target);
    return {};
  }
  return playbacks::play_unnamed(store, detail::settled_copy(*tween.definition_, {}), target, request_of(options));
}

Playback Tweens::to(Target target, Name property, const Value& value, Time duration, Ease ease) {
  const Call call(system_.store().core);
  return playbacks::play_one_call(system_.store(), target, property, value, duration.ticks(), {ease}, false, nullptr);
}

Playback Tweens::to(Target target, Name property, const Value& value, Time duration, Ease ease,
                    const MoveOptions& options) {
  return move_with(system_.store(), target, property, value, duration, detail::OneCallEase{ease}, false, options);
}

Playback Tweens::by(Target target, Name property, const Value& amount, Time duration, Ease ease) {
  const Call call(system_.store().core);
  return playbacks::play_one_call(system_.store(), target, property, amount, duration.ticks(), {ease}, true, nullptr);
}

Playback Tweens::by(Target target, Name property, const Value& amount, Time duration, Ease ease,
                    const MoveOptions& options) {
  return move_with(system_.store(), target, property, amount, duration, detail::OneCallEase{ease}, true, options);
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

Playback Tweens::to(Target target, Name property, const Value& value, Time duration, Name ease,
                    const MoveOptions& options) {
  return move_with(system_.store(), target, property, value, duration, ease, false, options);
}

Playback Tweens::by(Target target, Name property, const Value& amount, Time duration, Name ease,
                    const MoveOptions& options) {
  return move_with(system_.store(), target, property, amount, duration, ease, true, options);
}

Playback Tweens::move(Target target, const Value& position, Time duration, Name ease, const MoveOptions& options) {
  return to(target, "position", position, duration, ease, options);
}

Playback Tweens::scale(Target target, const Value& factor, Time duration, Name ease, const MoveOptions& options) {
  return to(target, "scale", factor, duration, ease, options);
}

Playback Tweens::rotate(Target target, const Value& degrees, Time duration, Name ease, const MoveOptions& options) {
  return to(target, turned_by(degrees), degrees, duration, ease, options);
}

Playback Tweens::fade(Target target, double opacity, Time duration, Name ease, const MoveOptions& options) {
  return to(target, "opacity", opacity, duration, ease, options);
}

bool Tweens::define(Name name, const Tween& tween) {
  const Call call(system_.store().core);
  if (!tween.fault_.empty()) {
    system_.store().core.events.error(Reason::bad_argument, name, {"in the tween {}: ", tween.fault_});
    return false;
  }
  return playbacks::define(system_.store(), detail::settled_copy(*tween.definition_, name.to_string()));
}

bool Tweens::undefine(Name name) {
  const Call call(system_.store().core);
  if (playbacks::undefine(system_.store(), name)) return true;
  system_.store().core.events.error(Reason::unknown, name, {"no tween named {} has been defined in code"});
  return false;
}

bool Tweens::set_ease(Name name, std::function<float(float)> ease) {
  const auto fault = detail::check_new_name(name.to_string(), detail::NameKind::ease);
  if (fault || !ease) {
    system_.store().core.events.error(Reason::bad_argument, name,
                                      {"cannot set the ease {}: ", fault ? fault->message : "the function is empty"});
    return false;
  }
  detail::PlaybackStore& store = system_.store();
  store.values.eases().define(name, store.core.holdings.make<detail::HostEases::Function>(std::move(ease)));
  return true;
}

bool Tweens::pause(Playback playback, Time length) { return kinecue::pause(system_.store(), playback, length); }
std::size_t Tweens::pause(const Selection& selection, Time length) {
  return kinecue::pause(system_.store(), selection, length);
}

bool Tweens::resume(Playback playback) { return apply_if(true, system_.store(), playback, playbacks::resume); }
std::size_t Tweens::resume(const Selection& selection) {
  return apply_if(true, system_.store(), selection, playbacks::resume);
}

bool Tweens::stop(Playback playback) { return apply_if(true, system_.store(), playback, playbacks::stop); }
std::size_t Tweens::stop(const Selection& selection) {
  return apply_if(true, system_.store(), selection, playbacks::stop);
}

bool Tweens::complete(Playback playback, Cues cues) {
  return apply_if(true, system_.store(), playback, playbacks::complete, cues);
}
std::size_t Tweens::complete(const Selection& selection, Cues cues) {
  return apply_if(true, system_.store(), selection, playbacks::complete, cues);
}

bool Tweens::finish(Playback playback) { return apply_if(true, system_.store(), playback, playbacks::make_play_last); }
std::size_t Tweens::finish(const Selection& selection) {
  return apply_if(true, system_.store(), selection, playbacks::make_play_last);
}

bool Tweens::restart(Playback playback) { return apply_if(true, system_.store(), playback, playbacks::restart); }
std::size_t Tweens::restart(const Selection& selection) {
  return apply_if(true, system_.store(), selection, playbacks::restart);
}

bool Tweens::seek(Playback playback, Time time) { return kinecue::seek(system_.store(), playback, time); }
std::size_t Tweens::seek(const Selection& selection, Time time) {
  return kinecue::seek(system_.store(), selection, time);
}

bool Tweens::seek_label(Playback playback, Name label) {
  PlaybackStore& store = system_.store();
  if (is_alive(playback) && !store.plan(playback.index).find_label(label)) {
    store.core.events.error(Reason::unknown, label, {"the tween has no label named {}"}, store.origin(playback.index));
  }
  return kinecue::seek_label(store, playback, label);
}
std::size_t Tweens::seek_label(const Selection& selection, Name label) {
  return kinecue::seek_label(system_.store(), selection, label);
}

bool Tweens::set_speed(Playback playback, double speed) {
  return apply_if(playbacks::check_speed(system_.store().core, speed, {}), system_.store(), playback,
                  playbacks::set_speed, speed);
}
std::size_t Tweens::set_speed(const Selection& selection, double speed) {
  return apply_if(playbacks::check_speed(system_.store().core, speed, {}), system_.store(), selection,
                  playbacks::set_speed, speed);
}

bool Tweens::reverse(Playback playback) { return apply_if(true, system_.store(), playback, reverse_one); }
std::size_t Tweens::reverse(const Selection& selection) {
  return apply_if(true, system_.store(), selection, reverse_one);
}

bool Tweens::set_keep(Playback playback, bool keep) {
  return apply_if(true, system_.store(), playback, playbacks::set_keep, keep);
}
std::size_t Tweens::set_keep(const Selection& selection, bool keep) {
  return apply_if(true, system_.store(), selection, playbacks::set_keep, keep);
}

bool Tweens::on_complete(Playback playback, Callback callback) {
  return add_callback(system_.store(), playback, EventType::tween_completed, {}, std::move(callback));
}

bool Tweens::on_stop(Playback playback, Callback callback) {
  return add_callback(system_.store(), playback, EventType::tween_stopped, {}, std::move(callback));
}

bool Tweens::on_loop(Playback playback, Callback callback) {
  return add_callback(system_.store(), playback, EventType::tween_looped, {}, std::move(callback));
}

bool Tweens::on_emit(Playback playback, Name label, Callback callback) {
  return add_callback(system_.store(), playback, EventType::emitted, label, std::move(callback));
}

bool Tweens::is_alive(Playback playback) const { return system_.store().is_alive(playback); }

bool Tweens::is_paused(Playback playback) const {
  return is_alive(playback) && system_.store().state(playback.index).is_paused;
}

Target Tweens::target(Playback playback) const {
  return is_alive(playback) ? system_.store().origin(playback.index).target : Target{};
}

Target Tweens::target(Playback playback, Name role) const {
  return is_alive(playback) ? system_.store().role_target(playback.index, role) : Target{};
}

Time Tweens::elapsed(Playback playback) const {
  return to_time(is_alive(playback) ? system_.store().elapsed(playback.index) : 0);
}

Time Tweens::duration(Playback playback) const {
  return to_time(is_alive(playback) ? system_.store().duration(playback.index) : 0);
}

double Tweens::speed(Playback playback) const {
  return is_alive(playback) ? system_.store().state(playback.index).speed : 0;
}

std::size_t Tweens::count(const Selection& selection) const {
  const bool is_all = selection.everything && selection.tween.empty() && selection.tag.empty() && !selection.target;
  return is_all ? system_.store().records.live() : playbacks::select(system_.store(), selection).size();
}

}  // namespace kinecue
