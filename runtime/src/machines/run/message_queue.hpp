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

namespace kinecue::detail::machines {

/// An event, or a call of the game's that had to wait because the machine was running or the stack was deep.
struct Message {
  enum class Kind : std::uint8_t { event, set, change_state, force_state, start, init_object };

  Kind kind;
  /// The event or the state.
  Name name;
  /// The event's numbers, or the variables to set. Only the hashes of their names are used.
  Vector<Number> numbers;
  /// The playback that it came from, if any.
  Playback playback = {};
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
    messages_.erase(std::remove_if(messages_.begin() + static_cast<std::ptrdiff_t>(next_), messages_.end(),
                                   [&](const Message& message) { return message.playback == playback; }),
                    messages_.end());
  }

  void clear() {
    messages_.clear();
    next_ = 0;
  }

 private:
  Vector<Message> messages_;
  std::size_t next_ = 0;
};

}  // namespace kinecue::detail::machines
