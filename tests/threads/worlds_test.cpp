// Worlds on several threads, and what they may share: a library, names, and definitions made in code.
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "at_once.hpp"
#include "kinecue/kinecue.hpp"

namespace kinecue::test {
namespace {

using SharedLibrary = std::shared_ptr<const Library>;

constexpr std::string_view common_data = R"(
host: {actions: [cheer]}
effect_columns: {sound: {type: string, default: hush}}
effect_groups: {crowd: {max_count: 5}}
tweens:
  flare: {to: {scale: 3, opacity: 0}, duration: 0.3, ease: {elastic_out: [2, 0.5]}}
  hit: {parallel: [{shake: {position: 0.2}, duration: 0.2}, {spawn: spark, attach: true}]}
machines:
  guard:
    variables: {rounds: 0}
    states: {idle: {spawn: 7}, walk: {play: patrol}}
    transitions:
      - {from: idle, after: 0.05 + random() / 9, to: walk, do: [{set: {rounds: rounds + 1}}, {call: cheer}]}
      - {from: walk, event: [turned, alarm], to: idle, do: {play: hit}}
)";

constexpr std::array<std::string_view, 2> variants = {R"(
tweens: {patrol: {sequence: [{by: {position: [1, 0, 2]}, jump: {height: 1}, duration: 0.2}, {emit: turned}]}}
effects:
  - {id: spark, file_path: spark, repeat_count: 2, duration: 0.3, linger: 0.1, tween: flare, group: crowd, sound: fizz}
  - {id: 7, file_path: aura, loop: true, inherit: [rotation, scale]})",
                                                      R"(
tweens: {patrol: {sequence: [{to: {position.x: -4}, duration: 0.3, ease: spring}, {emit: turned}]}}
effects:
  - {id: spark, file_path: new_spark, max_count: 3, duration: 0.2, tween: flare, sound: fizz}
  - {id: 7, file_path: aura, loop: true})"};

SharedLibrary load_variant(std::size_t variant) {
  const LoadResult loaded = load({{"common.yaml", common_data}, {"variant.yaml", variants[variant]}});
  EXPECT_TRUE(loaded) << format(loaded.diagnostics);
  return loaded.library;
}

struct Resting final : State<> {};

/// What all games are made from. Threads share it, or copies of it, without a lock.
struct Assets {
  std::array<SharedLibrary, 2> libraries = {load_variant(0), load_variant(1)};
  Tween wobble = Tween::by("angle", 30, 0.1).then(Tween::play("flare")).repeat(forever);
  CodeMachine sleeper{"sleeper", {{"asleep", StateClass::of<Resting>()}, {"awake", StateClass::of<Resting>()}}};
};

/// A game that plays tweens, effects and machines, rolls back and reloads. It is its own backend.
class Game final : private EffectBackend {
 public:
  Game(Assets assets, std::uint64_t seed)
      : assets_(std::move(assets)), world_(assets_.libraries[0], {.backends = {{1, this}}, .seed = seed}) {
    world_.machines().set_action("cheer", [this](const HostCall& /*call*/) { note("host action"); });
    EXPECT_TRUE(world_.tweens().define("wobble", assets_.wobble));
    EXPECT_TRUE(world_.machines().define(assets_.sleeper));
    for (std::size_t at = 0; at < actors_.size(); ++at) {
      actors_[at] = world_.targets().create();
      guards_[at] = world_.machines().start("guard", actors_[at]);
      world_.machines().start("sleeper", actors_[at]);
      world_.tweens().play("wobble", actors_[at]);
    }
    world_.targets().bind(
        actors_[0], "position", [this] { return note("getter"), place_; },
        [this](glm::vec3 place) { note("setter"), place_ = place; });
  }

  /// Returns a hash of every frame so far: of the world, and of the text of its events.
  std::uint64_t play(int frames) {
    caller_ = std::this_thread::get_id();
    for (; frames > 0; --frames, ++frame_) {
      act();
      world_.update(1.0 / 60);
      for (const Event& event : world_.events()) {
        EXPECT_NE(event.type, EventType::error) << event.message;
        sum_ += Name(event.name.text()).hash();
      }
      sum_ = sum_ * 1'000'003 + world_.hash();
    }
    return sum_;
  }

  /// The kinds of the game's code that the world has run.
  const std::set<std::string>& called() const { return called_; }

 private:
  void act() {
    const std::size_t at = frame_ % actors_.size();
    if (frame_ % 5 == 0) world_.effects().spawn("spark", {.parent = actors_[at]});
    if (frame_ % 7 == 0) world_.machines().send(guards_[at], "alarm");
    if (frame_ % 4 == 0) {
      const Playback fade = world_.tweens().to(actors_[at], "color", {1, 0, 0, 1}, 0.03, Ease::quad_out);
      world_.tweens().on_complete(fade, [this] { note("callback"); });
    }
    if (frame_ % 20 == 9) world_.save(saved_);
    if (frame_ % 20 == 14) {
      EXPECT_TRUE(world_.restore(saved_));
    }
    if (frame_ % 25 == 12) {
      EXPECT_TRUE(world_.reload(assets_.libraries[++reloads_ % 2]));
    }
  }

