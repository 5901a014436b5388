#include "machines/run/machine_snapshots.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "effects/run/effect_system.hpp"
#include "machines/run/machine_clock.hpp"
#include "machines/run/rebuild.hpp"
#include "machines/run/target_actions.hpp"
#include "tweens/run/tween_system.hpp"

namespace kinecue::detail::machines {

MachineSnapshots::MachineSnapshots(const Services& services, MachineStore& store, ChartDirectory& charts,
                                   MachineRunner& runner)
    : core_(services.core),
      services_(services),
      store_(store),
      charts_(charts),
      runner_(runner),
      slot_image_(core_.memory),
      images_(&core_.memory),
      names_(core_.memory),
      orphaned_objects_(&core_.memory) {}

void MachineSnapshots::save(Writer& writer) const {
  writer.u64(store_.started);
  store_.slots.save(writer);
  for (std::uint32_t index = 0; index < store_.slots.size(); ++index) {
    if (store_.slots.is_live(index)) write_machine(store_.slots[index], core_.now, writer);
  }
}

void MachineSnapshots::read(Reader& reader) {
  started_image_ = reader.u64();
  slot_image_.read(reader);
  images_.clear();
  for (std::uint32_t index = 0; index < slot_image_.size() && reader.ok(); ++index) {
    if (!slot_image_.is_live(index)) continue;
    MachineImage& image = images_.emplace_back(&core_.memory);
    image.self = {index, slot_image_.generation(index)};
    read_machine(reader, core_.image().now, image);
    reader.require(store_.targets.image().contains(image.target), "a machine's target is dead");
    reader.require(image.order <= core_.image().last_order, "a machine is newer than the snapshot");
  }
}

void MachineSnapshots::restore() {
  collect_orphaned_objects();
  store_.started = started_image_;
  store_.slots.restore(slot_image_);
  sort_images();
  for (MachineImage& image : images_) {
    const Chart* chart = charts_.find(image.name);
    if (chart == nullptr) {
      store_.slots.destroy(image.self.index);
      continue;
    }
    LiveMachine& machine = store_.slots[image.self.index];
    machine.details->self = image.self;
    machine.details->target = image.target;
    machine.details->order = image.order;
    machine.details->budget = {};
    store_.add_to_target(machine);
    apply_image(image, *chart);
  }
}

// A machine keeps its objects if the snapshot has that very machine. The handle alone does not tell: the snapshot may
// come from a run in which another machine got the same handle, so the order and the name must agree too.
void MachineSnapshots::collect_orphaned_objects() {
  auto image = images_.begin();
  for (std::uint32_t index = 0; index < store_.slots.size(); ++index) {
    while (image != images_.end() && image->self.index < index) ++image;
    LiveMachine& machine = store_.slots[index];
    const bool survives = store_.slots.is_live(index) && image != images_.end() &&
                          image->self == machine.details->self && image->order == machine.details->order &&
                          image->name == machine.chart->name;
    if (survives) continue;
    orphaned_objects_.insert(orphaned_objects_.end(), machine.details->objects.begin(), machine.details->objects.end());
    machine.details->objects.clear();
    machine.details->object_indices.clear();
    machine.details->owner = {};
  }
}

void MachineSnapshots::sort_images() {
  std::ranges::sort(images_, {}, [](const MachineImage& image) { return std::pair(image.order, image.self.index); });
}

void MachineSnapshots::apply_image(MachineImage& image, const Chart& chart) {
  LiveMachine& machine = store_.slots[image.self.index];
  machine.reset(chart, services_.host.has_classes(chart.name));
  rebuild(machine, image, names_, core_.memory);
  machine.find_next_cooldown_end(core_.now);
  machine.set(LiveMachine::running, true);
}

void MachineSnapshots::reload(std::shared_ptr<const ChartTable> table) {
  const std::shared_ptr<const ChartTable> old_table = charts_.replace_table(std::move(table));
  Vector<std::byte> bytes(&core_.memory);
  Writer writer(bytes, false);
  images_.clear();
  for (std::uint32_t index = 0; index < store_.slots.size(); ++index) {
    if (!store_.slots.is_live(index)) continue;
    write_machine(store_.slots[index], core_.now, writer);
    images_.emplace_back(&core_.memory).self = store_.slots.handle(index);
  }

  Reader reader(writer.written());
  for (MachineImage& image : images_) {
    read_machine(reader, core_.now, image);
    LiveMachine& machine = store_.slots[image.self.index];
    const std::uint32_t last_row = machine.last_row;
    // One whose definition is gone keeps the old chart for long enough to run its exit actions.
    const Chart* chart = charts_.find(image.name);
    apply_image(image, chart != nullptr ? *chart : *machine.chart);
    if (machine.chart->hash == image.hash) machine.last_row = last_row;
  }
  sort_images();
  adapt();
}

void MachineSnapshots::adapt() {
  // The machines whose definitions are gone are stopped first, so that no hook finds one of them alive.
  for (const MachineImage& image : images_) {
    LiveMachine* machine = store_.slots.find(image.self);
    if (machine != nullptr && charts_.find(image.name) == nullptr) runner_.stop(*machine);
  }
  while (!orphaned_objects_.empty()) services_.host.destroy_last_object(orphaned_objects_);
  for (const MachineImage& image : images_) {
    if (LiveMachine* machine = store_.slots.find(image.self)) {
      runner_.run(*machine, [&](Stepper& stepper) { adapt_machine(image, stepper); });
    } else {
      end_machine_without_chart(image);
    }
  }
  images_.clear();
}

// Does all that a `stop` does but for the exit actions, which a snapshot does not hold.
void MachineSnapshots::end_machine_without_chart(const MachineImage& image) {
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

void MachineSnapshots::adapt_machine(const MachineImage& image, Stepper& stepper) {
  LiveMachine& machine = stepper.context().machine;
  for (const Owned& owned : image.orphaned) stop_owned(stepper.context(), owned);
  if (machine.is(LiveMachine::stopping)) return;

  machine.clock.set_rate(rate_of(store_.targets, machine), core_.now);
  for (const std::uint32_t row : image.unarmed_rows) stepper.states().arm_timer(row);
  stepper.complete_configuration();
  if (machine.chart->finishes_machine(machine.leaf) && !machine.is(LiveMachine::finished)) {
    stepper.states().finish_machine();
  }
  if (machine.chart->hash != image.hash) stepper.recheck_eventless_rows();
  book_next_turn(core_, machine);
}

void MachineSnapshots::validate(Validation& validation) const {
  validation.require(orphaned_objects_.empty(), "no state object is without a machine");
}

}  // namespace kinecue::detail::machines
