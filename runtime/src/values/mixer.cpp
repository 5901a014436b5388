#include "values/mixer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace kinecue::detail {
namespace {

void absorb(const Mix& mix, const Numbers& memory, BaseAndShown& state) {
  if (memory == state.shown) return;
  Mask ridden = 0;
  for (std::size_t at = 0; at < 4; ++at) ridden |= mix.offsets_on[at] > 0 ? bit(at) : Mask{0};
  absorb(mix.type(), memory, all_components(mix.type()), ridden, state);
}

}  // namespace

void absorb(PropertyType type, const Numbers& memory, Mask mask, Mask ridden, BaseAndShown& state) {
  if (type == PropertyType::quat) {
    if (memory == state.shown) return;
    state = {ridden == 0 ? memory : normalised(multiply(memory, multiply(inverse_of(state.shown), state.base))),
             memory};
    return;
  }
  for_each_component(mask, [&](std::size_t at) {
    if (memory[at] == state.shown[at]) return;
    state.base[at] = has(ridden, at) ? shifted_base(state.base[at], state.shown[at], memory[at]) : memory[at];
    state.shown[at] = memory[at];
  });
}

void apply_offset(PropertyType type, const Numbers& offset, Mask mask, Numbers& value) {
  if (type == PropertyType::int_ || type == PropertyType::quat) {
    value = detail::add_offset(type, value, to_offset(type, offset));
    return;
  }
  // Floats are summed as floats, which is how the kernels do it.
  for_each_component(
      mask, [&](std::size_t at) { value[at] = static_cast<float>(value[at]) + static_cast<float>(offset[at]); });
}

Mixer::Mixer(Core& core, Channels& channels, Samplers& samplers, const HostEases& eases, const ChannelReader& reader)
    : core_(core),
      channels_(channels),
      samplers_(samplers),
      eases_(eases),
      reader_(reader),
      open_(&core.memory),
      moving_(&core.memory),
      following_(&core.memory),
      walk_stack_(&core.memory) {}

Mix& Mixer::claim(Channel& channel, std::uint32_t target, std::uint32_t property) {
  KINECUE_ASSERT(channel.sole_writer == none);
  if (channel.mix == nullptr) {
    const Numbers value = pull(channel);
    channel.mix = core_.memory.make<Mix>(
        Mix{.channel = &channel, .target = target, .property = property, .state = {value, value}});
  }
  ++channel.mix->claims;
  return *channel.mix;
}

void Mixer::release(Mix& mix) {
  if (--mix.claims > 0) return;
  KINECUE_ASSERT(!mix.is_open);
  stop_sampling(mix);
  mix.channel->mix = nullptr;
  core_.memory.destroy(&mix);
}

BaseAndShown Mixer::state_of(const Mix& mix) const {
  BaseAndShown state = mix.state;
  if (mix.sampler == none) return state;
  if (mix.sampler_rides) {
    samplers_.read_state(mix.sampler, static_cast<std::size_t>(std::countr_zero(mix.sampler_mask)), state.base,
                         state.shown);
  } else {
    const Numbers memory = load(mix.type(), mix.channel->memory);
    assign(state.base, memory, mix.sampler_mask);
    assign(state.shown, memory, mix.sampler_mask);
  }
  return state;
}

Numbers Mixer::sample(const Mix& mix, const Mover& mover, Ticks time) const {
  Numbers current = mix.state.base;
  if (mover.motion->progress != nullptr && mover.motion->is_offset()) {
    for (std::size_t at = 0; at < 4; ++at) current[at] = mix.state.shown[at] - mix.state.base[at];
  }
  if (mover.leader != nullptr || mover.way != nullptr) return steer(mover, time, current);
  return detail::sample(mover.move(), time, current, eases_);
}

