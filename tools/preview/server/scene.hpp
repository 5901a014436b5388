// A world with something playing in it, and what the page's stage shows of it.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/run/stand_in.hpp"
#include "kinecue/tween_options.hpp"
#include "kinecue/world.hpp"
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
  struct Actor {
    std::string name;
    Target target;
    /// Empty for the main target. A list's members share theirs.
    std::string role{};
  };

  /// It starts with the main target, at the origin, and with empty pools.
  explicit Scene(const Data& data);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  World& world() { return world_; }
  const World& world() const { return world_; }
  /// The main target, then the roles.
  std::span<const Actor> actors() const { return actors_; }
  /// Targets for these roles, three for a list. New ones are put in a row beside the main target. `kinds` has one for
  /// each role.
  std::vector<Role> cast(std::span<const Name> roles, std::span<const RoleKind> kinds);

  void advance(Time length, const Deadline& deadline);
  void reload(const Data& data);

  /// The live instances, oldest first.
  std::vector<Effect> effects() const;
  /// The time, and the poses of the targets and of the newest instances.
  Json frame() const;
  /// The last of the events since the call before.
  Json take_events();

 private:
  struct Spawned {
    Effect effect;
    std::string name;
  };

  World make_world(const Data& data);
  Target stand_in(Name role, const std::string& name);
  /// An effect's `name` in place of its id.
  Name name_in(const Event& event) const;
  void note(const Event& event);
  Json describe(const Actor& actor) const;
  Json describe(const Spawned& spawned) const;

  cli::StandIn backend_;
  std::vector<std::int32_t> res_types_;
  World world_;
  std::vector<Actor> actors_;
  std::vector<Spawned> spawned_;
  std::deque<std::string> events_;
};

}  // namespace kinecue::previewer
