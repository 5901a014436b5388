#include "support/random_tweens.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace kinecue::test {

Tween RandomTweens::next() {
  Properties properties = {"position.x", "position.y", "opacity", "scale"};
  if (may_clash_) properties.insert(properties.end(), {"position", "orientation"});
  properties.erase(properties.begin(), properties.begin() + below(static_cast<int>(properties.size())));
  return step(properties, below(4), true);
}

Tween RandomTweens::step(const Properties& properties, int depth, bool may_repeat) {
  const int kind = depth == 0 ? 0 : 1 + below(2);
  Tween tween = kind == 0   ? leaf(properties)
                : kind == 1 ? sequence(properties, depth, may_repeat)
                            : parallel(properties, depth, may_repeat);
  if (below(4) == 0) tween = tween.delay(time(2));
  if (may_repeat && below(3) == 0) {
    const auto mode = static_cast<RepeatMode>(below(3));
    tween = tween.repeat(2 + below(3), mode);
    if (below(3) == 0) tween = tween.repeat_delay(time(2));
  }
  return tween;
}

Tween RandomTweens::leaf(const Properties& properties) {
  const char* property = properties[static_cast<std::size_t>(below(static_cast<int>(properties.size())))];
  const double value = below(41) - 20;
  const Time duration = below(8) == 0 ? Time() : 0.25 + time(3);
  const auto ease = static_cast<Ease>(below(36));
  switch (below(11)) {
    case 0:
      return Tween::from(property, value, duration).ease(ease).immediate(below(2) == 0);
    case 1:
      return Tween::to(property, value, duration)
          .starting_at(property, value / 2 + 3)
          .ease(ease)
          .immediate(below(2) == 0);
    case 2:
      return Tween::set(property, value);
    case 3:
      return may_clash_ ? Tween::shake(property, value, duration) : Tween::punch(property, value, duration);
    case 4:
      return Tween::wait(duration);
    case 5:
      return Tween::emit("cue", static_cast<Direction>(below(3)));
    case 6:
    case 7:
      return Tween::by(property, value, duration).ease(ease);
    default:
      return Tween::to(property, value, duration).ease(ease);
  }
}

Tween RandomTweens::sequence(const Properties& properties, int depth, bool may_repeat) {
  std::vector<Tween> children;
  for (int left = 1 + below(3); left > 0; --left) {
    children.push_back(step(properties, below(depth), may_repeat));
    if (below(5) > 0) continue;
    children.push_back(Tween::sequence({leaf(properties), Tween::wait(0.25)}));
    children.push_back(leaf(properties).delay(-0.25));
    children.push_back(Tween::wait(1));
  }
  return Tween::sequence(children);
}

// Unless they may clash, the children either share the properties and do not repeat, or each has its own.
Tween RandomTweens::parallel(const Properties& properties, int depth, bool may_repeat) {
  std::vector<Tween> children;
  if (may_clash_ || below(2) == 0) {
    for (int left = 2 + below(2); left > 0; --left) children.push_back(step(properties, below(depth), may_clash_));
  } else {
    for (const char* property : properties) children.push_back(step({property}, below(depth), may_repeat));
  }
  return Tween::parallel(children, below(3) == 0 ? time(1) : Time());
}

void for_each_seed(const std::function<void(std::uint32_t)>& check) {
  const char* wanted = std::getenv("KINECUE_SEEDS");
  const auto count = static_cast<std::uint32_t>(wanted != nullptr ? std::atoi(wanted) : 120);
  for (std::uint32_t seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    check(seed);
  }
}

std::vector<float> values_of(const World& world, Target target) {
  const auto position = world.targets().get<glm::vec3>(target, "position");
  const auto scale = world.targets().get<glm::vec3>(target, "scale");
  const auto turn = world.targets().get<glm::quat>(target, "orientation");
  return {position.x,
          position.y,
          position.z,
          scale.x,
          scale.y,
          scale.z,
          turn.x,
          turn.y,
          turn.z,
          turn.w,
          world.targets().get<float>(target, "opacity")};
}

}  // namespace kinecue::test
