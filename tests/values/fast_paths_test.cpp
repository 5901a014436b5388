// The short cuts in reading, binding and dropping values, each against the plain way and with proof that it is taken.
#include <array>
#include <string>

#include "support/stage.hpp"
#include "world/systems.hpp"

namespace kinecue::test {
namespace {

using detail::Systems;
using FastValues = StageTest;

TEST_F(FastValues, APointerBindingIsWrittenByTheKernelsAndShowsWhatASetterIsGiven) {
  glm::vec3 by_pointer{0};
  glm::vec3 by_setter{0};
  const std::array<Target, 3> all = {hero, targets().create(), targets().create()};
  targets().bind(all[0], "position", &by_pointer);
  targets().bind(
      all[1], "position", [&] { return by_setter; }, [&](const glm::vec3& value) { by_setter = value; });
  for (const Target target : all) tweens().move(target, {1, -2, 3.3}, 1, Ease::back_out);
  // The first playback has the first sampler.
  EXPECT_EQ(Systems::of(world).values.samplers().output_of(0), &by_pointer.x);

  std::array<glm::vec3, 3> in_bulk{};
  for (int frame = 0; frame < 10; ++frame) {
    world.update(0.11);
    ASSERT_TRUE(targets().read<glm::vec3>("position", all, in_bulk));
    EXPECT_THAT(in_bulk, ::testing::Each(targets().get<glm::vec3>(all[2], "position")));
    EXPECT_EQ(by_pointer, in_bulk[2]);
    EXPECT_EQ(by_setter, in_bulk[2]);
  }
}

TEST_F(FastValues, PropertiesWithAndWithoutABitInTheTargetBehaveAlike) {
  for (int number = 0; number < 70; ++number) targets().declare("p" + std::to_string(number), PropertyType::float_, 7);
  Systems& systems = Systems::of(world);
  for (const bool has_bit : {true, false}) {
    const Name property = has_bit ? Name("p0") : Name("p69");
    targets().set(hero, property, 1);
    EXPECT_EQ(get(property), 1);
    EXPECT_EQ(systems.targets[hero.index].touched != 0, has_bit);
    const std::uint32_t index = hero.index;
    targets().destroy(hero);
    hero = targets().create();
    ASSERT_EQ(hero.index, index);
    EXPECT_EQ(get(property), 7);
  }
}

TEST_F(FastValues, DroppingABareTargetLeavesWhatDestroyingItWould) {
  World plain;
  const Target twin = plain.targets().create();
  plain.targets().set(twin, "opacity", 0.5);
  plain.targets().destroy(twin);

  targets().set(hero, "opacity", 0.5);
  detail::TargetSystem& system = Systems::of(world).targets;
  ASSERT_TRUE(system[hero.index].is_bare());
  Systems::of(world).values.channels().clear(hero.index);
  system.drop(hero.index, system[hero.index]);
  hero = targets().create();
  EXPECT_EQ(hero, plain.targets().create());
  EXPECT_EQ(world.hash(), plain.hash());
  tweens().fade(hero, 0, 1);
  EXPECT_FALSE(system[hero.index].is_bare());
}

TEST(FastFit, AWholeVectorFitsAsInTheGeneralWay) {
  const detail::PropertyRef position{0, PropertyType::vec3};
  Value value{1.5, -2, 1e30};
  // Only the general way clears the numbers that the value does not give.
  value.numbers[3] = 9;
  const auto fast = detail::fit(position, value);
  const auto plain = detail::fit_any(position, value, false);
  ASSERT_TRUE(fast && plain);
  EXPECT_EQ(fast->mask, plain->mask);
  EXPECT_EQ(fast->numbers, (detail::Numbers{1.5, -2, 1e30, 9}));
  EXPECT_EQ(plain->numbers, (detail::Numbers{1.5, -2, 1e30, 0}));
  EXPECT_FALSE(detail::fit(position, {1, 2, 1e39}));
}

}  // namespace
}  // namespace kinecue::test
