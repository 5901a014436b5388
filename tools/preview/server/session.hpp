// A scene that a page drives: a running machine, or pools to spawn from. It runs on through each save.
#pragma once

#include "preview/server/scene.hpp"

namespace kinecue::previewer {

class Session {
 public:
  /// The most time that one step covers, in seconds.
  static constexpr double longest_step = 1;
  /// An endless tween's `tween_looped` would drown all else in the log, and so would one frame that filled it.
  static constexpr Scene::Reporting logged = {EventMask::all().without(EventType::tween_looped), 250};

  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  /// Takes up the data if it is new, does what the request asks, and moves on by its `dt`. Returns the frame, with
  /// the `stage` and the news of the `log`.
  virtual Json step(const Data& data, const Request& request) = 0;
};

}  // namespace kinecue::previewer
