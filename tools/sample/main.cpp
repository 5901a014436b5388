// A small game on Kinecue's public interface. Start reading at game.cpp; docs/sample.md is the tour.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <kinecue/kinecue.hpp>

#include "game.hpp"
#include "screen.hpp"
#include "window.hpp"

namespace sample {
namespace {

constexpr std::string_view usage =
    R"(usage: kinecue_sample [--data FOLDER] [--script FILE [--headless]] [--screenshot FILE.bmp]

  --data FOLDER      the game's tweens, effects and machines (data)
  --script FILE      plays this input, then ends; each line is like `30 right attack`
  --headless         opens no window, and plays the script at full speed
  --screenshot FILE  saves the last frame
)";

struct Options {
  std::string data = "data";
  std::string script;
  std::string screenshot;
  bool headless = false;
  bool help = false;
};

std::optional<Options> read_options(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    const bool has_value = at + 1 < words.size();
    if (word == "--help" || word == "-h") {
      options.help = true;
    } else if (word == "--headless") {
      options.headless = true;
    } else if (word == "--data" && has_value) {
      options.data = words[++at];
    } else if (word == "--script" && has_value) {
      options.script = words[++at];
    } else if (word == "--screenshot" && has_value) {
      options.screenshot = words[++at];
    } else {
      return std::nullopt;
    }
  }
  if (options.headless && options.script.empty()) return std::nullopt;
  return options;
}

int fail(const std::string& message) {
  std::cerr << "error: " << message << '\n';
  return 2;
}

/// Steps at a fixed rate, whatever the display's, until the player quits or the script, if there is one, ends.
void play_in(Window& window, Game& game, Screen& screen, kinecue::Watcher& watcher,
             const std::optional<InputScript>& script) {
  using Clock = std::chrono::steady_clock;
  constexpr auto frame = std::chrono::nanoseconds(std::chrono::seconds(1)) / Game::frames_per_second;
  Clock::time_point due = Clock::now();
  for (std::size_t played = 0;;) {
    if (const std::optional<kinecue::LoadResult> saved = watcher.poll()) {
      std::cerr << kinecue::format(saved->diagnostics);
      game.reload(*saved);
    }
    std::this_thread::sleep_until(due);
    // After a long stall, the lost time is dropped and not played at once.
    const Clock::time_point now = Clock::now();
    for (due = std::max<Clock::time_point>(due, now - 5 * frame); due <= now; due += frame) {
      const std::optional<Input> input = window.read_input();
      if (!input || (script && played == script->frames.size())) return;
      game.step(script ? script->frames[played++] : *input);
    }
    window.show(screen.draw(game));
  }
}

int run(const Options& options) {
  std::optional<InputScript> script;
  if (!options.script.empty()) {
    std::ifstream file(options.script);
    script = read_input_script(file);
    if (!file.eof() && script->error.empty()) return fail("cannot read " + options.script);
    if (!script->error.empty()) return fail(options.script + ", " + script->error);
  }

  kinecue::Watcher watcher(options.data);
  const kinecue::LoadResult loaded = kinecue::load(options.data);
  std::cerr << kinecue::format(loaded.diagnostics);
  if (!loaded) return 1;

  Game game(loaded.library);
  Screen screen;
  if (options.headless) {
    for (const Input& input : script->frames) game.step(input);
  } else {
    Window window;
    if (!window.is_open()) return fail(std::string("cannot open a window: ") + SDL_GetError());
    play_in(window, game, screen, watcher, script);
  }

  if (!options.screenshot.empty() && !save_screenshot(screen.draw(game), options.screenshot))
    return fail(SDL_GetError());
  const Scene& scene = game.scene();
  std::cout << "wave " << scene.wave << ": " << scene.hits << " hits, " << scene.defeated << " defeated, "
            << game.world().machines().get(scene.hero().machine, "hp") << " hp left\n";
  return 0;
}

}  // namespace
}  // namespace sample

int main(int argc, char** argv) {
  const std::optional<sample::Options> options = sample::read_options({argv + 1, argv + argc});
  if (options && !options->help) return sample::run(*options);
  (options ? std::cout : std::cerr) << sample::usage;
  return options ? 0 : 2;
}
