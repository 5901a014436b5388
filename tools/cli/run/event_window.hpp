// The events that the next `expect_events` or `expect_no_events` line is about.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/run/comparison.hpp"
#include "kinecue/events.hpp"

namespace kinecue::cli {

class EventWindow {
 public:
  /// `place` is that of the line during which it happened.
  void add(const Event& event, std::string_view target, const inspect::Node& place);

  /// Each takes the list of its line. An error that matches an item of `expect_in_order` counts as expected.
  std::vector<Miss> expect_in_order(const inspect::Node& items, double tolerance);
  std::vector<Miss> expect_none(const inspect::Node& items, double tolerance) const;

  /// Empties it, and returns the errors that were not expected: each once for each line that caused it.
  std::vector<Miss> close(Time now);

 private:
  struct Heard {
    Time time;
    EventType type;
    Reason reason;
    std::string name;
    std::string target;
    std::vector<std::pair<std::string, double>> numbers;
    std::string message;
    const inspect::Node* place;
    bool is_expected = false;

    bool matches(const inspect::Node& item, double tolerance) const;
    /// Without its type.
    std::string text() const;
  };

  /// The indices of the events that have the item's type and name.
  const std::vector<std::size_t>& candidates(const inspect::Node& item) const;
  std::string found_instead(const inspect::Node& item) const;

  Time opened_;
  std::vector<Heard> events_;
  std::map<std::string, std::vector<std::size_t>> by_type_;
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> by_type_and_name_;
};

}  // namespace kinecue::cli
