#include "tweens/run/interpreter_state.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace kinecue::detail {
namespace {

PartialValue value_of(const Operand& operand, std::span<const Argument> arguments) {
  if (operand.parameter == none) return operand.known;
  return *fit(operand.field, arguments[operand.parameter].value, arguments[operand.parameter].is_list);
}

void merge(PartialValue& into, const PartialValue& more) {
  assign(into.numbers, more.numbers, more.mask);
  into.mask |= more.mask;
}

using TrackValue = InterpreterObserver::TrackValue;

}  // namespace

Numbers ChannelUse::folded_in_base() const {
  Numbers offset = no_offset(mix->type());
  for (std::size_t at = 0; at < 4; ++at) {
    if (takeovers_at_fold[at] == mix->takeovers[at]) offset[at] = folded[at];
  }
  return offset;
}

InterpreterState::InterpreterState(Memory& memory, Values& values, const Clock& clock, std::uint64_t order)
    : playhead{&clock, order, {}},
      channel_uses(&memory),
      tracks(&memory),
      repeat_bases(&memory),
      memory_(memory),
      values_(values),
      use_of_slot_(&memory),
      points_(&memory),
      distances_(&memory),
      by_target_(&memory) {}

void InterpreterState::claim(const Plan& plan, std::span<const std::uint32_t> targets) {
  channel_uses.reserve(plan.slots.size());
  for (const Slot& slot : plan.slots) {
    if (targets[slot.role] == none) continue;
    Mix& mix = values_.claim(targets[slot.role], values_.properties().find_key(slot.property_key));
    // One target may play several roles.
    if (targets.size() > 1 && mix.claims > 1 &&
        std::ranges::find(channel_uses, &mix, &ChannelUse::mix) != channel_uses.end()) {
      values_.release(mix);
    } else {
      channel_uses.push_back({&mix, 0, {}, no_offset(mix.type()), mix.takeovers});
    }
  }
}

bool InterpreterState::prepare(const Plan& plan, std::span<const std::uint32_t> targets,
                               std::span<const GivenValue> given) {
  use_of_slot_.clear();
  by_target_.clear();
  auto next = channel_uses.begin();
  for (const Slot& slot : plan.slots) {
    if (targets[slot.role] == none) {
      use_of_slot_.push_back(none);
      continue;
    }
    const auto serves = [&](const ChannelUse& use) {
      return use.mix->target == targets[slot.role] && values_.properties()[use.mix->property].key == slot.property_key;
    };
    const auto found =
        next != channel_uses.end() && serves(*next) ? next++ : std::ranges::find_if(channel_uses, serves);
    if (found == channel_uses.end()) return false;
    found->wraps_angle = plan.wraps_angle(size_of(use_of_slot_));
    use_of_slot_.push_back(static_cast<std::uint32_t>(found - channel_uses.begin()));
  }

  Vector<Argument> arguments(&memory_);
  for (const Plan::Parameter& parameter : plan.parameters) arguments.push_back(parameter.initial);
  for (const GivenValue& value : given) {
    if (plan.takes(value)) arguments[plan.find_parameter(value.name)] = {value.value};
  }

  tracks.assign(plan.tracks.size(), {});
  points_.resize(plan.points.size());
  repeat_bases.assign(plan.repeat_base_count, {});
  distances_.clear();
  distances_.reserve(static_cast<std::size_t>(
      std::ranges::count_if(plan.tracks, [](const Track& track) { return track.motion.is_even; })));
  for (std::uint32_t index = 0; index < tracks.size(); ++index) {
    prepare_track(plan, index, arguments);
    if (plan.tracks[index].leader != none) tracks[index].leader_target = targets[plan.tracks[index].leader];
  }
  find_immediate_froms(plan);
  return true;
}

