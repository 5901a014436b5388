// What stands in for a game, so that data can be played without one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "kinecue/world.hpp"

namespace kinecue::cli {

/// A backend that draws nothing and reports a length of 1 s. It must outlive the worlds that it makes.
class StandIn final : public EffectBackend {
 public:
  /// Worlds made from now on have a backend for each `res_type` of this library, so they can reload it.
  void serve(const Library& library);

  /// Its host eases are linear. Host guards are false and host actions only report `called`, as in any world that is
  /// given none.
  World make_world(const std::shared_ptr<const Library>& library, std::uint64_t seed);
  static void reload(World& world, const std::shared_ptr<const Library>& library);
  /// Makes each of them linear.
  static void define_host_eases(World& world, const Library& library);

  std::optional<Object> create(const EffectRow& /*row*/) override { return ++created_; }
  void start(Object /*object*/, const Pose& /*pose*/, Time /*age*/) override {}
  void move(Object /*object*/, const Pose& /*pose*/) override {}
  void stop(Object /*object*/) override {}
  void destroy(Object /*object*/) override {}
  Time length(Object /*object*/) override { return 1; }

 private:
  std::vector<BackendSlot> slots_;
  Object created_ = 0;
};

}  // namespace kinecue::cli
