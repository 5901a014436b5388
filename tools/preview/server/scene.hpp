// A world with something playing in it, and what the page's stage and log show of it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/run/observation.hpp"
#include "cli/run/stand_in.hpp"
#include "kinecue/tween_options.hpp"
#include "kinecue/world.hpp"
#include "preview/server/cast.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

/// A library that loaded, and what each world of it needs.
struct Data {
  explicit Data(std::shared_ptr<const Library> loaded);

  std::shared_ptr<const Library> library;
  std::vector<std::int32_t> res_types;
};

/// Refuses a call once it has taken too long, so that no data can hang the server.
class Deadline {
 public:
  void check() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Scene {
 public:
  /// Which events become lines, and how many lines it keeps between two calls of `take_lines`.
  struct Reporting {
    EventMask types;
    std::size_t most_lines;
  };

  struct Spawned {
    Effect effect;
    std::string name;
  };

  /// All that changes as it plays. It holds no library, so it may be restored after a reload.
  struct Saved {
    std::vector<std::byte> world;
    std::vector<Spawned> spawned;
    std::size_t heard = 0;
  };

  /// It starts with the cast's targets, and with empty pools.
  Scene(const Data& data, Cast cast, std::uint64_t seed, const Reporting& reporting);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  World& world() { return world_; }
  const World& world() const { return world_; }
  const Cast& cast() const { return cast_; }
  /// That of the actor with this index.
  Target target(std::size_t actor) const { return targets_.at(actor); }
  /// The index of the actor with this name, if there is one.
  std::optional<std::size_t> find(std::string_view name) const;
  /// The targets of the cast's roles. Their names last until it next changes.
  std::vector<Role> roles() const;
  /// Returns the target of the actor with that name, which is new, or is set up anew, if the actor is.
  Target admit(const Actor& actor);
  /// Sets that actor's position so that it is drawn at `place`.
  void move(std::string_view name, const glm::dvec3& place);
  /// For a cast that starts alike.
  void redraw_as(Cast cast) { cast_ = std::move(cast); }

  void advance(Time length, const Deadline& deadline);
  /// It may need a new world. `connect` gives either one the functions that it needs before it takes up the data.
  void reload(
      const Data& data, const std::function<void()>& connect = [] {});
  Saved save();
  void restore(const Saved& saved);

  /// The live instances, oldest first.
  std::vector<Effect> effects() const;
  /// The actor's properties, as its curves show them.
  cli::Facts facts_of(std::size_t actor) const;
  /// The time, and the poses of the targets and of the newest instances.
  Json frame() const;

  /// Adds a line of the preview's own, after the events that have happened so far.
  void note(Json line);
  /// The lines since the call before. Past the most, only errors are kept, and a last line counts the rest.
  Json take_lines();

 private:
  World make_world(const Data& data);
  /// Gives the target what the actor starts with, and returns it.
  Target set_up(const Actor& actor, Target target);
  void hear(std::span<const Event> events);
  /// An effect's `name` in place of its id.
  Name name_in(const Event& event) const;
  bool has_room_for_line(bool is_error = false);
  Json describe(std::size_t actor) const;
  Json describe(const Spawned& spawned) const;

  cli::StandIn backend_;
  std::vector<std::int32_t> res_types_;
  std::uint64_t seed_;
  Reporting reporting_;
  World world_;
  Cast cast_;
  /// One for each actor.
  std::vector<Target> targets_;
  std::vector<Spawned> spawned_;
  /// How many of the world's present batch of events it has been through.
  std::size_t heard_ = 0;
  Json lines_ = Json::array();
  std::size_t lines_left_out_ = 0;
};

/// A line of the log that tells of the preview itself.
Json notice(Time time, const std::string& message);

}  // namespace kinecue::previewer