void InterpreterState::prepare_track(const Plan& plan, std::uint32_t index, std::span<const Argument> arguments) {
  const Track& written = plan.tracks[index];
  TrackState& track = tracks[index];
  track.motion = &written.motion;
  track.playhead = &playhead;
  track.use = has_target(written.slot) ? &use_of(written.slot) : nullptr;
  track.span.duration = written.duration;
  track.under_yoyo = written.under_yoyo;
  track.wave = written.wave.known.numbers;
  if (written.motion.is_even) track.distances = &distances_.emplace_back(&memory_);
  if (written.way != none) track.way = &tracks[written.way];

  const PartialValue value = value_of(written.value, arguments);
  (written.is_from ? track.written_from : track.written_to) = value;
  track.mask = value.mask | written.rises;
  if (written.leader != none) track.leader_offset = value.numbers;
  // A step's `from` tracks come first. Where its `to` names the same component, that track does the work of both.
  for (std::uint32_t other = written.step.first; !written.is_from && plan.tracks[other].is_from; ++other) {
    if (plan.tracks[other].slot != written.slot) continue;
    const PartialValue& start = tracks[other].written_from;
    merge(track.written_from, {start.numbers, static_cast<Mask>(start.mask & track.mask)});
    tracks[other].mask = without(tracks[other].mask, track.mask);
  }

  track.curved = written.points.last > written.points.first ? track.mask : 0;
  for (std::uint32_t point = written.points.first; point < written.points.last; ++point) {
    const PartialValue place = value_of(plan.points[point], arguments);
    points_[point] = place.numbers;
    track.curved &= place.mask;
  }
  track.points = std::span(points_).subspan(written.points.first, written.points.last - written.points.first);
  if (written.motion.is_offset()) {
    track.to = written.motion.type == PropertyType::quat ? arc_of(value.numbers) : value.numbers;
  }
}

void InterpreterState::find_immediate_froms(const Plan& plan) {
  if (plan.start_order.empty()) return;
  Vector<Mask> written_before(channel_uses.size(), 0, &memory_);
  for (const std::uint32_t index : plan.start_order) {
    TrackState& track = tracks[index];
    if (track.use == nullptr) continue;
    Mask& before = written_before[static_cast<std::size_t>(track.use - channel_uses.data())];
    if (plan.tracks[index].immediate) track.immediate = without(track.mask & track.written_from.mask, before);
    before |= track.mask;
  }
}

void InterpreterState::restore_track(const SavedTrack& saved) {
  TrackState& track = tracks[saved.index];
  if (track.use == nullptr) return;
  deactivate(track);
  track.has_begun = true;
  track.is_active = saved.is_active;
  track.span = {saved.span.origin, track.span.duration, saved.span.direction};
  track.seed = saved.seed;
  Mix& mix = *track.use->mix;
  if (track.motion->is_offset()) {
    if (track.is_active) values_.mixer().add_offset(mix, track);
    return;
  }
  std::tie(track.from, track.to, track.found, track.shift, track.immediate_end) = std::tuple_cat(saved.numbers);
  track.lost = saved.lost;
  if (saved.is_following && track.leader_target != none) {
    Mixer::follow(track, values_.channels().make(track.leader_target, mix.property));
  }
  for_each_component(track.mask, [&](std::size_t at) {
    const std::uint32_t earlier = saved.taken_from[at];
    const bool shares_base =
        earlier != none && tracks[earlier].use == track.use && !tracks[earlier].motion->is_offset();
    track.taken_from[at] = shares_base ? earlier : none;
    if (has(saved.owned, at)) mix.owners[at] = &track;
  });
}

void InterpreterState::repoint(const Plan& plan) {
  has_no_tape = false;
  for (std::size_t index = 0; index < tracks.size(); ++index) tracks[index].motion = &plan.tracks[index].motion;
}

void InterpreterState::release() {
  for (TrackState& track : tracks) Mixer::stop_following(track);
  for (const ChannelUse& use : channel_uses) {
    if (use.mix != nullptr) values_.release(*use.mix);
  }
  by_target_.clear();
  channel_uses.clear();
  tracks.clear();
}

void InterpreterState::open_all() {
  for (const ChannelUse& use : channel_uses) {
    if (use.mix != nullptr) values_.mixer().open(*use.mix);
  }
}

void InterpreterState::resample_offsets() {
  for (TrackState& track : tracks) {
    if (!track.is_active || !track.motion->is_offset()) continue;
    values_.mixer().remove_offset(*track.use->mix, track);
    values_.mixer().add_offset(*track.use->mix, track);
  }
}

