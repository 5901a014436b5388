#include "c/event_array.hpp"

#include <algorithm>

#include "c/conversions.hpp"
#include "c/growth.hpp"

namespace kinecue::detail::c {

// The C constants are these enums' numbers.
static_assert(EventType{KINECUE_EVENT_STATE_ENTERED} == EventType::state_entered &&
              EventType{KINECUE_EVENT_ERROR} == EventType::error);
static_assert(Reason{KINECUE_REASON_UNKNOWN} == Reason::unknown && Reason{KINECUE_REASON_RUNAWAY} == Reason::runaway);

void EventArray::assign(std::span<const Event> events) {
  // All the room is taken first, since the events point into it.
  std::size_t letters = 0;
  std::size_t numbers = 0;
  for (const Event& event : events) {
    letters += event.name.text().size() + event.message.size() + 2;
    numbers += event.numbers.size();
    for (const Number& number : event.numbers) letters += number.name.text().size() + 1;
  }
  text_.resize(letters);
  numbers_.resize(numbers);
  events_.clear();

  char* next_letter = text_.data();
  kinecue_number* next_number = numbers_.data();
  const auto copy = [&](std::string_view text) {
    char* const start = next_letter;
    next_letter = std::ranges::copy(text, start).out;
    *next_letter++ = '\0';
    return start;
  };
  for (const Event& event : events) {
    events_.push_back({.time = event.time.seconds(),
                       .user_value = event.user_value,
                       .name_hash = event.name.hash(),
                       .name = copy(event.name.text()),
                       .message = copy(event.message),
                       .numbers = next_number,
                       .number_count = event.numbers.size(),
                       .type = static_cast<kinecue_event_type>(event.type),
                       .reason = static_cast<kinecue_reason>(event.reason),
                       .target = to_c(event.target),
                       .playback = to_c(event.playback()),
                       .machine = to_c(event.machine()),
                       .effect = to_c(event.effect()),
                       .instance = to_c(event.instance),
                       .position = {event.position.x, event.position.y, event.position.z}});
    for (const Number& number : event.numbers) *next_number++ = {copy(number.name.text()), number.value};
  }
}

const kinecue_event* EventArray::data(std::size_t event_size) { return give_array(events_, event_size, room_); }

}  // namespace kinecue::detail::c
