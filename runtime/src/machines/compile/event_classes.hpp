// The events that one machine can tell apart.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/name_map.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail::machines {

/// One for each name in an `event` column. An event is of the class of the longest name that matches it.
using EventClass = std::uint32_t;
/// The class of `*`, and of an event that no other name matches.
inline constexpr EventClass any_event = 0;

/// What a step tries rows for: an event's class, or one of the two values below.
using Trigger = EventClass;
/// All the rows that have no event.
inline constexpr Trigger no_event = none;
/// Those of them that read a host guard or a property.
inline constexpr Trigger poll = none - 1;

class EventClasses {
 public:
  /// Takes a name as written, `hit.*` and `*` included, and borrows its text.
  EventClass add(std::string_view pattern);
  /// Call it after the last `add`.
  void find_wider_classes();

  std::uint32_t size() const { return size_; }
  std::string_view text(EventClass event) const { return classes_[event].text; }
  /// The class of the next shorter name that matches its events, as `hit` is for `hit.hard`; in the end, `any_event`.
  EventClass wider(EventClass event) const { return classes_[event].wider; }
  /// Whether it is `stopped.tween` or a narrower one. Only the rows that name such a class take its events.
  bool is_stop(EventClass event) const { return classes_[event].is_stop; }
  bool has_stop() const { return has_stop_; }
  /// Whether a row that waits for `pattern` takes the events of that class.
  bool matches(EventClass pattern, EventClass event) const {
    if (pattern == any_event) return !is_stop(event);
    while (event != pattern && event != any_event) event = wider(event);
    return event == pattern;
  }

  EventClass classify(Name event) const {
    const EventClass exact = by_name_.find(event.hash());
    return exact != none ? exact : longest_prefix(event.text());
  }

 private:
  struct Class {
    std::string_view text;
    EventClass wider = any_event;
    bool is_stop = false;
  };

  EventClass longest_prefix(std::string_view text) const;

  std::uint32_t size_ = 1;
  bool has_stop_ = false;
  std::vector<Class> classes_ = {{"*"}};
  NameMap by_name_;
};

}  // namespace kinecue::detail::machines
