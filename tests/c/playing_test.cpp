// Targets, tweens, machines, events and snapshots through the C interface.
#include <cmath>

#include "c/c_world.hpp"
#include "kinecue/name.hpp"

namespace kinecue::test {
namespace {

TEST_F(CInterface, ReadsAndWritesManyTargetsAtOnce) {
  const std::array targets = {hero, kinecue_target_create(world, 0), kinecue_target_create(world, 0)};
  kinecue_target_destroy(world, targets[1]);
  const std::array<float, 6> given = {1, 2, 3, 4, 5, 6};
  EXPECT_TRUE(kinecue_targets_write(world, "uv", KINECUE_TYPE_VEC2, targets.data(), 3, given.data()));
  std::array<float, 6> found = {0, 0, -1, -1, 0, 0};
  EXPECT_TRUE(kinecue_targets_read(world, "uv", KINECUE_TYPE_VEC2, targets.data(), 3, found.data()));
  EXPECT_THAT(found, ElementsAre(1, 2, -1, -1, 5, 6));
  EXPECT_EQ(kinecue_targets_count(world), 2);

  EXPECT_FALSE(kinecue_targets_write(world, "uv", KINECUE_TYPE_FLOAT, targets.data(), 3, given.data()));
  EXPECT_FALSE(kinecue_targets_read(world, "uv", 256 + KINECUE_TYPE_VEC2, targets.data(), 3, found.data()));
  EXPECT_FALSE(kinecue_targets_read(world, "uv", KINECUE_TYPE_VEC2, targets.data(), 3, nullptr));
  EXPECT_THAT(errors(), ElementsAre("'uv' is a vec2, not a float", HasSubstr("no such constant"), HasSubstr("NULL")));
}

TEST_F(CInterface, GetsEachTypeOfPropertyWithItsComponents) {
  EXPECT_TRUE(kinecue_property_declare(world, "wind", KINECUE_TYPE_VEC3, {1, {2}}));
  EXPECT_EQ(kinecue_property_type(world, "wind"), KINECUE_TYPE_VEC3);
  EXPECT_EQ(kinecue_property_type(world, "angle"), KINECUE_TYPE_FLOAT);
  EXPECT_EQ(kinecue_property_type(world, "gale"), KINECUE_TYPE_NONE);
  EXPECT_TRUE(kinecue_target_shift(world, hero, "wind", {2, {1, 3, 99}}));
  const kinecue_value wind = kinecue_target_get(world, hero, "wind");
  EXPECT_EQ(wind.count, 3);
  EXPECT_THAT(wind.numbers, ElementsAre(3, 5, 2, 0));
  EXPECT_EQ(get("wind.y"), 5);
  kinecue_target_set(world, hero, "gold", {1, {2'000'000'001}});
  kinecue_target_set(world, hero, "visible", {1, {1}});
  EXPECT_EQ(get("gold"), 2'000'000'001);
  EXPECT_EQ(get("visible"), 1);
  EXPECT_THAT(errors(), IsEmpty());

  for (const uint32_t count : {0, 5, 257}) EXPECT_FALSE(kinecue_target_set(world, hero, "wind", {count, {}}));
  EXPECT_THAT(errors(), testing::AllOf(testing::SizeIs(3), testing::Each(HasSubstr("'wind' takes"))));
}

TEST_F(CInterface, MovesBoundMemory) {
  std::array<float, 3> position = {2, 0, -1};
  EXPECT_TRUE(kinecue_target_bind(world, hero, "position", KINECUE_TYPE_VEC2, position.data(), KINECUE_ON_WRITE_SET));
  kinecue_play(world, "rise", hero, nullptr);
  advance(0.5);
  position[1] = 10;
  advance(0.25);
  EXPECT_THAT(position, ElementsAre(2, 13, -1));
  EXPECT_TRUE(kinecue_target_unbind(world, hero, "position"));
  advance(0.25);
  EXPECT_EQ(position[1], 13);
}

TEST_F(CInterface, PlaysWithOptionsAndControls) {
  const kinecue_parameter goal = {"goal", {1, {16}}};
  const kinecue_play_options options = {
      .struct_size = sizeof options, .parameters = &goal, .parameter_count = 1, .speed = 2, .delay = 1, .keep = true};
  const kinecue_playback playback = kinecue_play(world, "slide", hero, &options);
  advance(0.625);
  EXPECT_EQ(get("position.x"), 4);
  EXPECT_EQ(kinecue_playback_elapsed(world, playback), 1.25);
  EXPECT_EQ(kinecue_playback_duration(world, playback), 2);
  EXPECT_TRUE(kinecue_playback_pause(world, playback, INFINITY));
  EXPECT_TRUE(kinecue_playback_is_paused(world, playback));
  EXPECT_TRUE(kinecue_playback_seek(world, playback, 1.5));
  EXPECT_EQ(get("position.x"), 8);
  EXPECT_TRUE(kinecue_playback_reverse(world, playback));
  EXPECT_EQ(kinecue_playback_speed(world, playback), -2);
  EXPECT_TRUE(kinecue_playback_set_speed(world, playback, 1));
  EXPECT_TRUE(kinecue_playback_complete(world, playback, false));
  EXPECT_EQ(get("position.x"), 16);
  EXPECT_TRUE(kinecue_playback_is_alive(world, playback));
  EXPECT_TRUE(kinecue_playback_stop(world, playback));
  EXPECT_FALSE(kinecue_playback_is_alive(world, playback));
}

TEST_F(CInterface, ASpeedOfZeroIsTheDefaultUnlessItIsExact) {
  kinecue_play_options options = {.struct_size = sizeof options};
  EXPECT_EQ(kinecue_playback_speed(world, kinecue_play(world, "spin", hero, &options)), 1);
  options.exact_speed = true;
  const kinecue_playback still = kinecue_play(world, "slide", hero, &options);
  advance(2);
  EXPECT_TRUE(kinecue_playback_is_alive(world, still));
}

TEST_F(CInterface, ControlsASelection) {
  const char* const tag = "ui";
  const kinecue_move_options options = {.struct_size = sizeof options, .ease = "quad_in", .tags = &tag, .tag_count = 1};
  kinecue_move_to(world, hero, "opacity", {1, {0}}, 1, &options);
  const kinecue_playback spin = kinecue_play(world, "spin", hero, nullptr);
  EXPECT_EQ(kinecue_playback_duration(world, spin), INFINITY);

  const kinecue_selection tagged = {.struct_size = sizeof tagged, .tag = tag};
  const kinecue_selection on_hero = {.struct_size = sizeof on_hero, .target = hero};
  const kinecue_selection blank = {.struct_size = sizeof blank};
  EXPECT_EQ(kinecue_selection_stop(world, &blank), 0);
  EXPECT_EQ(kinecue_selection_count(world, &on_hero), 2);
  EXPECT_EQ(kinecue_selection_seek(world, &tagged, 0.5), 1);
  EXPECT_EQ(get("opacity"), 0.75);
  EXPECT_EQ(kinecue_selection_finish(world, &on_hero), 2);
  advance(5);
  EXPECT_EQ(get("angle"), 90);
}

TEST_F(CInterface, ReportsEventsAsPlainStructs) {
  const kinecue_role foe = {"foe", kinecue_target_create(world, 77)};
  const kinecue_play_options options = {.struct_size = sizeof options, .roles = &foe, .role_count = 1};
  const kinecue_playback playback = kinecue_play(world, "ping", hero, &options);
  EXPECT_EQ(kinecue_playback_target(world, playback, "foe").index, foe.target.index);
  EXPECT_EQ(kinecue_playback_target(world, playback, nullptr).index, hero.index);
  const std::span<const kinecue_event> events = advance(2);

  // Calls made while reading leave the array alone, and lead the next batch.
  kinecue_play(world, "slid", hero, nullptr);
  size_t count = 0;
  EXPECT_STREQ(kinecue_world_pending_events(world, sizeof(kinecue_event), &count)->name, "slid");
  EXPECT_EQ(kinecue_world_events(world, sizeof(kinecue_event), &count), events.data());

  ASSERT_EQ(events.size(), 2);
  const kinecue_event& half = events[0];
  EXPECT_EQ(half.type, KINECUE_EVENT_EMITTED);
  EXPECT_STREQ(half.name, "half");
  EXPECT_EQ(half.name_hash, Name("half").hash());
  EXPECT_EQ(half.time, 0.5);
  EXPECT_EQ(half.user_value, 77);
  EXPECT_EQ(half.playback.generation, playback.generation);
  EXPECT_TRUE(KINECUE_IS_NULL(half.machine));
  ASSERT_EQ(half.number_count, 1);
  EXPECT_STREQ(half.numbers[0].name, "power");
  EXPECT_EQ(half.numbers[0].value, 3);
  EXPECT_EQ(events[1].type, KINECUE_EVENT_TWEEN_COMPLETED);
  EXPECT_EQ(advance(0)[0].reason, KINECUE_REASON_UNKNOWN);

  kinecue_world_mute_events(world, 1U << KINECUE_EVENT_EMITTED);
  kinecue_play(world, "ping", hero, &options);
  EXPECT_EQ(advance(2).size(), 1);
}

TEST_F(CInterface, NamesAnEffectWithAnIntegerIdByItsDigits) {
  kinecue_effect_spawn(world, "spark", nullptr);
  kinecue_effect_spawn(world, "8", nullptr);
  const std::span<const kinecue_event> events = advance(0);
  ASSERT_GE(events.size(), 2);
  EXPECT_STREQ(events[0].name, "7");
  EXPECT_STREQ(events[1].name, "8");
}

TEST_F(CInterface, RunsAMachineWithTheGamesFunctions) {
  bool is_ready = false;
  kinecue_set_guard(
      world, "is_ready", [](void* context, const kinecue_host_call*) { return *static_cast<bool*>(context); },
      &is_ready);
  const auto roar = [](void*, const kinecue_host_call* call) {
    EXPECT_STREQ(call->numbers[0].name, "volume");
    kinecue_target_set(call->world, call->target, "gold", {1, {call->numbers[0].value}});
  };
  kinecue_set_action(world, "roar", roar, nullptr);
  const kinecue_variable hp = {"hp", 9, false};
  const kinecue_start_options options = {.struct_size = sizeof options, .variables = &hp, .variable_count = 1};
  const kinecue_machine beast = kinecue_machine_start(world, "beast", hero, &options);

  kinecue_machine_send(world, beast, "poke", nullptr, 0);
  EXPECT_STREQ(kinecue_machine_state(world, beast), "calm");
  is_ready = true;
  kinecue_machine_send(world, beast, "poke", nullptr, 0);
  EXPECT_TRUE(kinecue_machine_is_in(world, beast, "wild"));
  EXPECT_EQ(get("gold"), 9);

  const kinecue_variable angry = {"angry", 1, true};
  EXPECT_TRUE(kinecue_machine_set(world, beast, &angry, 1));
  std::array<kinecue_variable, 2> variables{};
  EXPECT_EQ(kinecue_machine_variables(world, beast, variables.data(), 2), 2);
  EXPECT_STREQ(variables[1].name, "angry");
  EXPECT_TRUE(variables[1].is_boolean && variables[1].value == 1);
  const kinecue_number damage = {"damage", 10};
  kinecue_machine_send(world, beast, "hit", &damage, 1);
  EXPECT_EQ(kinecue_machine_get(world, beast, "hp"), -1);
  EXPECT_TRUE(kinecue_machine_is_finished(world, beast));
}

TEST_F(CInterface, TakesAnEaseFromTheGame) {
  float share = 0.5F;
  kinecue_set_ease(
      world, "mine", [](void* context, float progress) { return progress * *static_cast<float*>(context); }, &share);
  kinecue_play(world, "curved", hero, nullptr);
  advance(0.5);
  EXPECT_EQ(get("opacity"), 0.75);
}

TEST_F(CInterface, RestoresASnapshotAndSaysWhyItRefusesOne) {
  kinecue_play(world, "slide", hero, nullptr);
  advance(0.25);
  size_t size = 0;
  const void* const bytes = kinecue_world_save(world, &size);
  const uint64_t hash = kinecue_world_hash(world);
  advance(0.5);
  const char* reason = nullptr;
  EXPECT_FALSE(kinecue_world_restore(world, bytes, size - 1, &reason));
  EXPECT_STRNE(reason, "");
  EXPECT_EQ(get("position.x"), 6);
  EXPECT_TRUE(kinecue_world_restore(world, bytes, size, &reason));
  EXPECT_STREQ(reason, "");
  EXPECT_EQ(kinecue_world_hash(world), hash);
  EXPECT_EQ(kinecue_world_now(world), 0.25);
}

TEST_F(CInterface, RollsBackOnlyToItsOwnCheckpoints) {
  const kinecue_checkpoint checkpoint = kinecue_checkpoint_create(world);
  EXPECT_FALSE(kinecue_world_roll_back(world, checkpoint));
  kinecue_play(world, "slide", hero, nullptr);
  advance(0.25);
  EXPECT_TRUE(kinecue_world_checkpoint(world, checkpoint));
  EXPECT_EQ(advance(1).size(), 1);
  EXPECT_TRUE(kinecue_world_roll_back(world, checkpoint));
  EXPECT_EQ(get("position.x"), 2);
  size_t count = 1;
  kinecue_world_events(world, sizeof(kinecue_event), &count);
  EXPECT_EQ(count, 0);

  const kinecue_world other = kinecue_world_create(library, nullptr);
  kinecue_world_checkpoint(other, kinecue_checkpoint_create(other));
  EXPECT_FALSE(kinecue_world_roll_back(other, checkpoint));
  kinecue_world_destroy(other);
  EXPECT_TRUE(kinecue_checkpoint_destroy(world, checkpoint));
  EXPECT_FALSE(kinecue_world_roll_back(world, checkpoint));
}

}  // namespace
}  // namespace kinecue::test
