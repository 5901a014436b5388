// The moments of a machine's run that the user can go back to.
#pragma once

#include <cstddef>
#include <deque>

#include "preview/server/machine_run.hpp"

namespace kinecue::previewer {

/// Moments are numbered from 0. The oldest make room for new ones.
class History {
 public:
  struct Moment {
    Time time;
    /// How many deeds had been done.
    std::size_t deeds;
    MachineRun::Saved run;
    /// The user did something, or a row fired. Steps through the history pass over the others.
    bool is_telling;
  };

  /// Drops the moments after the one that is shown, adds this one, and shows it.
  void add(Moment moment);
  void drop_later();
  /// Shows the nearest that it has.
  const Moment& go_to(std::size_t number);
  /// The nearest telling moment that way, or else the first or the last.
  std::size_t before() const;
  std::size_t after() const;
  /// The last moment that is no later than this, and has no more deeds.
  std::size_t last_before(Time time, std::size_t deeds) const;
  /// After a save that renumbers the rows.
  void forget_fired_rows();

  std::size_t at() const { return at_; }
  std::size_t first() const { return first_; }
  std::size_t last() const { return first_ + moments_.size() - 1; }
  bool is_in_past() const { return at_ < last(); }
  const Moment& shown() const { return moments_[at_ - first_]; }

 private:
  std::deque<Moment> moments_;
  std::size_t first_ = 0;
  std::size_t at_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace kinecue::previewer
