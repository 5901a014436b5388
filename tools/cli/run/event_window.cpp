#include "cli/run/event_window.hpp"

#include <algorithm>
#include <set>

#include "cli/text.hpp"

namespace kinecue::cli {
namespace {

std::string item_text(const inspect::Node& item) {
  std::string text = item["type"].text + ' ' + quote(item["name"].text);
  if (item["target"]) text += " on " + item["target"].text;
  if (item["reason"]) text += " (" + item["reason"].text + ')';
  if (item["with"].children.empty()) return text;
  const auto number = [](const inspect::Node& given) { return given.key + ": " + expected_text(given); };
  return text + " with {" + join(item["with"].children, number) + '}';
}

}  // namespace

bool EventWindow::Heard::matches(const inspect::Node& item, double tolerance) const {
  if (item["target"] && item["target"].text != target) return false;
  if (item["reason"] && item["reason"].text != to_string(reason)) return false;
  return std::ranges::all_of(item["with"].children, [&](const inspect::Node& wanted) {
    const auto found = std::ranges::find(numbers, wanted.key, [](const auto& number) { return number.first; });
    return found != numbers.end() && fits(wanted, found->second, tolerance);
  });
}

std::string EventWindow::Heard::text() const {
  std::string words = quote(name);
  if (!target.empty()) words += " on " + target;
  if (reason != Reason::none) words.append(" (").append(to_string(reason)) += ')';
  const auto number = [](const auto& given) { return given.first + ": " + number_text(given.second); };
  if (!numbers.empty()) words += " with {" + join(numbers, number) + '}';
  return words + " at " + time_text(time);
}

void EventWindow::add(const Event& event, std::string_view target, const inspect::Node& place) {
  const std::string type(to_string(event.type));
  by_type_[type].push_back(events_.size());
  by_type_and_name_[{type, event.name.to_string()}].push_back(events_.size());
  events_.push_back({event.time,
                     event.type,
                     event.reason,
                     event.name.to_string(),
                     std::string(target),
                     {},
                     std::string(event.message),
                     &place});
  for (const Number& number : event.numbers) events_.back().numbers.emplace_back(number.name.to_string(), number.value);
}

const std::vector<std::size_t>& EventWindow::candidates(const inspect::Node& item) const {
  static const std::vector<std::size_t> no_events;
  const auto found = by_type_and_name_.find({item["type"].text, item["name"].text});
  return found != by_type_and_name_.end() ? found->second : no_events;
}

// The events that come nearest: those of the same name, or else of the same type.
std::string EventWindow::found_instead(const inspect::Node& item) const {
  const auto of_type = by_type_.find(item["type"].text);
  if (of_type == by_type_.end()) return "found no " + item["type"].text + " event since " + time_text(opened_);
  const std::vector<std::size_t>& near = candidates(item).empty() ? of_type->second : candidates(item);
  return "found " + first_few(near, [&](std::size_t index) { return events_[index].text(); });
}

std::vector<Miss> EventWindow::expect_in_order(const inspect::Node& items, double tolerance) {
  std::vector<Miss> misses;
  std::size_t next = 0;
  const inspect::Node* last_found = nullptr;
  for (const inspect::Node& item : items.children) {
    const std::vector<std::size_t>& near = candidates(item);
    const auto is_match = [&](std::size_t index) { return events_[index].matches(item, tolerance); };
    // An error in a row that is asked every frame comes as often as there are frames.
    if (item["type"].text == to_string(EventType::error)) {
      for (const std::size_t index : near) events_[index].is_expected |= is_match(index);
    }
    const auto found = std::find_if(std::ranges::lower_bound(near, next), near.end(), is_match);
    if (found != near.end()) {
      next = *found + 1;
      last_found = &item;
      continue;
    }
    const bool came_earlier = last_found != nullptr && std::ranges::any_of(near, is_match);
    const std::string outcome = came_earlier ? " after " + item_text(*last_found) + ", but it did not come after that"
                                             : ", but it did not happen";
    misses.push_back({&item["place"], "expected " + item_text(item) + outcome, found_instead(item)});
  }
  return misses;
}

std::vector<Miss> EventWindow::expect_none(const inspect::Node& items, double tolerance) const {
  std::vector<Miss> misses;
  for (const inspect::Node& item : items.children) {
    const std::vector<std::size_t>& near = candidates(item);
    const auto found =
        std::ranges::find_if(near, [&](std::size_t index) { return events_[index].matches(item, tolerance); });
    if (found == near.end()) continue;
    misses.push_back(
        {&item["place"], "expected no " + item_text(item) + ", but it happened", "found " + events_[*found].text()});
  }
  return misses;
}

std::vector<Miss> EventWindow::close(Time now) {
  std::vector<Miss> misses;
  std::set<std::pair<const inspect::Node*, std::string_view>> reported;
  for (const Heard& event : events_) {
    if (event.type != EventType::error || event.is_expected) continue;
    if (!reported.emplace(event.place, event.message).second) continue;
    misses.push_back({event.place, "at " + time_text(event.time) + ", an error that was not expected: " + event.message,
                      "if it is meant, follow this line with expect_events: [{error: " + quote(event.name) + "}]"});
  }
  *this = {};
  opened_ = now;
  return misses;
}

}  // namespace kinecue::cli
