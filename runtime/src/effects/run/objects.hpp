// The backends' objects. Every call to a backend is made here, so each object gets its calls in the promised order.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>

#include "core/core.hpp"
#include "core/index_list.hpp"
#include "kinecue/effect_backend.hpp"

namespace kinecue::detail::effects {

struct alignas(cache_line) ObjectRecord {
  enum class State : std::uint8_t { hidden, running, fading };

  /// Null in a headless world, and once the object is lost or destroyed: the record then stands in for it.
  EffectBackend* backend = nullptr;
  EffectBackend::Object object = 0;
  /// `kind_of` the row that it was made from.
  std::uint64_t kind = 0;
  double speed = 1;
  /// In its pool's free list.
  Links links;
  std::uint32_t pool = none;
  /// The instance that has it, or `none` while it is free.
  std::uint32_t instance = none;
  State state = State::hidden;
  bool is_lost = false;
};

/// Equal for rows whose objects can stand in for each other: those with one id and one resource.
std::uint64_t kind_of(const EffectRow& row);

class Objects {
 public:
  Objects(Core& core, std::span<const BackendSlot> backends);
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;

  bool is_headless() const { return backends_.empty(); }
  /// Whether a backend's code is running.
  bool is_in_backend() const { return is_in_backend_; }
  /// Whether `call` comes from a backend; if so, reports an error. A backend runs in the middle of changes to the
  /// pools, so it may make none itself.
  bool refuses(const Name& call) {
    if (is_in_backend_) report_refusal(call);
    return is_in_backend_;
  }
  /// Every index below this is a record.
  std::uint32_t size() const { return size_; }
  ObjectRecord& operator[](std::uint32_t index) const { return records_[index]; }

  /// If the backend fails it gives `none`, and the caller calls `report_failure`.
  std::uint32_t create(const EffectRow& row, std::uint32_t pool);
  /// Puts a new object in the record of a lost one. False if that fails.
  bool replace(std::uint32_t index, const EffectRow& row);
  void report_failure(const EffectRow& row);
  void destroy(std::uint32_t index);
  /// For the end of the world. From then on `is_in_backend` stays true, so that nothing can spawn.
  void destroy_all();

  Ticks length(std::uint32_t index);
  void set_instance(std::uint32_t index, Effect instance);
  void start(ObjectRecord& record, Effect instance, const Pose& pose, Ticks age);
  void move(std::uint32_t index, const Pose& pose);
  void set_speed(std::uint32_t index, double speed);
  /// Does nothing unless the object is running.
  void stop(std::uint32_t index);
  /// Hides the object, and stops it first if it is running.
  void recycle(std::uint32_t index) { recycle(records_[index]); }
  void recycle(ObjectRecord& record);

  bool report_lost(const EffectBackend& backend, EffectBackend::Object object);
  bool has_lost() const { return !lost_.empty(); }
  /// The objects reported since the last call. Some may have been dropped since, and are no longer `is_lost`.
  Vector<std::uint32_t> take_lost() { return std::exchange(lost_, Vector<std::uint32_t>(&core_.memory)); }

  // For a rollback, which changes what the records hold and then calls `index_again`.

  /// Gives an object that exists a new record.
  std::uint32_t adopt(const ObjectRecord& record);
  void mark_lost(std::uint32_t index);
  void index_again();

 private:
  class BackendCall;

  using Key = std::pair<const EffectBackend*, EffectBackend::Object>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const { return std::hash<EffectBackend::Object>()(key.second); }
  };

  void report_refusal(const Name& call);
  EffectBackend* backend_for(std::int32_t res_type) const;

  Core& core_;
  Vector<BackendSlot> backends_;
  Paged<ObjectRecord> records_;
  std::uint32_t size_ = 0;
  Vector<std::uint32_t> unused_;
  std::pmr::unordered_map<Key, std::uint32_t, KeyHash> by_object_;
  Vector<std::uint32_t> lost_;
  bool is_in_backend_ = false;
};

}  // namespace kinecue::detail::effects
