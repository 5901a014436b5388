#include "values/target_system.hpp"

#include "values/channels.hpp"

namespace kinecue::detail {

TargetSystem::TargetSystem(Core& core)
    : core_(core), slots_(core.memory), listeners_(&core.memory), image_(core.memory), saved_(&core.memory) {}

bool TargetSystem::destroy(Target target) {
  const TargetRecord* record = find(target);
  if (record == nullptr) return false;
  const std::uint32_t index = target.index;
  if (record->claims > 0) {
    channels_->for_each_of(index,
                           [&](std::uint32_t /*property*/, Channel& channel) { channels_->unbind(index, channel); });
  }
  slots_.retire(index);
  hold(index);
  for (TargetListener* listener : listeners_) listener->on_target_ending(index);
  release(index);
  return true;
}

void TargetSystem::release(std::uint32_t index) {
  if (--slots_[index].holds > 0 || slots_.is_live(index)) return;
  channels_->clear(index);
  slots_.recycle(index);
}

void TargetSystem::rescale(std::uint32_t index, double TargetRecord::*which, double scale) {
  if (slots_[index].*which == scale) return;
  slots_[index].*which = scale;
  for (TargetListener* listener : listeners_) listener->on_target_rescaled(index);
}

void TargetSystem::set_time_scale(std::uint32_t index, double scale) {
  rescale(index, &TargetRecord::time_scale, scale);
}

void TargetSystem::set_inherited_scale(std::uint32_t index, double scale) {
  rescale(index, &TargetRecord::inherited_scale, scale);
}

void TargetSystem::set_world_time_scale(double scale) {
  if (core_.time_scale() == scale) return;
  core_.scaled.set_rate(scale, core_.now);
  for (TargetListener* listener : listeners_) listener->on_world_rescaled();
}

void TargetSystem::save(Writer& writer) const {
  slots_.save(writer);
  for (std::uint32_t index = 0; index < size(); ++index) {
    if (!is_live(index)) continue;
    if (!writer.for_hash()) writer.u64(core_.events.user_values.of(handle(index)));
    writer.f64(slots_[index].time_scale);
  }
}

void TargetSystem::read(Reader& reader) {
  image_.read(reader);
  saved_.resize(image_.size());
  for (std::uint32_t index = 0; index < image_.size(); ++index) {
    saved_[index] = image_.is_live(index) ? Saved{reader.u64(), reader.f64(0, highest_time_scale)} : Saved{0, 1};
  }
}

void TargetSystem::restore() {
  const std::uint32_t old_size = size();
  slots_.restore(image_);
  core_.events.user_values.clear();
  for (std::uint32_t index = 0; index < size(); ++index) {
    TargetRecord& record = slots_[index];
    // `ValueSnapshot::clear` has left only the bindings that survive the restore. These two fields must go on counting
    // them.
    const TargetRecord old = index < old_size ? record : TargetRecord{};
    record = {};
    core_.events.user_values.set(handle(index), saved_[index].user_value);
    record.time_scale = saved_[index].time_scale;
    record.touched = old.touched;
    record.claims = old.claims;
  }
}

}  // namespace kinecue::detail
