// `kinecue run`: plays the data with no engine.
#include <algorithm>
#include <iostream>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run/runner.hpp"
#include "cli/run/script.hpp"
#include "defs/scope.hpp"
#include "library/link.hpp"
#include "loader/decode/decoder.hpp"

namespace kinecue::cli {
namespace {

/// How long `--play` and `--start` run without `--for`, when what they start has no end or a distant one.
constexpr Time open_ended_length = 5;
constexpr Time longest_played_whole = 60;

std::optional<Time> frame_at(double fps) {
  if (fps == 0) return Time::forever();
  if (fps >= 0.001 && fps <= ticks_per_second) return Time(1 / fps);
  refuse("'--fps' must be 0, or from 0.001 to 720000");
  return std::nullopt;
}

Line advance_line(Time length) {
  Line line;
  line.verb = Verb::advance;
  line.time = length;
  return line;
}

Line print_line(std::string label) {
  Line line;
  line.subject = std::move(label);
  return line;
}

// The script for `--play` or `--start`: one line, with a target for each role.
std::optional<Script> one_line_script(const RunOptions& options, const Library& library) {
  const bool is_play = options.start.empty();
  const std::string& name = is_play ? options.play : options.start;
  const std::vector<std::string_view> names = is_play ? library.tweens() : library.machines();
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) {
    const std::optional<std::size_t> nearest = detail::nearest_word(name, names);
    refuse(std::string("there is no ") + (is_play ? "tween" : "machine") + " named " + detail::quote(name) +
           (nearest ? "; " + detail::did_you_mean(names[*nearest]) : ""));
    return std::nullopt;
  }

  Script script;
  script.targets.push_back({Script::default_target, {}});
  Line& line = script.lines.emplace_back();
  line.verb = is_play ? Verb::play : Verb::start;
  line.subject = name;
  line.object = Script::default_target;
  line.as = is_play ? "playback" : "machine";
  const detail::Definitions& definitions = detail::definitions_of(library);
  for (const detail::Word& role : is_play ? definitions.tweens[index].roles : definitions.machines[index].roles) {
    script.targets.push_back({"role." + role.text, {}});
    line.roles.push_back({role.text, script.targets.back().name});
  }
  return script;
}

void show_quarters(Runner& runner, Time length) {
  std::int64_t reached = 0;
  for (int quarter = 0; quarter <= 4; ++quarter) {
    const std::int64_t next = length.ticks() * quarter / 4;
    runner.follow(advance_line(Time::from_ticks(next - std::exchange(reached, next))));
    if (quarter == 4 || length > Time())
      runner.follow(print_line(quarter == 4 ? "end" : std::to_string(25 * quarter) + "%"));
  }
}

}  // namespace

int run(const RunOptions& options) {
  const std::optional<Time> frame = frame_at(options.fps);
  const bool has_length = !options.length.empty();
  const std::optional<Time> length = has_length ? parse_time(options.length, "--for") : Time();
  if (!frame || !length) return exit_bad_call;
  const Project project = load_project(options.paths);
  if (project.library == nullptr) return project.status;

  LoadedScript loaded;
  if (!options.script.empty()) {
    loaded = load_script(options.script, *project.library);
  } else if (std::optional<Script> script = one_line_script(options, *project.library)) {
    loaded.script = std::move(*script);
  } else {
    loaded.status = exit_bad_call;
  }
  if (loaded.status != exit_fine) return loaded.status;

  Runner runner(project.library, loaded.script, {*frame, options.seed, options.format == "json"}, std::cout);
  for (const Line& line : loaded.script.lines) runner.follow(line);
  if (options.script.empty()) {
    const Time own = options.start.empty() ? runner.duration_of("playback") : Time::forever();
    show_quarters(runner, has_length ? *length : (own <= longest_played_whole ? own : open_ended_length));
  } else if (has_length) {
    runner.follow(advance_line(*length));
  }
  runner.finish();
  return exit_fine;
}

}  // namespace kinecue::cli
