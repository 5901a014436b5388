// One machine in a scene, which logs each row that fires and each event that none takes. It is driven exactly as
// `kinecue test` would drive it, so what the user does can be written as a script.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "preview/server/chart.hpp"
#include "preview/server/scene.hpp"

namespace kinecue::previewer {

/// One thing that the user did.
struct Deed {
  enum class Kind : std::uint8_t { send, set, guard, move };

  Time time;
  Kind kind;
  /// The event, the variable, the host guard or the actor.
  std::string name;
  /// The event's numbers, by name; the new value; or the place on the stage.
  Json value;

  glm::dvec3 place() const { return {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()}; }
};

class MachineRun {
 public:
  /// A row that reads a property is asked once a frame, so frames are as long as a test's.
  static constexpr Time frame_length = Time::from_ticks(ticks_per_second / 60);

  /// What the page shows beside the world's own state.
  struct Marks {
    std::set<std::string> true_guards;
    /// The rows that the last deed, or the last tick with any, fired: in order, each once.
    std::vector<std::size_t> fired;
    Time fired_at;
  };

  struct Saved {
    Scene::Saved scene;
    Marks marks;
  };

  MachineRun(const Data& data, std::string_view machine, std::uint64_t seed);

  Scene& scene() { return scene_; }
  const Chart& chart() const { return chart_; }
  Machine machine() const { return machine_; }
  Time now() const { return scene_.world().now(); }

  /// False if the present data lacks what the deed names.
  bool can_do(const Deed& deed) const;
  void carry_out(const Deed& deed);
  void advance_frame(const Deadline& deadline) { scene_.advance(frame_length, deadline); }

  /// The cast must start as the present one does. Returns whether the table has changed.
  bool reload(const Data& data, Cast cast);
  Saved save() { return {scene_.save(), marks_}; }
  void restore(const Saved& saved);

  /// Its states, variables and timers. Takes `offset` and `limit`, for the rows whose guards, timers and cooldowns are
  /// wanted, and the `numbers` for those guards to read.
  Json observe(const Request& request) const;

 private:
  void connect();
  void supply_guard(const std::string& name);
  void send(const Deed& deed);
  void hear(const inspect::Firing& firing);
  std::string why_untaken(const inspect::Firing& firing) const;
  Json observe_rows(const Request& request, std::span<const inspect::Timer> pending) const;

  Chart chart_;
  Scene scene_;
  Machine machine_;
  Marks marks_;
};

}  // namespace kinecue::previewer
