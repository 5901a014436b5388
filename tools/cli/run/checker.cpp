#include "cli/run/checker.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "cli/run/value_check.hpp"
#include "cli/text.hpp"

namespace kinecue::cli {
namespace {

/// A value that `print` has rounded is within it.
constexpr double default_tolerance = 0.001;

bool expects_events(const Runner::Line& line) {
  return line[0].key == "expect_events" || line[0].key == "expect_no_events";
}
bool expects(const Runner::Line& line) { return line[0].key == "expect" || expects_events(line); }

/// Sorted, and without any `.*`.
std::vector<std::string> events_known_to(const Library& library, const std::string& name) {
  const inspect::MachineInfo machine = *inspect::machine(library, name);
  std::set<std::string> events;
  for (const Name event : machine.events) events.insert(event.to_string());
  if (machine.declared_events) {
    for (const inspect::MachineInfo::DeclaredEvent& event : *machine.declared_events)
      events.insert(event.name.to_string());
  }
  for (const inspect::Node& row : inspect::expanded_machine(library, name)["transitions"].children) {
    if (std::ranges::count(row["event"].children, "*", &inspect::Node::text) != 0) events.insert("*");
  }
  return {events.begin(), events.end()};
}

/// A row that waits for `hit` also takes `hit.hard`.
bool has_event(const std::vector<std::string>& known, std::string event) {
  while (!std::ranges::binary_search(known, event)) {
    const std::size_t dot = event.rfind('.');
    if (dot == std::string::npos) return std::ranges::binary_search(known, std::string("*"));
    event.resize(dot);
  }
  return true;
}

}  // namespace

Diagnostic test_failure(Location location, std::string message, std::string hint) {
  return {
      .code = "test-failed", .message = std::move(message), .hint = std::move(hint), .location = std::move(location)};
}

std::size_t count_expectations(const tooling::Script& script) {
  std::size_t count = 0;
  for (const Runner::Line& line : script.data["script"].children) count += expects(line) ? line[0].children.size() : 0;
  return count;
}

Checker::Checker(const std::shared_ptr<const Library>& library, const tooling::Script& script,
                 const Runner::Settings& settings, Options options)
    : script_(script),
      options_(std::move(options)),
      checks_sends_(options_.is_test || count_expectations(script) != 0),
      runner_(library, script, settings, options_.output, listeners()),
      event_lines_left_(
          static_cast<std::size_t>(std::ranges::count_if(script.data["script"].children, expects_events))) {}

Runner::Listeners Checker::listeners() {
  Runner::Listeners made{.on_event = [this](const Event& event) { hear(event); }};
  if (checks_sends_) made.on_row = [this](const inspect::Firing& firing) { hear(firing); };
  return made;
}

std::vector<Diagnostic> Checker::follow_lines() {
  // The initial values of the targets may have given errors, which no line has caused.
  runner_.hear_pending();
  for (const Runner::Line& line : script_.data["script"].children) follow(line);
  close_window();
  std::ranges::stable_sort(failures_, {}, [](const Diagnostic& failure) { return failure.location.line; });
  return std::move(failures_);
}

void Checker::follow(const Runner::Line& line) {
  const std::string& verb = line[0].key;
  if (!expects(line)) {
    if (is_window_used_ && verb != "print") close_window();
    if (line_ != nullptr && expects(*line_)) ignored_send_.reset();
    if (verb == "reload") known_events_.clear();
    if (verb == "start") started_as_[line["as"].text] = line[0].text;
    line_ = &line;
    awaits_send_ = verb == "send";
    runner_.follow(line);
    if (verb == "send" && checks_sends_) check_send(line, std::exchange(is_send_ignored_, false));
    return;
  }

  line_ = &line;
  const double tolerance = line["tolerance"] ? line["tolerance"].number : default_tolerance;
  std::vector<Miss> misses;
  if (expects_events(line)) {
    misses =
        verb == "expect_events" ? window_.expect_in_order(line[0], tolerance) : window_.expect_none(line[0], tolerance);
    is_window_used_ = true;
    --event_lines_left_;
  } else {
    for (const inspect::Node& expected : line[0].children) {
      if (std::optional<Miss> miss = check_value(runner_, expected, tolerance)) misses.push_back(std::move(*miss));
    }
  }
  for (const Miss& miss : misses) {
    fail(miss);
    if (ignored_send_) failures_.back().related.push_back(*std::exchange(ignored_send_, std::nullopt));
  }
}

void Checker::hear(const Event& event) {
  if (event.type == EventType::state_entered && options_.on_state) {
    options_.on_state(runner_.world().library(), runner_.definition_of(event.machine()), event.name.text());
  }
  if (event_lines_left_ == 0 && (event.type != EventType::error || !options_.is_test)) return;
  window_.add(event, runner_.name_of(event.target), (line_ != nullptr ? *line_ : script_.data)["place"]);
}

void Checker::hear(const inspect::Firing& firing) {
  if (firing.row && options_.on_row) options_.on_row(runner_.world().library(), firing.machine_name, *firing.row);
  if (awaits_send_ && firing.event == Name((*line_)[0].text)) {
    awaits_send_ = false;
    is_send_ignored_ = !firing.row;
  }
}

void Checker::check_send(const Runner::Line& line, bool is_ignored) {
  const std::string& event = line[0].text;
  const auto machine = runner_.handle<Machine>(line["to"].text);
  const std::string& name = awaits_send_ ? started_as_[line["to"].text] : runner_.definition_of(machine);
  const std::optional<inspect::MachineInfo> info = inspect::machine(*runner_.world().library(), name);
  if (!info) return;
  const auto [known, is_new] = known_events_.try_emplace(name);
  if (is_new) known->second = events_known_to(*runner_.world().library(), name);

  // A machine that has ended hears nothing, but the name may be misspelt all the same. One that declares its events
  // has refused a wrong one with an error.
  const bool is_heard = !awaits_send_ || info->declared_events;
  if (has_event(known->second, event) || !options_.is_test || (is_heard && !is_ignored)) {
    if (options_.is_test && !info->declared_events) check_numbers(line, *info);
    if (!is_ignored) return;
    const std::string states = first_few(runner_.world().machines().current_states(machine), &Name::to_string);
    ignored_send_ = {location_of(line["place"]), "no row took " + quote(event) + " in [" + states + ']'};
    return;
  }
  const std::vector<std::string_view> names(known->second.begin(), known->second.end());
  const std::optional<std::string_view> nearest = tooling::nearest(event, names);
  fail({&line["place"], "the machine " + quote(name) + " has no row that waits for the event " + quote(event),
        nearest ? "it waits for " + quote(*nearest) + ": one of the two may be misspelt"
                : "it waits for " + (names.empty() ? "no event" : first_few(names, quote))});
}

/// The game may send numbers that the machine has no use for, so only a near miss counts.
void Checker::check_numbers(const Runner::Line& line, const inspect::MachineInfo& machine) {
  std::vector<std::string_view> read;
  for (const Name& number : machine.event_numbers) read.push_back(number.text());
  for (const inspect::Node& given : line["with"].children) {
    const std::optional<std::string_view> nearest = tooling::nearest(given.key, read);
    // `x` and `y` are siblings.
    if (std::ranges::count(read, given.key) != 0 || !nearest || line["with"][*nearest] || given.key.size() < 3)
      continue;
    fail({&line["place"], "the machine does not read the number " + quote(given.key),
          "it reads " + quote(*nearest) + ": one of the two may be misspelt"});
  }
}

void Checker::close_window() {
  is_window_used_ = false;
  for (const Miss& miss : window_.close(runner_.world().now())) {
    if (options_.is_test) fail(miss);
  }
}

const Location& Checker::location_of(const inspect::Node& place) const {
  return script_.places.at(static_cast<std::size_t>(place.number));
}

void Checker::fail(const Miss& miss) {
  failures_.push_back(test_failure(location_of(*miss.place), miss.message, miss.hint));
}

}  // namespace kinecue::cli
