// What `TapePlayer`'s files share: reading and writing one slice.
#pragma once

#include "tweens/run/interpreter.hpp"
#include "tweens/run/tape_player_inline.hpp"

namespace kinecue::detail {

/// Visits the components of an operation or a slice.
template <class Place, class Visit>
KINECUE_INLINE void for_each_of(const Place& place, const Visit& visit) {
  const std::size_t first = place.first;
  with_width(place.width, [&](auto width) KINECUE_INLINE_LAMBDA {
    for (std::size_t at = 0; at < width; ++at) visit(first + at);
  });
}

KINECUE_INLINE void read_slice(const Tape::Slice& slice, const float* memory, Numbers& numbers) {
  if (slice.type == PropertyType::int_) {
    numbers[0] = load_int(memory);
  } else if (slice.type == PropertyType::bool_) {
    numbers[0] = load(slice.type, memory)[0];
  } else {
    for_each_of(slice, [&](std::size_t at) KINECUE_INLINE_LAMBDA { numbers[at] = memory[at]; });
  }
}

KINECUE_INLINE Move TapePlayer::move_of(std::uint16_t index, const Tape::Slice& slice) const {
  static constexpr Numbers no_shift{};
  const Tape::Move& move = tape_.moves[index];
  const Motion& motion = tape_.plan->tracks[move.track].motion;
  std::uint64_t seed = 0;
  if (motion.is_seeded()) {
    const PlaybackDetails* details = store_.find_details(index_);
    seed = playback_seed(store_.core, record_.order) + seed_after(details != nullptr ? details->plays.present : 0) +
           move.seed + (move.reseeds ? seed_after(record_.origin - store_.state(index_).delay) : 0);
  }
  if (motion.is_even) store_.distances.forget();
  return {motion,
          span_of(move),
          slice.mask,
          move.point_count > 0 ? slice.mask : Mask{0},
          cell(move.from),
          cell(move.to),
          {&cell(move.first_point), move.point_count},
          no_shift,
          cell(move.wave),
          seed,
          &store_.distances};
}

KINECUE_INLINE void TapePlayer::show(std::size_t index, const Numbers& value) {
  const Tape::Slice& slice = tape_.slices[index];
  float* memory = slices_[index].memory;
  if (slice.type == PropertyType::int_) {
    store_int(to_int(value[0]), memory);
  } else if (slice.type == PropertyType::bool_) {
    store(slice.type, value, memory);
  } else {
    for_each_of(slice, [&](std::size_t at) KINECUE_INLINE_LAMBDA { memory[at] = static_cast<float>(value[at]); });
  }
  if (slice.keeps_base()) read_slice(slice, memory, cells_[slice.shown]);
}

// If the playback has channels that are bound through `Accessors`, this calls the getters before the work and the
// setters after it. The work itself only uses the channels' memory.
template <class Work>
void TapePlayer::with_accessors(const Work& work) {
  if (!record_.has_accessors) return work();
  Channels& channels = store_.values.channels();
  Vector<Floats> before(&store_.core.memory);
  for (std::size_t slice = 0; slice < tape_.slices.size(); ++slice) {
    Channel& channel = channel_of(slice);
    channels.count_samplers(channel, -sampler_count(slices_[slice]));
    if (tape_.slices[slice].starts_slot) pull(channel);
    before.push_back(channel.own);
  }
  work();
  for (std::size_t slice = 0; slice < tape_.slices.size(); ++slice) {
    Channel& channel = channel_of(slice);
    channels.count_samplers(channel, sampler_count(slices_[slice]));
    const bool has_changed = load(channel.type, channel.own.data()) != load(channel.type, before[slice].data());
    if (channel.accessors != nullptr && tape_.slices[slice].starts_slot && (has_changed || awaits_offsets(channel)))
      call_setter(channel);
  }
}

}  // namespace kinecue::detail
