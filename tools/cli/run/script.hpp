// A script for `kinecue run`, decoded and checked.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kinecue/library.hpp"
#include "kinecue/time.hpp"
#include "kinecue/value.hpp"

namespace kinecue::cli {

enum class Verb : std::uint8_t {
  advance,
  play,
  start,
  spawn,
  pause,
  resume,
  stop,
  complete,
  restart,
  seek,
  speed,
  kill,
  set_parent,
  send,
  set,
  change_state,
  write,
  time_scale,
  destroy,
  save,
  restore,
  reload,
  print,
};

/// One entry of a `with` or of `values`.
struct Argument {
  std::string name;
  Value value;
  bool is_boolean = false;
};

struct Casting {
  std::string role;
  std::string target;
};

/// The playbacks that a control applies to when it names no handle. With nothing set, all of them.
struct Filter {
  std::string tween;
  std::string tag;
  std::string target;
};

struct Line {
  Verb verb = Verb::print;
  /// What follows the verb: a tween, machine, effect, event, handle, target, slot or label. Empty for `all`.
  std::string subject;
  std::optional<Filter> filter;

  /// `target` or `parent`; or a `to` that names a target, machine, state or label.
  std::string object;
  std::string as;
  std::vector<Argument> arguments;
  std::vector<Casting> roles;
  std::vector<std::string> tags;

  /// The length of an `advance` or `pause`, the `delay` of a `play`, or where a `seek` goes.
  std::optional<Time> time;
  /// A speed or a time scale.
  double rate = 1;
  /// `keep`, `silent`, `force` or `fresh`.
  bool flag = false;

  glm::vec3 position{0};
  glm::quat orientation = Pose().orientation;
  Value scale = 1;

  /// What a `reload` found.
  std::shared_ptr<const Library> library;
};

struct Script {
  /// The name of the one target of a script that lists none.
  static constexpr const char* default_target = "target";

  struct Actor {
    std::string name;
    std::vector<Argument> values;
  };

  std::vector<Actor> targets;
  std::vector<Line> lines;
};

struct LoadedScript {
  Script script;
  /// Not `exit_fine` if the script, or data that it reloads, has errors.
  int status = 0;
};

/// Reads the script, checks its names against the data, and prints its diagnostics on standard error.
LoadedScript load_script(const std::string& path, const Library& library);

/// Reads a time as the data spells it. `option` goes into the message that is printed if that fails.
std::optional<Time> parse_time(const std::string& text, std::string_view option);

}  // namespace kinecue::cli
