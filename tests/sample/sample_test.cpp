#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <functional>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sample/game.hpp"
#include "sample/screen.hpp"

namespace sample {
namespace {

using testing::HasSubstr;

constexpr const char* data_folder = KINECUE_SOURCE_DIR "/data";

InputScript script_of(const std::string& text) {
  std::istringstream stream(text);
  return read_input_script(stream);
}

class SampleGame : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(errors, ""); }

  void step(const Input& input) {
    game.step(input);
    for (const kinecue::Event& event : game.world().events()) {
      if (event.type == kinecue::EventType::error) errors += std::string(event.message) + '\n';
    }
  }

  void play(const std::string& script) {
    for (const Input& input : script_of(script).frames) step(input);
  }

  /// Walks up to the nearest foe and keeps attacking, for a minute at most.
  bool fight_until(const std::function<bool()>& done) {
    for (int frame = 0; frame < 3600 && !done(); ++frame) {
      float gap = 100;
      for (const Actor& foe : game.scene().actors) {
        const float to_foe = foe.body.position.x - hero().body.position.x;
        if (foe.kind != Kind::hero && game.is_fighting(foe) && std::abs(to_foe) < std::abs(gap)) gap = to_foe;
      }
      const bool walk = gap != 100 && (std::abs(gap) > 1.5F || gap * hero().facing < 0);
      step({.left = walk && gap < 0, .right = walk && gap > 0, .attack = std::abs(gap) < 1.9F && frame % 6 == 0});
    }
    return done();
  }

  const Actor& hero() const { return game.scene().hero(); }
  double hp() const { return game.world().machines().get(hero().machine, "hp"); }
  float opacity_of_card(int index) const {
    return game.world().targets().get<float>(game.props().cards.at(index), "opacity");
  }

  /// The live instances of a row, oldest first.
  std::vector<kinecue::Effect> live(kinecue::Name row) const {
    std::vector<kinecue::Effect> found = effects().instances();
    const kinecue::Name id = game.world().library()->effect(row)->id();
    std::erase_if(found, [&](kinecue::Effect effect) { return effects().id(effect) != id; });
    return found;
  }
  const kinecue::Effects& effects() const { return game.world().effects(); }
  glm::vec3 position_of(kinecue::Effect effect) const { return effects().pose(effect).value().position; }
  int amount_of(kinecue::Effect effect) const {
    return game.world().targets().get<std::int32_t>(effects().target(effect), "amount");
  }

  Game game{kinecue::load(data_folder).library};
  std::string errors;
};

TEST_F(SampleGame, TheHeroJumpsOntoALedge) {
  play("22 left\n1 left jump\n22 left\n30");
  EXPECT_TRUE(hero().body.grounded);
  EXPECT_EQ(hero().body.position.y, ledges[0].height);
}

TEST_F(SampleGame, TheHeroCanStillJumpJustAfterWalkingOffALedge) {
  play("22 left\n1 left jump\n22 left\n30");
  for (int frame = 0; frame < 120 && hero().body.grounded; ++frame) step({.right = true});
  play("2 right\n1 jump\n10");
  EXPECT_GT(hero().body.position.y, ledges[0].height + 0.5F);
}

TEST_F(SampleGame, ABlowSpawnsAPooledSparkAndStopsTimeForAMoment) {
  ASSERT_TRUE(fight_until([&] { return game.scene().hits == 1; }));
  EXPECT_EQ(game.world().effects().counters("hit_spark")->live, 1);
  EXPECT_EQ(game.world().effects().counters("hit_spark")->created,
            game.world().library()->effect("hit_spark")->repeat_count());
  EXPECT_GE(game.effects().visible_count(), 1);

  play("2");
  EXPECT_LT(game.world().time_scale(), 0.2);
  play("12");
  EXPECT_EQ(game.world().time_scale(), 1);
}

TEST_F(SampleGame, TheRewardCardsComeInOneByOneWhileTheGameStandsStill) {
  ASSERT_TRUE(fight_until([&] { return game.shows_reward(); }));
  const double clock = game.scene().clock;
  for (int frame = 0; frame < 120 && opacity_of_card(0) < 1; ++frame) step({});
  EXPECT_EQ(opacity_of_card(2), 0);

  play("120");
  EXPECT_EQ(opacity_of_card(2), 1);
  EXPECT_EQ(game.world().targets().get<std::int32_t>(game.props().cards[1], "amount"), 2);
  EXPECT_EQ(game.scene().clock, clock);

  play("1 attack\n1");
  EXPECT_FALSE(game.shows_reward());
  EXPECT_EQ(game.scene().wave, 2);
  EXPECT_TRUE(game.is_fighting(game.scene().actors.back()));
}

