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

class EventClasses {
 public:
  /// Takes a name as written, `hit.*` and `*` included, and borrows its text.
  EventClass add(std::string_view pattern);
  /// After the last `add`.
  void link();

  std::uint32_t size() const { return size_; }
  std::string_view text(EventClass event) const { return classes_[event].text; }
  /// The class of the next shorter name that matches the same events.
  EventClass wider(EventClass event) const { return classes_[event].wider; }
  /// Whether a row that waits for `pattern` takes the events of that class.
  bool matches(EventClass pattern, EventClass event) const {
    while (event != pattern && event != any_event) event = wider(event);
    return event == pattern;
  }

  EventClass classify(Name event) const {
    const EventClass found = find_quickly(event);
    return found != none ? found : search(event);
  }

  /// One look, with no branch that depends on the event. It finds nearly every exact name, and else gives `none`.
  EventClass find_quickly(Name event) const {
    const Bucket& bucket = buckets_[bucket_of(event.hash())];
    return bucket.hash == event.hash() ? bucket.event : none;
  }

 private:
  struct Class {
    std::string_view text;
    EventClass wider = any_event;
  };
  struct Bucket {
    std::uint64_t hash = 0;
    EventClass event = none;
  };

  std::size_t bucket_of(std::uint64_t hash) const { return static_cast<std::size_t>((hash * multiplier_) >> shift_); }
  EventClass search(Name event) const;
  EventClass longest_prefix(std::string_view text) const;
  bool fill_buckets();

  std::vector<Bucket> buckets_;
  std::uint64_t multiplier_ = 1;
  int shift_ = 63;
  std::uint32_t size_ = 1;
  std::vector<Class> classes_ = {{"*"}};
  NameMap by_name_;
};

}  // namespace kinecue::detail::machines
