// Optional and list roles, and steps that follow a role.
#include <vector>

#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Roles : public StageTest {
 protected:
  float x_of(Target target) const { return world.targets().get<float>(target, "position.x"); }

  Target target_at(double x) {
    const Target target = targets().create();
    targets().set(target, "position.x", x);
    return target;
  }

  void move_to_new_world() {
    World other(world.library());
    ASSERT_TRUE(other.restore(world.save()));
    world = std::move(other);
  }
};

class Following : public Roles {
 protected:
  Following() {
    use(R"(
tweens:
  home: {roles: {foe: optional}, to: {position.x: {follow: foe}}, duration: 2}
  later: {roles: {foe: optional}, to: {position.x: {follow: foe, offset: 1}}, delay: 2, duration: 2}
  peck: {roles: [foe], to: {position.x: {follow: foe}}, duration: 1, repeat: forever, repeat_mode: yoyo}
)");
  }

  Playback follow(Target follower, Target leader, Name tween = "home") {
    return tweens().play(tween, follower, {.roles = {{"foe", leader}}, .keep = true});
  }
};

constexpr std::string_view deal =
    "tweens: {deal: {roles: {cards: list}, each: cards, stagger: 1ms, do: {to: {position.x: index + 1}, duration: 1}}}";

TEST_F(Roles, AListTakesTenThousandMembersAndNoMore) {
  use(deal);
  std::vector<Role> cards(10'000);
  for (Role& card : cards) card = {"cards", targets().create()};
  tweens().play("deal", hero, {.roles = cards});
  world.update(5);
  move_to_new_world();
  EXPECT_THAT(advance(world, 20), ElementsAre("10.999 tween_completed deal"));
  EXPECT_EQ(x_of(cards.back().target), 10'000);
  cards.push_back(cards.back());
  EXPECT_FALSE(tweens().play("deal", hero, {.roles = cards}));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("10,000")));
}

TEST_F(Roles, AMemberThatIsDeadKeepsItsPlaceAndItsSlotIsLeftAlone) {
  use(deal);
  const std::array<Target, 3> cards = {targets().create(), targets().create(), targets().create()};
  targets().destroy(cards[0]);
  const Playback playback = tweens().play(
      "deal", hero, {.roles = {{"cards", cards[0]}, {"cards", cards[1]}, {"cards", cards[2]}}, .keep = true});
  world.update(0.5);
  targets().destroy(cards[1]);
  const std::array<Target, 2> newcomers = {targets().create(), targets().create()};
  move_to_new_world();
  tweens().restart(playback);
  world.update(2);
  EXPECT_EQ(x_of(cards[2]), 3);
  EXPECT_EQ(x_of(newcomers[0]) + x_of(newcomers[1]), 0);
  EXPECT_EQ(broken_invariant(world), "");
}

TEST_F(Roles, MembersDieInAnyOrderAndFromEveryPlaceThatTheyFill) {
  use(R"(
tweens:
  t:
    roles: {absent: optional, cards: list, more: list}
    parallel:
      - {each: cards, do: {by: {position.x: 4}, duration: 4}}
      - {each: more, do: {target: self, to: {position.y: {follow: item}}, delay: 2, duration: 1}}
)");
  const Target first = target_at(0);
  const Target twice = target_at(0);
  const Target last = target_at(0);
  targets().set(twice, "position.y", 7);
  const std::vector<Role> roles = {
      {"cards", first}, {"cards", twice}, {"cards", last}, {"cards", twice}, {"more", twice}};
  const Playback playback = tweens().play("t", hero, {.roles = roles, .keep = true});
  world.update(1);
  targets().destroy(twice);
  targets().destroy(first);
  const Target newcomer = target_at(50);
  tweens().restart(playback);
  world.update(1);
  move_to_new_world();
  world.update(3);
  EXPECT_EQ(x_of(last), 4);
  EXPECT_EQ(x_of(newcomer), 50);
  EXPECT_EQ(targets().get<float>(hero, "position.y"), 7);
}