void InterpreterState::open(TrackState& track) {
  if (observer != nullptr) observer->on_open(track);
  values_.mixer().open(*track.use->mix);
}

void InterpreterState::set_base(TrackState& track, TrackValue which, Mask mask) {
  if (observer != nullptr) observer->on_set_base(track, which, mask);
  const Numbers& value = which == TrackValue::to ? track.to : (which == TrackValue::from ? track.from : track.found);
  Mix& mix = *track.use->mix;
  assign(mix.state.base, value, mask);
  if (mix.type() == PropertyType::int_ && mask != 0 && which == TrackValue::to && saturates_int(value[0])) {
    saturated = mix.property;
  }
}

void InterpreterState::fold_amount(TrackState& track, int sign) {
  if (observer != nullptr) observer->on_fold(track, sign);
  const PropertyType type = track.motion->type;
  fold(*track.use, repeat_offset(type, to_offset(type, track.to), sign), track.mask);
}

void InterpreterState::become_owner(TrackState& track, std::size_t component) {
  if (observer != nullptr) observer->on_become_owner(track, component);
  Mix& mix = *track.use->mix;
  mix.owners[component] = &track;
  mix.last_taker[component] = playhead.order;
  ++mix.takeovers[component];
}

void InterpreterState::take_over(TrackState& track, std::size_t component) {
  Mover* old_owner = track.use->mix->owners[component];
  const bool is_ours = old_owner != nullptr && old_owner != &track && old_owner->playhead == &playhead;
  track.taken_from[component] =
      is_ours ? static_cast<std::uint32_t>(static_cast<TrackState*>(old_owner) - tracks.data()) : none;
  if (is_ours) static_cast<TrackState*>(old_owner)->lost |= bit(component);
  become_owner(track, component);
}

void InterpreterState::take_base(TrackState& track, Mask mask) {
  if (mask == 0) return;
  ChannelUse& use = *track.use;
  Mix& mix = *use.mix;
  if (observer != nullptr) observer->on_take_base(track, mask);
  aim(track);
  // A slerp starts from the base rounded to floats, so that it is the same whether a step or the game put it there.
  if (mix.type() == PropertyType::quat) mix.state.base = as_stored(mix.type(), mix.state.base);
  if (const Mask first = without(mask, use.taken); first != 0) {
    assign(use.first_base, add_offset(mix.type(), mix.state.base, repeat_offset(mix.type(), use.folded_in_base(), -1)),
           first);
    use.taken |= first;
  }
  for_each_component(mask, [&](std::size_t at) {
    const Mover* old_owner = mix.owners[at] != &track ? mix.owners[at] : nullptr;
    const bool has_from = has(track.written_from.mask, at);
    const double unwritten_end = has_from && old_owner != nullptr
                                     ? (old_owner->under_yoyo ? old_owner->found : old_owner->to)[at]
                                     : mix.state.base[at];
    track.found[at] = mix.state.base[at];
    track.from[at] = has_from ? track.written_from.numbers[at] : mix.state.base[at];
    track.to[at] = has(track.written_to.mask, at) ? track.written_to.numbers[at] : unwritten_end;
    track.shift[at] = 0;
    take_over(track, at);
  });
  if (mix.type() == PropertyType::quat) track.to = nearer_sign(track.from, track.to);
  if (track.motion->turns_shortest) assign(track.from, nearest_turns(track.from, track.to), mask);
  track.has_begun = true;
}

void InterpreterState::show_froms(IndexRange range, bool again) {
  for (std::uint32_t index = range.first; index < range.last; ++index) {
    TrackState& track = tracks[index];
    if (track.immediate == 0) continue;
    open(track);
    take_base(track, track.immediate);
    assign(again ? track.to : track.immediate_end, again ? track.immediate_end : track.to, track.immediate);
    set_base(track, TrackValue::from, track.immediate);
    track.span.direction = 0;
  }
}

