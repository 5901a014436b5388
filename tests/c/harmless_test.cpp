// Every function of kinecue.h, with null and stale arguments.
#include <cstring>
#include <type_traits>

#include "c/c_world.hpp"

namespace kinecue::test {
namespace {

/// What to pass for each type of argument. Any other is zero or NULL.
struct Passed {
  kinecue_world world{};
  kinecue_library library{};
  /// For the handles that belong to a world.
  std::array<uint32_t, 2> handle{};
  const char* text = nullptr;
  size_t count = 0;

  template <class Argument>
  Argument as() const {
    if constexpr (std::is_same_v<Argument, kinecue_world>) return world;
    if constexpr (std::is_same_v<Argument, kinecue_library>) return library;
    if constexpr (std::is_same_v<Argument, const char*>) return text;
    if constexpr (std::is_same_v<Argument, size_t>) return count;
    if constexpr (requires(Argument given) { given.generation; }) return {handle[0], handle[1]};
    return {};
  }
};

/// Whether the function gave anything but false, 0, a null handle, NULL or "".
template <class Result, class... Parameters>
bool gives_something(Result (*function)(Parameters...), const Passed& passed) {
  if constexpr (std::is_void_v<Result>) {
    function(passed.as<Parameters>()...);
    return false;
  } else {
    const Result result = function(passed.as<Parameters>()...);
    if constexpr (std::is_same_v<Result, const char*>) return *result != '\0';
    if constexpr (std::is_same_v<Result, kinecue_world>) kinecue_world_destroy(result);
    if constexpr (std::is_same_v<Result, kinecue_library>) kinecue_library_release(result);
    if constexpr (requires { result.generation; }) return result.generation != 0;
    if constexpr (requires { result.count; }) return result.count != 0;
    if constexpr (std::is_scalar_v<Result>) return result != Result();
  }
}

std::vector<std::string> those_that_give_something(const Passed& passed, std::string_view but = {}) {
  std::vector<std::string> names;
#define FUNCTION(name) \
  if (#name != but && gives_something(name, passed)) names.emplace_back(#name);
#include "c_functions.inc"
#undef FUNCTION
  return names;
}

TEST_F(CInterface, ANullOrStaleWorldOrLibraryIsHarmlessInEveryCall) {
  const Passed stale = {world, library, {hero.index, hero.generation}, "slide", 3};
  kinecue_world_destroy(world);
  kinecue_library_release(library);
  // These take the places of the two that have ended.
  library = load_text(c_game);
  world = kinecue_world_create(library, nullptr);
  ASSERT_EQ(world.index, stale.world.index);
  const uint64_t hash = kinecue_world_hash(world);

  for (const Passed& passed : {Passed(), stale, Passed{{UINT32_MAX, 1}, {1'000'000, 1}}}) {
    EXPECT_THAT(those_that_give_something(passed),
                ElementsAre("kinecue_version", "kinecue_load", "kinecue_load_buffers", "kinecue_world_create"));
  }
  EXPECT_EQ(kinecue_world_hash(world), hash);
  EXPECT_TRUE(kinecue_library_is_loaded(library));
}

TEST_F(CInterface, NullPointersAndStaleHandlesAreHarmlessInALiveWorld) {
  use_backend();
  const kinecue_playback playback = kinecue_play(world, "slide", hero, nullptr);
  const kinecue_machine beast = kinecue_machine_start(world, "beast", hero, nullptr);
  const kinecue_effect spark = kinecue_effect_spawn(world, "spark", nullptr);
  for (const std::array<uint32_t, 2> handle : {std::array{0U, 0U}, {0, 3}, {0, 2}, {UINT32_MAX, 1}}) {
    for (const char* text : {static_cast<const char*>(nullptr), "position", "\xff"}) {
      for (const size_t count : {size_t{0}, size_t{104}, SIZE_MAX}) {
        const Passed passed = {world, {}, handle, text, count};
        EXPECT_THAT(those_that_give_something(passed, "kinecue_world_destroy"),
                    testing::Each(testing::Not(testing::AnyOf(HasSubstr("_playback_"), HasSubstr("_machine_"),
                                                              HasSubstr("_selection_"), HasSubstr("_effect_")))));
      }
    }
  }
  EXPECT_TRUE(kinecue_playback_is_alive(world, playback));
  EXPECT_TRUE(kinecue_machine_is_alive(world, beast));
  EXPECT_TRUE(kinecue_effect_is_alive(world, spark));
}

TEST_F(CInterface, RefusesAListThatIsNotThere) {
  const kinecue_play_options options = {.struct_size = sizeof options, .role_count = 1};
  EXPECT_TRUE(KINECUE_IS_NULL(kinecue_play(world, "slide", hero, &options)));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("a list that is NULL")));
  remake(library, {.struct_size = sizeof(kinecue_world_options), .playback_capacity = UINT32_MAX});
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("a capacity above")));
}

}  // namespace
}  // namespace kinecue::test
