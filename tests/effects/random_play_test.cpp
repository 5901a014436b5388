// Seeded random play, in which the pools' promises must hold after every move.
#include <algorithm>
#include <array>
#include <random>

#include "effects/fixture.hpp"

namespace kinecue::test {
namespace {

constexpr std::string_view shared_data = R"(
effect_groups: {crowd: {max_count: 6}}
tweens:
  drift: {by: {position: [1, 2, 0], angle: 90}, duration: 0.4, repeat: 2}
  trail: {sequence: [{spawn: dust, attach: true}, {wait: 0.1}, {spawn: spark}]}
effects:
)";

constexpr std::array<std::string_view, 2> tables = {R"(
  - {id: spark, file_path: spark, repeat_count: 2, max_count: 4, duration: 0.3, linger: 0.2, group: crowd}
  - {id: dust, file_path: dust, duration: 0.5, group: crowd, priority: -1, on_parent_lost: end, inherit: scale}
  - {id: rocket, file_path: rocket, max_count: 3, duration: 0.6, group: crowd, priority: 2, tween: trail}
  - {id: aura, file_path: aura, repeat_count: 3, max_count: 3, overflow: reject, loop: true, linger: 0.4}
  - {id: shield, file_path: shield, duration: 0.2, hold_while_attached: true, on_parent_lost: keep, tween: drift,
     cooldown: 50ms, inherit: rotation})",
                                                    R"(
  - {id: rocket, file_path: rocket, repeat_count: 3, max_count: 3, duration: 0.2, group: crowd, unscaled: true}
  - {id: spark, file_path: new_spark, repeat_count: 4, max_count: 4, duration: 0.7, group: crowd, tween: drift}
  - {id: dust, file_path: dust, repeat_count: 1, duration: 0.1, linger: 0.3, group: crowd, priority: 3}
  - {id: aura, file_path: aura, max_count: 3, loop: true, on_parent_lost: end})"};

constexpr std::array<Name, 5> rows = {"spark", "dust", "rocket", "aura", "shield"};
const std::map<std::string, std::size_t> caps = {{"spark", 4}, {"rocket", 3}, {"aura", 3}};
constexpr std::uint32_t crowd_cap = 6;

/// A game that makes the same moves for the same seed, as long as its world answers alike.
class Game {
 public:
  Game(unsigned seed, bool prewarm) : random_(seed) {
    for (const std::string_view table : tables)
      libraries_.push_back(make_library(std::string(shared_data).append(table)));
    world = World(libraries_[0], {.backends = {{1, &backend}}, .prewarm = prewarm});
    for (Target& actor : actors_) actor = world.targets().create();
  }

  void make_a_move() {
    Effects& effects = world.effects();
    Target& actor = actors_[pick(actors_.size())];
    const Effect effect = live_.empty() ? Effect{} : live_[pick(live_.size())];
    const Target parent = std::array{Target{}, actor, effects.target(effect)}[pick(3)];
    const Effect other = live_.empty() ? Effect{} : live_[pick(live_.size())];
    const std::size_t move = pick(40);
    if (move < 18) effects.spawn(rows[pick(rows.size())], {.parent = parent, .position = {pick(9), 0, 0}});
    if (move == 18) effects.stop(effect);
    if (move == 19) effects.kill(effect);
    if (move == 20 || move == 21) effects.set_parent(other, parent);
    if (move == 22) world.targets().destroy(parent);
    if (move == 23) world.targets().set(parent, "position.y", pick(9));
    if (move == 24) world.targets().set_time_scale(parent, 0.7 * static_cast<double>(pick(4)));
    if (move == 25) world.set_time_scale(0.5 + 0.5 * static_cast<double>(pick(3)));
    if (move == 26 && pick(4) == 0) world.reload(libraries_[pick(2)]);
    if (move == 27) world.tweens().play("drift", parent);
    if (!world.targets().is_alive(actor)) actor = world.targets().create();
    update(move < 28 ? 0 : 0.01 * static_cast<double>(pick(15)));
  }

  void update(Time dt) {
    world.update(dt);
    for (const Event& event : world.events()) {
      if (event.type == EventType::effect_spawned) live_.push_back(event.effect());
      if (event.type != EventType::effect_ended) continue;
      EXPECT_EQ(std::erase(live_, event.effect()), 1U);
    }
  }

