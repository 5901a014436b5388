// Loading on any thread, and any number of loads at once.
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <iterator>
#include <optional>
#include <random>
#include <string>

#include "at_once.hpp"
#include "kinecue/kinecue.hpp"

namespace kinecue::test {
namespace {

using Loads = std::vector<std::function<LoadResult()>>;

const std::string sample_data = KINECUE_SOURCE_DIR "/data";
const std::string packs = KINECUE_SOURCE_DIR "/tests/loader/fixtures/packs/";

std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// The diagnostics, and the hash of a world that has run all that the library defines.
std::string outcome_of(const LoadResult& loaded) {
  const std::string messages = format(loaded.diagnostics);
  if (!loaded) return "refused: " + messages;
  World world(loaded.library);
  for (const std::string_view tween : loaded.library->tweens()) world.tweens().play(tween, world.targets().create());
  for (const std::string_view machine : loaded.library->machines()) {
    world.machines().start(machine, world.targets().create());
  }
  for (const EffectRow& row : loaded.library->effects()) world.effects().spawn(row.id());
  world.update(0.1);
  return "loaded: " + messages + std::to_string(world.hash());
}

/// Every thread makes every load, once in step with the others and once out of step.
void expect_loads_to_agree(const Loads& loads, std::string_view verdict) {
  const auto outcomes = expect_same_as_alone([&](std::size_t thread) {
    std::vector<std::string> own;
    for (const std::size_t shift : {std::size_t{0}, thread}) {
      for (std::size_t at = 0; at < loads.size(); ++at) own.push_back(outcome_of(loads[(at + shift) % loads.size()]()));
    }
    return own;
  });
  for (const std::string& outcome : outcomes[0]) EXPECT_TRUE(outcome.starts_with(verdict)) << outcome;
}

std::function<LoadResult()> load_of(std::string_view name, std::string_view bytes) {
  return [=] { return load({Buffer{name, bytes}}); };
}

TEST(LoadsAtOnce, FilesAndFoldersGiveWhatTheyGiveAlone) {
  expect_loads_to_agree({[] { return load(sample_data); }, [] { return load(packs + "every_field.yaml"); }}, "loaded");
}

TEST(LoadsAtOnce, PacksGiveWhatTheyGiveAlone) {
  const std::string pack = bytes_of(packs + "version_1.kcpack");
  expect_loads_to_agree({[] { return load(packs + "version_1.kcpack"); }, [] { return load(packs + "version_1.json"); },
                         load_of("game.kcpack", pack)},
                        "loaded");
}

TEST(LoadsAtOnce, SharedBuffersGiveWhatTheyGiveAlone) {
  expect_loads_to_agree(
      {load_of("a.yaml", "tweens: {pop: &pop {to: {scale: 2}, duration: 250ms, ease: backOut}, again: *pop}"),
       load_of("b.json", R"({"machines": {"door": {"states": ["shut", "open"],
                             "transitions": [{"from": "shut", "after": "random() * 0.1", "to": "open"}]
}
}
})"),
       load_of("c.csv", "id,file_path,duration,offset,sound\n7,fx/spark,0.5,0 1 0,bang\n"),
       load_of("d.tsv", "id\tfile_path\tloop\naura\tfx/aura\ttrue\n")},
      "loaded");
}

TEST(LoadsAtOnce, MistakesGiveTheMessagesThatTheyGiveAlone) {
  const std::string cut_pack = bytes_of(packs + "version_1.kcpack").substr(0, 100);
  expect_loads_to_agree(
      {load_of("syntax.yaml", "tweens: ["), load_of("syntax.json", R"({"tweens": {"a": tru}})"),
       load_of("names.yaml", "tweens: {a: {to: {postion: 1}, durration: 1, ease: bak_out}, b: {play: b}}"),
       load_of("guard.yaml", "machines: {m: {states: [a, b], transitions: [{from: a, if: 'hp >', to: c}]}}"),
       load_of("cells.csv", "id,file_path,duration\n7,fx/spark,soon\n7,,1\n"), load_of("cut.kcpack", cut_pack),
       [] { return load(packs + "missing.yaml"); },
       [] {
         return load({Buffer{"assets.yaml", "effects: [{id: a, file_path: version_2}]"}}, {.assets = packs});
       }},
      "refused");
}

/// A folder with one tween, which the test saves again with another goal.
class SavedProject {
 public:
  SavedProject() {
    std::filesystem::create_directories(folder);
    save("1");
  }
  SavedProject(const SavedProject&) = delete;
  SavedProject& operator=(const SavedProject&) = delete;
  ~SavedProject() { std::filesystem::remove_all(folder); }

  /// By a rename, so that a watcher never sees half of the file.
  void save(std::string_view goal) const {
    std::ofstream(folder / "draft.txt") << "tweens: {walk: {to: {position.x: " << goal << "}, duration: 2}}";
    std::filesystem::rename(folder / "draft.txt", folder / "walk.yaml");
  }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("kinecue-threads-" + std::to_string(std::random_device()()));
};

/// Null if no save shows within a minute.
std::shared_ptr<const Library> next_library(Watcher& watcher) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  for (; std::chrono::steady_clock::now() < deadline; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    if (const std::optional<LoadResult> saved = watcher.poll()) return saved->library;
  }
  return nullptr;
}

TEST(LoadsAtOnce, WatchersOnTheirOwnThreadsHandLibrariesToRunningWorlds) {
  // The policy decides whether the poll runs beside the frames, or after them on the world's own thread.
  const auto play = [](std::launch policy) {
    const SavedProject project;
    Watcher watcher(project.folder, {.interval = std::chrono::milliseconds(1)});
    World world(load(project.folder).library);
    const Target walker = world.targets().create();
    world.tweens().play("walk", walker);

    std::future<std::shared_ptr<const Library>> next = std::async(policy, [&] { return next_library(watcher); });
    project.save("100");
    for (int frame = 0; frame < 100; ++frame) world.update(0.01);
    EXPECT_TRUE(world.reload(next.get()));
    EXPECT_EQ(world.targets().get<float>(walker, "position.x"), 50);
    return world.hash();
  };
  const auto hashes = at_once([&](std::size_t /*thread*/) { return play(std::launch::async); });
  const std::uint64_t alone = play(std::launch::deferred);
  for (const std::uint64_t hash : hashes) EXPECT_EQ(hash, alone);
}

}  // namespace
}  // namespace kinecue::test
