// The C calls that play tweens and control their playbacks.
#include "c/arguments.hpp"

namespace kinecue::detail::c {
namespace {

double speed_of(const auto& options) { return options.speed != 0 || options.exact_speed ? options.speed : 1; }
Cues cues(bool silent) { return silent ? Cues::silent : Cues::fire; }

/// Calls `start` with the world's tweens, the ease and the other options.
template <class Start>
kinecue_playback with_move_options(kinecue_world world, const kinecue_move_options* given, const Start& start) {
  return with_world(world, [&](CWorld& own) {
    Arguments arguments(own, "kinecue_move_options");
    const kinecue_move_options options = arguments.take(given);
    const MoveOptions converted = {.name = options.name,
                                   .tags = arguments.list(options.tags, options.tag_count),
                                   .speed = speed_of(options),
                                   .delay = options.delay,
                                   .keep = options.keep,
                                   .unscaled = options.unscaled};
    const Name ease = options.ease;
    return to_c(arguments ? start(own.world().tweens(), ease.empty() ? "linear" : ease, converted) : Playback());
  });
}

template <class Work>
std::size_t with_selection(kinecue_world world, const kinecue_selection* given, const Work& work) {
  return with_world(world, [&](CWorld& own) {
    Arguments arguments(own, "kinecue_selection");
    const kinecue_selection chosen = arguments.take(given);
    const auto target = KINECUE_IS_NULL(chosen.target) ? std::nullopt : std::optional(from_c(chosen.target));
    return arguments ? work(own.world().tweens(), {chosen.tween, chosen.tag, target, chosen.everything}) : 0;
  });
}

}  // namespace
}  // namespace kinecue::detail::c

using namespace kinecue;
using namespace kinecue::detail::c;

kinecue_playback kinecue_play(kinecue_world world, const char* tween, kinecue_target target,
                              const kinecue_play_options* options) {
  return with_world(world, [&](CWorld& own) {
    Arguments arguments(own, "kinecue_play_options");
    const kinecue_play_options given = arguments.take(options);
    const PlayOptions converted = {.with = arguments.list(given.parameters, given.parameter_count),
                                   .roles = arguments.list(given.roles, given.role_count),
                                   .tags = arguments.list(given.tags, given.tag_count),
                                   .speed = speed_of(given),
                                   .delay = given.delay,
                                   .keep = given.keep};
    return to_c(arguments ? own.world().tweens().play(tween, from_c(target), converted) : Playback());
  });
}

kinecue_playback kinecue_move_to(kinecue_world world, kinecue_target target, const char* property, kinecue_value value,
                                 double seconds, const kinecue_move_options* options) {
  return with_move_options(world, options, [&](Tweens& all, Name ease, const MoveOptions& converted) {
    return all.to(from_c(target), property, from_c(value), seconds, ease, converted);
  });
}

kinecue_playback kinecue_move_by(kinecue_world world, kinecue_target target, const char* property, kinecue_value amount,
                                 double seconds, const kinecue_move_options* options) {
  return with_move_options(world, options, [&](Tweens& all, Name ease, const MoveOptions& converted) {
    return all.by(from_c(target), property, from_c(amount), seconds, ease, converted);
  });
}

bool kinecue_set_ease(kinecue_world world, const char* name, float (*ease)(void* context, float progress),
                      void* context) {
  std::function<float(float)> function;
  if (ease != nullptr) function = [ease, context](float progress) { return ease(context, progress); };
  return with_tweens(world, [&](Tweens& all) { return all.set_ease(name, std::move(function)); });
}

bool kinecue_playback_pause(kinecue_world world, kinecue_playback playback, double seconds) {
  return with_tweens(world, [&](Tweens& all) { return all.pause(from_c(playback), time_of(seconds)); });
}

bool kinecue_playback_resume(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.resume(from_c(playback)); });
}

bool kinecue_playback_stop(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.stop(from_c(playback)); });
}

bool kinecue_playback_complete(kinecue_world world, kinecue_playback playback, bool silent) {
  return with_tweens(world, [&](Tweens& all) { return all.complete(from_c(playback), cues(silent)); });
}

bool kinecue_playback_finish(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.finish(from_c(playback)); });
}

bool kinecue_playback_restart(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.restart(from_c(playback)); });
}

bool kinecue_playback_reverse(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.reverse(from_c(playback)); });
}

