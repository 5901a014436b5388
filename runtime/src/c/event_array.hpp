// A batch of events as C structs.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kinecue/events.hpp"
#include "kinecue/kinecue.h"

namespace kinecue::detail::c {

/// It owns all that its events point to, and reuses its memory.
class EventArray {
 public:
  void assign(std::span<const Event> events);

  std::size_t size() const { return events_.size(); }
  /// As the caller's structs of this size.
  const kinecue_event* data(std::size_t event_size);

 private:
  std::vector<kinecue_event> events_;
  std::vector<kinecue_number> numbers_;
  std::vector<char> text_;
  std::vector<std::byte> room_;
};

}  // namespace kinecue::detail::c
