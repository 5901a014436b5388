// A step's work on one property, and its value at any moment.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/clock.hpp"
#include "kinecue/tween_options.hpp"
#include "values/buckets.hpp"
#include "values/curve.hpp"
#include "values/property_table.hpp"

namespace kinecue::detail {

/// Whether the kernels have a row for a `to`, or a `by`, of this type.
constexpr bool has_row(PropertyType type, bool is_offset) {
  return type != PropertyType::int_ && !(is_offset && type == PropertyType::quat);
}

inline Numbers widened(const Floats& floats) { return {floats[0], floats[1], floats[2], floats[3]}; }

inline Floats narrowed(const Numbers& numbers) {
  return {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2]),
          static_cast<float>(numbers[3])};
}

/// How a step moves, whatever it is played on.
struct Motion {
  /// `base` stands for `to`, `from` and `set`; the others are offsets.
  enum class Kind : std::uint8_t { base, by, punch, shake };
  enum class Path : std::uint8_t { straight, bezier, through };

  Kind kind = Kind::base;
  Path path = Path::straight;
  PropertyType type = PropertyType::float_;
  Curve curve;
  /// The cycles of a punch; the frequency of a shake.
  double rhythm = 0;
  JumpDef jump{0, 0};
  const Progress* progress = nullptr;

  bool is_offset() const { return kind != Kind::base; }
  /// Whether the kernels can sample it.
  bool is_plain() const;
};

/// The time of a playback, as its movers see it.
struct Playhead {
  const Clock* clock = nullptr;
  /// The playback's order of creation.
  std::uint64_t order = 0;
  /// While the interpreter crosses boundaries, the time of the one it is at.
  std::optional<Ticks> pinned;

  Ticks time(Ticks now) const { return pinned ? *pinned : clock->local(now); }
};

struct Mover {
  const Motion* motion = nullptr;
  const Playhead* playhead = nullptr;
  /// The next offset on the same property.
  Mover* next = nullptr;
  /// On the playback's time. With a direction of 0 it stands at its start: a `from` that is shown early.
  Span span;
  Mask mask = 0;
  /// The components that every curve point gives; the others move straight.
  Mask curved = 0;
  /// Whether a lone `from` that takes over from it ends on `found`, and not on `to`.
  bool returns = false;

  /// An offset goes from 0 to its amount; on a quat, that is an arc.
  Numbers from{};
  Numbers to{};
  /// The base before it took over.
  Numbers found{};
  std::span<const Numbers> points;
  /// What was folded into the base while it ran. `from`, `to` and `found` include it; the points do not.
  Numbers shift{};
  std::uint64_t seed = 0;

  bool is_running() const { return span.direction != 0 && playhead->clock->rate != 0; }
};

/// The base, or the offset, at `now`. `current` is for a custom `progress`.
Numbers sample(const Mover& mover, Ticks now, const Numbers& current, const HostEases& eases);

/// The row that gives the same bits as `sample`, for components that lie side by side. `from` and `to` are a base's;
/// for an offset, the base under it and its amount.
Row make_row(PropertyType type, bool is_offset, Ease ease, Mask mask, const Numbers& from, const Numbers& to);
bool is_contiguous(Mask mask);

/// One offset after another, and on top of a base: a sum, but for a quat a product. These take quats, not arcs.
Numbers no_offset(PropertyType type);
Numbers add_offset(PropertyType type, const Numbers& value, const Numbers& offset);
/// `count` times the offset, which may be negative.
Numbers repeat_offset(PropertyType type, const Numbers& offset, std::int64_t count);
/// What a mover's `sample` or `to` means as an offset.
Numbers to_offset(PropertyType type, const Numbers& amount);

}  // namespace kinecue::detail
