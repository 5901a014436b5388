// What waits for a machine to handle it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/memory.hpp"
#include "kinecue/arguments.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"
#include "machines/compile/state_id.hpp"

namespace kinecue::detail::machines {

/// An event, or a call of the game's that had to wait because the machine was running or the stack was deep.
struct Message {
  enum class Kind : std::uint8_t { event, tween_stopped, set, change_state, force_state, start, init_object };

  Kind kind;
  /// The event, the tween or the state.
  Name name;
  /// The event's numbers, or the variables to set. Only the hashes of their names are used.
  Vector<Number> numbers;
  /// The playback that it came from, if any.
  Playback playback = {};
  /// The state whose `play` could not start, if that is what it tells.
  StateId state = no_state;
};

class MessageQueue {
 public:
  explicit MessageQueue(Memory* memory) : messages_(memory) {}

  bool empty() const { return next_ == messages_.size(); }
  void push(Message message) { messages_.push_back(std::move(message)); }

  Message pop() {
    Message message = std::move(messages_[next_++]);
    if (empty()) clear();
    return message;
  }

  void drop_events_of(Playback playback) {
    drop_if([&](const Message& message) { return message.playback == playback; });
  }
  void drop_events_of(StateId state) {
    drop_if([&](const Message& message) { return message.state == state; });
  }

  void clear() {
    messages_.clear();
    next_ = 0;
  }

 private:
  template <class Test>
  void drop_if(const Test& test) {
    const auto first = messages_.begin() + static_cast<std::ptrdiff_t>(next_);
    messages_.erase(std::remove_if(first, messages_.end(), test), messages_.end());
  }

  Vector<Message> messages_;
  std::size_t next_ = 0;
};

}  // namespace kinecue::detail::machines
