// Callers whose structs are shorter or longer than this release's.
#include <cstddef>
#include <cstring>

#include "c/c_world.hpp"

namespace kinecue::test {
namespace {

/// A struct as a later header would have it.
template <class Struct>
struct Later {
  Struct known;
  uint64_t added;
};

TEST_F(CInterface, ReadsNoMoreOfAStructThanTheCallerHas) {
  const kinecue_play_options whole = {.struct_size = offsetof(kinecue_play_options, delay), .speed = 2, .delay = 9};
  // On the heap and of its exact size, so that AddressSanitizer sees a read past its end.
  std::vector<std::byte> earlier(whole.struct_size);
  std::memcpy(earlier.data(), &whole, earlier.size());
  kinecue_play(world, "slide", hero, reinterpret_cast<const kinecue_play_options*>(earlier.data()));
  advance(0.25);
  EXPECT_EQ(get("position.x"), 4);
}

TEST_F(CInterface, WritesNoMoreOfAStructThanTheCallerHas) {
  kinecue_pool_counters counters = {.struct_size = offsetof(kinecue_pool_counters, free), .free = 99};
  ASSERT_TRUE(kinecue_effects_counters(world, "spark", &counters));
  EXPECT_EQ(counters.created, 1);
  EXPECT_EQ(counters.free, 99);

  Later<kinecue_pool_counters> later = {{.struct_size = sizeof later}, 99};
  ASSERT_TRUE(kinecue_effects_counters(world, "spark", &later.known));
  EXPECT_EQ(later.known.free, 1);
  EXPECT_EQ(later.added, 0);
}

TEST_F(CInterface, TakesALaterStructUnlessItAsksForSomethingNew) {
  Later<kinecue_play_options> later = {{.struct_size = sizeof later}, 0};
  EXPECT_FALSE(KINECUE_IS_NULL(kinecue_play(world, "slide", hero, &later.known)));
  later.added = 1;
  EXPECT_TRUE(KINECUE_IS_NULL(kinecue_play(world, "slide", hero, &later.known)));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("later release")));
}

TEST_F(CInterface, RefusesASizeThatWasForgottenOrIsAPointers) {
  for (const size_t size : {size_t{0}, sizeof(void*), SIZE_MAX}) {
    const kinecue_spawn_options options = {.struct_size = size};
    EXPECT_TRUE(KINECUE_IS_NULL(kinecue_effect_spawn(world, "spark", &options)));
    size_t count = 1;
    EXPECT_EQ(kinecue_world_events(world, size, &count), nullptr);
    EXPECT_EQ(count, 0);
    EXPECT_THAT(errors(), ElementsAre(HasSubstr("'kinecue_spawn_options' has a wrong"), HasSubstr("event_size")));
    remake(library, {.struct_size = size});
    EXPECT_THAT(errors(), ElementsAre(HasSubstr("'kinecue_world_options' has a wrong")));
  }
}

TEST_F(CInterface, LaysArraysOutInTheCallersStructs) {
  std::vector<uint64_t> objects;
  const auto apply = [](void* context, const kinecue_change* changes, size_t count) {
    for (const auto& change : std::span(reinterpret_cast<const Later<kinecue_change>*>(changes), count)) {
      static_cast<std::vector<uint64_t>*>(context)->push_back(change.known.object + change.added);
    }
  };
  const auto create = [](void*, const kinecue_effect_row*, uint64_t* object) { return (*object = 42) != 0; };
  std::array<Later<kinecue_backend>, 2> backends{};
  backends[0].known = {sizeof backends[0], sizeof(Later<kinecue_change>), &objects, create, apply, nullptr, 2};
  backends[1] = backends[0];
  backends[1].known.res_type = 1;
  remake(library, {.struct_size = sizeof(kinecue_world_options), .backends = &backends[0].known, .backend_count = 2});
  kinecue_effect_spawn(world, "spark", nullptr);
  EXPECT_THAT(objects, ElementsAre(42, 42));

  kinecue_play(world, "slide", hero, nullptr);
  ASSERT_EQ(advance(1).size(), 4);
  struct EarlierEvent {
    double time;
    uint64_t user_value;
  };
  const auto* earlier =
      reinterpret_cast<const EarlierEvent*>(kinecue_world_events(world, sizeof(EarlierEvent), nullptr));
  const std::span events(earlier, 4);
  EXPECT_EQ(std::ranges::count(events, 1.0, &EarlierEvent::time), 3);
  EXPECT_EQ(std::ranges::count(events, 11, &EarlierEvent::user_value), 1);
  kinecue_world_destroy(world);
}

}  // namespace
}  // namespace kinecue::test
