// Random tweens and controls on two worlds: one with a kind of binding, and one with what that binding stands for.
#include <array>
#include <cmath>
#include <string>

#include "support/random_tweens.hpp"
#include "support/stage.hpp"

namespace kinecue::test {
namespace {

struct Body {
  glm::vec3 position{0};
  glm::vec3 scale{1};
  glm::vec3 rotation{0};
  glm::quat orientation{1, glm::vec3(0)};
  glm::vec4 color{1};
  float opacity = 1;
  std::int32_t gold = 7;
  bool shown = false;
};

struct Sprite {
  glm::vec2 position{0};
  glm::vec2 scale{1};
  float angle = 0;
};

struct Twin {
  template <class T>
  void bind(Name property, T& value, OnWrite on_write, bool by_pointer = true) {
    const auto getter = [&value] { return value; };
    const auto setter = [&value](const T& given) { value = given; };
    EXPECT_TRUE(by_pointer ? world.targets().bind(cast.main, property, &value, on_write)
                           : world.targets().bind(cast.main, property, getter, setter, on_write));
  }
  template <class T>
  T get(Name property) const {
    return world.targets().get<T>(cast.main, property);
  }

  Body body;
  Sprite sprite;
  World world{random_tweens_library()};
  RandomCast cast{world};
  Playback playback;
  std::vector<std::byte> saved;
};

/// What the plain world does in place of the tested one's binding.
enum class Plain : std::uint8_t {
  /// It binds whole properties.
  binds_whole,
  /// It binds nothing, and calls `set`. No playback outlives a `by`, since `set` would replace what that has added.
  sets,
  /// It binds alike, but plays its tweens without names, so that they are interpreted; and it is restored in each
  /// frame.
  interprets,
};

class BindingTwins {
 public:
  BindingTwins(std::uint32_t seed, Plain way) : random(seed, true), way_(way) {
    for (const char* name : {"a", "b"}) define(name);
  }

  float number() { return 0.25F * static_cast<float>(random.below(80) - 40); }

  /// Each frame the game writes or does not, and may make a call before the update.
  template <class Write, class CheckMemory>
  void run(const Write& write, const CheckMemory& check_memory) {
    for (int frame = 0; frame < 60 && !::testing::Test::HasFailure(); ++frame) {
      SCOPED_TRACE(frame);
      if (random.below(4) != 0) write();
      call(frame == 0 ? 0 : random.below(24));
      if (random.below(4) == 0) compare();
      if (way_ == Plain::interprets) {
        EXPECT_TRUE(plain.world.restore(plain.world.save()));
      }
      const Time dt = 0.07 * random.below(5);
      for (Twin* twin : {&tested, &plain}) twin->world.update(dt);
      check_memory();
      compare();
    }
  }

  RandomTweens random;
  Twin tested;
  Twin plain;

 private:
  Tween without_lasting_by() {
    const char* property =
        std::array{"position", "position.y", "scale", "angle", "gold"}[static_cast<std::size_t>(random.below(5))];
    const Tween punch = Tween::punch(property, 7, 0.5 + random.below(2));
    const Tween to = Tween::to(property, number(), 0.75);
    return std::array{
        Tween::by(property, number(), 3.5), Tween::by("orientation", {0, 20, 50}, 3.5),
        Tween::sequence({punch, to, Tween::shake(property, 3, 1)}), Tween::parallel({to, punch}),
        Tween::parallel({punch, Tween::shake(property, 3, 1)})}[static_cast<std::size_t>(random.below(5))];
  }

  void define(const char* name) {
    tweens_.push_back(way_ == Plain::sets ? without_lasting_by() : random.next());
    for (Twin* twin : {&tested, &plain}) twin->world.tweens().define(name, tweens_.back());
  }

  Playback play(Twin& twin, std::size_t which) {
    Tweens& tweens = twin.world.tweens();
    if (way_ == Plain::interprets && &twin == &plain)
      return tweens.play(tweens_[which], twin.cast.main, twin.cast.options());
    return tweens.play(which == 0 ? "a" : "b", twin.cast.main, twin.cast.options());
  }

  void call(int kind) {
    if (kind == 2 && way_ != Plain::interprets) return define("a");
    const double amount = number();
    // Going back, a playback that was on tape may have forgotten a write that came before a repeat.
    const bool may_go_back = way_ != Plain::interprets;
    for (Twin* twin : {&tested, &plain}) {
      Tweens& tweens = twin->world.tweens();
      if (kind <= 1) twin->playback = play(*twin, static_cast<std::size_t>(kind));
      if (kind == 3) tweens.pause(twin->playback, 0.5);
      if (kind == 4) tweens.stop(twin->playback);
      if (kind == 5 && may_go_back) tweens.seek(twin->playback, std::abs(amount) / 8);
      if (kind == 6) tweens.set_speed(twin->playback, (may_go_back ? amount : std::abs(amount)) / 4);
      if (kind == 7) twin->world.targets().shift(twin->cast.main, "position", amount);
      if (kind == 8) twin->world.targets().set(twin->cast.main, "scale.y", amount);
      if (kind == 9) twin->world.save(twin->saved);
      if (kind == 10 && !twin->saved.empty()) {
        EXPECT_TRUE(twin->world.restore(twin->saved));
      }
    }
  }

  void compare() {
    // Where a tape has both a moving base and an offset, it finds a base that was set by subtraction, which rounds.
    const float tolerance = way_ == Plain::binds_whole ? 0 : 1e-4F;
    EXPECT_THAT(tested.cast.values(tested.world),
                ::testing::Pointwise(::testing::FloatNear(tolerance), plain.cast.values(plain.world)));
    EXPECT_TRUE(way_ != Plain::binds_whole || tested.world.hash() == plain.world.hash());
    EXPECT_EQ(broken_invariant(tested.world), "");
  }

