#include "world/checkpoints.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "effects/run/object_rollback.hpp"
#include "machines/run/machine_rollback.hpp"
#include "world/systems.hpp"

namespace kinecue::detail {
namespace {

template <class Member>
std::span<std::byte> bytes_of(Member& member) {
  return {reinterpret_cast<std::byte*>(&member), sizeof(Member)};
}

/// Calls `visit(start, offset, size)` for each run of the systems' own bytes that a checkpoint copies. Returns
/// the offset at which the copy of the memory starts. That is aligned as the memory is, which makes copying faster.
template <class Visit>
std::size_t for_each_copied_run(Systems& systems, const Visit& visit) {
  const std::span<std::byte> all = bytes_of(systems);
  // These are large, and mean nothing between two plays.
  BoundaryTimes& scratch = systems.tweens.store().worksheet.times;
  static_assert(std::is_trivially_copyable_v<BoundaryTimes>);
  std::array left_out = {
      bytes_of(systems.library),
      bytes_of(systems.core.holdings),
      bytes_of(systems.core.memory),
      bytes_of(systems.machines.row_listener()),
      bytes_of(systems.subscribers),
      bytes_of(systems.snapshot_bytes),
      bytes_of(systems.checkpoints),
      bytes_of(scratch),
      all.last(0),
  };
  std::ranges::sort(left_out, {}, [](std::span<std::byte> member) { return member.data(); });
  std::byte* start = all.data();
  std::size_t offset = 0;
  for (const std::span<std::byte> member : left_out) {
    const auto size = static_cast<std::size_t>(member.data() - start);
    visit(start, offset, size);
    offset += size;
    start = member.data() + member.size();
  }
  return (offset + cache_line - 1) / cache_line * cache_line;
}

}  // namespace

Checkpoints::Checkpoints(Systems& systems) : systems_(systems), copies_(&systems.core.holdings.memory) {}

WorldCopy& Checkpoints::copy_for(Checkpoint& checkpoint) {
  if (checkpoint.copy_ != nullptr && &checkpoint.copy_->checkpoints == this) return *checkpoint.copy_;
  Memory& memory = systems_.core.holdings.memory;
  WorldCopy& copy = *memory.make<WorldCopy>(*this, checkpoint, memory);
  copy.place = copies_.size();
  copies_.push_back(&copy);
  checkpoint.copy_ = &copy;
  return copy;
}

// The bytes come straight from the game's resource, so that they go back to it when the checkpoint ends.
void Checkpoints::resize(WorldCopy& copy, std::size_t size) const {
  copy.size = size;
  if (size <= copy.capacity) return;
  free_bytes(copy);
  copy.capacity = size + size / 4;
  copy.bytes = static_cast<std::byte*>(systems_.upstream->allocate(copy.capacity, cache_line));
}

void Checkpoints::free_bytes(WorldCopy& copy) const {
  if (copy.bytes != nullptr) systems_.upstream->deallocate(copy.bytes, copy.capacity, cache_line);
}

// What the checkpoint held before is let go last, since destructors of the game's may call the world.
void Checkpoints::take(Checkpoint& checkpoint) {
  Core& core = systems_.core;
  const Core::Call call(core);
  Checkpoint of_another_world;
  if (checkpoint.copy_ != nullptr && &checkpoint.copy_->checkpoints != this) of_another_world = std::move(checkpoint);
  WorldCopy& copy = copy_for(checkpoint);
  const std::shared_ptr<const Library> old_library = std::exchange(copy.library, systems_.library);
  const Vector<Holdings::Pin> old_pins(copy.pins, &core.holdings.memory);

  save_bindings(systems_.targets, systems_.values, copy.bindings);
  copy.pins.clear();
  core.holdings.pin_all(copy.pins);
  const std::size_t memory_offset = for_each_copied_run(systems_, [](auto... /*run*/) {});
  resize(copy, memory_offset + core.memory.copy_size());
  for_each_copied_run(systems_, [&](const std::byte* start, std::size_t offset, std::size_t size) {
    std::memcpy(copy.bytes + offset, start, size);
  });
  core.memory.copy_to(copy.bytes + memory_offset);
  Holdings::unpin(old_pins);
}

void Checkpoints::copy_back(const WorldCopy& copy) {
  Core& core = systems_.core;
  const EventMask mask = core.events.mask;
  const std::size_t memory_offset = for_each_copied_run(
      systems_,
      [&](std::byte* start, std::size_t offset, std::size_t size) { std::memcpy(start, copy.bytes + offset, size); });
  core.memory.copy_from(copy.bytes + memory_offset);
  core.events.mask = mask;
  systems_.library = copy.library;
  systems_.machines.leave_routes_for_listener();
}

const char* Checkpoints::roll_back(const Checkpoint& checkpoint, const RollbackOptions& options) {
  if (checkpoint.copy_ == nullptr) return "the checkpoint is empty: it was never taken, or its world has ended";
  const WorldCopy& copy = *checkpoint.copy_;
  if (&copy.checkpoints != this) return "the checkpoint is of another world";

  // The copy was made within one `Call` as well, so this one ends as it should.
  Core& core = systems_.core;
  const Core::Call call(core);
  const std::shared_ptr<const Library> old_library = systems_.library;
  Vector<Holdings::Pin> old_pins(&core.holdings.memory);
  core.holdings.pin_all(old_pins);

  // The game's memory, its state objects and the backends' objects do not go back by themselves.
  BindingRollback bindings(core, systems_.targets, systems_.values, copy.bindings, options.rebind);
  effects::ObjectRollback objects(systems_.effects.store());
  machines::MachineRollback machines(core, systems_.machines.store());

  copy_back(copy);
  Holdings::recount(old_pins, copy.pins);
  bindings.fit();
  objects.fit();
  machines.fit(options.rebind);

  // Nothing in the world points to what is gone any more, so the game's code may run. It may even end the checkpoint.
  bindings.write_values();
  objects.tell_backends();
  machines.destroy_later_objects();
  Holdings::unpin(old_pins);
  return nullptr;
}

void Checkpoints::drop(WorldCopy& copy) {
  const Core::Call call(systems_.core);
  copy.checkpoint->copy_ = nullptr;
  copies_.back()->place = copy.place;
  copies_[copy.place] = copies_.back();
  copies_.pop_back();
  free_bytes(copy);
  Holdings::unpin(copy.pins);
  systems_.core.holdings.memory.destroy(&copy);
}

void Checkpoints::drop_all() {
  while (!copies_.empty()) drop(*copies_.back());
}

}  // namespace kinecue::detail

namespace kinecue {

Checkpoint::Checkpoint(Checkpoint&& other) noexcept : copy_(std::exchange(other.copy_, nullptr)) {
  if (copy_ != nullptr) copy_->checkpoint = this;
}

Checkpoint& Checkpoint::operator=(Checkpoint&& other) noexcept {
  Checkpoint taken(std::move(other));
  std::swap(copy_, taken.copy_);
  if (copy_ != nullptr) copy_->checkpoint = this;
  if (taken.copy_ != nullptr) taken.copy_->checkpoint = &taken;
  return *this;
}

Checkpoint::~Checkpoint() {
  if (copy_ != nullptr) copy_->checkpoints.drop(*copy_);
}

std::size_t Checkpoint::size() const { return copy_ != nullptr ? copy_->size : 0; }

}  // namespace kinecue
