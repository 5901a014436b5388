// The state of a channel that interpreted playbacks write: its base, who moves that, and the offsets on top.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/clock.hpp"
#include "values/channels.hpp"
#include "values/motion.hpp"

namespace kinecue::detail {

/// The time of a playback, as its movers see it.
struct Playhead {
  const Clock* clock = nullptr;
  /// The playback's order of creation.
  std::uint64_t order = 0;
  /// While the interpreter crosses boundaries, the time of the one it is at.
  std::optional<Ticks> pinned;

  Ticks time(Ticks now) const { return pinned ? *pinned : clock->local(now); }
};

/// A `Move` that owns its values, as a mix knows it.
struct Mover {
  const Motion* motion = nullptr;
  const Playhead* playhead = nullptr;
  Span span;
  Mask mask = 0;
  Mask curved = 0;
  /// Whether a lone `from` that takes over from it ends on `found`, and not on `to`.
  bool under_yoyo = false;

  Numbers from{};
  Numbers to{};
  /// The base before it took over.
  Numbers found{};
  std::span<const Numbers> points;
  /// What was folded into the base while it ran. `from`, `to` and `found` include it; the points do not.
  Numbers shift{};
  std::uint64_t seed = 0;

  /// The other offsets on the same property, and what this one has added to their `OffsetSum`.
  Mover* previous = nullptr;
  Mover* next = nullptr;
  Numbers summed{};

  Move move() const { return {*motion, span, mask, curved, from, to, points, shift, seed}; }
  bool is_running() const { return span.direction != 0 && playhead->clock->rate != 0; }
  /// In the order of their playbacks, then of their steps.
  bool comes_before(const Mover& other) const;
};

/// A property's base, and what was last written to its memory. If the memory differs from that, the game has changed
/// it.
struct BaseAndShown {
  Numbers base;
  Numbers shown;
};

/// A sum that is the same in any order, and from which a term can be taken exactly. Whole parts are added apart from
/// fractions, which are rounded to 2⁻³⁶, so no addition rounds.
class OffsetSum {
 public:
  void add(const Numbers& term, double sign);
  Numbers total() const;

 private:
  Numbers wholes_{};
  Numbers fractions_{};
};

struct Mix {
  /// With more offsets than this a mix is crowded: it keeps their sum, and does not add them up again for each change.
  static constexpr std::uint32_t few_offsets = 2;

  Channel* channel = nullptr;
  std::uint32_t target = 0;
  std::uint32_t property = 0;
  std::uint32_t claims = 0;
  bool is_open = false;

  /// The base is in doubles, so that a `by` can be folded in for ever without drifting.
  BaseAndShown state{};
  /// When the base was last sampled outside a pass.
  Ticks sampled_at = 0;

  /// The step that moves each component's base.
  std::array<Mover*, 4> owners{};
  /// The order of the playback that last took each component's base, and how often one has.
  std::array<std::uint64_t, 4> last_taker{};
  std::array<std::uint32_t, 4> takeovers{};

  /// On a quat, where order matters, each `comes_before` the next.
  Mover* first_offset = nullptr;
  Mover* last_offset = nullptr;
  std::uint32_t offset_count = 0;
  std::array<std::uint32_t, 4> offsets_on{};
  /// The offsets of a crowded mix at the tick `summed_at`: their sum, or on a quat their product.
  OffsetSum sum;
  Numbers product{};
  Ticks summed_at = -1;

  /// How it is sampled: by a sampler that writes the components in `sampler_mask`, or from its place among the mixes
  /// that are sampled one by one, or not at all.
  std::uint32_t sampler = none;
  Mask sampler_mask = 0;
  bool sampler_rides = false;
  std::uint32_t moving_index = none;

  PropertyType type() const { return channel->type; }
  bool has_many_offsets() const { return offset_count > few_offsets; }
  Mask owned_by(const Mover& mover) const;
  void link_offset(Mover& mover);
  void unlink_offset(Mover& mover);
  /// Moves the base of these components, and with it the steps that own them.
  void shift(const Numbers& offset, Mask mask);
};

}  // namespace kinecue::detail