// Brings the base up to the time of its owners. With `if_behind`, a value that the game has set at this very tick is
// kept until time moves on, or until the interpreter moves the owner's playback.
void Mixer::sample_owners(const Mix& mix, Owners when, Numbers& base) const {
  const bool is_behind = when == Owners::always || (!channels_.is_sampled() && mix.sampled_at != core_.now);
  Mask done = 0;
  for (std::size_t at = 0; at < 4; ++at) {
    const Mover* owner = mix.owners[at];
    if (owner == nullptr || has(done, at)) continue;
    const Mask owned = mix.owned_by(*owner);
    done |= owned;
    const bool is_pinned = owner->playhead->pinned && owner->span.direction != 0;
    if (is_pinned || (is_behind && owner->is_running())) assign(base, sample(mix, *owner), owned);
  }
}

void Mixer::add_offset(Mix& mix, Mover& mover) {
  mix.link_offset(mover);
  if (mix.summed_at != core_.now) return;
  mover.summed = {};
  assign(mover.summed, sample(mix, mover, mover.playhead->clock->local(core_.now)), mover.mask);
  mix.sum.add(mover.summed, 1);
  if (mix.type() == PropertyType::quat && mover.summed != Numbers{}) mix.summed_at = -1;
}

void Mixer::remove_offset(Mix& mix, Mover& mover) {
  mix.unlink_offset(mover);
  if (mix.summed_at != core_.now) return;
  mix.sum.add(mover.summed, -1);
  if (mix.type() == PropertyType::quat && mover.summed != Numbers{}) mix.summed_at = -1;
}

void Mixer::sum_offsets(Mix& mix) const {
  mix.sum = {};
  mix.product = identity_quat;
  for (Mover* mover = mix.first_offset; mover != nullptr; mover = mover->next) {
    mover->summed = {};
    assign(mover->summed, sample(mix, *mover, mover->playhead->clock->local(core_.now)), mover->mask);
    mix.sum.add(mover->summed, 1);
    if (mix.type() == PropertyType::quat) apply_offset(PropertyType::quat, mover->summed, mover->mask, mix.product);
  }
  mix.summed_at = core_.now;
}

// A few offsets are added one by one, to round as the kernels do.
Numbers Mixer::with_offsets(Mix& mix, const Numbers& base) const {
  const PropertyType type = mix.type();
  Numbers value = base;
  if (!mix.has_many_offsets()) {
    std::array<const Mover*, Mix::few_offsets> offsets = {mix.first_offset,
                                                          mix.offset_count > 1 ? mix.last_offset : nullptr};
    if (offsets[1] != nullptr && offsets[1]->comes_before(*offsets[0])) std::swap(offsets[0], offsets[1]);
    for (const Mover* mover : offsets) {
      if (mover != nullptr) apply_offset(type, sample(mix, *mover), mover->mask, value);
    }
    return as_stored(type, value);
  }
  if (mix.summed_at != core_.now) sum_offsets(mix);
  if (type == PropertyType::quat) return as_stored(type, multiply(base, mix.product));
  apply_offset(type, mix.sum.total(), all_components(type), value);
  return as_stored(type, value);
}

void Mixer::stop_sampling(Mix& mix) {
  if (mix.sampler != none) {
    mix.state = state_of(mix);
    samplers_.remove(std::exchange(mix.sampler, none));
    channels_.count_samplers(*mix.channel, -1);
  } else if (mix.moving_index != none) {
    Vector<Mix*>& list = mix.is_listed_as_following ? following_ : moving_;
    list.back()->moving_index = mix.moving_index;
    list[mix.moving_index] = list.back();
    list.pop_back();
    mix.moving_index = none;
  }
}

bool Mixer::try_sampler(Mix& mix, const Mover& only_mover) {
  const bool rides = only_mover.motion->is_offset();
  const Output output = rides ? Output::ride : Output::replace;
  Move move = only_mover.move();
  if (!rides) move.mask = mix.owned_by(only_mover);
  move.curved &= move.mask;
  // An int is rounded when it is written, so its exact base could not be read back from the memory.
  const bool fits = mix.offset_count == (rides ? 1 : 0) && mix.type() != PropertyType::int_ && move.span.duration > 0 &&
                    has_sampler(move.motion, output) && is_contiguous(move.mask) && only_mover.leader == nullptr;
  const bool has_one_shape =
      move.motion.needs_whole_curve() ? move.mask == only_mover.mask : move.curved == 0 || move.curved == move.mask;
  if (!fits || !has_one_shape) return false;
  mix.sampler = samplers_.add(samplers_.kind_for(move, output),
                              {mix.target, mix.channel->memory, &mix.state.base, &mix.state.shown}, move,
                              *only_mover.playhead->clock);
  mix.sampler_mask = move.mask;
  mix.sampler_rides = rides;
  channels_.count_samplers(*mix.channel, 1);
  return true;
}

