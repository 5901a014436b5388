// Effects and their backends through the C interface.
#include "c/c_world.hpp"

namespace kinecue::test {
namespace {

TEST_F(CInterface, GivesABackendOneArrayForEachCall) {
  use_backend();
  EXPECT_THAT(recorder.created, ElementsAre("7 fx/spark hiss"));
  const kinecue_spawn_options options = {.struct_size = sizeof options, .user_value = 5, .position = {1, 2, 3}};
  const kinecue_effect spark = kinecue_effect_spawn(world, "spark", &options);
  kinecue_effect_spawn(world, "7", nullptr);
  advance(0.5);
  EXPECT_THAT(recorder.batches, ElementsAre("instance 1, start 1", "instance 2, start 2", "move 1, move 2"));
  EXPECT_EQ(recorder.changes[0].instance.generation, spark.generation);
  EXPECT_THAT(recorder.changes[4].pose.position, ElementsAre(1, 4, 3));
  EXPECT_THAT(recorder.changes[4].pose.orientation, ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(recorder.changes[4].pose.scale, ElementsAre(1, 1, 1));

  EXPECT_STREQ(kinecue_effect_id(world, spark), "7");
  EXPECT_EQ(kinecue_effect_age(world, spark), 0.5);
  EXPECT_EQ(kinecue_target_user_value(world, kinecue_effect_target(world, spark)), 5);
  EXPECT_EQ(kinecue_effects_list(world, nullptr, 0), 2);
  kinecue_pool_counters counters = {.struct_size = sizeof counters};
  ASSERT_TRUE(kinecue_effects_counters(world, "spark", &counters));
  EXPECT_EQ(counters.live, 2);

  recorder.batches.clear();
  advance(1);
  EXPECT_EQ(kinecue_effects_trim(world), 1);
  kinecue_world_destroy(world);
  EXPECT_THAT(recorder.batches,
              ElementsAre("stop 1, recycle 1, stop 2, recycle 2", HasSubstr("destroy"), HasSubstr("destroy")));
}

TEST_F(CInterface, AsksABackendHowLongAResourcePlays) {
  use_backend();
  const kinecue_effect smoke = kinecue_effect_spawn(world, "smoke", nullptr);
  advance(0.2);
  EXPECT_TRUE(kinecue_effect_is_alive(world, smoke));
  advance(0.05);
  EXPECT_FALSE(kinecue_effect_is_alive(world, smoke));
}

TEST_F(CInterface, PrewarmsInPartsAndReadsTheCellsOfReloadedData) {
  const kinecue_backend backend = recorder.backend();
  remake(
      library,
      {.struct_size = sizeof(kinecue_world_options), .backends = &backend, .backend_count = 1, .skip_prewarm = true});
  EXPECT_EQ(kinecue_effects_prewarm(world, 0), 1);
  EXPECT_EQ(kinecue_effects_prewarm(world, 1), 0);
  kinecue_library_release(library);
  library =
      load_text("effect_columns: {sound: string}\neffects: [{id: 7, file_path: fx/new, repeat_count: 1, sound: pop}]");
  kinecue_world_reload(world, library);
  EXPECT_THAT(recorder.created, ElementsAre("7 fx/spark hiss", "7 fx/new pop"));
}

TEST_F(CInterface, ABackendMayCallTheWorldAsItAppliesChanges) {
  use_backend();
  recorder.on_change = [&](const kinecue_change& change) {
    if (change.type == KINECUE_CHANGE_SET_INSTANCE) kinecue_effect_kill(world, change.instance);
  };
  kinecue_effect_spawn(world, "spark", nullptr);
  EXPECT_THAT(recorder.batches, ElementsAre("instance 1, start 1", "stop 1, recycle 1"));
}

TEST_F(CInterface, ABackendThatAlwaysCausesMoreChangesDoesNotHang) {
  use_backend();
  recorder.on_change = [&](const kinecue_change& change) {
    if (change.type == KINECUE_CHANGE_START) kinecue_effect_spawn(world, "spark", nullptr);
  };
  kinecue_effect_spawn(world, "spark", nullptr);
  EXPECT_EQ(recorder.batches.size(), 100);

  // The rest must not come while the game is being handed the world's own memory.
  kinecue_world_events(world, sizeof(kinecue_event), nullptr);
  kinecue_world_save(world, nullptr);
  EXPECT_EQ(recorder.batches.size(), 100);
  kinecue_world_update(world, 0);
  EXPECT_EQ(recorder.batches.size(), 200);
}

TEST_F(CInterface, ALostObjectIsInNoLaterArray) {
  use_backend();
  recorder.on_change = [&](const kinecue_change& change) {
    if (change.type != KINECUE_CHANGE_SET_INSTANCE) return;
    kinecue_effect_kill(world, change.instance);
    EXPECT_TRUE(kinecue_effects_report_lost(world, 1, change.object));
  };
  kinecue_effect_spawn(world, "spark", nullptr);
  EXPECT_THAT(recorder.batches, ElementsAre("instance 1, start 1"));
  EXPECT_FALSE(kinecue_effects_report_lost(world, 2, 1));
}

TEST_F(CInterface, AWorldDestroyedFromACallbackEndsWhenItsCallReturns) {
  use_backend();
  kinecue_set_guard(
      world, "is_ready",
      [](void*, const kinecue_host_call* call) {
        kinecue_world_destroy(call->world);
        return !kinecue_world_is_alive(call->world);
      },
      nullptr);
  EXPECT_TRUE(kinecue_machine_send(world, kinecue_machine_start(world, "beast", hero, nullptr), "poke", nullptr, 0));
  EXPECT_THAT(recorder.batches, ElementsAre("destroy 1"));

  use_backend();
  recorder.batches.clear();
  recorder.on_change = [&](const kinecue_change&) { kinecue_world_destroy(world); };
  kinecue_effect_spawn(world, "spark", nullptr);
  EXPECT_THAT(recorder.batches, ElementsAre("instance 2, start 2", testing::EndsWith("destroy 2")));
}

TEST_F(CInterface, SaysWhyItLeavesABackendOut) {
  const auto fault_of = [&](const std::function<void(kinecue_backend&)>& spoil) {
    std::array backends = {recorder.backend(), recorder.backend()};
    backends[1].res_type = 2;
    spoil(backends[1]);
    remake(library, {.struct_size = sizeof(kinecue_world_options), .backends = backends.data(), .backend_count = 2});
    return errors();
  };
  EXPECT_THAT(fault_of([](kinecue_backend&) {}), IsEmpty());
  EXPECT_THAT(fault_of([](kinecue_backend& it) { it.struct_size = 0; }), ElementsAre(HasSubstr("`struct_size`")));
  EXPECT_THAT(fault_of([](kinecue_backend& it) { it.change_size = 0; }), ElementsAre(HasSubstr("`change_size`")));
  EXPECT_THAT(fault_of([](kinecue_backend& it) { it.apply = nullptr; }), ElementsAre(HasSubstr("`apply`")));
  EXPECT_THAT(fault_of([](kinecue_backend& it) { it.res_type = 1; }), ElementsAre(HasSubstr("`res_type`")));
}

}  // namespace
}  // namespace kinecue::test
