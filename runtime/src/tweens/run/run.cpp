#include "tweens/run/run.hpp"

#include <algorithm>
#include <tuple>

namespace kinecue::detail {
namespace {

Partial value_of(const Operand& operand, std::span<const Argument> arguments) {
  if (operand.parameter == none) return operand.known;
  return *fit(operand.field, arguments[operand.parameter].value, arguments[operand.parameter].is_list);
}

void merge(Partial& into, const Partial& more) {
  assign(into.numbers, more.numbers, more.mask);
  into.mask |= more.mask;
}

using Which = RunObserver::Which;

bool is_by(const TrackState& track) { return track.motion->kind == Motion::Kind::by; }

}  // namespace

Numbers Touch::standing_offset() const {
  Numbers offset = no_offset(mix->type());
  for (std::size_t at = 0; at < 4; ++at) {
    if (folded_at[at] == mix->takeovers[at]) offset[at] = folded[at];
  }
  return offset;
}

Run::Run(Memory& memory, Values& values, const Clock& clock, std::uint64_t order)
    : playhead{&clock, order, {}},
      touches(&memory),
      tracks(&memory),
      records(&memory),
      memory_(memory),
      values_(values),
      touch_of_slot_(&memory),
      points_(&memory) {}

void Run::claim(const Plan& plan, std::span<const std::uint32_t> targets) {
  touches.reserve(plan.slots.size());
  for (const Slot& slot : plan.slots) {
    Mix& mix = values_.claim(targets[slot.role], values_.properties().find_key(slot.property_key));
    // One target may play several roles.
    if (targets.size() > 1 && mix.claims > 1 && std::ranges::find(touches, &mix, &Touch::mix) != touches.end()) {
      values_.release(mix);
    } else {
      touches.push_back({&mix, 0, {}, no_offset(mix.type()), mix.takeovers});
    }
  }
}

bool Run::prepare(const Plan& plan, std::span<const std::uint32_t> targets, std::span<const GivenValue> given) {
  touch_of_slot_.clear();
  for (const Slot& slot : plan.slots) {
    const auto serves = [&](const Touch& touch) {
      return touch.mix->target == targets[slot.role] &&
             values_.properties()[touch.mix->property].key == slot.property_key;
    };
    const std::size_t usual = touch_of_slot_.size();
    const auto found = usual < touches.size() && serves(touches[usual])
                           ? touches.begin() + static_cast<std::ptrdiff_t>(usual)
                           : std::ranges::find_if(touches, serves);
    if (found == touches.end()) return false;
    found->spins = plan.spins(static_cast<std::uint32_t>(usual));
    touch_of_slot_.push_back(static_cast<std::uint32_t>(found - touches.begin()));
  }

  Vector<Argument> arguments(&memory_);
  for (const Plan::Parameter& parameter : plan.parameters) arguments.push_back(parameter.initial);
  for (const GivenValue& value : given) {
    if (plan.takes(value)) arguments[plan.find_parameter(value.name)] = {value.value};
  }

  tracks.assign(plan.tracks.size(), {});
  points_.resize(plan.points.size());
  records.assign(plan.record_count, {});
  for (std::uint32_t index = 0; index < tracks.size(); ++index) prepare_track(plan, index, arguments);
  find_early(plan);
  return true;
}

void Run::prepare_track(const Plan& plan, std::uint32_t index, std::span<const Argument> arguments) {
  const Track& written = plan.tracks[index];
  TrackState& track = tracks[index];
  track.motion = &written.motion;
  track.playhead = &playhead;
  track.touch = &touch_of(written.slot);
  track.span.duration = written.duration;
  track.returns = written.under_yoyo;

  const Partial value = value_of(written.value, arguments);
  (written.is_from ? track.written_from : track.written_to) = value;
  track.mask = value.mask | (written.motion.jump.count != 0 ? bit(1) : 0);
  // A step's `from` tracks come first. Where its `to` names the same component, that track does the work of both.
  for (std::uint32_t other = written.step.first; !written.is_from && plan.tracks[other].is_from; ++other) {
    if (plan.tracks[other].slot != written.slot) continue;
    const Partial& start = tracks[other].written_from;
    merge(track.written_from, {start.numbers, static_cast<Mask>(start.mask & track.mask)});
    tracks[other].mask = without(tracks[other].mask, track.mask);
  }

  track.curved = written.points.last > written.points.first ? track.mask : 0;
  for (std::uint32_t point = written.points.first; point < written.points.last; ++point) {
    const Partial place = value_of(plan.points[point], arguments);
    points_[point] = place.numbers;
    track.curved &= place.mask;
  }
  track.points = std::span(points_).subspan(written.points.first, written.points.last - written.points.first);
  if (written.motion.is_offset()) {
    track.to = written.motion.type == PropertyType::quat ? arc_of(value.numbers) : value.numbers;
  }
}

void Run::find_early(const Plan& plan) {
  if (plan.start_order.empty()) return;
  Vector<Mask> touched(touches.size(), 0, &memory_);
  for (const std::uint32_t index : plan.start_order) {
    TrackState& track = tracks[index];
    Mask& before = touched[static_cast<std::size_t>(track.touch - touches.data())];
    if (plan.tracks[index].immediate) track.early = without(track.mask & track.written_from.mask, before);
    before |= track.mask;
  }
}

void Run::restore_track(const SavedTrack& saved) {
  TrackState& track = tracks[saved.index];
  let_go(track);
  track.has_begun = true;
  track.is_active = saved.is_active;
  track.span = {saved.span.origin, track.span.duration, saved.span.direction};
  track.seed = saved.seed;
  Mix& mix = *track.touch->mix;
  if (track.motion->is_offset()) {
    if (track.is_active) values_.mixer().add_offset(mix, track);
    return;
  }
  std::tie(track.from, track.to, track.found, track.shift, track.rest) = std::tuple_cat(saved.numbers);
  track.lost = saved.lost;
  for_each_component(track.mask, [&](std::size_t at) {
    const std::uint32_t earlier = saved.taken_from[at];
    const bool is_rival =
        earlier != none && tracks[earlier].touch == track.touch && !tracks[earlier].motion->is_offset();
    track.taken_from[at] = is_rival ? earlier : none;
    if (has(saved.owned, at)) mix.owners[at] = &track;
  });
}

void Run::repoint(const Plan& plan) {
  for (std::size_t index = 0; index < tracks.size(); ++index) tracks[index].motion = &plan.tracks[index].motion;
}

void Run::release() {
  for (const Touch& touch : touches) values_.release(*touch.mix);
  touches.clear();
  tracks.clear();
}

void Run::open_all() {
  for (const Touch& touch : touches) values_.mixer().open(*touch.mix);
}

void Run::resample_offsets() {
  for (TrackState& track : tracks) {
    if (!track.is_active || !track.motion->is_offset()) continue;
    values_.mixer().remove_offset(*track.touch->mix, track);
    values_.mixer().add_offset(*track.touch->mix, track);
  }
}

void Run::open(TrackState& track) {
  if (observer != nullptr) observer->on_open(track);
  values_.mixer().open(*track.touch->mix);
}

void Run::set_base(TrackState& track, Which which, Mask mask) {
  if (observer != nullptr) observer->on_set_base(track, which, mask);
  const Numbers& value = which == Which::to ? track.to : (which == Which::from ? track.from : track.found);
  Mix& mix = *track.touch->mix;
  assign(mix.state.base, value, mask);
  if (mix.type() == PropertyType::int_ && mask != 0 && which == Which::to && saturates_int(value[0])) {
    saturated = mix.property;
  }
}

void Run::fold_amount(TrackState& track, int sign) {
  if (observer != nullptr) observer->on_fold(track, sign);
  const PropertyType type = track.motion->type;
  fold(*track.touch, repeat_offset(type, to_offset(type, track.to), sign), track.mask);
}

void Run::seize(TrackState& track, std::size_t component) {
  if (observer != nullptr) observer->on_seize(track, component);
  Mix& mix = *track.touch->mix;
  mix.owners[component] = &track;
  mix.last_taker[component] = playhead.order;
  ++mix.takeovers[component];
}

void Run::displace(TrackState& track, std::size_t component) {
  Mover* loser = track.touch->mix->owners[component];
  const bool is_ours = loser != nullptr && loser != &track && loser->playhead == &playhead;
  track.taken_from[component] =
      is_ours ? static_cast<std::uint32_t>(static_cast<TrackState*>(loser) - tracks.data()) : none;
  if (is_ours) static_cast<TrackState*>(loser)->lost |= bit(component);
  seize(track, component);
}

void Run::take(TrackState& track, Mask mask) {
  if (mask == 0) return;
  Touch& touch = *track.touch;
  Mix& mix = *touch.mix;
  if (observer != nullptr) observer->on_take(track, mask);
  // A slerp starts from what the property holds, whatever it was that put it there.
  if (mix.type() == PropertyType::quat) mix.state.base = as_stored(mix.type(), mix.state.base);
  if (const Mask first = without(mask, touch.taken); first != 0) {
    assign(touch.origin, add_offset(mix.type(), mix.state.base, repeat_offset(mix.type(), touch.standing_offset(), -1)),
           first);
    touch.taken |= first;
  }
  for_each_component(mask, [&](std::size_t at) {
    const Mover* loser = mix.owners[at] != &track ? mix.owners[at] : nullptr;
    const bool has_from = has(track.written_from.mask, at);
    const double resting =
        has_from && loser != nullptr ? (loser->returns ? loser->found : loser->to)[at] : mix.state.base[at];
    track.found[at] = mix.state.base[at];
    track.from[at] = has_from ? track.written_from.numbers[at] : mix.state.base[at];
    track.to[at] = has(track.written_to.mask, at) ? track.written_to.numbers[at] : resting;
    track.shift[at] = 0;
    displace(track, at);
  });
  if (mix.type() == PropertyType::quat) track.to = nearer_sign(track.from, track.to);
  track.has_begun = true;
}

void Run::show_early(IndexRange range, bool again) {
  for (std::uint32_t index = range.first; index < range.last; ++index) {
    TrackState& track = tracks[index];
    if (track.early == 0) continue;
    open(track);
    take(track, track.early);
    assign(again ? track.to : track.rest, again ? track.rest : track.to, track.early);
    set_base(track, Which::from, track.early);
    track.span.direction = 0;
  }
}

void Run::begin(TrackState& track, const Span& span, bool is_first_pass, std::uint64_t seed) {
  if (track.motion->is_offset()) return resume(track, span, seed);
  open(track);
  const Mask shown = is_first_pass ? track.early : 0;
  take(track, without(track.mask, shown));
  for_each_component(shown, [&](std::size_t at) { displace(track, at); });
  track.lost = 0;
  track.span = span;
  track.is_active = true;
}

void Run::let_go(TrackState& track) {
  Mix& mix = *track.touch->mix;
  if (track.motion->is_offset()) {
    if (track.is_active) values_.mixer().remove_offset(mix, track);
  } else {
    std::ranges::replace(mix.owners, static_cast<Mover*>(&track), static_cast<Mover*>(nullptr));
  }
  track.is_active = false;
}

void Run::end(TrackState& track) {
  open(track);
  set_base(track, Which::to, track.touch->mix->owned_by(track));
  let_go(track);
  if (is_by(track)) fold_amount(track, 1);
}

void Run::undo_end(TrackState& track, const Span& span, std::uint64_t seed) {
  resume(track, span, seed);
  if (is_by(track)) fold_amount(track, -1);
}

void Run::undo_begin(TrackState& track, bool is_first_pass) {
  Mix& mix = *track.touch->mix;
  open(track);
  const Mask owned = mix.owned_by(track);
  const auto shown = static_cast<Mask>(is_first_pass ? track.early & owned : 0);
  let_go(track);
  set_base(track, Which::found, owned);
  set_base(track, Which::from, shown);
  track.span.direction = 0;
  for_each_component(track.mask, [&](std::size_t at) {
    if (has(shown, at)) mix.owners[at] = &track;
    if (!hands_back_to.contains(track.taken_from[at])) return;
    TrackState& earlier = tracks[track.taken_from[at]];
    earlier.lost = without(earlier.lost, bit(at));
    const bool is_waiting = earlier.span.direction == 0 && has(earlier.early, at);
    if (has(owned, at) && (earlier.is_active || is_waiting)) mix.owners[at] = &earlier;
  });
}

void Run::suspend(TrackState& track) {
  open(track);
  let_go(track);
}

void Run::resume(TrackState& track, const Span& span, std::uint64_t seed) {
  open(track);
  if (track.motion->is_offset()) let_go(track);
  track.span = span;
  track.seed = seed;
  track.has_begun = track.is_active = true;
  if (track.motion->is_offset()) return values_.mixer().add_offset(*track.touch->mix, track);
  for_each_component(without(track.mask, track.lost), [&](std::size_t at) { seize(track, at); });
}

void Run::fold(Touch& touch, const Numbers& offset, Mask mask) {
  Mix& mix = *touch.mix;
  const bool could_saturate = mix.type() == PropertyType::int_ && !saturates_int(mix.state.base[0]);
  mix.shift(offset, mask);
  if (could_saturate && saturates_int(mix.state.base[0])) saturated = mix.property;
  touch.folded = touch.standing_offset();
  touch.folded_at = mix.takeovers;
  assign(touch.folded, add_offset(mix.type(), touch.folded, offset), mask);
  if (!touch.spins) return;
  Numbers excess{};
  for_each_component(mask, [&](std::size_t at) { touch.folded[at] += excess[at] = -excess_turns(touch.folded[at]); });
  mix.shift(excess, mask);
}

Vector<Numbers> Run::running_offsets() const {
  Vector<Numbers> sums(&memory_);
  for (const Touch& touch : touches) sums.push_back(no_offset(touch.mix->type()));
  for (const TrackState& track : tracks) {
    if (!track.is_active || !is_by(track)) continue;
    const Mix& mix = *track.touch->mix;
    Numbers& sum = sums[static_cast<std::size_t>(track.touch - touches.data())];
    assign(sum, add_offset(mix.type(), sum, to_offset(mix.type(), values_.mixer().sample(mix, track))),
           mix.type() == PropertyType::quat ? whole(mix.type()) : track.mask);
  }
  return sums;
}

void Run::hold() {
  open_all();
  const Vector<Numbers> running = running_offsets();
  for (std::size_t at = 0; at < touches.size(); ++at) fold(touches[at], running[at], whole(touches[at].mix->type()));
  for (TrackState& track : tracks) let_go(track);
}

void Run::rewind() {
  open_all();
  for (TrackState& track : tracks) {
    let_go(track);
    track.has_begun = false;
    track.lost = 0;
  }
  for (Touch& touch : touches) {
    Mix& mix = *touch.mix;
    mix.shift(repeat_offset(mix.type(), touch.standing_offset(), -1), whole(mix.type()));
    for_each_component(touch.taken, [&](std::size_t at) {
      if (mix.last_taker[at] == playhead.order) mix.state.base[at] = touch.origin[at];
    });
    touch = {&mix, 0, {}, no_offset(mix.type()), mix.takeovers, touch.spins};
  }
  position = -1;
}

}  // namespace kinecue::detail
