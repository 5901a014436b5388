#include "values/mover.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/math.hpp"
#include "core/random.hpp"

namespace kinecue::detail {
namespace {

using Kind = Motion::Kind;

// Smooth noise in -1..1 through a random value at each whole `x`, and 0 at 0.
double noise(std::uint64_t seed, double x) {
  const auto knot = [seed](std::uint64_t index) { return index == 0 ? 0 : 2 * to_unit(derive(seed, index)) - 1; };
  const double whole = std::floor(x);
  const double part = x - whole;
  const double before = knot(static_cast<std::uint64_t>(whole));
  return before + (knot(static_cast<std::uint64_t>(whole) + 1) - before) * (part * part * (3 - 2 * part));
}

Numbers vibration(const Mover& mover, Ticks passed) {
  const Motion& motion = *mover.motion;
  const double u = static_cast<double>(passed) / static_cast<double>(mover.span.duration);
  const double swing = motion.kind == Kind::punch ? sine_of_turns(motion.rhythm * u) : 0;
  Numbers offset{};
  for_each_component(mover.mask, [&](std::size_t at) {
    const double wave = motion.kind == Kind::punch ? swing : noise(mover.seed + at, motion.rhythm * to_seconds(passed));
    offset[at] = mover.to[at] * wave * (1 - u);
  });
  return offset;
}

double along_path(const Mover& mover, std::size_t at, double e) {
  const auto last = static_cast<std::ptrdiff_t>(mover.points.size()) + 1;
  const auto point = [&](std::ptrdiff_t index) {
    if (index <= 0 || index >= last) return index <= 0 ? mover.from[at] : mover.to[at];
    return mover.points[static_cast<std::size_t>(index - 1)][at] + mover.shift[at];
  };
  if (mover.motion->path == Motion::Path::bezier) {
    const double rest = 1 - e;
    if (last == 2) return rest * rest * point(0) + 2 * rest * e * point(1) + e * e * point(2);
    return rest * rest * (rest * point(0) + 3 * e * point(1)) + e * e * (3 * rest * point(2) + e * point(3));
  }
  const double x = e * static_cast<double>(last);
  const auto span = static_cast<std::ptrdiff_t>(std::clamp(std::floor(x), 0.0, static_cast<double>(last - 1)));
  const double t = x - static_cast<double>(span);
  const auto [a, b, c, d] = Numbers{point(span - 1), point(span), point(span + 1), point(span + 2)};
  return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

double jump_height(const JumpDef& jump, double e) {
  const double hops = static_cast<double>(jump.count) * e;
  const double part = hops - std::floor(hops);
  return 4 * jump.height * part * (1 - part);
}

Numbers turn(const Mover& mover, float e) {
  const Slerp slerp = slerp_between(mover.from, mover.to);
  const float angle = slerp.turns * e;
  const Floats quat = along(slerp, angle == 0 ? 1 : cosine_of_turns(angle), sine_of_turns(angle));
  return {quat[0], quat[1], quat[2], quat[3]};
}

}  // namespace

bool Motion::is_plain() const {
  return (kind == Kind::base || kind == Kind::by) && has_row(type, is_offset()) && curve.kind == Curve::Kind::penner &&
         path == Path::straight && jump.count == 0 && progress == nullptr;
}

Numbers sample(const Mover& mover, Ticks now, const Numbers& current, const HostEases& eases) {
  const Motion& motion = *mover.motion;
  if (mover.span.direction == 0) return mover.from;
  const Ticks passed = std::max<Ticks>(0, mover.span.passed(mover.playhead->time(now)));
  const bool vibrates = motion.kind == Kind::punch || motion.kind == Kind::shake;
  if (passed >= mover.span.duration) return vibrates ? Numbers{} : mover.to;
  if (vibrates) return vibration(mover, passed);

  const bool is_int = motion.type == PropertyType::int_;
  const Ticks duration = mover.span.duration;
  const double e = is_int
                       ? motion.curve.at(static_cast<double>(passed) / static_cast<double>(duration), eases)
                       : motion.curve.at(progress_of(static_cast<float>(passed), static_cast<float>(duration)), eases);
  if (motion.type == PropertyType::quat && motion.kind == Kind::base) {
    // A slerp has no components to move apart, so a custom progress shapes the way along it.
    const double way = motion.progress != nullptr ? (*motion.progress)(0, 1, e, e) : e;
    return turn(mover, static_cast<float>(std::isfinite(way) ? way : e));
  }

  Numbers value{};
  for_each_component(mover.mask, [&](std::size_t at) {
    if (motion.progress != nullptr) {
      const double result = (*motion.progress)(mover.from[at], mover.to[at], current[at], e);
      value[at] = std::isfinite(result) ? result : current[at];
    } else if (has(mover.curved, at)) {
      value[at] = along_path(mover, at, e);
    } else if (is_int) {
      value[at] = mover.from[at] + (mover.to[at] - mover.from[at]) * e;
    } else {
      const auto from = static_cast<float>(mover.from[at]);
      value[at] = from + (static_cast<float>(mover.to[at]) - from) * static_cast<float>(e);
    }
  });
  if (motion.jump.count != 0) value[1] += jump_height(motion.jump, e);
  return value;
}

bool is_contiguous(Mask mask) { return mask != 0 && std::has_single_bit((1U * mask >> std::countr_zero(mask)) + 1); }

Row make_row(PropertyType type, bool is_offset, Ease ease, Mask mask, const Numbers& from, const Numbers& to) {
  if (type == PropertyType::quat) {
    const Slerp slerp = slerp_between(from, to);
    return {Row::Shape::turn, ease, 0, 4, slerp.from, slerp.across, {slerp.turns}};
  }
  Row row{is_offset ? Row::Shape::offset : Row::Shape::line, ease, static_cast<std::uint8_t>(std::countr_zero(mask)),
          static_cast<std::uint8_t>(std::popcount(mask))};
  for (std::size_t at = 0; at < row.width; ++at) {
    row.from[at] = static_cast<float>(from[row.first + at]);
    row.delta[at] = static_cast<float>(to[row.first + at]) - (is_offset ? 0 : row.from[at]);
  }
  return row;
}

Numbers no_offset(PropertyType type) { return type == PropertyType::quat ? identity_quat : Numbers{}; }

Numbers add_offset(PropertyType type, const Numbers& value, const Numbers& offset) {
  if (type == PropertyType::quat) return multiply(value, offset);
  return {value[0] + offset[0], value[1] + offset[1], value[2] + offset[2], value[3] + offset[3]};
}

Numbers repeat_offset(PropertyType type, const Numbers& offset, std::int64_t count) {
  const auto times = [count](Numbers numbers) {
    for (double& number : numbers) number *= static_cast<double>(count);
    return numbers;
  };
  if (type != PropertyType::quat) return times(offset);
  if (count == 1 || count == -1) return count == 1 ? offset : inverse_of(offset);
  // The arc may be that of the negative, which is the same rotation; its sign comes back with each odd count.
  const bool negated = nearer_sign(identity_quat, offset) != offset && count % 2 != 0;
  return multiply(quat_from_arc(times(arc_of(offset))), {0, 0, 0, negated ? -1.0 : 1.0});
}

Numbers to_offset(PropertyType type, const Numbers& amount) {
  return type == PropertyType::quat ? quat_from_arc(amount) : amount;
}

}  // namespace kinecue::detail
