#include "values/curve.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "core/random.hpp"
#include "values/curve_formulas.hpp"

namespace kinecue {
namespace detail {
namespace {

template <class T>
T curve_at(const Curve& curve, T u, const HostEases* host_eases) {
  if (curve.kind == Curve::Kind::penner) return penner(curve.ease, u);
  if (curve.kind == Curve::Kind::host) return static_cast<T>(host_eases->evaluate(curve.host.hash(), u));
  apply_family(curve, &u, 1);
  return u;
}

// How far a spring is short of 1 at its end. It is part of a tween's content hash, which snapshots store, so its bits
// must stay as they are.
double spring_shortfall(double damping) {
  const double decay = power_of_two(-9 * 1.44269504088896340736);
  if (damping >= 1) return 1 - (1 - decay * 10);
  const double frequency = 9 / damping * square_root(1 - damping * damping);
  const double turns = frequency / (2 * pi);
  return 1 - (1 - decay * (cosine_of_turns(turns) + 9 / frequency * sine_of_turns(turns)));
}

}  // namespace

double through_points(std::span<const double> points, double u) {
  std::size_t low = 0;
  std::size_t high = points.size() / 2 - 1;
  while (high - low > 1) {
    const std::size_t middle = (low + high) / 2;
    (points[2 * middle] <= u ? low : high) = middle;
  }
  if (u >= points[2 * high]) return points[2 * high + 1];
  const double part = (u - points[2 * low]) / (points[2 * high] - points[2 * low]);
  return points[2 * low + 1] + part * (points[2 * high + 1] - points[2 * low + 1]);
}

void HostEases::define(Name name, Held<Function> function) {
  const std::uint32_t known = names_.insert(name.hash(), static_cast<std::uint32_t>(functions_.size()));
  (known == none ? functions_.emplace_back() : functions_[known]) = std::move(function);
}

double HostEases::evaluate(std::uint64_t name, double u) const {
  if (!contains(name)) return u;
  const double value = (*functions_[names_.find(name)])(static_cast<float>(u));
  return std::isfinite(value) ? value : u;
}

float Curve::at(float u, const HostEases& host_eases) const { return curve_at(*this, u, &host_eases); }

double Curve::at(double u, const HostEases& host_eases) const { return curve_at(*this, u, &host_eases); }

bool Curve::starts_at_zero() const {
  return kind == Kind::penner || (kind == Kind::family && (family != EaseFamily::points || points[1] == 0));
}

std::uint64_t Curve::hash() const {
  if (kind == Kind::penner) return static_cast<std::uint64_t>(ease);
  ContentHash hash;
  hash.add(kind, family, side, host);
  for (const double number : numbers) hash.add(number);
  for (const double number : points) hash.add(number);
  return hash.value();
}

Curve make_curve(Ease ease) {
  if (is_penner(ease)) return {.ease = ease, .points = {}, .host = {}};
  if (ease == Ease::spring) return make_curve(*find_ease_form("spring"), std::array{0.5});
  static constexpr std::array<std::array<double, 4>, 4> css = {
      {{0.25, 0.1, 0.25, 1}, {0.42, 0, 1, 1}, {0, 0, 0.58, 1}, {0.42, 0, 0.58, 1}}};
  return make_curve(*find_ease_form("cubic_bezier"), css[static_cast<std::size_t>(ease) - penner_count]);
}

Curve make_curve(const EaseForm& form, std::span<const double> arguments) {
  Curve curve;
  curve.kind = Curve::Kind::family;
  curve.family = form.family;
  curve.side = form.side;
  if (form.family == EaseFamily::points) {
    curve.points = arguments;
    return curve;
  }
  std::ranges::copy(arguments, curve.numbers.begin());
  const double first = arguments[0];
  const bool both_ends = form.side == EaseSide::in_out;
  if (form.family == EaseFamily::back && both_ends) curve.numbers[0] *= 1.525;
  if (form.family == EaseFamily::spring) curve.numbers = {1 - first, spring_shortfall(1 - first)};
  if (form.family == EaseFamily::elastic) {
    if (arguments.size() == 1) curve.numbers[1] = both_ends ? 0.45 : 0.3;
    curve.numbers[2] = angle_of(square_root(first * first - 1), 1) / (2 * pi);
  }
  return curve;
}

EaseTable::EaseTable(const Definitions& definitions, Report& report) : names_("ease", definitions.incomplete) {
  const auto define = [&](WordView name, const std::optional<Curve>& curve) {
    if (names_.define(name, static_cast<std::uint32_t>(curves_.size()), report)) curves_.push_back(curve);
  };
  for (std::size_t ease = 0; ease < ease_names.size(); ++ease) {
    define({ease_names[ease], {}}, make_curve(static_cast<Ease>(ease)));
  }

  // Resolved before any is defined, so that a named ease can stand only for a built-in.
  std::vector<std::optional<Curve>> named;
  for (const NamedEaseDef& ease : definitions.eases) {
    named.push_back(ease.broken ? std::nullopt : resolve(ease.ease, nullptr, report));
  }
  for (const Word& name : definitions.host_eases) {
    if (names_.find(name.text) == none) define(name, Curve{.kind = Curve::Kind::host, .points = {}, .host = name.text});
  }
  for (std::size_t index = 0; index < named.size(); ++index) {
    // The decoder has reported the name of a built-in.
    if (!find_built_in_ease(definitions.eases[index].name.text)) define(definitions.eases[index].name, named[index]);
  }
}

std::optional<Curve> EaseTable::resolve(const EaseDef& written, const HostEases* host, Report& report) const {
  const Word& name = written.name;
  if (name.empty()) return Curve{};
  const EaseForm* form = find_ease_form(name.text);
  if (!written.arguments.empty() || (form != nullptr && names_.find(name.text) == none)) {
    if (form == nullptr) {
      report.add(Code::unknown_name, name.place,
                 "there is no ease named " + quote(name.text) + " that takes arguments");
    } else if (const std::optional<EaseFault> fault = check_ease_arguments(*form, written.arguments)) {
      report.add(Code::out_of_range, name.place, fault->message, "write it as {" + name.text + ": ...}");
    } else {
      return make_curve(*form, written.arguments);
    }
    return std::nullopt;
  }
  if (host != nullptr && names_.find(name.text) == none && host->contains(Name(name.text).hash())) {
    return Curve{.kind = Curve::Kind::host, .points = {}, .host = name.text};
  }
  const std::uint32_t index = names_.resolve(name, report);
  return index == none ? std::nullopt : curves_[index];
}

}  // namespace detail

float evaluate(Ease ease, float progress) {
  const float u = progress > 0 ? std::min(progress, 1.0F) : 0;
  if (detail::is_penner(ease)) return detail::penner(ease, u);
  return ease > Ease::spring ? u : detail::curve_at(detail::make_curve(ease), u, nullptr);
}

}  // namespace kinecue