bool kinecue_playback_seek(kinecue_world world, kinecue_playback playback, double seconds) {
  return with_tweens(world, [&](Tweens& all) { return all.seek(from_c(playback), time_of(seconds)); });
}

bool kinecue_playback_seek_label(kinecue_world world, kinecue_playback playback, const char* label) {
  return with_tweens(world, [&](Tweens& all) { return all.seek_label(from_c(playback), label); });
}

bool kinecue_playback_set_speed(kinecue_world world, kinecue_playback playback, double speed) {
  return with_tweens(world, [&](Tweens& all) { return all.set_speed(from_c(playback), speed); });
}

bool kinecue_playback_set_keep(kinecue_world world, kinecue_playback playback, bool keep) {
  return with_tweens(world, [&](Tweens& all) { return all.set_keep(from_c(playback), keep); });
}

bool kinecue_playback_is_alive(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.is_alive(from_c(playback)); });
}

bool kinecue_playback_is_paused(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.is_paused(from_c(playback)); });
}

double kinecue_playback_elapsed(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.elapsed(from_c(playback)).seconds(); });
}

double kinecue_playback_duration(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.duration(from_c(playback)).seconds(); });
}

double kinecue_playback_speed(kinecue_world world, kinecue_playback playback) {
  return with_tweens(world, [&](Tweens& all) { return all.speed(from_c(playback)); });
}

kinecue_target kinecue_playback_target(kinecue_world world, kinecue_playback playback, const char* role) {
  return with_tweens(world, [&](Tweens& all) {
    return to_c(Name(role).empty() ? all.target(from_c(playback)) : all.target(from_c(playback), role));
  });
}

size_t kinecue_selection_count(kinecue_world world, const kinecue_selection* selection) {
  return with_selection(world, selection, [&](Tweens& all, const Selection& chosen) { return all.count(chosen); });
}

size_t kinecue_selection_pause(kinecue_world world, const kinecue_selection* selection, double seconds) {
  return with_selection(world, selection,
                        [&](Tweens& all, const Selection& chosen) { return all.pause(chosen, time_of(seconds)); });
}

size_t kinecue_selection_resume(kinecue_world world, const kinecue_selection* selection) {
  return with_selection(world, selection, [&](Tweens& all, const Selection& chosen) { return all.resume(chosen); });
}

size_t kinecue_selection_stop(kinecue_world world, const kinecue_selection* selection) {
  return with_selection(world, selection, [&](Tweens& all, const Selection& chosen) { return all.stop(chosen); });
}

size_t kinecue_selection_complete(kinecue_world world, const kinecue_selection* selection, bool silent) {
  return with_selection(world, selection,
                        [&](Tweens& all, const Selection& chosen) { return all.complete(chosen, cues(silent)); });
}

size_t kinecue_selection_finish(kinecue_world world, const kinecue_selection* selection) {
  return with_selection(world, selection, [&](Tweens& all, const Selection& chosen) { return all.finish(chosen); });
}

size_t kinecue_selection_restart(kinecue_world world, const kinecue_selection* selection) {
  return with_selection(world, selection, [&](Tweens& all, const Selection& chosen) { return all.restart(chosen); });
}

size_t kinecue_selection_reverse(kinecue_world world, const kinecue_selection* selection) {
  return with_selection(world, selection, [&](Tweens& all, const Selection& chosen) { return all.reverse(chosen); });
}

size_t kinecue_selection_seek(kinecue_world world, const kinecue_selection* selection, double seconds) {
  return with_selection(world, selection,
                        [&](Tweens& all, const Selection& chosen) { return all.seek(chosen, time_of(seconds)); });
}

size_t kinecue_selection_seek_label(kinecue_world world, const kinecue_selection* selection, const char* label) {
  return with_selection(world, selection,
                        [&](Tweens& all, const Selection& chosen) { return all.seek_label(chosen, label); });
}

size_t kinecue_selection_set_speed(kinecue_world world, const kinecue_selection* selection, double speed) {
  return with_selection(world, selection,
                        [&](Tweens& all, const Selection& chosen) { return all.set_speed(chosen, speed); });
}

size_t kinecue_selection_set_keep(kinecue_world world, const kinecue_selection* selection, bool keep) {
  return with_selection(world, selection,
                        [&](Tweens& all, const Selection& chosen) { return all.set_keep(chosen, keep); });
}
