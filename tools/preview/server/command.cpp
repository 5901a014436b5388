// `kinecue preview`: serves the page, and hands each save to it.
#include <atomic>
#include <chrono>
#include <iostream>
#include <optional>
#include <thread>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "kinecue/watcher.hpp"
#include "preview/server/http.hpp"
#include "preview/server/studio.hpp"

namespace kinecue::cli {
namespace {

constexpr std::chrono::milliseconds look_interval{100};

void find_origins(const Paths& paths, previewer::Studio& studio) {
  inspect::Index index = inspect::index(paths);
  if (index.loaded) studio.take(previewer::Origins(std::move(index)));
}

void follow_saves(const Paths& paths, Watcher& watcher, previewer::Studio& studio,
                  const std::atomic<bool>& is_serving) {
  find_origins(paths, studio);
  while (is_serving) {
    std::this_thread::sleep_for(look_interval);
    if (std::optional<LoadResult> saved = watcher.poll()) {
      print_diagnostics(saved->diagnostics);
      const bool has_loaded = saved->library != nullptr;
      studio.take(std::move(*saved));
      if (has_loaded) find_origins(paths, studio);
    }
  }
}

}  // namespace

int preview(const PreviewOptions& options) {
  Watcher watcher(options.paths, {.interval = look_interval});
  LoadResult loaded = load(options.paths);
  print_diagnostics(loaded.diagnostics);
  if (status_of(loaded.diagnostics) == exit_bad_call) return exit_bad_call;

  previewer::Studio studio(options.paths);
  studio.take(std::move(loaded));
  previewer::HttpServer server([&](std::string_view call, std::string_view body) { return studio.answer(call, body); });
  const std::optional<int> port = server.bind(options.port);
  if (!port) {
    return refuse("port " + std::to_string(options.port) +
                  " is in use or reserved; choose another with '--port N', or any free one with '--port 0'");
  }
  std::cout << "Previewing at http://127.0.0.1:" << *port << "/ (Ctrl+C stops)" << std::endl;

  std::atomic<bool> is_serving = true;
  std::thread follower([&] { follow_saves(options.paths, watcher, studio, is_serving); });
  server.serve();
  is_serving = false;
  follower.join();
  return refuse("cannot go on listening on port " + std::to_string(*port));
}

}  // namespace kinecue::cli
