#include "tweens/run/starts.hpp"

#include <algorithm>
#include <cmath>

#include "tweens/run/advance.hpp"
#include "tweens/run/controls.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/selection.hpp"
#include "tweens/run/tape_turn.hpp"
#include "values/arguments.hpp"

namespace kinecue::detail::playbacks {
namespace {

constexpr std::size_t longest_queue = 64;

KINECUE_COLD void report_unknown(Core& core, const Name& tween, const Origin& origin) {
  core.events.error(Reason::unknown, tween, {"there is no tween named {}"}, origin);
}

bool check_parameters(Core& core, const Plan& plan, std::span<const Parameter> with, const Origin& origin) {
  for (const Parameter& given : with) {
    const std::uint32_t index = plan.find_parameter(given.name.hash());
    if (index == none) {
      core.events.error(Reason::unknown, given.name,
                        {"there is no parameter named {} in the tween '", plan.name.text(), "'"}, origin);
      return false;
    }
    for (const PropertyRef& use : plan.parameters[index].uses) {
      if (!fit_argument(core, use, given.name, given.value, origin.target)) return false;
    }
  }
  return true;
}

bool check_timing(Core& core, const PlayRequest& request, const Origin& origin) {
  return check_speed(core, request.speed, origin) &&
         (request.delay == 0 || check_time(core, request.delay, "delay", origin));
}

bool check_roles(PlaybackStore& store, const Plan& plan, std::span<const Role> roles, const Origin& origin) {
  return std::ranges::all_of(plan.roles, [&](Name role) {
    const auto given = std::ranges::find(roles, role, &Role::name);
    if (given != roles.end() && given->target) return store.targets.find(given->target) != nullptr;
    store.core.events.error(Reason::bad_argument, role,
                            {"no target was given for the role {} of the tween '", plan.name.text(), "'"}, origin);
    return false;
  });
}

void check_host_eases(PlaybackStore& store, const Plan& plan, const Origin& origin) {
  for (const Name ease : plan.host_eases) {
    if (store.values.eases().contains(ease.hash())) continue;
    store.core.events.error(Reason::unknown, ease, {"the game has not set the ease {}, so it plays as linear"}, origin);
  }
}

void apply_request(PlaybackStore& store, std::uint32_t index, const PlayRequest& request) {
  if (request.speed != 1 || request.delay != 0 || request.keep || request.unscaled || request.machine ||
      request.effect) {
    store.details(index).state = {.speed = request.speed + 0.0,
                                  .delay = request.delay,
                                  .keep = request.keep,
                                  .unscaled = request.unscaled,
                                  .machine = request.machine,
                                  .effect = request.effect};
  }
  if (request.name != nullptr && !request.name->empty()) {
    store.set_name(index, request.name->text().empty() ? request.name->to_string() : request.name->text());
  }
  for (const Name& tag : request.tags) store.add_tag(index, tag.hash());
  for (const Parameter& given : request.with) store.details(index).given.push_back({given.name.hash(), given.value});
  if (request.on_complete != nullptr && *request.on_complete) {
    store.callbacks.add(store.details(index).callbacks, EventType::tween_completed, {}, *request.on_complete);
  }
}

// For a playback that has been given its plan, and cannot start on tape.
KINECUE_NOINLINE void start_interpreted(PlaybackStore& store, std::uint32_t index) {
  const Plan& plan = store.plan(index);
  store.records[index].clock = {store.core.now, 0, store.rate(index, plan)};
  set_up_interpreter(store, index);
  if (store.state(index).speed >= 0 || store.duration(index) >= never) {
    if (step(store, index, 0, 1)) advance(store, index);
    return;
  }
  if (!seek_silently(store, index, store.duration(index))) return;
  Vector<std::uint32_t> cues(&store.core.memory);
  collect_cues(plan, plan.duration, -1, store.item_stack, cues);
  if (fire_cues(store, index, cues)) advance(store, index);
}

/// Puts a new playback on a tape, which may be null, and sets its clock going. False if it has to be interpreted.
KINECUE_INLINE bool try_put_on_tape(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record,
                                    TargetRecord& target_record, const Tape* tape, Ticks stretch) {
  if (tape == nullptr) return false;
  double rate = store.scale(*tape->plan, target_record);
  Ticks delay = 0;
  if (record.details != none) {
    const PlaybackState& state = store.all_details[record.details].state;
    if (state.speed < 0) return false;
    rate = state.running_rate(rate);
    delay = state.delay;
  }
  if (!TapePlayer::put_on_tape(store, index, record, target_record, *tape, delay, stretch)) return false;
  record.clock.rate = rate;
  return true;
}

KINECUE_NOINLINE const Tape* choose_tape(PlaybackStore& store, std::uint32_t index, PlayedTween& tween) {
  const PlaybackDetails* details = store.find_details(index);
  if (details == nullptr) return store.played.tape_for(tween, {}, false);
  const bool is_default = tween.default_tape != nullptr && details->given.empty() && details->state.delay == 0;
  return is_default ? tween.default_tape : store.played.tape_for(tween, details->given, details->state.delay > 0);
}

KINECUE_INLINE void start(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record,
                          TargetRecord& target_record, PlayedTween& tween) {
  const Tape* tape =
      tween.default_tape != nullptr && record.details == none ? tween.default_tape : choose_tape(store, index, tween);
  if (!try_put_on_tape(store, index, record, target_record, tape, 1)) {
    give_plan(store, index, tween);
    return start_interpreted(store, index);
  }
  if (!tape->inputs.empty()) TapePlayer(store, index, record).fill_inputs(store.details(index).given);
  take_first_tape_steps(store, index, record);
}

/// What `if_playing` makes of a play.
struct IfPlayingResult {
  bool is_refused = false;
  bool waits = false;
  /// The running playback that `play` returns in place of one that is ignored.
  Playback instead;
};

IfPlayingResult apply_if_playing(PlaybackStore& store, PlayedTween& tween, Target target, const PlayRequest& request) {
  const Plan& plan = *tween.plan;
  if (plan.if_playing == IfPlaying::overlap || store.targets[target.index].playbacks.empty()) return {};
  if (plan.if_playing == IfPlaying::replace) {
    for_each(store, {.tween = plan.name, .target = target},
             [&](std::uint32_t index) { return stop(store, index), true; });
    return {};
  }

  std::uint32_t ahead = none;
  std::size_t waiting = 0;
  for_each_on(store, tween, target.index, [&](std::uint32_t index) {
    if (store.state(index).status != PlaybackStatus::finished) ahead = std::min(ahead, index);
    waiting += store.state(index).status == PlaybackStatus::waiting ? 1U : 0U;
  });
  if (ahead != none && plan.if_playing == IfPlaying::ignore) {
    // The caller still hears of a completion: that of the playback that is running.
    if (request.machine && !store.state(ahead).machine) store.details(ahead).state.machine = request.machine;
    if (request.on_complete != nullptr && *request.on_complete) {
      store.callbacks.add(store.details(ahead).callbacks, EventType::tween_completed, {}, *request.on_complete);
    }
    return {.is_refused = true, .instead = store.records.handle(ahead)};
  }
  if (waiting == longest_queue) {
    store.core.events.error(Reason::full, plan.name, {"64 plays of {} are already waiting on this target"}, target);
  }
  return {.is_refused = waiting == longest_queue, .waits = ahead != none};
}

/// Checks the request, applies `if_playing` and creates the playback. Returns its index if it is to start now, and
/// otherwise `none`. `result` is the handle that `play` returns in either case.
KINECUE_NOINLINE std::uint32_t create_for(PlaybackStore& store, PlayedTween& tween, Target target,
                                          const PlayRequest& request, Playback& result) {
  const Plan& plan = *tween.plan;
  const Origin origin = request.machine ? Origin(request.machine, target) : Origin(target);
  if (!check_timing(store.core, request, origin) || !check_parameters(store.core, plan, request.with, origin) ||
      !check_roles(store, plan, request.roles, origin)) {
    return none;
  }
  check_host_eases(store, plan, origin);
  const IfPlayingResult if_playing = apply_if_playing(store, tween, target, request);
  result = if_playing.instead;
  if (if_playing.is_refused) return none;

  result = store.create(target, store.targets[target.index], &tween, request.order).handle;
  const std::uint32_t index = result.index;
  apply_request(store, index, request);
  for (const Name role : plan.roles) {
    store.add_role(index, role.hash(), std::ranges::find(request.roles, role, &Role::name)->target.index);
  }
  if (!plan.roles.empty()) store.assign_roles(index, plan);
  if (!if_playing.waits) return index;
  give_plan(store, index, tween);
  store.set_status(index, PlaybackStatus::waiting);
  return none;
}

KINECUE_NOINLINE bool check_move(Core& core, Target target, Ticks duration, Ease ease, const PlayRequest* request) {
  if (!check_time(core, duration, "duration", target)) return false;
  if (request != nullptr && !check_timing(core, *request, target)) return false;
  if (ease > Ease::spring)
    core.events.error(Reason::bad_argument, "ease", {"this is not one of the built-in eases"}, target);
  return ease <= Ease::spring;
}

}  // namespace

bool check_speed(Core& core, double speed, const Origin& origin) {
  if (std::abs(speed) <= highest_speed) return true;
  core.events.error(Reason::bad_argument, "speed", {"a speed must be from -1,000 to 1,000"}, origin);
  return false;
}

bool accepts(PlaybackStore& store, Name tween, std::span<const Parameter> with, const Origin& origin) {
  const Plan* plan = store.defined.find(tween.hash());
  if (plan == nullptr) report_unknown(store.core, tween, origin);
  return plan != nullptr && check_parameters(store.core, *plan, with, origin);
}

Playback play(PlaybackStore& store, const Name& name, Target target, const PlayRequest* request) {
  static constexpr PlayRequest defaults;
  prefetch_start(store);
  PlayedTween* tween = store.played.find_playable(name.hash());
  if (tween == nullptr) [[unlikely]] {
    report_unknown(store.core, name,
                   request != nullptr && request->machine ? Origin(request->machine, target) : Origin(target));
    return {};
  }
  TargetRecord* target_record = store.targets.find(target);
  if (target_record == nullptr) return {};

  Playback playback;
  PlaybackRecord* record = nullptr;
  if (request == nullptr && !tween->has_conditions) {
    const PlaybackStore::Created created = store.create(target, *target_record, tween);
    playback = created.handle;
    record = &created.item;
  } else {
    Playback result;
    if (create_for(store, *tween, target, request != nullptr ? *request : defaults, result) == none) return result;
    playback = result;
    record = &store.records[result.index];
  }
  start(store, playback.index, *record, *target_record, *tween);
  return playback;
}

Playback play_one_call(PlaybackStore& store, Target target, const Name& property, const Value& value, Ticks duration,
                       Ease ease, bool is_offset, const PlayRequest* request) {
  prefetch_start(store);
  const PropertyTable& properties = store.values.properties();
  const PropertyRef* field = find_field(store.core, properties, property, target);
  TargetRecord* target_record = store.targets.find(target);
  if (field == nullptr || target_record == nullptr) return {};
  const std::optional<PartialValue> fitted = fit_argument(store.core, *field, property, value, target);
  if (!fitted) return {};
  const bool is_valid = duration >= 0 && duration <= longest_time && ease <= Ease::spring && request == nullptr;
  if (!is_valid && !check_move(store.core, target, duration, ease, request)) return {};

  const auto [playback, record] = store.create(target, *target_record, nullptr);
  const std::uint32_t index = playback.index;
  if (request != nullptr) apply_request(store, index, *request);
  const Tape* tape = store.played.tape_for(field->property, fitted->mask, ease, is_offset, duration > 0,
                                           request != nullptr && request->delay > 0);
  if (try_put_on_tape(store, index, record, *target_record, tape, std::max<Ticks>(1, duration))) {
    TapePlayer(store, index, record).one_call_value() = fitted->numbers;
    take_first_tape_steps(store, index, record);
  } else {
    give_plan(store, index, {field->type, properties[field->property].key, is_offset, ease, *fitted, duration});
    start_interpreted(store, index);
  }
  return playback;
}

void start_queued(PlaybackStore& store, std::uint32_t index) {
  store.set_status(index, PlaybackStatus::running);
  const Tape* tape = find_tape(store, index);
  if (tape == nullptr || store.state(index).speed < 0 || !put_at_tape_start(store, index, *tape))
    return start_interpreted(store, index);
  PlaybackRecord& record = store.records[index];
  record.clock = {store.core.now, 0, store.rate(index, *tape->plan)};
  take_first_tape_steps(store, index, record);
}

void advance_queue(PlaybackStore& store, PlayedTween& tween, std::uint32_t target, bool cut) {
  if (!store.targets.is_live(target)) return;
  Vector<Playback> queue(&store.core.memory);
  for_each_on(store, tween, target, [&](std::uint32_t index) {
    if (store.state(index).status == PlaybackStatus::waiting) queue.push_back(store.records.handle(index));
  });
  sort_and_deduplicate(store, queue);
  for (const Playback playback : queue) {
    if (!store.is_alive(playback) || store.state(playback.index).status != PlaybackStatus::waiting) continue;
    bool is_taken = false;
    for_each_on(store, tween, target,
                [&](std::uint32_t index) { is_taken |= store.state(index).status == PlaybackStatus::running; });
    if (is_taken) return;
    if (cut) {
      stop(store, playback.index);
    } else {
      start_queued(store, playback.index);
    }
  }
}

}  // namespace kinecue::detail::playbacks
