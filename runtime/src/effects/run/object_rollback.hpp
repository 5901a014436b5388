// Carries the backends' objects across a rollback. A checkpoint has their records as they were, while the objects
// themselves have gone on: some have been started or stopped since, some created and some destroyed.
#pragma once

#include <cstdint>

#include "effects/run/effect_store.hpp"

namespace kinecue::detail::effects {

/// It lasts for one rollback, and does nothing in a headless world.
class ObjectRollback {
 public:
  /// Before the checkpoint is copied back.
  explicit ObjectRollback(Store& store);

  /// After the copy: makes the records true of the objects that there are. It calls no backend.
  void fit();
  /// Stops, starts and moves the objects that differ, and creates those that are missing.
  void tell_backends();

 private:
  /// An object from before the rollback.
  struct Present {
    EffectBackend* backend = nullptr;
    EffectBackend::Object object = 0;
    std::uint64_t kind = 0;
    double speed = 1;
    ObjectRecord::State state = ObjectRecord::State::hidden;
    /// Its pool's row.
    std::uint32_t row = none;
    /// Of the instance that it shows, if there is one.
    Effect instance{};
    std::uint64_t order = 0;
    Pose pose{};
  };

  /// Returns whether the record had another object.
  bool put_in_record(std::uint32_t index, Present& present);
  void fill_from_leftovers();
  void pool_leftovers();

  Store& store_;
  /// By the index of their records. An entry has no backend once a record has taken its object.
  Vector<Present> present_;
  /// The records that have no object yet, and those whose object shows an instance that is gone.
  Vector<std::uint32_t> unfilled_;
  Vector<std::uint32_t> outdated_;
  /// The new records of the objects that were left over.
  Vector<Pools::Returned> leftovers_;
};

}  // namespace kinecue::detail::effects