  Plain way_;
  std::vector<Tween> tweens_;
};

void check_written_bases(std::uint32_t seed, Plain way) {
  BindingTwins twins(seed, way);
  Twin& tested = twins.tested;
  Twin& plain = twins.plain;
  const bool is_2d = seed % 3 == 0;
  const auto for_each_bound = [&](const auto& visit) {
    const auto in_body = [&](const char* name, auto member) { visit(name, tested.body.*member, plain.body.*member); };
    const auto in_sprite = [&](const char* name, auto member) {
      visit(name, tested.sprite.*member, plain.sprite.*member);
    };
    is_2d ? in_sprite("position", &Sprite::position) : in_body("position", &Body::position);
    is_2d ? in_sprite("scale", &Sprite::scale) : in_body("scale", &Body::scale);
    is_2d ? in_sprite("angle", &Sprite::angle) : in_body("rotation", &Body::rotation);
    in_body("orientation", &Body::orientation);
    in_body("color", &Body::color);
    in_body("opacity", &Body::opacity);
    in_body("gold", &Body::gold);
    in_body("shown", &Body::shown);
  };
  for_each_bound([&](const char* name, auto& value, auto& other) {
    tested.bind(name, value, OnWrite::set, twins.random.below(2) == 0);
    if (way != Plain::sets) plain.bind(name, other, OnWrite::set);
  });

  const auto put = [&]<class T>(const std::string& name, T& place, T& other, const T& value) {
    if (way == Plain::sets && place != value) plain.world.targets().set(plain.cast.main, name, value);
    place = other = value;
  };
  const auto write = [&]<class T>(const char* name, T& value, T& other) {
    if (twins.random.below(4) == 0) return;
    if constexpr (std::is_same_v<T, glm::quat>) {
      glm::quat turn{};
      turn.x = turn.y = turn.w = 0.5;
      turn.z = twins.number() < 0 ? -0.5F : 0.5F;
      put(name, value, other, turn);
    } else if constexpr (std::is_arithmetic_v<T>) {
      put(name, value, other, static_cast<T>(twins.random.below(20)));
    } else {
      for (int at = twins.random.below(2); at < T::length(); ++at)
        put(std::string(name) + '.' + (T::length() == 4 ? "rgba" : "xyz")[at], value[at], other[at], twins.number());
    }
  };
  const auto check = [&]<class T>(const char* name, const T& value, const T& /*other*/) {
    using Whole = std::conditional_t<std::is_same_v<T, glm::vec2>, glm::vec3, T>;
    EXPECT_EQ(Value(value), Value(T(tested.get<Whole>(name)))) << name;
  };
  twins.run([&] { for_each_bound(write); }, [&] { for_each_bound(check); });
}

TEST(BindingTwins, AWrittenBaseIsASet) {
  for_each_seed([](std::uint32_t seed) { check_written_bases(seed, Plain::sets); });
}

TEST(BindingTwins, AWrittenBaseIsTheSameOnTapeAsInterpretedAndRestored) {
  for_each_seed([](std::uint32_t seed) { check_written_bases(seed, Plain::interprets); });
}

TEST(BindingTwins, A2dBindingIsAWholeOneOfWhichTheGameSeesAPart) {
  for_each_seed([](std::uint32_t seed) {
    BindingTwins twins(seed, Plain::binds_whole);
    Sprite& sprite = twins.tested.sprite;
    Body& body = twins.plain.body;
    twins.tested.bind("position", sprite.position, OnWrite::shift, seed % 3 != 0);
    twins.tested.bind("scale", sprite.scale, OnWrite::shift);
    twins.tested.bind("angle", sprite.angle, OnWrite::shift, seed % 3 != 0);
    twins.plain.bind("position", body.position, OnWrite::shift);
    twins.plain.bind("scale", body.scale, OnWrite::shift);
    twins.plain.bind("rotation", body.rotation, OnWrite::shift);
    twins.run(
        [&] {
          body.position.x = sprite.position.x += twins.number();
          body.scale.y = sprite.scale.y = twins.number();
          body.rotation.z = sprite.angle += twins.number();
        },
        [&] {
          EXPECT_EQ(sprite.position, glm::vec2(body.position));
          EXPECT_EQ(sprite.scale, glm::vec2(body.scale));
          EXPECT_EQ(sprite.angle, body.rotation.z);
        });
  });
}

TEST(BindingTwins, BindingWhatIsShownInTheMiddleOfAnUpdateChangesNoValue) {
  for (const OnWrite on_write : {OnWrite::shift, OnWrite::set}) {
    for (const int playbacks : {1, 2}) {
      Twin twin;
      Tweens& tweens = twin.world.tweens();
      for (int count = 0; count < playbacks; ++count) tweens.by(twin.cast.main, "position", 8.0 / playbacks, 1);
      tweens.on_complete(tweens.fade(twin.cast.main, 0, 0.25), [&] {
        twin.sprite.position = glm::vec2(twin.get<glm::vec3>("position"));
        twin.bind("position", twin.sprite.position, on_write);
      });
      twin.world.update(0.5);
      EXPECT_EQ(twin.get<glm::vec3>("position"), glm::vec3(4));
      EXPECT_EQ(twin.sprite.position, glm::vec2(4));
    }
  }
}

}  // namespace
}  // namespace kinecue::test
