// An effect backend that hands the game its changes as one array, so that a frame calls the game only once.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "kinecue/effect_backend.hpp"
#include "kinecue/kinecue.h"
#include "kinecue/library.hpp"

namespace kinecue::detail::c {

class BatchedBackend final : public EffectBackend {
 public:
  /// `library` gives the data whose cells the game may read as it creates an object.
  BatchedBackend(const kinecue_backend& game, std::function<std::shared_ptr<const Library>()> library)
      : game_(game), library_(std::move(library)) {}

  std::int32_t res_type() const { return game_.res_type; }

  /// Gives the game the changes that wait, and returns whether there were any. The game may cause more meanwhile.
  bool deliver();
  /// Drops the changes that wait for an object that the game has lost.
  void forget(Object object);

  std::optional<Object> create(const EffectRow& row) override;
  Time length(Object object) override;
  void set_instance(Object object, Effect instance) override;
  void start(Object object, const Pose& pose, Time age) override;
  void move(Object object, const Pose& pose) override;
  void set_speed(Object object, double speed) override;
  void stop(Object object) override;
  void recycle(Object object) override;
  void destroy(Object object) override;

 private:
  kinecue_backend game_;
  std::function<std::shared_ptr<const Library>()> library_;
  std::vector<kinecue_change> waiting_;
  std::vector<kinecue_change> delivered_;
  std::vector<std::byte> room_;
};

}  // namespace kinecue::detail::c