TEST_F(SampleGame, TheFinishersMissileHomesOnAMovingFoeAndHurtsIt) {
  play("1 attack\n8\n1 attack\n12\n1 attack");
  for (int frame = 0; frame < 60 && live("missile").empty(); ++frame) step({});
  ASSERT_EQ(live("missile").size(), 1);
  ASSERT_EQ(game.scene().hits, 0);
  const kinecue::Effect missile = live("missile").front();
  const Actor& foe = game.scene().actors[1];
  const float aimed_at = foe.body.position.x;

  glm::vec3 position{0};
  glm::vec3 nose{0};
  for (int frame = 0; frame < 300 && effects().is_alive(missile); ++frame) {
    position = position_of(missile);
    nose = effects().pose(missile).value().orientation * glm::vec3(1, 0, 0);
    step({});
  }
  EXPECT_GT(std::abs(foe.body.position.x - aimed_at), 0.5F);
  EXPECT_NEAR(position.x, foe.body.position.x, 0.25F);
  EXPECT_LT(nose.y, -0.5F);
  play("1");
  EXPECT_EQ(game.scene().hits, 1);
  EXPECT_EQ(game.world().machines().get(foe.machine, "hp"), foe.full_hp - 2);
}

TEST_F(SampleGame, AFallenFoesCoinsScatterToBothSidesAndFlyToTheHero) {
  ASSERT_TRUE(fight_until([&] { return game.scene().defeated == 1; }));
  play("1");
  const std::vector<kinecue::Effect> coins = live("small_coin");
  ASSERT_EQ(coins.size(), 5);
  const float origin = position_of(coins.front()).x;

  play("20");
  std::set<float> heights;
  for (const kinecue::Effect coin : coins) heights.insert(position_of(coin).y);
  EXPECT_EQ(heights.size(), coins.size());
  EXPECT_LT(position_of(coins.front()).x, origin - 0.3F);
  EXPECT_GT(position_of(coins.back()).x, origin + 0.3F);

  float gap = 100;
  for (int frame = 0; frame < 300 && effects().is_alive(coins.back()); ++frame) {
    gap = position_of(coins.back()).x - hero().body.position.x;
    step({.right = true});
  }
  EXPECT_NEAR(gap, 0, 0.5F);
  EXPECT_FALSE(effects().is_alive(coins.back()));
}

TEST_F(SampleGame, ADamageNumberSaysWhatABlowTookAlsoAfterARewind) {
  const auto newest = [&] { return live("damage").empty() ? kinecue::Effect() : live("damage").back(); };
  ASSERT_TRUE(fight_until([&] { return game.scene().hits == 1; }));
  play("1");
  EXPECT_EQ(amount_of(newest()), 1);
  ASSERT_TRUE(fight_until([&] { return effects().is_alive(newest()) && amount_of(newest()) > 1; }));
  const kinecue::Effect heavy = newest();
  const int amount = amount_of(heavy);

  // Nothing else has exactly the gold of a heavy blow's number.
  Screen screen;
  const auto gold_pixels_near = [&](glm::vec3 position) {
    const Point at = View{game.world().targets().get<glm::vec3>(game.props().camera, "position")}.project(position);
    const auto row = screen.draw(game).pixels().begin() + static_cast<std::ptrdiff_t>(at.y) * screen_width;
    return std::count(row + static_cast<int>(at.x) - 20, row + static_cast<int>(at.x) + 20, 0xffd166U);
  };
  play("25");
  const glm::vec3 position = position_of(heavy);
  EXPECT_GT(gold_pixels_near(position), 0);
  play("60");
  EXPECT_FALSE(effects().is_alive(heavy));
  EXPECT_EQ(gold_pixels_near(position), 0);

  // The last frame is played forward, since the picture is tinted while it rewinds.
  play("61 rewind\n1");
  EXPECT_EQ(amount_of(heavy), amount);
  EXPECT_GT(gold_pixels_near(position), 0);
}

TEST_F(SampleGame, EachWaveDealsTheHeartsOneByOneInOnePlayback) {
  const auto expect_a_deal = [&] {
    EXPECT_EQ(game.world().tweens().count({.tween = "deal_hearts"}), 1);
    std::vector<std::ptrdiff_t> counts;
    for (int frame = 0; frame < 90; ++frame) {
      const auto shown = std::ranges::count_if(game.hearts(), [&](kinecue::Target heart) {
        return game.world().targets().get<float>(heart, "scale.y") > 0;
      });
      if (shown > 0 && (counts.empty() || counts.back() != shown)) counts.push_back(shown);
      step({});
    }
    EXPECT_THAT(counts, testing::ElementsAre(1, 2, 3, 4, 5));
    EXPECT_EQ(game.world().tweens().count({.tween = "deal_hearts"}), 0);
  };
  expect_a_deal();
  ASSERT_TRUE(fight_until([&] { return game.shows_reward(); }));
  play("120\n1 attack\n1");
  expect_a_deal();
}