void InterpreterState::begin(TrackState& track, const Span& span, bool is_first_play, std::uint64_t seed) {
  if (track.motion->is_offset()) return activate(track, span, seed);
  open(track);
  const Mask shown = is_first_play ? track.immediate : 0;
  take_base(track, without(track.mask, shown));
  for_each_component(shown, [&](std::size_t at) { take_over(track, at); });
  track.lost = 0;
  track.span = span;
  track.is_active = true;
  start_following(track);
}

void InterpreterState::deactivate(TrackState& track) {
  if (track.use == nullptr) return;
  Mixer::stop_following(track);
  Mix& mix = *track.use->mix;
  if (track.motion->is_offset()) {
    if (track.is_active) values_.mixer().remove_offset(mix, track);
  } else {
    std::ranges::replace(mix.owners, static_cast<Mover*>(&track), static_cast<Mover*>(nullptr));
  }
  track.is_active = false;
}

void InterpreterState::end(TrackState& track) {
  open(track);
  fix_end(track);
  set_base(track, TrackValue::to, track.use->mix->owned_by(track));
  deactivate(track);
  if (track.motion->is_folded()) fold_amount(track, 1);
}

void InterpreterState::undo_end(TrackState& track, const Span& span, std::uint64_t seed) {
  activate(track, span, seed);
  if (track.motion->is_folded()) fold_amount(track, -1);
}

void InterpreterState::undo_begin(TrackState& track, bool is_first_play) {
  Mix& mix = *track.use->mix;
  open(track);
  const Mask owned = mix.owned_by(track);
  const auto shown = static_cast<Mask>(is_first_play ? track.immediate & owned : 0);
  deactivate(track);
  set_base(track, TrackValue::found, owned);
  set_base(track, TrackValue::from, shown);
  track.span.direction = 0;
  for_each_component(track.mask, [&](std::size_t at) {
    if (has(shown, at)) mix.owners[at] = &track;
    if (!may_regain_base.contains(track.taken_from[at])) return;
    TrackState& earlier = tracks[track.taken_from[at]];
    earlier.lost = without(earlier.lost, bit(at));
    const bool is_waiting = earlier.span.direction == 0 && has(earlier.immediate, at);
    if (has(owned, at) && (earlier.is_active || is_waiting)) mix.owners[at] = &earlier;
    if (earlier.leader != nullptr) start_following(earlier);
  });
}

void InterpreterState::suspend(TrackState& track) {
  open(track);
  deactivate(track);
}

// A yoyo's return leg retraces its step, and so keeps the end that the step had.
void InterpreterState::resume(TrackState& track, const Span& span, std::uint64_t seed) {
  activate(track, span, seed);
  if (span.direction > 0) return start_following(track);
  if (track.leader != nullptr) fix_end(track);
}

void InterpreterState::activate(TrackState& track, const Span& span, std::uint64_t seed) {
  open(track);
  if (track.motion->is_offset()) deactivate(track);
  track.span = span;
  track.seed = seed;
  track.has_begun = track.is_active = true;
  if (track.motion->is_offset()) return values_.mixer().add_offset(*track.use->mix, track);
  for_each_component(without(track.mask, track.lost), [&](std::size_t at) { become_owner(track, at); });
}

void InterpreterState::fold(ChannelUse& use, const Numbers& offset, Mask mask) {
  Mix& mix = *use.mix;
  const bool could_saturate = mix.type() == PropertyType::int_ && !saturates_int(mix.state.base[0]);
  mix.shift(offset, mask);
  if (could_saturate && saturates_int(mix.state.base[0])) saturated = mix.property;
  use.folded = use.folded_in_base();
  use.takeovers_at_fold = mix.takeovers;
  assign(use.folded, add_offset(mix.type(), use.folded, offset), mask);
  if (!use.wraps_angle) return;
  Numbers excess{};
  for_each_component(mask, [&](std::size_t at) { use.folded[at] += excess[at] = -excess_turns(use.folded[at]); });
  mix.shift(excess, mask);
}

void InterpreterState::add_running_offset(const TrackState& track, Numbers& sum) const {
  if (!track.is_active || !track.motion->is_folded()) return;
  const Mix& mix = *track.use->mix;
  assign(sum, add_offset(mix.type(), sum, to_offset(mix.type(), values_.mixer().sample(mix, track))),
         mix.type() == PropertyType::quat ? all_components(mix.type()) : track.mask);
}

