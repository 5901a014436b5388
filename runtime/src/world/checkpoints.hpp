// A world's checkpoints: copies of the bytes of its systems and of its memory.
//
// The bytes go back to the addresses that they came from, so every pointer in them is good again, and no system has to
// list its members. For that, a system may own nothing outside `Core::memory` except through a `Held`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/holdings.hpp"
#include "kinecue/checkpoint.hpp"
#include "kinecue/library.hpp"
#include "values/binding_rollback.hpp"

namespace kinecue::detail {

struct Systems;
class Checkpoints;

/// What a `Checkpoint` that is not empty points to. Its world owns it.
struct WorldCopy {
  WorldCopy(Checkpoints& list, Checkpoint& handle, Memory& memory)
      : checkpoints(list), checkpoint(&handle), pins(&memory), bindings(memory) {}

  Checkpoints& checkpoints;
  Checkpoint* checkpoint;
  /// Its index in the world's list.
  std::size_t place = 0;

  /// The systems, and then the memory.
  std::byte* bytes = nullptr;
  std::size_t size = 0;
  std::size_t capacity = 0;

  std::shared_ptr<const Library> library;
  Vector<Holdings::Pin> pins;
  SavedBindings bindings;
};

class Checkpoints {
 public:
  explicit Checkpoints(Systems& systems);

  // These two are not for use in a callback.

  void take(Checkpoint& checkpoint);
  /// Null, or why the checkpoint was refused.
  const char* roll_back(const Checkpoint& checkpoint, const RollbackOptions& options);

  /// Empties the copy's checkpoint, and destroys what only it kept alive.
  void drop(WorldCopy& copy);
  void drop_all();

 private:
  WorldCopy& copy_for(Checkpoint& checkpoint);
  void resize(WorldCopy& copy, std::size_t size) const;
  void free_bytes(WorldCopy& copy) const;
  void copy_back(const WorldCopy& copy);

  Systems& systems_;
  Vector<WorldCopy*> copies_;
};

}  // namespace kinecue::detail