TEST_F(SampleGame, PausingFreezesTheHeroInTheAir) {
  play("5\n1 jump\n10\n1 pause");
  const glm::vec3 position = hero().body.position;
  ASSERT_GT(position.y, 0);
  play("30 right");
  EXPECT_EQ(hero().body.position, position);
  play("1 pause\n5 right");
  EXPECT_GT(hero().body.position.x, position.x);
}

TEST_F(SampleGame, RewindingAndPlayingAgainRepeatsEveryBitAndPixel) {
  ASSERT_TRUE(fight_until([&] { return game.scene().hits == 1; }));
  play("3");
  Screen screen;
  const std::uint64_t earlier = game.world().hash();
  const std::string moves = "10\n1 attack\n12 right\n1 jump\n10 left\n1 attack\n5";
  play(moves);
  const std::uint64_t later = game.world().hash();
  const std::vector<std::uint32_t> picture = screen.draw(game).pixels();
  ASSERT_NE(later, earlier);

  play("40 rewind");
  EXPECT_EQ(game.world().hash(), earlier);
  EXPECT_FALSE(screen.draw(game).pixels() == picture);
  play(moves);
  EXPECT_EQ(game.world().hash(), later);
  EXPECT_TRUE(screen.draw(game).pixels() == picture);
}

TEST_F(SampleGame, RewindingUndoesTheHerosDeath) {
  for (int frame = 0; frame < 3600 && game.is_fighting(hero()); ++frame) step({});
  ASSERT_FALSE(game.is_fighting(hero()));
  play("60\n200 rewind");
  EXPECT_TRUE(game.is_fighting(hero()));
  EXPECT_GT(hp(), 0);
}

TEST_F(SampleGame, RewindingPassesThroughEveryFrameThatWasNotPaused) {
  std::vector<std::uint64_t> hashes;
  for (int frame = 0; frame < 60; ++frame) {
    if (!game.is_paused()) hashes.push_back(game.world().hash());
    step({.right = true, .attack = frame % 7 < 3, .pause = frame == 23 || frame == 35});
  }
  ASSERT_LT(hashes.size(), 55);
  for (; !hashes.empty(); hashes.pop_back()) {
    play("1 rewind");
    ASSERT_EQ(game.world().hash(), hashes.back()) << hashes.size();
  }
}

TEST_F(SampleGame, RewindingStopsAtTheFirstFrame) {
  const std::uint64_t first = game.world().hash();
  play("5 right\n50 rewind");
  EXPECT_EQ(game.world().hash(), first);
}

TEST_F(SampleGame, ABrokenSaveIsShownAndAGoodOneTakesEffect) {
  const std::filesystem::path folder = std::filesystem::current_path() / "sample_reload";
  std::filesystem::remove_all(folder);
  std::filesystem::copy(data_folder, folder, std::filesystem::copy_options::recursive);
  kinecue::Watcher watcher(folder, {.interval = {}});
  const auto save = [&](const char* text) {
    std::ofstream(folder / "extra.yaml") << text;
    for (int look = 0; look < 3; ++look) {
      if (const auto saved = watcher.poll()) game.reload(*saved);
    }
  };
  play("20 right");
  const std::uint64_t before = game.world().hash();

  save("effects:\n  - {id: extra, file_path: fx/dust, tween: pulze}");
  EXPECT_TRUE(game.notice().is_error);
  EXPECT_THAT(game.notice().text, HasSubstr("extra.yaml:2"));
  EXPECT_EQ(game.world().hash(), before);

  save("effects:\n  - {id: extra, file_path: fx/dust, repeat_count: 3, duration: 1}");
  EXPECT_FALSE(game.notice().is_error);
  EXPECT_EQ(game.world().effects().counters("extra").value_or(kinecue::PoolCounters()).free, 3);
  play("10\n30 rewind\n10");
  EXPECT_TRUE(game.world().effects().counters("extra").has_value());
  std::filesystem::remove_all(folder);
}

TEST(SampleInput, AScriptHoldsButtonsForItsFrames) {
  const InputScript script = script_of("# wait\n2\r\n\n1 left attack  # both\n");
  ASSERT_EQ(script.frames.size(), 3);
  EXPECT_FALSE(script.frames[1].left);
  EXPECT_TRUE(script.frames[2].left && script.frames[2].attack);
}

TEST(SampleInput, ABadLineIsNamed) {
  EXPECT_THAT(script_of("1\n2 fly").error, HasSubstr("line 2: the buttons are"));
  for (const char* line : {"left", "0", "-3", "2x", "99999999999"}) {
    EXPECT_THAT(script_of(line).error, HasSubstr("line 1: a line starts with a number")) << line;
  }
}

}  // namespace
}  // namespace sample
