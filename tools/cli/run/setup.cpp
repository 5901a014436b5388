#include "cli/run/setup.hpp"

#include "cli/console.hpp"

namespace kinecue::cli {

std::optional<Time> frame_at(double fps) {
  if (fps == 0) return Time::forever();
  if (fps >= 0.001 && fps <= ticks_per_second) return Time(1 / fps);
  refuse("'--fps' must be 0, or from 0.001 to 720000");
  return std::nullopt;
}

std::vector<Diagnostic> problems_of(const tooling::Script& script) {
  std::vector<Diagnostic> problems;
  for (const tooling::Script::Reload& reload : script.reloads) {
    problems.insert(problems.end(), reload.loaded.diagnostics.begin(), reload.loaded.diagnostics.end());
  }
  problems.insert(problems.end(), script.diagnostics.begin(), script.diagnostics.end());
  return problems;
}

}  // namespace kinecue::cli