void Mixer::start_sampling(Mix& mix) {
  if (mix.sampler != none || mix.moving_index != none) return;
  if (!mix.has_many_offsets()) {
    const Mover* only_mover = nullptr;
    bool several = false;
    const auto note = [&](const Mover* mover) {
      if (mover == nullptr || mover == only_mover || !mover->is_running()) return;
      several = only_mover != nullptr;
      only_mover = mover;
    };
    for (const Mover* owner : mix.owners) note(owner);
    for (const Mover* mover = mix.first_offset; mover != nullptr; mover = mover->next) note(mover);
    if (only_mover == nullptr || (!several && try_sampler(mix, *only_mover))) return;
  }
  mix.is_listed_as_following = mix.follows();
  Vector<Mix*>& list = mix.is_listed_as_following ? following_ : moving_;
  mix.moving_index = static_cast<std::uint32_t>(list.size());
  list.push_back(&mix);
}

void Mixer::open(Mix& mix) {
  if (!mix.is_open) {
    mix.is_open = true;
    open_.push_back(&mix);
    const Numbers memory = pull(*mix.channel);
    stop_sampling(mix);
    absorb(mix, memory, mix.state);
  }
  sample_owners(mix, Owners::if_behind, mix.state.base);
  mix.sampled_at = core_.now;
}

void Mixer::show(Mix& mix) {
  mix.state.shown = with_offsets(mix, mix.state.base);
  push(*mix.channel, mix.state.shown);
}

void Mixer::commit() {
  for (Mix* mix : open_) {
    sample_owners(*mix, Owners::if_behind, mix->state.base);
    // In the middle of an update, many offsets may each end at a tick of their own. Summing them at each tick would be
    // wasted work, as the sampling pass sums them for the end of the frame.
    if (!mix->has_many_offsets() || channels_.is_sampled()) show(*mix);
  }
  commit_silently();
}

void Mixer::commit_silently() {
  for (Mix* mix : open_) {
    mix->is_open = false;
    start_sampling(*mix);
  }
  open_.clear();
}

void Mixer::write_now(Mix& mix) {
  open(mix);
  show(mix);
  commit_silently();
}

void Mixer::rebase(Mix& mix) {
  open(mix);
  mix.state.base = no_offset(mix.type());
  mix.state.shown = with_offsets(mix, mix.state.base);
  absorb(mix, load(*mix.channel), mix.state);
  sample_owners(mix, Owners::always, mix.state.base);
  commit();
}

Numbers Mixer::take_base(Mix& mix, const PartialValue& base) {
  mix.state = state_of(mix);
  assign(mix.state.base, base.numbers, base.mask);
  assign(mix.state.shown, with_offsets(mix, mix.state.base), base.mask);
  if (mix.sampler != none && mix.sampler_rides) {
    samplers_.write_state(mix.sampler, static_cast<std::size_t>(std::countr_zero(mix.sampler_mask)), mix.state.base,
                          mix.state.shown);
  }
  return mix.state.shown;
}

Numbers Mixer::peek(Mix& mix) const {
  return channels_.is_sampled() && !mix.is_open ? load(*mix.channel) : with_offsets(mix, peek_base(mix));
}

Numbers Mixer::peek_base(const Mix& mix) const {
  const Numbers memory = load(*mix.channel);
  BaseAndShown state = state_of(mix);
  absorb(mix, memory, state);
  sample_owners(mix, Owners::if_behind, state.base);
  return state.base;
}

void Mixer::sample(Mix& mix) {
  absorb(mix, pull(*mix.channel), mix.state);
  sample_owners(mix, Owners::always, mix.state.base);
  mix.summed_at = -1;
  show(mix);
}

void Mixer::sample() {
  for (Mix* mix : moving_) sample(*mix);
}

}  // namespace kinecue::detail
