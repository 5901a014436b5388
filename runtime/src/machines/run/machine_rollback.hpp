// Carries the game's side of the machines across a rollback: their state objects and their owners.
#pragma once

#include <cstdint>

#include "core/core.hpp"
#include "machines/run/machine_store.hpp"

namespace kinecue::detail::machines {

/// It lasts for one rollback, during which all that the world held before is pinned.
class MachineRollback {
 public:
  /// Before the checkpoint is copied back.
  MachineRollback(Core& core, MachineStore& store);

  /// After the copy: forgets the objects that have been destroyed since the checkpoint. Unless `rebind` is set, each
  /// machine gets the owner that it had before the rollback, if any. It runs none of the game's code.
  void fit(bool rebind);
  /// Destroys the objects that were made since the checkpoint.
  void destroy_later_objects();

 private:
  struct Owner {
    Machine machine;
    std::uint64_t order;
    std::uint64_t name;
    MachineOwner owner;
  };

  Core& core_;
  MachineStore& store_;
  /// By machine index.
  Vector<Owner> owners_;
  Vector<Held<StateRoom>::Unheld> rooms_;
};

}  // namespace kinecue::detail::machines
