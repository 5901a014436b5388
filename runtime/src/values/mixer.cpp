#include "values/mixer.hpp"

#include <bit>
#include <cmath>
#include <functional>

namespace kinecue::detail {
namespace {

bool comes_before(const Mover& left, const Mover& right) {
  // A playback's movers lie in one array, in document order.
  return left.playhead == right.playhead ? std::less()(&left, &right) : left.playhead->order < right.playhead->order;
}

Mask offset_components(const Mix& mix) {
  Mask mask = 0;
  for (const Mover* mover = mix.offsets; mover != nullptr; mover = mover->next) mask |= mover->mask;
  return mask;
}

}  // namespace

Mask Mix::owned_by(const Mover& mover) const {
  Mask mask = 0;
  for (std::size_t at = 0; at < 4; ++at) {
    if (owners[at] == &mover) mask |= bit(at);
  }
  return mask;
}

void Mix::link_offset(Mover& mover) {
  Mover** place = &offsets;
  while (*place != nullptr && comes_before(**place, mover)) place = &(*place)->next;
  if (*place == &mover) return;
  mover.next = *place;
  *place = &mover;
}

bool Mix::unlink_offset(const Mover& mover) {
  for (Mover** place = &offsets; *place != nullptr; place = &(*place)->next) {
    if (*place != &mover) continue;
    *place = mover.next;
    return true;
  }
  return false;
}

void Mix::shift(const Numbers& offset, Mask mask) {
  const auto move = [&](Numbers& numbers, Mask which) { assign(numbers, add_offset(type(), numbers, offset), which); };
  move(base, mask);
  for (Mover* owner : owners) {
    const auto owned = static_cast<Mask>(owner != nullptr ? owned_by(*owner) & mask : 0);
    if (owned == 0) continue;
    for (Numbers* numbers : {&owner->from, &owner->to, &owner->found, &owner->shift}) move(*numbers, owned);
    mask = without(mask, owned);
  }
}

Mixer::Mixer(Core& core, Channels& channels, const HostEases& eases)
    : core_(core), channels_(channels), eases_(eases), open_(&core.memory), moving_(&core.memory) {}

Mix& Mixer::claim(Channel& channel, std::uint32_t target, std::uint32_t property) {
  if (channel.mix == nullptr) {
    const Numbers value = pull(channel);
    channel.mix = core_.memory.make<Mix>(
        Mix{.channel = &channel, .target = target, .property = property, .base = value, .shown = value});
  }
  ++channel.mix->claims;
  return *channel.mix;
}

void Mixer::release(Mix& mix) {
  if (--mix.claims > 0) return;
  leave_path(mix);
  mix.channel->mix = nullptr;
  core_.memory.destroy(&mix);
}

Mixer::State Mixer::state_of(const Mix& mix) const {
  State state{mix.base, mix.shown};
  if (mix.row_mask == 0) return state;
  if (!mix.row_is_offset) {
    const Numbers memory = load(mix.type(), mix.channel->memory);
    assign(state.base, memory, mix.row_mask);
    assign(state.shown, memory, mix.row_mask);
    return state;
  }
  const OffsetState row = channels_.buckets().offset_state(mix.channel->row);
  const auto first = static_cast<std::size_t>(std::countr_zero(mix.row_mask));
  for_each_component(mix.row_mask, [&](std::size_t at) {
    if (row.from[at - first] != static_cast<float>(state.base[at])) state.base[at] = row.from[at - first];
    state.shown[at] = row.last[at - first];
  });
  return state;
}

void Mixer::absorb(const Mix& mix, const Numbers& memory, State& state) const {
  if (memory == state.shown) return;
  const Mask ridden = offset_components(mix);
  if (mix.type() == PropertyType::quat) {
    state.base = ridden == 0 ? memory : normalised(multiply(memory, multiply(inverse_of(state.shown), state.base)));
  } else {
    for (std::size_t at = 0; at < 4; ++at) {
      if (memory[at] == state.shown[at]) continue;
      const double shifted = state.base[at] + (memory[at] - state.shown[at]);
      state.base[at] = has(ridden, at) && std::isfinite(shifted) ? shifted : memory[at];
    }
  }
  state.shown = memory;
}

Numbers Mixer::sample(const Mix& mix, const Mover& mover) const {
  Numbers current = mix.base;
  if (mover.motion->progress != nullptr && mover.motion->is_offset()) {
    for (std::size_t at = 0; at < 4; ++at) current[at] = mix.shown[at] - mix.base[at];
  }
  return detail::sample(mover, core_.now, current, eases_);
}

// What the game has set at this very tick stands until the clock moves or the owner's playback does.
void Mixer::sample_owners(const Mix& mix, Owners when, Numbers& base) const {
  const bool is_behind = when == Owners::always || (!channels_.is_sampled() && mix.sampled_at != core_.now);
  Mask done = 0;
  for (std::size_t at = 0; at < 4; ++at) {
    const Mover* owner = mix.owners[at];
    if (owner == nullptr || has(done, at)) continue;
    const Mask owned = mix.owned_by(*owner);
    done |= owned;
    const bool is_driven = owner->playhead->pinned && owner->span.direction != 0;
    if (is_driven || (is_behind && owner->is_running())) assign(base, sample(mix, *owner), owned);
  }
}

Numbers Mixer::with_offsets(const Mix& mix, const Numbers& base) const {
  const PropertyType type = mix.type();
  // Floats are summed as floats, which is how the kernels do it.
  const bool in_floats = type != PropertyType::int_ && type != PropertyType::quat;
  Numbers value = in_floats ? as_stored(type, base) : base;
  for (const Mover* mover = mix.offsets; mover != nullptr; mover = mover->next) {
    const Numbers offset = sample(mix, *mover);
    if (in_floats) {
      for_each_component(mover->mask, [&](std::size_t at) {
        value[at] = static_cast<float>(value[at]) + static_cast<float>(offset[at]);
      });
    } else {
      value = add_offset(type, value, to_offset(type, offset));
    }
  }
  return in_floats ? value : as_stored(type, value);
}

void Mixer::leave_path(Mix& mix) {
  if (mix.row_mask != 0) {
    const State state = state_of(mix);
    mix.base = state.base;
    mix.shown = state.shown;
    mix.row_mask = 0;
    channels_.remove_row(*mix.channel);
  } else if (mix.moving != none) {
    moving_.back()->moving = mix.moving;
    moving_[mix.moving] = moving_.back();
    moving_.pop_back();
    mix.moving = none;
  }
}

void Mixer::choose_path(Mix& mix) {
  const Mover* runner = nullptr;
  bool several = false;
  const auto note = [&](const Mover* mover) {
    if (mover == nullptr || mover == runner || !mover->is_running()) return;
    several = runner != nullptr;
    runner = mover;
  };
  for (const Mover* owner : mix.owners) note(owner);
  for (const Mover* mover = mix.offsets; mover != nullptr; mover = mover->next) note(mover);
  if (runner == nullptr) return;

  const Motion& motion = *runner->motion;
  const bool is_alone = !several && (mix.offsets == nullptr || (mix.offsets == runner && runner->next == nullptr));
  const Mask mask = motion.is_offset() ? runner->mask : mix.owned_by(*runner);
  if (!is_alone || !motion.is_plain() || !is_contiguous(mask) || runner->span.duration == 0) {
    mix.moving = static_cast<std::uint32_t>(moving_.size());
    moving_.push_back(&mix);
    return;
  }
  mix.row_mask = mask;
  mix.row_is_offset = motion.is_offset();
  Row row = make_row(mix.type(), mix.row_is_offset, motion.curve.ease, mask,
                     mix.row_is_offset ? mix.base : runner->from, runner->to);
  for (std::size_t at = 0; mix.row_is_offset && at < row.width; ++at) {
    row.extra[at] = static_cast<float>(mix.shown[row.first + at]);
  }
  channels_.add_row(mix.target, *mix.channel, row, *runner->playhead->clock, runner->span);
}

void Mixer::open(Mix& mix) {
  if (!mix.is_open) {
    mix.is_open = true;
    open_.push_back(&mix);
    const Numbers memory = pull(*mix.channel);
    leave_path(mix);
    State state{mix.base, mix.shown};
    absorb(mix, memory, state);
    mix.base = state.base;
    mix.shown = state.shown;
  }
  sample_owners(mix, Owners::if_behind, mix.base);
  mix.sampled_at = core_.now;
}

void Mixer::commit() {
  for (Mix* mix : open_) {
    mix->is_open = false;
    sample_owners(*mix, Owners::if_behind, mix->base);
    mix->shown = with_offsets(*mix, mix->base);
    push(*mix->channel, mix->shown);
    choose_path(*mix);
  }
  open_.clear();
}

Numbers Mixer::peek(const Mix& mix) const {
  const Numbers memory = load(*mix.channel);
  if (channels_.is_sampled() && !mix.is_open) return memory;
  State state = state_of(mix);
  absorb(mix, memory, state);
  sample_owners(mix, Owners::if_behind, state.base);
  return with_offsets(mix, state.base);
}

void Mixer::sample() {
  for (Mix* mix : moving_) {
    State state{mix->base, mix->shown};
    absorb(*mix, pull(*mix->channel), state);
    sample_owners(*mix, Owners::always, state.base);
    mix->base = state.base;
    mix->shown = with_offsets(*mix, state.base);
    push(*mix->channel, mix->shown);
  }
}

}  // namespace kinecue::detail
