// Saves the instances, and puts those of a snapshot in the place of the running ones.
#pragma once

#include <cstdint>

#include "core/bytes.hpp"
#include "effects/run/attachments.hpp"
#include "effects/run/effect_image.hpp"
#include "effects/run/effect_store.hpp"

namespace kinecue::detail::effects {

/// A restore is three calls: `read`, `restore_instances` and `restore_pools`. The snapshot's bytes must outlast them.
class Snapshot {
 public:
  Snapshot(Store& store, Attachments& attachments);

  void save(Writer& writer) const { save_effects(writer, store_.instances, store_.pools, store_.targets); }
  /// Changes nothing in the world, since a later section may still be refused.
  void read(Reader& reader) { image_.read(reader, store_.core.image(), store_.targets.image()); }
  /// Calls no backend, since a backend may read the world, and other systems are not restored yet.
  void restore_instances();
  /// Once every system is restored: stops and starts the objects that differ, and sets the pools' sizes and counters.
  void restore_pools();

  bool is_idle() const { return spare_objects_.empty(); }

 private:
  std::uint32_t take_surviving_object(const EffectImage::SavedInstance& saved);
  void remove_running_instances();
  void restore_cooldowns();
  void restore_instance(const EffectImage::SavedInstance& saved, RowVersion& version, std::uint32_t object);
  void restore_objects();
  void restore_counters();

  Store& store_;
  Attachments& attachments_;

  EffectImage image_;
  /// The world's pool for each pool of the image.
  Vector<Pool*> saved_pools_;
  /// The objects of the running instances that are not in the snapshot.
  Vector<Pools::Returned> spare_objects_;
};

}  // namespace kinecue::detail::effects
