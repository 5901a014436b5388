// A copy of a world to roll back to, within one process. `World::checkpoint` takes it.
#pragma once

#include <cstddef>

#include "kinecue/export.hpp"

namespace kinecue {

namespace detail {
class Checkpoints;
struct WorldCopy;
}  // namespace detail

struct RollbackOptions {
  /// True puts the bindings and the machines' owners back as they were at the checkpoint, those that have ended since
  /// included. All that they pointed to then must still be there, as it is in a game that keeps its state in place.
  /// False keeps the present ones, so a target or a machine that comes back has none.
  bool rebind = false;
};

/// It keeps alive the functions and the library that its world had, until it is taken again, assigned to or destroyed.
/// Its memory comes from its world's resource, so use it only on the thread that is using that world. It may outlive
/// the world, whose end empties it.
class KINECUE_API Checkpoint {
 public:
  /// An empty one.
  Checkpoint() = default;
  /// These leave `other` empty.
  Checkpoint(Checkpoint&& other) noexcept;
  Checkpoint& operator=(Checkpoint&& other) noexcept;
  ~Checkpoint();

  bool empty() const { return copy_ == nullptr; }
  /// How many bytes of the world it has copied.
  std::size_t size() const;

 private:
  friend class detail::Checkpoints;

  detail::WorldCopy* copy_ = nullptr;
};

}  // namespace kinecue