  void expect_promises_kept() {
    std::vector<Pose> shown;
    std::map<std::string, std::size_t> objects;
    for (const auto& [object, thing] : backend.things) {
      if (thing.state == Recorder::State::running) shown.push_back(thing.pose);
      ++objects[thing.id];
    }
    std::vector<Pose> poses;
    for (const Effect effect : live_) poses.push_back(world.effects().pose(effect).value());
    EXPECT_TRUE(std::ranges::is_permutation(shown, poses))
        << "each live instance has an object of its own, in its pose";
    EXPECT_EQ(world.effects().instances(), live_);
    for (const Effect effect : live_) {
      EXPECT_EQ(backend.things.at(world.effects().object(effect).value()).instance, effect);
    }
    EXPECT_EQ(world.targets().count(), actors_.size() + live_.size());

    for (const auto& [row, cap] : caps) EXPECT_LE(objects[row], cap) << row;
    EXPECT_LE(counters("spark").live + counters("dust").live + counters("rocket").live, crowd_cap);
    std::size_t counted = 0;
    for (const Name row : rows) counted += counters(row).live;
    EXPECT_EQ(counted, live_.size());
  }

  void expect_all_to_come_home() {
    for (const Effect effect : live_) world.effects().stop(effect);
    update(10);
    std::size_t free = 0;
    for (const Name row : rows) free += counters(row).free;
    EXPECT_EQ(backend.things.size(), free);
  }

  /// Plays on for a while, and goes back.
  void roll_back(int moves) {
    const std::vector<std::byte> saved = world.save();
    const auto before = std::tuple(random_, actors_, live_, world.library());
    for (; moves > 0; --moves) make_a_move();
    std::shared_ptr<const Library> library;
    std::tie(random_, actors_, live_, library) = before;
    if (library != world.library()) world.reload(library);
    ASSERT_TRUE(world.restore(saved));
  }

  void move_to_a_new_world() {
    const std::vector<std::byte> saved = world.save();
    world = World(world.library(), {.backends = {{1, &backend}}, .prewarm = false});
    ASSERT_TRUE(world.restore(saved));
  }

  void lose_an_object(std::size_t which) {
    if (backend.things.empty()) return;
    const auto lost = std::next(backend.things.begin(), static_cast<std::ptrdiff_t>(which % backend.things.size()));
    EXPECT_TRUE(world.effects().report_lost(backend, lost->first));
    backend.things.erase(lost);
  }

  Recorder backend;
  World world;

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }
  PoolCounters counters(Name row) const { return world.effects().counters(row).value_or(PoolCounters{}); }

  std::minstd_rand random_;
  std::vector<std::shared_ptr<const Library>> libraries_;
  std::array<Target, 3> actors_;
  /// As the events tell it.
  std::vector<Effect> live_;
};

TEST(RandomEffects, NoInstanceIsLentTwiceNoCapIsPassedAndNoneLeaks) {
  for (unsigned seed = 1; seed <= 8; ++seed) {
    Game game(seed, true);
    for (int move = 0; move < 1000; ++move) {
      game.make_a_move();
      game.expect_promises_kept();
      EXPECT_EQ(broken_invariant(game.world), "");
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", move " << move;
    }
    game.expect_all_to_come_home();
  }
}

TEST(RandomEffects, PrewarmingTrimmingLostObjectsAndRestoresDoNotChangeTheSimulation) {
  for (unsigned seed = 11; seed <= 16; ++seed) {
    Game plain(seed, true);
    Game troubled(seed, false);
    std::minstd_rand random(seed);
    for (int move = 0; move < 600; ++move) {
      const auto trouble = random() % 16;
      if (trouble == 0) troubled.world.effects().prewarm(2);
      if (trouble == 1) troubled.world.effects().trim();
      if (trouble == 2) troubled.roll_back(8);
      if (trouble == 3) troubled.move_to_a_new_world();
      troubled.expect_promises_kept();
      if (trouble == 4) troubled.lose_an_object(random());
      plain.make_a_move();
      troubled.make_a_move();
      EXPECT_EQ(broken_invariant(troubled.world), "");
      EXPECT_EQ(troubled.world.hash(), plain.world.hash());
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", move " << move << ", trouble " << trouble;
    }
    troubled.expect_all_to_come_home();
  }
}

}  // namespace
}  // namespace kinecue::test
