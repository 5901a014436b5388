// Where one object of a state class lives.
#pragma once

#include <cstddef>
#include <utility>

#include "core/memory.hpp"
#include "kinecue/state.hpp"

namespace kinecue::detail::machines {

/// A checkpoint may pin the room, but the object ends with its machine. A rollback then finds the room empty.
class StateRoom {
 public:
  StateRoom(Memory& memory, std::size_t size, std::size_t alignment)
      : storage(memory.allocate(size, alignment)), memory_(memory), size_(size), alignment_(alignment) {}
  StateRoom(const StateRoom&) = delete;
  StateRoom& operator=(const StateRoom&) = delete;
  ~StateRoom() { memory_.deallocate(storage, size_, alignment_); }

  void destroy_object() { std::exchange(hooks, nullptr)->~StateHooks(); }

  void* const storage;
  /// Null before the object is constructed, and once it is destroyed.
  StateHooks* hooks = nullptr;

 private:
  Memory& memory_;
  std::size_t size_;
  std::size_t alignment_;
};

}  // namespace kinecue::detail::machines
