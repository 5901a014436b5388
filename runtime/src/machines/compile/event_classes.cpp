#include "machines/compile/event_classes.hpp"

#include "defs/machine_fields.hpp"

namespace kinecue::detail::machines {

EventClass EventClasses::add(std::string_view pattern) {
  if (pattern == "*") return any_event;
  if (pattern.ends_with(".*")) pattern.remove_suffix(2);
  const EventClass earlier = by_name_.insert(Name(pattern).hash(), size_);
  if (earlier != none) return earlier;
  const bool is_stop = pattern == "stopped.tween" || pattern.starts_with(tween_stopped_prefix);
  has_stop_ = has_stop_ || is_stop;
  classes_.push_back({pattern, any_event, is_stop});
  return size_++;
}

void EventClasses::find_wider_classes() {
  for (EventClass event = 1; event < size_; ++event) {
    const EventClass wider = longest_prefix(classes_[event].text);
    classes_[event].wider = is_stop(wider) == is_stop(event) ? wider : any_event;
  }
}

// FNV-1a goes a letter at a time, so one pass gives the hash of every prefix.
EventClass EventClasses::longest_prefix(std::string_view text) const {
  constexpr std::uint64_t fnv_prime = 0x100000001b3;
  static_assert(Name("a").hash() == (Name().hash() ^ 'a') * fnv_prime);

  EventClass longest = any_event;
  std::uint64_t hash = Name().hash();
  for (const char letter : text) {
    if (letter == '.') {
      if (const EventClass found = by_name_.find(hash); found != none) longest = found;
    }
    hash = (hash ^ static_cast<unsigned char>(letter)) * fnv_prime;
  }
  return longest;
}

}  // namespace kinecue::detail::machines
