// Follows the lines of a script in a world, and prints what happens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <ostream>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "cli/run/stand_in.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {

class Runner {
 public:
  /// A line of a script, as `tooling::read_script` gives it.
  using Line = inspect::Node;

  struct Settings {
    /// `Time::forever()` makes frames as long as `update` allows.
    Time frame;
    std::uint64_t seed = 0;
    bool as_json = false;
  };

  /// Makes the script's targets, and follows none of its lines yet.
  Runner(const std::shared_ptr<const Library>& library, const tooling::Script& script, const Settings& settings,
         std::ostream& output);

  void follow(const Line& line);
  /// What the lines `advance` and `print` do.
  void advance(Time length);
  void print(std::string_view label);
  /// Prints the events that no update has delivered.
  void finish();

  /// The duration of the playback of this name; 0 if it has ended.
  Time duration_of(const std::string& playback) const { return world_.tweens().duration(handle<Playback>(playback)); }

 private:
  struct Named {
    std::variant<Playback, Machine, Effect> handle;
    /// An instance's, which is kept so that it is dead, and not null, once the instance has ended.
    Target target{};
  };
  using Handles = std::map<std::string, Named>;

  struct Slot {
    std::vector<std::byte> bytes;
    Handles handles;
  };

  template <class Kind>
  Kind handle(const std::string& name) const {
    const Kind* found = std::get_if<Kind>(&handles_.at(name).handle);
    return found != nullptr ? *found : Kind{};
  }
  Target target(const std::string& name) const;
  std::string_view name_of(Target target) const;
  std::vector<Role> roles_of(const Line& line) const;

  void begin(const Line& line, const Named& begun);
  Named play(const Line& line);
  Named start(const Line& line);
  Named spawn(const Line& line);
  void control(const Line& line);
  void set_time_scale(const std::string& name, double scale);
  void write(Target target, const inspect::Node& values);
  void restore(const Slot& slot, bool is_fresh);
  void print(std::span<const Event> events);

  Settings settings_;
  std::ostream& output_;
  StandIn stand_in_;
  World world_;

  /// In the script's order. A new world gives out targets in order, so a target's index is its place here.
  std::vector<std::pair<std::string, Target>> actors_;
  std::map<std::string, Target> targets_;
  Handles handles_;
  std::map<std::string, Slot> slots_;
  /// What each path of a `reload` holds.
  std::map<std::string, std::shared_ptr<const Library>> reloads_;
};

}  // namespace kinecue::cli
