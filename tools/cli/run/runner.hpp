// Follows the lines of a script in a world, and prints what happens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <ostream>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "cli/run/observation.hpp"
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

  /// Either may be empty.
  struct Listeners {
    /// Hears each event once, by the end of the line that caused it, whether or not an update has delivered it.
    std::function<void(const Event&)> on_event;
    std::function<void(const inspect::Firing&)> on_row;
  };

  /// Makes the script's targets, and follows none of its lines yet. With no output it prints nothing.
  Runner(const std::shared_ptr<const Library>& library, const tooling::Script& script, const Settings& settings,
         std::ostream* output, Listeners listeners);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// It does not take the lines that expect something, which are for a `Checker`.
  void follow(const Line& line);
  /// What the lines `advance` and `print` do.
  void advance(Time length);
  void print(std::string_view label);
  /// Tells the listener of the events that wait for the next update. `follow` does so after each line.
  void hear_pending() { hear(world_.pending_events()); }
  /// Prints the events that no update has delivered.
  void finish();

  /// The duration of the playback of this name; 0 if it has ended.
  Time duration_of(const std::string& playback) const { return world_.tweens().duration(handle<Playback>(playback)); }

  const World& world() const { return world_; }
  /// These take names that the script has given by now.
  Target target(const std::string& name) const;
  Facts facts_of(const std::string& handle) const;
  template <class Kind>
  Kind handle(const std::string& name) const {
    const Kind* found = std::get_if<Kind>(&handles_.at(name).handle);
    return found != nullptr ? *found : Kind{};
  }
  /// Empty if the script has no name for it.
  std::string_view name_of(Target target) const;
  /// The machine of the data's that it was started as. For the machine of an event that is being heard.
  const std::string& definition_of(Machine machine) const { return machine_names_.at(machine.index); }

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
    std::vector<std::string> machine_names;
    std::map<std::string, bool> guards;
    std::size_t heard = 0;
  };

  std::vector<Role> roles_of(const Line& line) const;

  void act(const Line& line);
  void begin(const Line& line, const Named& begun);
  Named play(const Line& line);
  Named start(const Line& line);
  Named spawn(const Line& line);
  void control(const Line& line);
  void set_time_scale(const std::string& name, double scale);
  void write(Target target, const inspect::Node& values);
  void restore(const Slot& slot, bool is_fresh);
  void serve_guard(const std::string& name);
  void serve_guards();
  void hear(std::span<const Event> events);
  void print(std::span<const Event> events);

  Settings settings_;
  std::ostream* output_;
  Listeners listeners_;
  /// How many of the events that wait for the next update have been heard.
  std::size_t heard_ = 0;
  StandIn stand_in_;
  World world_;

  /// In the script's order. A new world gives out targets in order, so a target's index is its place here.
  std::vector<std::pair<std::string, Target>> actors_;
  std::map<std::string, Target> targets_;
  Handles handles_;
  /// By the index of the machine's handle.
  std::vector<std::string> machine_names_;
  /// The answer of each host guard that a line has set.
  std::map<std::string, bool> guards_;
  std::map<std::string, Slot> slots_;
  /// What each path of a `reload` holds.
  std::map<std::string, std::shared_ptr<const Library>> reloads_;
};

}  // namespace kinecue::cli
