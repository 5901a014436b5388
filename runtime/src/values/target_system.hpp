// Targets: their lives and their time scales. Their properties are in `Values`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/clock.hpp"
#include "core/core.hpp"
#include "core/index_list.hpp"
#include "core/slot_pool.hpp"

namespace kinecue::detail {

/// The fields that the start and the end of a playback read come first, to share a cache line.
struct TargetRecord {
  double time_scale = 1;
  /// For an effect's instance, its parent's scale. The effect system keeps it, also across a restore.
  double inherited_scale = 1;
  /// Bit n is set if property n, of the first 64, may differ from its default.
  std::uint64_t touched = 0;
  /// The effect system's number for the instance that this target is, if it is one.
  std::uint32_t instance = none;
  /// The number of bindings and playbacks' claims on its properties. With none, its values change only by `set`.
  std::uint32_t claims = 0;

  // The heads of the lists of what is on it. Each system keeps its own list, and a restore empties them.
  IndexList playbacks;
  IndexList roles;
  IndexList machines;
  IndexList attached;

  /// How many `TargetSystem::hold`s have not been released.
  std::uint32_t holds = 0;

  /// Its own scale times the one it inherits, at most `highest_time_scale`.
  double scale() const { return std::min(highest_time_scale, time_scale * inherited_scale); }
  /// Whether it has no bindings, playbacks, machines, attached effects or holds, so that no listener needs to hear of
  /// its end.
  bool is_bare() const {
    return (claims | holds) == 0 && (playbacks.first & roles.first & machines.first & attached.first) == none;
  }
  /// The size of those first fields, for prefetching.
  static constexpr std::size_t playback_part() { return offsetof(TargetRecord, roles); }
};

class TargetListener {
 public:
  /// Its handle is already stale, but its index still gives its record and its last values.
  virtual void on_target_ending(std::uint32_t target) = 0;
  /// The result of `TargetSystem::rate` may have changed for this target.
  virtual void on_target_rescaled(std::uint32_t target) = 0;
  virtual void on_world_rescaled() = 0;

 protected:
  ~TargetListener() = default;
};

class Channels;

class TargetSystem {
 public:
  explicit TargetSystem(Core& core);

  void connect(Channels& channels) { channels_ = &channels; }

  /// Listeners are told in the order they were added. The world adds machines, then playbacks, then effects.
  void add_listener(TargetListener& listener) { listeners_.push_back(&listener); }

  Target create() {
    const Target target = slots_.create();
    slots_[target.index] = {};
    return target;
  }
  /// The same for an effect's instance, which mostly gets the slot of one that has just ended.
  KINECUE_INLINE SlotPool<TargetRecord, Target>::Created create_record() {
    const auto created = slots_.create_warm_item();
    created.item = {};
    return created;
  }
  /// Within a `Core::Call`. False for a stale handle.
  bool destroy(Target target);

  /// A faster `destroy` for a live target that `is_bare`, and whose channels have been cleared.
  void drop(std::uint32_t index, TargetRecord& record) {
    record.instance = none;
    slots_.destroy(index, record);
  }

  /// Keeps a destroyed target's record and values readable, for a step that has to finish first.
  void hold(std::uint32_t index) { ++slots_[index].holds; }
  void release(std::uint32_t index);

  TargetRecord* find(Target target) const { return slots_.find(target); }
  TargetRecord& operator[](std::uint32_t index) const { return slots_[index]; }
  bool is_live(std::uint32_t index) const { return slots_.is_live(index); }
  Target handle(std::uint32_t index) const { return slots_.handle(index); }
  std::uint32_t size() const { return slots_.size(); }
  std::uint32_t live() const { return slots_.live(); }
  /// Prefetches its generation and this much of its record.
  void prefetch_record(std::uint32_t index, std::size_t size = sizeof(TargetRecord)) const {
    slots_.prefetch_slot(index, size);
  }

  double scale(std::uint32_t index) const { return slots_[index].scale(); }
  /// How fast time runs for what is on this target.
  double rate(std::uint32_t index) const { return rate(slots_[index]); }
  KINECUE_INLINE double rate(const TargetRecord& target) const { return core_.time_scale() * target.scale(); }

  void set_time_scale(std::uint32_t index, double scale);
  void set_inherited_scale(std::uint32_t index, double scale);
  void set_world_time_scale(double scale);

  void save(Writer& writer) const;
  void read(Reader& reader);
  /// The targets that the last `read` found.
  const SlotImage& image() const { return image_; }
  void restore();

 private:
  struct Saved {
    std::uint64_t user_value;
    double time_scale;
  };

  void rescale(std::uint32_t index, double TargetRecord::*which, double scale);

  Core& core_;
  Channels* channels_ = nullptr;
  SlotPool<TargetRecord, Target> slots_;
  Vector<TargetListener*> listeners_;
  SlotImage image_;
  Vector<Saved> saved_;
};

}  // namespace kinecue::detail
