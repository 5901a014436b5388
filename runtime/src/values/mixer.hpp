// The mixer applies the rule for a channel with any number of writers: it shows its base plus its offsets.
#pragma once

#include <cstdint>

#include "values/channels.hpp"
#include "values/mix.hpp"
#include "values/samplers.hpp"

namespace kinecue::detail {

/// Takes the game's changes to the memory into the base of the components in `mask`. The components in `ridden` have an
/// offset, so their base moves by as much as the memory has. For the others, the memory is the new base.
void absorb(PropertyType type, const Numbers& memory, Mask mask, Mask ridden, BaseAndShown& state);
/// Puts an offset on the components in `mask`, in the arithmetic of the property's type.
void apply_offset(PropertyType type, const Numbers& offset, Mask mask, Numbers& value);

/// Tells what any channel shows at the present tick, whoever writes it.
class ChannelReader {
 public:
  virtual Numbers get(const Channel& channel) const = 0;

 protected:
  ~ChannelReader() = default;
};

/// To change a mix, or the clock of a mover in it: `open` it, change it, and `commit`.
class Mixer {
 public:
  Mixer(Core& core, Channels& channels, Samplers& samplers, const HostEases& eases, const ChannelReader& reader);

  /// Adds a user to the channel's mix, which it makes if need be. The channel must have no sole writer.
  Mix& claim(Channel& channel, std::uint32_t target, std::uint32_t property);
  /// Undoes one `claim`. The last one destroys the mix, which must not be open.
  void release(Mix& mix);

  /// Stops sampling it, and brings its base up to date: with the game's changes, and with the time of its owners.
  /// Call it again after a playhead has been pinned elsewhere.
  void open(Mix& mix);
  /// Writes every open mix, and has each sampled in the cheapest way.
  void commit();
  /// The same, but writes nothing: for mixes whose memory already shows what their state says.
  void commit_silently();
  /// Writes the mix's present value at once. `commit` may leave that to the sampling pass if there are many offsets.
  void write_now(Mix& mix);
  /// Makes the base what the memory holds less the offsets of this tick, whatever was last written.
  void rebase(Mix& mix);
  /// Replaces the base of a mix that need not be open, and gives what those components show on it. The caller writes
  /// that.
  Numbers take_base(Mix& mix, const PartialValue& base);

  /// The mix must be open. An offset whose time has jumped is removed and added again.
  void add_offset(Mix& mix, Mover& mover);
  void remove_offset(Mix& mix, Mover& mover);

  /// Whether the channel is the mix's own, or follows that through any number of others.
  bool closes_circle(const Mix& mix, const Channel& leader) const;
  /// The mover's mix must be open, or have no way of being sampled yet.
  static void follow(Mover& mover, Channel& leader);
  static void stop_following(Mover& mover);
  /// The value that a mover would end on if nothing moved from now on.
  Numbers end_of(const Mover& mover) const;

  /// The mix's value at the present tick, even in the middle of an update. It writes nothing.
  Numbers peek(Mix& mix) const;
  Numbers peek_base(const Mix& mix) const;
  /// A mover's base or offset now.
  Numbers sample(const Mix& mix, const Mover& mover) const {
    return sample(mix, mover, mover.playhead->time(core_.now));
  }
  /// The mix's state, with what its sampler has changed since it was last opened.
  BaseAndShown state_of(const Mix& mix) const;

  /// Chooses how the mix is sampled from now on, and writes nothing. `commit` does this too.
  void start_sampling(Mix& mix);
  /// Writes every mix that is moving and has no sampler, but for those that follow.
  void sample();
  /// Writes those, once all else has been written.
  void sample_followers();

  std::size_t moving_count() const { return moving_.size() + following_.size(); }

 private:
  enum class Owners : std::uint8_t { if_behind, always };

  Numbers sample(const Mix& mix, const Mover& mover, Ticks time) const;
  void sample_owners(const Mix& mix, Owners when, Numbers& base) const;
  void sum_offsets(Mix& mix) const;
  Numbers with_offsets(Mix& mix, const Numbers& base) const;
  void show(Mix& mix);
  bool try_sampler(Mix& mix, const Mover& only_mover);
  void stop_sampling(Mix& mix);
  void sample(Mix& mix);

  // In mixer_following.cpp.
  Numbers steer(const Mover& mover, Ticks time, const Numbers& current) const;
  Numbers shown_by(const Channel& leader) const;
  template <class Visit>
  void visit_leaders_first(Mix& last, const Visit& visit) const;

  Core& core_;
  Channels& channels_;
  Samplers& samplers_;
  const HostEases& eases_;
  const ChannelReader& reader_;
  Vector<Mix*> open_;
  Vector<Mix*> moving_;
  Vector<Mix*> following_;
  /// Counts the walks along leaders; and the mixes that the present one has yet to visit.
  mutable std::uint64_t walk_ = 0;
  mutable Vector<Mix*> walk_stack_;
};

}  // namespace kinecue::detail
