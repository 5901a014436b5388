// Snapshots and reload. Both first give every machine its new chart, silently, and hold it as if it were running, so
// that what reaches it from other machines' hooks is queued. `adapt` then makes each one whole, in order of creation.
#include <algorithm>
#include <map>
#include <utility>

#include "effects/run/effect_system.hpp"
#include "machines/run/machine_system.hpp"

namespace kinecue::detail {

using machines::Chart;
using machines::MachineImage;
using machines::Stepper;

void MachineSystem::save(Writer& writer) const {
  writer.u64(started_);
  slots_.save(writer);
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (slots_.is_live(index)) write_machine(slots_[index], writer);
  }
}

void MachineSystem::read(Reader& reader) {
  started_image_ = reader.u64();
  slot_image_.read(reader);
  images_.clear();
  for (std::uint32_t index = 0; index < slot_image_.size() && reader.ok(); ++index) {
    if (!slot_image_.is_live(index)) continue;
    MachineImage& image = images_.emplace_back(&core_.memory);
    image.self = {index, slot_image_.generation(index)};
    read_machine(reader, core_.image().now, image);
    reader.require(targets_.image().contains(image.target), "a machine's target is dead");
    reader.require(image.order <= core_.image().last_order, "a machine is newer than the snapshot");
  }
}

void MachineSystem::restore() {
  set_aside_objects();
  started_ = started_image_;
  slots_.restore(slot_image_);
  sort_images();
  for (MachineImage& image : images_) {
    const Chart* chart = find_chart(image.name);
    if (chart == nullptr) {
      slots_.destroy(image.self.index);
      continue;
    }
    LiveMachine& machine = slots_[image.self.index];
    machine.details->self = image.self;
    machine.details->target = image.target;
    machine.details->order = image.order;
    machine.details->budget = {};
    targets_[image.target.index].machines.push_back(image.self.index, links());
    take_over(image, *chart);
  }
}

// The same handle may have gone to another machine in a future that was taken back; its order and name tell.
void MachineSystem::set_aside_objects() {
  auto image = images_.begin();
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    while (image != images_.end() && image->self.index < index) ++image;
    LiveMachine& machine = slots_[index];
    const bool survives = slots_.is_live(index) && image != images_.end() && image->self == machine.details->self &&
                          image->order == machine.details->order && image->name == machine.chart->name;
    if (survives) continue;
    strays_.insert(strays_.end(), machine.details->objects.begin(), machine.details->objects.end());
    machine.details->objects.clear();
    machine.details->object_places.clear();
    machine.details->owner = {};
  }
}

void MachineSystem::sort_images() {
  std::ranges::sort(images_, {}, [](const MachineImage& image) { return std::pair(image.order, image.self.index); });
}

void MachineSystem::take_over(MachineImage& image, const Chart& chart) {
  LiveMachine& machine = slots_[image.self.index];
  reset(machine, chart);
  rebuild(machine, image, names_, core_.memory);
  machine.set(LiveMachine::running, true);
}

void MachineSystem::reload(std::shared_ptr<const ChartTable> table) {
  const std::shared_ptr<const ChartTable> old_table = std::exchange(table_, std::move(table));
  Vector<std::byte> bytes(&core_.memory);
  Writer writer(bytes, false);
  images_.clear();
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (!slots_.is_live(index)) continue;
    write_machine(slots_[index], writer);
    images_.emplace_back(&core_.memory).self = slots_.handle(index);
  }

  Reader reader(writer.written());
  for (MachineImage& image : images_) {
    read_machine(reader, core_.now, image);
    LiveMachine& machine = slots_[image.self.index];
    const std::uint32_t last_row = machine.last_row;
    // One whose definition is gone keeps the old chart for long enough to run its exit actions.
    const Chart* chart = find_chart(image.name);
    take_over(image, chart != nullptr ? *chart : *machine.chart);
    if (machine.chart->hash == image.hash) machine.last_row = last_row;
  }
  sort_images();
  adapt();
}

void MachineSystem::adapt() {
  // What is lost is dead before any hook can look.
  for (const MachineImage& image : images_) {
    LiveMachine* machine = find(image.self);
    if (machine != nullptr && find_chart(image.name) == nullptr) stop(*machine);
  }
  while (!strays_.empty()) host_.destroy_last(strays_);
  for (const MachineImage& image : images_) {
    if (LiveMachine* machine = find(image.self)) {
      run(*machine, [&](Stepper& stepper) { adapt(*machine, image, stepper); });
    } else {
      end_lost_machine(image);
    }
  }
  images_.clear();
}

// A snapshot does not hold its actions, but all else that a `stop` does can be done.
void MachineSystem::end_lost_machine(const MachineImage& image) {
  std::pmr::multimap<std::uint32_t, const MachineImage::SavedOwned*> by_state(&core_.memory);
  for (const MachineImage::SavedOwned& owned : image.owned) by_state.emplace(owned.state, &owned);
  for (auto state = static_cast<std::uint32_t>(image.states.size()); state-- > 0;) {
    for (auto [owned, end] = by_state.equal_range(state); owned != end; ++owned) {
      services_.tweens.stop(owned->second->playback);
      services_.effects.stop(owned->second->effect);
    }
    core_.events.add(EventType::state_exited, names_.keep(image.states[state].name), {image.self, image.target});
  }
}

void MachineSystem::adapt(LiveMachine& machine, const MachineImage& image, Stepper& stepper) {
  for (const machines::Owned& orphan : image.orphans) stepper.release(orphan);
  if (machine.is(LiveMachine::stopping)) return;

  machine.clock.set_rate(rate_of(machine), core_.now);
  for (const std::uint32_t row : image.unarmed) stepper.arm(row);
  stepper.fill_configuration();
  if (machine.chart->finishes_machine(machine.leaf) && !machine.is(LiveMachine::finished)) stepper.finish();
  if (machine.chart->hash != image.hash) stepper.recheck();
  book(machine);
}

}  // namespace kinecue::detail