Vector<Numbers> InterpreterState::running_offsets() const {
  Vector<Numbers> sums(&memory_);
  for (const ChannelUse& use : channel_uses)
    sums.push_back(use.mix != nullptr ? no_offset(use.mix->type()) : Numbers{});
  for (const TrackState& track : tracks) {
    if (track.use != nullptr)
      add_running_offset(track, sums[static_cast<std::size_t>(track.use - channel_uses.data())]);
  }
  return sums;
}

void InterpreterState::hold() {
  open_all();
  const Vector<Numbers> running = running_offsets();
  for (std::size_t at = 0; at < channel_uses.size(); ++at) {
    ChannelUse& use = channel_uses[at];
    if (use.mix != nullptr) fold(use, running[at], all_components(use.mix->type()));
  }
  for (TrackState& track : tracks) deactivate(track);
}

std::span<const TargetIndex::Entry> InterpreterState::entries_for(std::uint32_t target, TargetIndex::Kind kind) {
  using enum TargetIndex::Kind;
  if (!by_target_.empty()) return by_target_.find(target, kind);
  for (std::uint32_t at = 0; at < channel_uses.size(); ++at)
    by_target_.add({channel_uses[at].mix->target, channel, at});
  for (std::uint32_t at = 0; at < tracks.size(); ++at) {
    const TrackState& track = tracks[at];
    if (track.use == nullptr) continue;
    by_target_.add({track.use->mix->target, mover, at});
    const std::uint32_t leader =
        (track.way != nullptr ? static_cast<const TrackState&>(*track.way) : track).leader_target;
    if (leader != none) by_target_.add({leader, follower, at});
  }
  by_target_.sort();
  return by_target_.find(target, kind);
}

Numbers InterpreterState::folded_into(const Mix& mix) {
  for (const TargetIndex::Entry& entry : entries_for(mix.target, TargetIndex::Kind::channel)) {
    if (channel_uses[entry.index].mix == &mix) return channel_uses[entry.index].folded_in_base();
  }
  return no_offset(mix.type());
}

void InterpreterState::drop_target(std::uint32_t target) {
  const std::span<const TargetIndex::Entry> channels = entries_for(target, TargetIndex::Kind::channel);
  if (channels.empty()) return;
  const std::span<const TargetIndex::Entry> movers = entries_for(target, TargetIndex::Kind::mover);
  for (const TargetIndex::Entry& channel : channels) {
    ChannelUse& use = channel_uses[channel.index];
    Numbers running = no_offset(use.mix->type());
    for (const TargetIndex::Entry& mover : movers) {
      if (tracks[mover.index].use == &use) add_running_offset(tracks[mover.index], running);
    }
    values_.mixer().open(*use.mix);
    fold(use, running, all_components(use.mix->type()));
  }
  for (const TargetIndex::Entry& mover : movers) {
    TrackState& track = tracks[mover.index];
    deactivate(track);
    track.has_begun = false;
    track.immediate = 0;
    track.use = nullptr;
  }
  values_.mixer().commit();
  for (const TargetIndex::Entry& channel : channels)
    values_.release(*std::exchange(channel_uses[channel.index].mix, nullptr));
}

void InterpreterState::rewind() {
  open_all();
  for (TrackState& track : tracks) {
    deactivate(track);
    track.has_begun = false;
    track.lost = 0;
  }
  for (ChannelUse& use : channel_uses) {
    if (use.mix == nullptr) continue;
    Mix& mix = *use.mix;
    mix.shift(repeat_offset(mix.type(), use.folded_in_base(), -1), all_components(mix.type()));
    for_each_component(use.taken, [&](std::size_t at) {
      if (mix.last_taker[at] == playhead.order) mix.state.base[at] = use.first_base[at];
    });
    use = {&mix, 0, {}, no_offset(mix.type()), mix.takeovers, use.wraps_angle};
  }
  position = -1;
}

}  // namespace kinecue::detail
