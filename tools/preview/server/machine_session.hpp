// A machine that the user drives, with all that they did to it and the way back through that.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "preview/server/history.hpp"
#include "preview/server/log.hpp"
#include "preview/server/machine_run.hpp"
#include "preview/server/session.hpp"

namespace kinecue::previewer {

class MachineSession final : public Session {
 public:
  /// Takes `machine` and `seed`.
  MachineSession(const Data& data, const Request& request);

  /// Takes `send` and its `with`, `set`, `guard` and `move`; `go_to`, a moment; and `travel`, which is `back` or
  /// `forward`. Also gives the `machine` and its `history`. While the data lacks the machine it refuses, and waits.
  Json step(const Data& data, const Request& request) override;

  /// What the user has done up to the moment that is shown, as a test of the present data.
  std::string script(const Data& data) const;

 private:
  void take_up(const Data& data);
  /// Logs what a save has done.
  void announce(const std::string& message);
  void start(const Data& data);
  /// In a new run, for data whose roles the running machine cannot be given.
  void do_all_again(const Data& data);
  void travel(const Request& request);
  void show(std::size_t moment);
  void leave_the_past();
  void carry_out(const Deed& deed);
  void advance_to(Time time, const Deadline& deadline);
  /// Logs what has happened, and keeps the moment if anything has.
  void record(bool even_if_quiet = false);
  std::span<const Deed> deeds_so_far() const { return std::span(deeds_).first(history_.shown().deeds); }

  std::string name_;
  std::uint64_t seed_;
  std::unique_ptr<MachineRun> run_;
  std::vector<Deed> deeds_;
  History history_;
  Log log_;
  /// The part of a frame that has passed.
  Time spare_;
};

}  // namespace kinecue::previewer
