// `kinecue run`: plays the data with no engine.
#include <algorithm>
#include <iostream>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run/checker.hpp"
#include "cli/run/setup.hpp"
#include "cli/text.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {
namespace {

/// How long `--play` and `--start` run without `--for`, when what they start has no end or a distant one.
constexpr Time open_ended_length = 5;
constexpr Time longest_played_whole = 60;
constexpr int stand_in_list_size = 3;

std::optional<Time> length_in(const std::string& text) {
  const tooling::TimeResult read = tooling::read_time(text, "--for");
  if (!read.time) refuse(read.error);
  return read.time;
}

inspect::Node entry(std::string key, std::string text) {
  return {.type = inspect::Node::Type::text, .key = std::move(key), .text = std::move(text)};
}

inspect::Node map_of(std::string key, std::vector<inspect::Node> entries) {
  return {.type = inspect::Node::Type::map, .key = std::move(key), .children = std::move(entries)};
}

/// The script for `--play` or `--start`: one line, with a target for each role, or three for a list. Returns the exit
/// status.
int make_one_line_script(const RunOptions& options, const Library& library, tooling::Script& script) {
  const bool is_play = options.start.empty();
  const std::string& name = is_play ? options.play : options.start;
  const std::vector<std::string_view> names = is_play ? library.tweens() : library.machines();
  if (std::ranges::count(names, name) == 0) return refuse(unknown_name(is_play ? "tween" : "machine", name, names));

  std::vector<inspect::Node> targets = {map_of("target", {})};
  std::vector<inspect::Node> roles;
  const inspect::TweenInfo tween = is_play ? *inspect::tween(library, name) : inspect::TweenInfo();
  const inspect::MachineInfo machine = is_play ? inspect::MachineInfo() : *inspect::machine(library, name);
  const std::vector<Name>& role_names = is_play ? tween.roles : machine.roles;
  for (std::size_t index = 0; index < role_names.size(); ++index) {
    const std::string role = role_names[index].to_string();
    const bool is_list = (is_play ? tween.role_kinds : machine.role_kinds)[index] == RoleKind::list;
    for (int member = 0; member < (is_list ? stand_in_list_size : 1); ++member) {
      targets.push_back(map_of("role." + role + (is_list ? "." + std::to_string(member) : ""), {}));
      roles.push_back(entry(role, targets.back().key));
    }
  }
  const inspect::Node line = map_of("", {entry(is_play ? "play" : "start", name), entry("target", "target"),
                                         entry("as", is_play ? "playback" : "machine"), map_of("roles", roles)});
  const inspect::Node lines{.type = inspect::Node::Type::list, .key = "script", .children = {line}};
  script.data = map_of("", {map_of("targets", targets), lines});
  return exit_fine;
}

void show_quarters(Runner& runner, Time length) {
  std::int64_t reached = 0;
  for (int quarter = 0; quarter <= 4; ++quarter) {
    const std::int64_t next = length.ticks() * quarter / 4;
    runner.advance(Time::from_ticks(next - std::exchange(reached, next)));
    if (quarter == 4 || length > Time()) runner.print(quarter == 4 ? "end" : std::to_string(25 * quarter) + "%");
  }
}

}  // namespace

int run(const RunOptions& options) {
  const std::optional<Time> frame = frame_at(options.fps);
  const bool has_length = !options.length.empty();
  const std::optional<Time> length = has_length ? length_in(options.length) : Time();
  if (!frame || !length) return exit_bad_call;
  const Project project = load_project(options.paths);
  if (project.library == nullptr) return project.status;

  tooling::Script script;
  if (!options.script.empty()) script = tooling::read_script(options.script, *project.library);
  const std::vector<Diagnostic> problems = problems_of(script);
  print_diagnostics(problems);
  const int status =
      options.script.empty() ? make_one_line_script(options, *project.library, script) : status_of(problems);
  if (status != exit_fine) return status;

  Checker checker(project.library, script, {*frame, options.seed, options.format == "json"}, {.output = &std::cout});
  const std::vector<Diagnostic> failures = checker.follow_lines();
  Runner& runner = checker.runner();
  if (options.script.empty()) {
    const Time own = options.start.empty() ? runner.duration_of("playback") : Time::forever();
    show_quarters(runner, has_length ? *length : (own <= longest_played_whole ? own : open_ended_length));
  } else if (has_length) {
    runner.advance(*length);
  }
  runner.finish();
  print_diagnostics(failures);
  return status_of(failures);
}

}  // namespace kinecue::cli
