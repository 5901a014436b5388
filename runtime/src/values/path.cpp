#include "values/path.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"

namespace kinecue::detail {
namespace {

float length_of(Float4 vector) {
  const Float4 squares = vector * vector;
  return square_root(squares[0] + squares[1] + squares[2] + squares[3]);
}

Floats masked(const Floats& floats, Mask mask) {
  Floats kept{};
  for_each_component(mask, [&](std::size_t at) { kept[at] = floats[at]; });
  return kept;
}

Cubic cubic(Float4 start, Float4 linear, Float4 square, Float4 cube) {
  return {start.floats(), linear.floats(), square.floats(), cube.floats()};
}

/// From `start` by `way`, with these tangents at its ends.
Cubic hermite(Float4 start, Float4 way, Float4 leaving, Float4 arriving) {
  return cubic(start, leaving, way * 3 - leaving * 2 - arriving, leaving + arriving - way * 2);
}

/// The tangent at a point, scaled for the span `way`. `beside` is the span on the point's other side. Each span's share
/// of the parameter is the square root of its length, which keeps a short span between long ones from looping.
Float4 centripetal_tangent(Float4 way, Float4 beside) {
  const float own = square_root(length_of(way));
  const float other = square_root(length_of(beside));
  if (own == 0 || other == 0) return way * 0.5F;
  return beside * (own / other) - (beside + way) * (own / (own + other)) + way;
}

Cubic curved_part(const Move& move, int span) {
  const auto point = [&](int index) { return Float4(masked(move.point(index), move.curved)); };
  const Float4 start = point(span);
  const Float4 way = point(span + 1) - start;
  if (move.motion.path == Motion::Path::bezier) {
    const Float4 second = point(2) - start;
    if (move.points.size() == 1) return cubic(start, way * 2, second - way * 2, 0);
    return hermite(start, point(3) - start, way * 3, (point(3) - point(2)) * 3);
  }
  const Float4 before = start - point(span - 1);
  const Float4 after = point(span + 2) - point(span + 1);
  switch (move.motion.spline) {
    case Spline::uniform:
      return hermite(start, way, (before + way) * 0.5F, (way + after) * 0.5F);
    case Spline::centripetal:
      return hermite(start, way, centripetal_tangent(way, before), centripetal_tangent(way, after));
    case Spline::straight:
      break;
  }
  return cubic(start, way, 0, 0);
}

/// How fast the curve moves for a change in progress, without any jump.
Float4 tangent_of(const Move& move, float eased) {
  const int spans = span_count(move);
  const std::span<const float> distances = move.motion.is_even ? move.distances->of(move) : std::span<const float>();
  const auto [span, t] = place_on_curve(spans, distances, eased);
  const Cubic curve = cubic_of(move, span);
  const auto slope = [&](float at) {
    return Float4(curve.linear) + (Float4(curve.square) * 2 + Float4(curve.cube) * (3 * at)) * at;
  };
  Float4 tangent = slope(t);
  // A control point that lies on an end leaves the curve no speed there, but it has a direction just beside.
  if (length_of(tangent) == 0) tangent = slope(t < 0.5F ? t + 0x1p-10F : t - 0x1p-10F);
  const float speed = length_of(tangent);
  return tangent * (distances.empty() || speed == 0 ? static_cast<float>(spans) : distances.back() / speed);
}

double degrees_of(double x, double y) { return std::copysign(angle_of(x, std::abs(y)) * (180 / pi), y + 0.0); }

}  // namespace

int span_count(const Move& move) {
  return move.motion.path == Motion::Path::through && move.curved != 0 ? static_cast<int>(move.points.size()) + 1 : 1;
}

Cubic cubic_of(const Move& move, int span) {
  Cubic curve = move.curved != 0 ? curved_part(move, span) : Cubic{};
  const auto spans = static_cast<float>(span_count(move));
  for_each_component(without(move.mask, move.curved), [&](std::size_t at) {
    const auto from = static_cast<float>(move.from[at]);
    curve.linear[at] = (static_cast<float>(move.to[at]) - from) / spans;
    curve.start[at] = from + curve.linear[at] * static_cast<float>(span);
  });
  return curve;
}

void measure(const Move& move, std::span<float> distances) {
  constexpr float step = 1.0F / chords_per_span;
  double distance = 0;
  auto next = distances.begin();
  *next++ = 0;
  for (int span = 0; span < span_count(move); ++span) {
    // From the span's own start, so that a curve far from the origin is measured as finely.
    Cubic curve = cubic_of(move, span);
    curve.start = {};
    Float4 last = 0;
    for (int chord = 1; chord <= chords_per_span; ++chord) {
      const Float4 point = curve.at(static_cast<float>(chord) * step);
      distance += length_of(point - last);
      *next++ = static_cast<float>(distance);
      last = point;
    }
  }
}

SpanPlace place_on_curve(int spans, std::span<const float> distances, float eased) {
  if (distances.empty() || !(distances.back() > 0) || !std::isfinite(distances.back())) {
    const float span = spline_span(static_cast<float>(spans), eased);
    return {static_cast<int>(span), static_cast<float>(spans) * eased - span};
  }
  // Before its start and past its end, it goes on along the nearest chord that has a length.
  const float distance = distances.back() * eased;
  const auto after = distance < distances.back() ? std::ranges::upper_bound(distances, std::max(distance, 0.0F))
                                                 : std::ranges::lower_bound(distances, distances.back());
  const auto chord = static_cast<int>(after - distances.begin()) - 1;
  const float part = (distance - *(after - 1)) / (*after - *(after - 1));
  return {chord / chords_per_span, (static_cast<float>(chord % chords_per_span) + part) / chords_per_span};
}

std::span<const float> Distances::of(const Move& move) {
  if (!move.motion.is_even) return {};
  if (distances_.empty() || from_ != move.from || to_ != move.to || shift_ != move.shift) {
    distances_.resize(distance_count(span_count(move)));
    measure(move, distances_);
    from_ = move.from;
    to_ = move.to;
    shift_ = move.shift;
  }
  return distances_;
}

Numbers facing_along(const Move& way, Face face, Ticks time, const Numbers& otherwise, const HostEases& eases) {
  const Ticks passed = std::max<Ticks>(0, way.span.passed(time));
  const float u =
      passed < way.span.duration ? progress_of(static_cast<float>(passed), static_cast<float>(way.span.duration)) : 1;
  const float eased = way.motion.curve.at(u, eases);
  Float4 tangent = tangent_of(way, eased);
  if (way.motion.jumps) {
    const float arcs = way.wave_count();
    const float part = eased == 1 ? 1 : arcs * eased - whole_part(arcs * eased);
    tangent = along(tangent, way.rise(), 4 * arcs * (1 - 2 * part));
  }

  const auto [x, y, z, w] = widened(tangent.floats());
  if (!std::isfinite(x + y + z)) return otherwise;
  if (face == Face::angle) {
    return x == 0 && y == 0 ? otherwise : as_stored(PropertyType::vec3, {0, 0, degrees_of(x, y)});
  }
  if (x == 0 && y == 0 && z == 0) return otherwise;
  const double pitch = -degrees_of(square_root(x * x + z * z), y);
  return as_stored(PropertyType::quat, quat_from_euler(pitch, degrees_of(z, x), 0));
}

}  // namespace kinecue::detail