  void note(const char* kind) {
    EXPECT_EQ(std::this_thread::get_id(), caller_) << kind;
    called_.insert(kind);
  }

  std::optional<Object> create(const EffectRow& row) override {
    sum_ += Name(row.file_path()).hash() + Name(row.text("sound").value()).hash();
    return ++last_object_;
  }
  void start(Object /*object*/, const Pose& /*pose*/, Time /*age*/) override { note("backend"); }
  void move(Object /*object*/, const Pose& /*pose*/) override { note("backend"); }
  void stop(Object /*object*/) override {}
  void destroy(Object /*object*/) override {}

  std::thread::id caller_ = std::this_thread::get_id();
  std::set<std::string> called_;
  std::size_t frame_ = 0;
  std::size_t reloads_ = 0;
  std::uint64_t sum_ = 0;
  Object last_object_ = 0;
  glm::vec3 place_{0};
  std::array<Target, 3> actors_;
  std::array<Machine, 3> guards_;
  std::vector<std::byte> saved_;
  Assets assets_;
  /// Last, because it calls the backend as it starts and ends.
  World world_;
};

TEST(WorldsAtOnce, ThoseThatShareLibrariesPlayAsTheyDoAlone) {
  const Assets assets;
  const auto hashes = expect_same_as_alone([&](std::size_t thread) { return Game(assets, thread).play(120); });
  EXPECT_EQ(std::set(hashes.begin(), hashes.end()).size(), thread_count) << "each seed has a game of its own";
}

TEST(WorldsAtOnce, TheLastToEndReleasesTheLibraryOnItsOwnThread) {
  std::array<std::thread::id, 2> releasers;
  std::array<std::optional<Assets>, thread_count> copies;
  {
    Assets assets;
    for (std::size_t at = 0; at < releasers.size(); ++at) {
      SharedLibrary& library = assets.libraries[at];
      library = SharedLibrary(library.get(), [owner = library, &releasers, at](const Library* /*released*/) mutable {
        releasers[at] = std::this_thread::get_id();
        owner.reset();
      });
    }
    copies.fill(assets);
  }
  const auto hashes =
      at_once([&](std::size_t thread) { return Game(*std::exchange(copies[thread], std::nullopt), thread).play(40); });

  for (const std::thread::id releaser : releasers) {
    EXPECT_NE(releaser, std::thread::id()) << "a library is still held";
    EXPECT_NE(releaser, std::this_thread::get_id());
  }
  for (std::size_t thread = 0; thread < thread_count; ++thread) EXPECT_EQ(hashes[thread], Game({}, thread).play(40));
}

TEST(WorldsAtOnce, OneMayPassFromThreadToThreadAndCallsTheGameOnEach) {
  const Assets assets;
  Game passed(assets, 1);
  std::uint64_t hash = 0;
  for (int turn = 0; turn < 6; ++turn) std::thread([&] { hash = passed.play(10); }).join();
  EXPECT_EQ(hash, Game(assets, 1).play(60));
  EXPECT_EQ(passed.called(), (std::set<std::string>{"backend", "callback", "getter", "host action", "setter"}));
}

TEST(WorldsAtOnce, ManyMayRestoreOneSnapshot) {
  const SharedLibrary library = load_variant(0);
  World original(library);
  original.machines().set_action("cheer", [](const HostCall& /*call*/) {});
  original.machines().start("guard", original.targets().create());
  original.update(0.4);
  const std::vector<std::byte> saved = original.save();

  const auto hashes = at_once([&](std::size_t /*thread*/) {
    World world(library);
    EXPECT_TRUE(world.restore(saved));
    world.update(1);
    return world.hash();
  });
  original.update(1);
  for (const std::uint64_t hash : hashes) EXPECT_EQ(hash, original.hash());
}

TEST(WorldsAtOnce, ThoseWithNoLibraryAreIndependentToo) {
  expect_same_as_alone([](std::size_t thread) {
    World world;
    const Target target = world.targets().create();
    world.targets().declare("heat", PropertyType::float_, thread);
    world.tweens().to(target, "heat", 100, 1, Ease::spring);
    world.update(0.25);
    EXPECT_GT(world.targets().get<float>(target, "heat"), thread);
    return world.hash();
  });
}

TEST(NamesAtOnce, ThoseMadeOnAnyThreadFindTheSameThingsInASharedLibrary) {
  const SharedLibrary library = load_variant(0);
  const auto found = expect_same_as_alone([&](std::size_t /*thread*/) {
    std::string text;
    for (int id = 0; id < 100; ++id) {
      const std::string digits = std::to_string(id);
      EXPECT_EQ(Name(id), Name(digits));
      if (const std::optional<EffectRow> row = library->effect(id)) text.append(row->file_path()).append(" ");
    }
    for (const EffectRow& row : library->effects()) {
      text.append(library->effect(row.id().to_string())->text("sound").value()).append(" ");
    }
    for (const std::string_view tween : library->tweens()) text.append(Name(tween).to_string()).append(" ");
    return text.append(library->machines().at(0));
  });
  EXPECT_EQ(found[0], "aura fizz hush flare hit patrol guard");
}

}  // namespace
}  // namespace kinecue::test
