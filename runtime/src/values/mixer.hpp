// The general path: a property shows its base plus its offsets.
#pragma once

#include <array>
#include <cstdint>

#include "values/channels.hpp"
#include "values/mover.hpp"

namespace kinecue::detail {

/// A channel's state for as long as any playback that is not solo may write it.
struct Mix {
  Channel* channel = nullptr;
  std::uint32_t target = 0;
  std::uint32_t property = 0;
  std::uint32_t claims = 0;
  /// Its place among the mixes that are sampled one by one.
  std::uint32_t moving = none;
  bool is_open = false;
  /// The components that its row writes, and whether that row is an offset.
  Mask row_mask = 0;
  bool row_is_offset = false;

  /// In doubles, so that a `by` can be folded in for ever without drifting.
  Numbers base{};
  /// What was last written. If the memory differs, the game has changed it.
  Numbers shown{};
  /// When the base was last sampled outside a pass.
  Ticks sampled_at = 0;

  /// The step that moves each component's base.
  std::array<Mover*, 4> owners{};
  /// In the order of their playbacks, then of their steps.
  Mover* offsets = nullptr;
  /// The order of the playback that last took each component's base, and how often one has.
  std::array<std::uint64_t, 4> last_taker{};
  std::array<std::uint32_t, 4> takeovers{};

  PropertyType type() const { return channel->type; }
  Mask owned_by(const Mover& mover) const;
  void link_offset(Mover& mover);
  /// False if it was not there.
  bool unlink_offset(const Mover& mover);
  /// Moves the base of these components, and with it the steps that own them.
  void shift(const Numbers& offset, Mask mask);
};

/// To change a mix, or the clock of a mover in it: `open` it, change it, and `commit`.
class Mixer {
 public:
  struct State {
    Numbers base;
    Numbers shown;
  };

  Mixer(Core& core, Channels& channels, const HostEases& eases);

  /// The channel has no solo playback.
  Mix& claim(Channel& channel, std::uint32_t target, std::uint32_t property);
  /// The mix is not open.
  void release(Mix& mix);

  /// Takes it off its path and brings its base up to date: with the game's changes, and with the time of its owners.
  /// Call it again after a playhead has been pinned elsewhere.
  void open(Mix& mix);
  /// Writes every open mix, and puts each on the cheapest path that can sample it.
  void commit();

  /// What it shows now. Changes nothing.
  Numbers peek(const Mix& mix) const;
  /// A mover's base or offset now.
  Numbers sample(const Mix& mix, const Mover& mover) const;

  /// Its base and shown value as its row has left them.
  State state_of(const Mix& mix) const;
  /// Puts a restored mix on its path, and writes nothing.
  void choose_path(Mix& mix);
  void leave_path(Mix& mix);

  /// Writes every mix that is moving and has no row.
  void sample();

 private:
  enum class Owners : std::uint8_t { if_behind, always };

  void absorb(const Mix& mix, const Numbers& memory, State& state) const;
  void sample_owners(const Mix& mix, Owners when, Numbers& base) const;
  Numbers with_offsets(const Mix& mix, const Numbers& base) const;

  Core& core_;
  Channels& channels_;
  const HostEases& eases_;
  Vector<Mix*> open_;
  Vector<Mix*> moving_;
};

}  // namespace kinecue::detail
