// Saves, restores and reloads a world's machines.
#pragma once

#include <cstdint>
#include <memory>

#include "core/assert.hpp"
#include "core/bytes.hpp"
#include "core/slot_pool.hpp"
#include "machines/run/chart_directory.hpp"
#include "machines/run/machine_image.hpp"
#include "machines/run/machine_runner.hpp"
#include "machines/run/machine_store.hpp"
#include "machines/run/name_store.hpp"

namespace kinecue::detail::machines {

/// A restore and a reload both work in two passes. The first gives every machine its new chart, runs nothing, and marks
/// the machine as running, so that whatever other machines' hooks send it is queued. The second is `adapt`.
class MachineSnapshots {
 public:
  MachineSnapshots(const Services& services, MachineStore& store, ChartDirectory& charts, MachineRunner& runner);

  void save(Writer& writer) const;
  /// Reads and checks a snapshot's machines, and changes none of the world's.
  void read(Reader& reader);
  /// The first pass, for what `read` found.
  void restore();
  /// In order of creation, has each machine enter the states that it lacks, or ends it if its definition is gone.
  void adapt();
  /// Both passes.
  void reload(std::shared_ptr<const ChartTable> table);

  void validate(Validation& validation) const;

 private:
  void collect_orphaned_objects();
  void apply_image(MachineImage& image, const Chart& chart);
  void sort_images();
  void adapt_machine(const MachineImage& image, Stepper& stepper);
  void end_machine_without_chart(const MachineImage& image);

  Core& core_;
  const Services& services_;
  MachineStore& store_;
  ChartDirectory& charts_;
  MachineRunner& runner_;

  SlotImage slot_image_;
  std::uint64_t started_image_ = 0;
  Vector<MachineImage> images_;
  NameStore names_;
  /// The objects of machines that a restore took away. Their destructors are the game's code, so they wait for `adapt`.
  Vector<StateObject> orphaned_objects_;
};

}  // namespace kinecue::detail::machines
