#include "values/motion.hpp"

#include <algorithm>
#include <bit>

#include "core/math.hpp"
#include "core/random.hpp"
#include "values/path.hpp"

namespace kinecue::detail {
namespace {

float wave_of(const Move& move, std::size_t component, float count, float u) {
  switch (move.motion.kind) {
    case Motion::Kind::punch:
      return punch_wave(count, u);
    case Motion::Kind::shake:
      return shake_wave(move.wave_seed(component), count, u);
    case Motion::Kind::base:
    case Motion::Kind::by:
      break;
  }
  return 0;
}

Numbers vibration(const Move& move, float u) {
  const float count = move.wave_count();
  Numbers offset{};
  for_each_component(move.mask, [&](std::size_t at) {
    const float wave = wave_of(move, at, count, u);
    offset[at] = move.motion.type == PropertyType::int_ ? move.to[at] * wave : static_cast<float>(move.to[at]) * wave;
  });
  return offset;
}

Numbers slerp(const Move& move, float eased) {
  // A slerp cannot move its components separately, so a custom `progress` gives the fraction of the arc.
  const double way = move.motion.progress != nullptr ? (*move.motion.progress)(0, 1, eased, eased) : eased;
  const Slerp circle = slerp_between(move.from, move.to);
  const float angle = circle.turns * (std::isfinite(way) ? static_cast<float>(way) : eased);
  return widened(along_slerp(circle.from, circle.across, slerp_cosine(angle), sine_of_turns(angle)).floats());
}

Numbers custom_progress(const Move& move, double eased, const Numbers& current) {
  Numbers value{};
  for_each_component(move.mask, [&](std::size_t at) {
    const double result = (*move.motion.progress)(move.from[at], move.to[at], current[at], eased);
    value[at] = std::isfinite(result) ? result : current[at];
  });
  return value;
}

Floats along_path(const Move& move, float eased) {
  if (move.curved != 0 && move.motion.needs_whole_curve()) {
    const auto [span, t] = place_on_curve(
        span_count(move), move.motion.is_even ? move.distances->of(move) : std::span<const float>(), eased);
    return cubic_of(move, span).at(t).floats();
  }
  const Floats from = narrowed(move.from);
  Floats value = along(from, Float4(narrowed(move.to)) - from, eased).floats();
  if (move.curved == 0) return value;
  const auto point = [&move](int index) { return move.point(index); };
  const int last = static_cast<int>(move.points.size()) + 1;
  const Float4 curve =
      move.motion.path == Motion::Path::bezier ? along_bezier(point, last, eased) : along_spline(point, last, eased);
  for_each_component(move.curved, [&](std::size_t at) { value[at] = curve[at]; });
  return value;
}

}  // namespace

float Move::wave_count() const {
  constexpr double most = 0x1p22;
  // With fewer turns, a shake would have faded before it had gone anywhere.
  constexpr double fewest_turns = 3;
  switch (motion.kind) {
    case Motion::Kind::shake: {
      const double turns = std::clamp(wave[3] * to_seconds(span.duration), fewest_turns, most);
      return static_cast<float>(motion.fades ? turns : -std::ceil(turns));
    }
    case Motion::Kind::punch:
      return static_cast<float>(motion.fades ? std::min(wave[3], most) : -std::min(wave[3], most));
    case Motion::Kind::base:
    case Motion::Kind::by:
      break;
  }
  return static_cast<float>(std::min(wave[3], most));
}

std::uint32_t Move::wave_seed(std::size_t component) const {
  return static_cast<std::uint32_t>(scramble(seed)) + static_cast<std::uint32_t>(component) * seed_stride;
}

Numbers sample(const Move& move, Ticks time, const Numbers& current, const HostEases& eases) {
  const Motion& motion = move.motion;
  if (move.span.direction == 0) return move.from;
  const Ticks passed = std::max<Ticks>(0, move.span.passed(time));
  const Ticks duration = move.span.duration;
  if (passed >= duration) return motion.vibrates() ? Numbers{} : move.to;

  const float u = progress_of(static_cast<float>(passed), static_cast<float>(duration));
  if (motion.vibrates()) return vibration(move, u);
  if (motion.shows_frames) {
    Numbers frame{};
    for_each_component(move.mask, [&](std::size_t at) {
      const double exact = static_cast<double>(passed) / static_cast<double>(duration);
      frame[at] = frame_at(move.from[at], move.to[at] - move.from[at], exact);
    });
    return frame;
  }
  if (motion.type == PropertyType::int_) {
    const double eased = motion.curve.at(static_cast<double>(passed) / static_cast<double>(duration), eases);
    if (motion.progress != nullptr) return custom_progress(move, eased, current);
    return {move.from[0] + (move.to[0] - move.from[0]) * eased};
  }

  const float eased = motion.curve.at(u, eases);
  if (motion.type == PropertyType::quat && !motion.is_offset()) return slerp(move, eased);
  Floats value = motion.progress != nullptr ? narrowed(custom_progress(move, eased, current)) : along_path(move, eased);
  if (motion.jumps) value = along(value, move.rise(), jump_wave(move.wave_count(), eased)).floats();
  return widened(value);
}

Numbers nearest_turns(const Numbers& from, const Numbers& to) {
  Numbers turned = widened(narrowed(from));
  for (std::size_t at = 0; at < 3; ++at) {
    const double way = to[at] - turned[at];
    turned[at] += std::copysign(360 * std::ceil((std::abs(way) - 180) / 360), way);
  }
  return turned;
}

Numbers make_wave(const Numbers& up, double height, double count) {
  const double length = square_root(up[0] * up[0] + up[1] * up[1] + up[2] * up[2]);
  // Adding 0 turns a negative zero into a positive one.
  const auto rise = [&](std::size_t at) { return length > 0 ? up[at] / length * height + 0.0 : 0; };
  return {rise(0), rise(1), rise(2), count};
}

Numbers followed_end(PropertyType type, const Numbers& shown, const Numbers& offset) {
  const Numbers end = add_offset(type, shown, offset);
  return type == PropertyType::quat ? normalised(end) : end;
}

bool is_contiguous(Mask mask) { return mask != 0 && std::has_single_bit((1U * mask >> std::countr_zero(mask)) + 1); }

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
  // `arc_of` may have used the negated quat, which is the same rotation. An odd count must restore that sign.
  const bool negated = nearer_sign(identity_quat, offset) != offset && count % 2 != 0;
  return multiply(quat_from_arc(times(arc_of(offset))), {0, 0, 0, negated ? -1.0 : 1.0});
}

Numbers to_offset(PropertyType type, const Numbers& amount) {
  return type == PropertyType::quat ? quat_from_arc(amount) : amount;
}

}  // namespace kinecue::detail
