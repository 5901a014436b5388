// Has a runner follow a script, and checks what the script expects.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "cli/run/event_window.hpp"
#include "cli/run/runner.hpp"

namespace kinecue::cli {

/// A failure as a diagnostic.
Diagnostic test_failure(Location location, std::string message, std::string hint);

/// How many values and events the script expects.
std::size_t count_expectations(const tooling::Script& script);

class Checker {
 public:
  struct Options {
    /// Where events and `print` lines go; null for nowhere.
    std::ostream* output = nullptr;
    /// An error that is not expected fails the script, and so does sending an event that the machine never waits for.
    bool is_test = false;
    /// These are told what the script reaches, with the data that it then runs on. Either may be empty.
    std::function<void(const std::shared_ptr<const Library>& library, Name machine, std::string_view state)> on_state{};
    std::function<void(const std::shared_ptr<const Library>& library, Name machine, std::size_t row)> on_row{};
  };

  /// The script must outlive it.
  Checker(const std::shared_ptr<const Library>& library, const tooling::Script& script,
          const Runner::Settings& settings, Options options);

  /// Follows every line, also after a failure. Returns the failures, in the script's order.
  std::vector<Diagnostic> follow_lines();

  Runner& runner() { return runner_; }

 private:
  Runner::Listeners listeners();
  void follow(const Runner::Line& line);
  void hear(const Event& event);
  void hear(const inspect::Firing& firing);
  void check_send(const Runner::Line& line, bool is_ignored);
  void check_numbers(const Runner::Line& line, const inspect::MachineInfo& machine);
  void close_window();
  const Location& location_of(const inspect::Node& place) const;
  void fail(const Miss& miss);

  const tooling::Script& script_;
  Options options_;
  /// That takes a listener to rows, which keeps machines off the fast path that a game's would take.
  bool checks_sends_;
  Runner runner_;
  std::vector<Diagnostic> failures_;

  const Runner::Line* line_ = nullptr;
  EventWindow window_;
  /// A line has looked at the window, so the next line that acts starts a new one.
  bool is_window_used_ = false;
  /// Once there are none, only errors need to be kept.
  std::size_t event_lines_left_ = 0;

  /// The line is a `send`, and the machine has yet to handle it; or has, with no row.
  bool awaits_send_ = false;
  bool is_send_ignored_ = false;
  /// The last `send` that no row took since an expectation, which is the likeliest cause of the next one's failure.
  std::optional<Diagnostic::Related> ignored_send_;
  /// The machine that each handle was last started as, for when that has ended.
  std::map<std::string, std::string> started_as_;
  /// What each machine's rows wait for and what it declares, as `send` lines need it. A reload empties it.
  std::map<std::string, std::vector<std::string>> known_events_;
};

}  // namespace kinecue::cli
