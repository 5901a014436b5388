// The objects that a world keeps but a checkpoint cannot copy as bytes: the game's functions and state objects, and
// whatever else owns something outside the world's memory.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "core/memory.hpp"

namespace kinecue::detail {

template <class T>
class Held;

/// An object lives while the world holds it or a checkpoint pins it. Its destructor may call the world, so let go of it
/// only where the game's code may run.
class Holdings {
 public:
  /// It lies in front of each object.
  struct Node {
    Holdings* holdings;
    void (*destroy)(Node& node);
    /// How many `Held`s of the world point to it; and while there are any, its index in `held_`.
    std::uint32_t holders = 0;
    std::uint32_t place = 0;
    std::uint32_t pins = 0;
  };

  /// An object, and how many holders it had when it was pinned.
  struct Pin {
    Node* node;
    std::uint32_t holders;
  };

  explicit Holdings(std::pmr::memory_resource* upstream) : memory(upstream), held_(&memory) {}
  Holdings(const Holdings&) = delete;
  Holdings& operator=(const Holdings&) = delete;
  ~Holdings();

  /// Memory that no checkpoint copies and no rollback changes.
  Memory memory;

  template <class T, class... Arguments>
  Held<T> make(Arguments&&... arguments) {
    auto* box = memory.make<Box<T>>(*this, std::forward<Arguments>(arguments)...);
    return Held<T>({box, &box->object});
  }
  template <class T>
  Held<T> share(std::shared_ptr<T> object) {
    auto* box = memory.make<Box<std::shared_ptr<T>>>(*this, std::move(object));
    return Held<T>({box, box->object.get()});
  }

  /// Pins all that the world holds now, and appends it to `pins`.
  void pin_all(Vector<Pin>& pins);
  /// Destroys the objects that are left with no pin and no holder.
  static void unpin(std::span<const Pin> pins);
  /// The `Held`s that `before` counted have been overwritten with those that `after` counted.
  static void recount(std::span<const Pin> before, std::span<const Pin> after);

  /// A number that this world has never given, whatever has been rolled back.
  std::uint64_t next_serial() { return ++last_serial_; }

 private:
  template <class T>
  friend class Held;

  template <class T>
  struct Box : Node {
    template <class... Arguments>
    explicit Box(Holdings& owner, Arguments&&... arguments)
        : Node{&owner, [](Node& node) { node.holdings->memory.destroy(static_cast<Box*>(&node)); }},
          object(std::forward<Arguments>(arguments)...) {}

    T object;
  };

  static void hold(Node& node, std::uint32_t holders = 1);
  static void let_go(Node& node, std::uint32_t holders = 1);

  Vector<Node*> held_;
  std::uint64_t last_serial_ = 0;
};

/// A shared pointer whose bytes a checkpoint may copy and put back. Between the game's calls, every one lies in the
/// bytes that a checkpoint copies.
template <class T>
class Held {
 public:
  /// Points to the object without holding it. It is good while the object is held or pinned.
  struct Unheld {
    Holdings::Node* node = nullptr;
    T* object = nullptr;

    friend bool operator==(const Unheld& left, const Unheld& right) = default;
  };

  Held() = default;
  explicit Held(Unheld to) : to_(to) {
    if (to_.node != nullptr) Holdings::hold(*to_.node);
  }
  template <class Other>
  requires std::convertible_to<Other*, T*> Held(const Held<Other>& other) : Held({other.unheld().node, other.get()}) {}
  Held(const Held& other) : Held(other.to_) {}
  Held(Held&& other) noexcept : to_(std::exchange(other.to_, {})) {}
  /// The old object goes last, so its destructor finds the new one in place.
  Held& operator=(Held other) noexcept {
    std::swap(to_, other.to_);
    return *this;
  }
  ~Held() {
    if (to_.node != nullptr) Holdings::let_go(*to_.node);
  }

  T* get() const { return to_.object; }
  T* operator->() const { return to_.object; }
  std::add_lvalue_reference_t<T> operator*() const { return *to_.object; }
  explicit operator bool() const { return to_.object != nullptr; }
  Unheld unheld() const { return to_; }

 private:
  Unheld to_;
};

}  // namespace kinecue::detail
