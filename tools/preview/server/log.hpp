// The lines of a session's log, kept here so that a page which comes back finds them.
#pragma once

#include <cstddef>
#include <deque>

#include "preview/server/request.hpp"

namespace kinecue::previewer {

class Log {
 public:
  /// The oldest lines make room. `moment` is where in a machine's history they lead.
  void add(Json lines, std::size_t moment = 0);
  /// Drops the lines of the later moments, but for any that `is_of_save`: going back undoes no save.
  void cut_after(std::size_t moment);
  void clear();

  /// Takes `clear`, and the `edition` and the last `id` that the page has `seen`. Gives the `lines` since, or all of
  /// them if the `edition` is another; its `size`; and how many lines were `dropped` for their age.
  Json news(const Request& request);

 private:
  std::deque<Json> lines_;
  std::size_t last_id_ = 0;
  std::size_t dropped_ = 0;
  /// It changes when lines go other than for their age.
  std::size_t edition_ = 1;
};

}  // namespace kinecue::previewer
