// The instances of a world, and the places where each is listed: its pool, its group, its parent and the agenda.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/core.hpp"
#include "core/slot_pool.hpp"
#include "effects/run/instance.hpp"
#include "effects/run/objects.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail::effects {

/// Instances and targets are given by index.
class Instances {
 public:
  using Slots = SlotPool<Instance, Effect>;

  Instances(Core& core, TargetSystem& targets, Objects& objects);

  Slots& slots() { return slots_; }
  const Slots& slots() const { return slots_; }
  Instance& operator[](std::uint32_t index) const { return slots_[index]; }

  /// Null unless it is live.
  Instance* find(Effect effect) const {
    Instance* instance = slots_.find(effect);
    return instance != nullptr && instance->stage == Stage::live ? instance : nullptr;
  }
  Target parent_of(const Instance& instance) const {
    return instance.parent != none ? targets_.handle(instance.parent) : Target{};
  }
  /// Whether the target is this instance's own, or is attached to it through any number of others.
  bool is_at_or_below(std::uint32_t target, std::uint32_t index) const;
  /// How fast its clock should run under the present time scales.
  double rate_of(const Instance& instance) const;
  void sort_by_spawn(Vector<std::uint32_t>& indices) const;
  /// Implements `Effects::instances`.
  std::size_t list_live(std::span<Effect> into) const;

  /// Lists and counts it in its pool and its group, as its stage says. The stage must not change while it is listed.
  void add_to_lists(std::uint32_t index, Instance& instance);
  /// The same for a live instance of this pool, less its group.
  void add_live(std::uint32_t index, Instance& instance, Pool& pool);
  void remove_from_lists(std::uint32_t index, const Instance& instance);
  /// Moves it to the list of this parent, which may be `none`.
  void relink(std::uint32_t index, std::uint32_t parent);
  /// `object` may be `none`.
  void give_object(std::uint32_t index, std::uint32_t object);
  /// Puts its expiry on the agenda, or the end of its linger, in place of any turn that it had.
  void schedule(std::uint32_t index) { schedule(index, slots_[index]); }
  void schedule(std::uint32_t index, const Instance& instance);

  /// For an `IndexList` of a pool, and for that of a parent.
  auto pool_links() const {
    return [this](std::uint32_t index) -> Links& { return slots_[index].links; };
  }
  auto sibling_links() const {
    return [this](std::uint32_t index) -> Links& { return slots_[index].siblings; };
  }

 private:
  Core& core_;
  TargetSystem& targets_;
  Objects& objects_;
  Slots slots_;
};

}  // namespace kinecue::detail::effects