TEST_F(Roles, OnAnAbsentRoleAnEmitFiresAndASpawnDoesNot) {
  use(R"(
effects: [{id: fx, file_path: fx}]
tweens: {t: {roles: {foe: optional}, target: foe, sequence: [{spawn: fx}, {emit: hit}]}}
)");
  tweens().play("t", hero);
  EXPECT_THAT(advance(world, 0), ElementsAre("0 emitted hit", "0 tween_completed t"));
  EXPECT_FALSE(world.events()[0].target);
}

TEST_F(Roles, OnlyARoleThatCannotBeAbsentEndsThePlayback) {
  use("tweens: {t: {roles: {friend: one, foe: optional}, wait: 1}}");
  const Target foe = targets().create();
  const Target friend_ = targets().create();
  const Playback playback = tweens().play("t", hero, {.roles = {{"foe", foe}, {"friend", friend_}}});
  targets().destroy(foe);
  EXPECT_FALSE(tweens().target(playback, "foe"));
  EXPECT_EQ(tweens().target(playback, "friend"), friend_);
  targets().destroy(friend_);
  EXPECT_FALSE(tweens().is_alive(playback));
}

TEST_F(Following, AMisspeltOptionalRoleIsReported) {
  EXPECT_TRUE(tweens().play("home", hero, {.roles = {{"fo", hero}, {"bystander", hero}}}));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("did you mean 'foe'?")));
}

TEST_F(Following, ItsEndStaysWhenItRunsBackAndMovesAgainAfterARestart) {
  const Target foe = target_at(8);
  const Playback playback = follow(hero, foe);
  EXPECT_EQ(x_after(2), 8);
  targets().set(foe, "position.x", 100);
  tweens().reverse(playback);
  EXPECT_EQ(x_after(1), 4);
  tweens().set_speed(playback, 1);
  tweens().restart(playback);
  EXPECT_EQ(x_after(1), 50);
}

TEST_F(Following, AYoyoRetracesItsWayAndThenFollowsAgain) {
  const Target foe = target_at(8);
  follow(hero, foe, "peck");
  world.update(1.25);
  targets().set(foe, "position.x", 100);
  EXPECT_EQ(x_after(0.25), 4);
  EXPECT_EQ(x_after(1), 50);
}

TEST_F(Following, AStepThatBeginsAfterItsLeaderHasDiedGoesToWhereThatDied) {
  const Target foe = target_at(3);
  follow(hero, foe, "later");
  tweens().move(foe, {11, 0, 0}, 2);
  world.update(1);
  targets().destroy(foe);
  move_to_new_world();
  EXPECT_EQ(x_after(3), 8);
}

TEST_F(Following, ACircleIsAnErrorAndItsLastStepGoesToAFixedEnd) {
  const Target second = target_at(4);
  const Target third = target_at(8);
  follow(hero, second);
  follow(second, third);
  EXPECT_THAT(errors(), IsEmpty());
  follow(third, hero);
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("circle")));
  world.update(1);
  EXPECT_THAT((std::array{x(), x_of(second), x_of(third)}), ElementsAre(2, 4, 4));
}

TEST_F(Following, ALongChainSeesOneTicksValuesInAnyOrderAndAtAnyMoment) {
  std::vector<Target> chain(20'000);
  for (Target& link : chain) link = targets().create();
  tweens().move(chain.back(), {8, 0, 0}, 2);
  // The sampling pass comes to each follower before its leader.
  for (std::size_t at = 0; at + 1 < chain.size(); ++at) follow(chain[at], chain[at + 1]);
  float in_callback = 0;
  tweens().to(hero, "opacity", 0, 1.99975, Ease::linear, {.on_complete = [&] { in_callback = x_of(chain[0]); }});
  world.update(1.99975);
  EXPECT_GT(in_callback, 0.5);
  EXPECT_EQ(x_of(chain[0]), in_callback);
}

}  // namespace
}  // namespace kinecue::test
