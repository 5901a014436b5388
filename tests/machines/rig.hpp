// A world with one target and one machine, whose events are read as a line of text.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/world.hpp"

namespace kinecue::test {

/// A project with the machine `m`, from that machine's keys and any further sections.
std::string project_of(std::string_view machine, std::string_view sections = {});

class Rig {
 public:
  explicit Rig(std::shared_ptr<const Library> library = nullptr, const WorldOptions& options = {});
  /// Loads `project_of(...)`.
  explicit Rig(const char* machine, std::string_view sections = {})
      : Rig(make_library(project_of(machine, sections))) {}

  /// Starts it on `target`, and forgets the events of that.
  Rig& start(Name name = "m", const StartOptions& options = {});
  bool send(Name event, List<Number> with = {}) { return machines.send(machine, event, with); }
  void advance(Time length);
  double get(Name variable) const { return machines.get(machine, variable); }
  /// The active leaves, with spaces between.
  std::string states() const;

  /// The events since the last call: `+entered -exited !emitted called() finished error:reason`, and
  /// `type:name` for those of tweens and effects.
  std::string trace();
  /// The last error's message.
  const std::string& message();

  /// Delivers the waiting events first, so that a restore does not bring them again.
  std::vector<std::byte> save();
  void reload(const char* new_machine, std::string_view sections = {});
  void restore(const std::vector<std::byte>& snapshot);

  World world;
  Machines& machines = world.machines();
  Target target = world.targets().create();
  Machine machine;

 private:
  void note(std::span<const Event> events);

  std::string trace_;
  std::string message_;
  std::size_t noted_ = 0;
};

}  // namespace kinecue::test
