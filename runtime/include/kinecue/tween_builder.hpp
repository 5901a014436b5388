// Building a tween in code. Each call is the step or the option of the same name in the data format.
//
//     using kinecue::Tween;
//     world.tweens().define("hop", Tween::by("position.x", 2, 0.4).ease(kinecue::Ease::quad_out)
//                                      .then(Tween::call([](kinecue::Playback) { /* landed */ }))
//                                      .repeat(3));
//     world.tweens().play("hop", hero);
//
// Nothing fails while building: `Tweens::define` or `Tweens::play` reports the first mistake.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/arguments.hpp"
#include "kinecue/ease.hpp"
#include "kinecue/export.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"
#include "kinecue/time.hpp"
#include "kinecue/tween_options.hpp"
#include "kinecue/value.hpp"

namespace kinecue {

namespace detail {
struct TweenDef;
}  // namespace detail

/// An expression, written as in data: `"$time * 2"`.
struct StepExpression {
  template <std::convertible_to<std::string_view> Text>
  StepExpression(const Text& written) : text(std::string_view(written)) {}

  std::string text;
};

/// A value; one of the tween's parameters, written `"$name"`; or any other expression.
struct StepValue : Value {
  using Value::Value;
  StepValue(const Value& value) : Value(value) {}
  template <std::convertible_to<std::string_view> Text>
  StepValue(const Text& name) : parameter(std::string_view(name)) {}

  /// For a `to`: it ends on what the role shows of the same property, at each moment, plus the offset.
  static StepValue follow(Name role, StepValue offset = 0) {
    offset.leader = role.to_string();
    return offset;
  }

  /// The parameter or the expression, if it is one.
  std::string parameter;
  std::string leader;
};

/// One of Kinecue's eases, one by name (from `eases:` or `Tweens::set_ease`), or one with arguments:
/// `{"back_out", {2.5}}`. The pairs of `points` are laid end to end.
struct StepEase {
  StepEase(Ease built_in) : ease(built_in) {}
  template <std::convertible_to<std::string_view> Text>
  StepEase(const Text& named) : name(std::string_view(named)) {}
  StepEase(Name named, List<double> numbers = {})
      : name(named.to_string()), arguments(numbers.begin(), numbers.end()) {}

  Ease ease = Ease::linear;
  std::string name;
  std::vector<double> arguments;
};

struct SpawnStepOptions {
  /// From the target's position.
  PackedVec3 offset{0};
  float scale = 1;
  /// Makes the target its parent.
  bool attach = false;
  Direction direction = Direction::forward;
};

/// A step, with all that it holds. It is a value: each call gives a new tween and leaves this one as it was. That
/// copies its steps, so put thousands of them together with `sequence`, not with `then`.
class [[nodiscard]] KINECUE_API Tween {
 public:
  static constexpr Time default_duration = 0.2;

  static Tween to(Name property, const StepValue& value, Time duration = default_duration);
  static Tween from(Name property, const StepValue& value, Time duration = default_duration);
  static Tween by(Name property, const StepValue& amount, Time duration = default_duration);
  static Tween set(Name property, const StepValue& value);
  static Tween punch(Name property, const StepValue& amount, Time duration = default_duration, double cycles = 3);
  static Tween shake(Name property, const StepValue& amount, Time duration = default_duration, double frequency = 20);
  /// `range` is `{first, last}`.
  static Tween frames(Name property, const StepValue& range, Time duration = default_duration);
  static Tween wait(Time length);
  static Tween wait(const StepExpression& length);
  static Tween emit(Name label, Direction direction = Direction::forward);
  static Tween spawn(Name effect, const SpawnStepOptions& options = {});
  /// Runs the function as an `emit` would fire, once the values of that tick have settled. It may do what a `Callback`
  /// may. A snapshot does not hold it: define the tween before restoring.
  static Tween call(std::function<void(Playback)> function, Direction direction = Direction::forward);
  static Tween sequence(List<Tween> steps);
  static Tween parallel(List<Tween> steps, Time stagger = {});
  /// Runs the step on each member of a list role.
  static Tween each(Name role, const Tween& step, Time stagger = {});
  /// One of the library's tweens, inline; `with` sets its parameters.
  static Tween play(Name tween);

  /// This step and then that one; this step together with that one. Options set so far stay with this step, and those
  /// set afterwards apply to the whole.
  Tween then(const Tween& next) const;
  Tween together(const Tween& other) const;

  /// One more property for this `to`, `from`, `by`, `set`, `punch`, `shake` or `frames`.
  Tween also(Name property, const StepValue& value) const;
  /// Where a `to` starts: `from` together with `to`.
  Tween starting_at(Name property, const StepValue& value) const;
  Tween ease(const StepEase& ease) const;
  Tween progress(Progress function) const;
  /// The same for one property that the step already names.
  Tween ease(Name property, const StepEase& ease) const;
  Tween progress(Name property, Progress function) const;
  Tween bezier(List<StepValue> control_points) const;
  Tween through(List<StepValue> points) const;
  Tween spline(Spline curve) const;
  Tween even(bool by_distance = true) const;
  Tween jump(double height, std::int64_t count = 1) const;
  Tween jump(const StepValue& height, const StepValue& count = 1, const StepValue& up = {0, 1, 0}) const;
  Tween face(Face property) const;
  Tween turn(Turn way) const;
  Tween immediate(bool shows_early) const;
  Tween cycles(const StepValue& swings) const;
  Tween frequency(const StepValue& hertz) const;
  Tween fade(bool dies_down) const;
  /// For a `play`, an `emit` or a `spawn`.
  Tween with(Name parameter, const StepValue& value) const;
  /// These three are for a `spawn`.
  Tween count(const StepValue& instances) const;
  Tween offset(const StepValue& from_target) const;
  Tween scale(const StepValue& factor) const;

  /// Each of these three takes the place of the duration that the step was made with.
  Tween duration(const StepExpression& length) const;
  Tween velocity(const StepValue& units_per_second) const;
  Tween fps(const StepValue& frames_per_second) const;
  /// For a `parallel` or an `each`.
  Tween stagger(const StepExpression& gap) const;

  /// The option `if`.
  Tween when(const StepExpression& condition) const;
  Tween delay(Time length) const;
  Tween delay(const StepExpression& length) const;
  /// The total number of plays, or `kinecue::forever`.
  Tween repeat(std::int64_t plays) const;
  Tween repeat(std::int64_t plays, RepeatMode mode) const;
  Tween repeat(const StepExpression& plays) const;
  Tween repeat(const StepExpression& plays, RepeatMode mode) const;
  Tween repeat_delay(Time gap) const;
  Tween repeat_delay(const StepExpression& gap) const;
  Tween target(Name role) const;

  /// A nested tween's parameters and roles pass to the one around it. A time is a number of seconds.
  Tween param(Name name, const Value& initial) const;
  template <std::same_as<bool> Boolean>
  Tween param(Name name, Boolean initial) const {
    return boolean_param(name, initial);
  }
  Tween role(Name name) const;
  Tween role(Name name, RoleKind kind) const;
  /// These five count only on the tween that is defined or played.
  Tween tag(Name name) const;
  Tween exclusive(Name name) const;
  Tween if_playing(IfPlaying policy) const;
  Tween on_stop(OnStop policy) const;
  Tween unscaled(bool ignores_scales = true) const;

 private:
  friend class Tweens;
  struct Parts;

  Tween();
  Tween boolean_param(Name name, bool initial) const;

  /// Shared between copies until one of them changes.
  std::shared_ptr<detail::TweenDef> definition_;
  std::string fault_;
};

}  // namespace kinecue
