#include <filesystem>
#include <iostream>
#include <string>
#include <system_error>
#include <vector>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {
namespace {

constexpr const char* tweens = R"(# Try: kinecue run data --play pop_in
tweens:
  pop_in:
    parallel:
      - {from: {scale: 0}, duration: 300ms, ease: back_out}
      - {from: {opacity: 0}, duration: 150ms}

  breathe: {to: {scale: 1.05}, duration: 1, ease: sine_in_out, repeat: forever, repeat_mode: yoyo}

  burst_open:
    sequence:
      - {shake: {angle: 8}, duration: 400ms}
      - spawn: sparkle
      - {punch: {scale: 0.3}, duration: 250ms}
)";

constexpr const char* machines = R"(# Try: kinecue run data --script demo.yaml
machines:
  chest:
    states:
      closed: {play: breathe}
      opening: {play: burst_open}
      open: {type: final, enter: {spawn: coins}}
    transitions:
      - {from: closed, event: use, to: opening}
      - {from: opening, event: done.tween.burst_open, to: open}
)";

constexpr const char* effects = R"(id,file_path,repeat_count,duration
sparkle,fx/sparkle,4,0.5
coins,fx/coins,1,1.5
)";

constexpr const char* script = R"(targets:
  box: {position: [2, 0, 0]}
script:
  - {start: chest, target: box, as: chest}
  - advance: 1
  - {send: use, to: chest}
  - advance: 3
)";

constexpr const char* chest_test = R"(# Try: kinecue test data --coverage
targets:
  box: {}
script:
  - {start: chest, target: box, as: chest}
  - advance: 1
  - expect: {chest.states: [closed], pools.coins.live: 0}
  - expect_no_events: [{effect_spawned: sparkle}]

  - {send: use, to: chest}
  - advance: 1
  - expect_events:
      - state_entered: opening
      - effect_spawned: sparkle
      - effect_spawned: coins
  - expect: {chest.states: [open], pools.coins.live: 1, box.scale.x: {min: 1, max: 1.05}}
)";

constexpr const char* settings = R"({
  "json.schemas": [{"fileMatch": ["/data/**/*.json"], "url": "./schemas/kinecue.schema.json"}],
  "yaml.schemas": {"./schemas/kinecue.schema.json": ["/data/**/*.yaml", "/data/**/*.yml"]},
  "files.associations": {"**/data/**/*.json": "jsonc"}
}
)";

constexpr const char* extensions = R"({"recommendations": ["redhat.vscode-yaml"]}
)";

struct StarterFile {
  std::string name;
  std::string text;
  /// Printed if another file of this name is in the way.
  const char* advice = "";
};

std::vector<StarterFile> starter_files() {
  std::vector<StarterFile> files;
  for (const tooling::Schema& schema : tooling::schemas()) {
    files.push_back({"schemas/" + std::string(schema.name), schema.text});
  }
  files.push_back({"data/tweens.yaml", tweens});
  files.push_back({"data/machines.yaml", machines});
  files.push_back({"data/effects.csv", effects});
  files.push_back({"demo.yaml", script});
  files.push_back({"data/tests/chest.yaml", chest_test});
  files.push_back({".vscode/extensions.json", extensions});
  files.push_back({".vscode/settings.json", settings, settings});
  return files;
}

}  // namespace

int init(const InitOptions& options) {
  for (const StarterFile& file : starter_files()) {
    const std::filesystem::path path = to_path(options.folder) / to_path(file.name);
    const std::string shown = tooling::printable(to_text(path));
    std::error_code missing;
    if (std::filesystem::exists(std::filesystem::symlink_status(path, missing))) {
      std::cout << "kept  " << shown << (*file.advice == '\0' ? "\n" : ", which needs these settings:\n")
                << file.advice;
    } else if (write_file(to_text(path), file.text) == exit_fine) {
      std::cout << "wrote " << shown << '\n';
    } else {
      return exit_bad_call;
    }
  }
  std::cout << "\nIn that folder, try:\n  kinecue validate data\n  kinecue run data --script demo.yaml\n"
               "  kinecue test data\n";
  return exit_fine;
}

}  // namespace kinecue::cli
