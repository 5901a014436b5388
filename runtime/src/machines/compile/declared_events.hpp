// The events that a machine takes from outside.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/name_map.hpp"
#include "core/random.hpp"
#include "defs/machine.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail::machines {

class DeclaredEvents {
 public:
  /// For a machine without `events`, which takes any.
  DeclaredEvents() = default;
  /// An event that is listed twice, as by a machine and by one that it uses, has the numbers of both.
  explicit DeclaredEvents(std::span<const EventDef> events) : is_open_(false) {
    for (const EventDef& event : events) {
      const Name name = event.name.text;
      if (events_.insert(name.hash(), 0) == none) names_.push_back(name);
      for (const Word& number : event.numbers) numbers_.insert(derive(name.hash(), Name(number.text).hash()), 0);
    }
  }

  bool is_open() const { return is_open_; }
  bool takes(const Name& event) const { return is_open_ || events_.find(event.hash()) != none; }
  bool takes(const Name& event, const Name& number) const {
    return is_open_ || numbers_.find(derive(event.hash(), number.hash())) != none;
  }
  std::span<const Name> names() const { return names_; }

 private:
  bool is_open_ = true;
  std::vector<Name> names_;
  NameMap events_;
  NameMap numbers_;
};

}  // namespace kinecue::detail::machines
