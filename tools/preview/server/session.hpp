// A scene that one page drives: a running machine, or pools to spawn from. It runs on through each save.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "kinecue/inspect.hpp"
#include "preview/server/scene.hpp"

namespace kinecue::previewer {

class Session {
 public:
  /// Takes `machine`, the name of one to start; without it the session is for spawning.
  Session(const Data& data, const Request& request);

  void reload(const Data& data);

  /// Does what the request has of `guards`, `set`, `send` and its `with`, `spawn` and its `count`, and `stop`; then
  /// moves on by `dt`. Returns the frame, with the machine's state, the events, and the pools named in `pools`.
  Json step(const Request& request);

 private:
  void start_machine();
  void supply_guards(const Library& library);
  void drive_machine(const Request& request);
  void drive_effects(const Request& request);
  Json observe_machine() const;
  Json observe_pool(std::string_view name) const;

  Scene scene_;
  std::string machine_name_;
  /// Of that machine in the present data.
  std::optional<inspect::MachineInfo> info_;
  Machine machine_;
  std::set<std::string> true_guards_;
  /// Places the next spawn.
  std::size_t spawns_ = 0;
};

}  // namespace kinecue::previewer
