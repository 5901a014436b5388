// One tween with its parameters, played from the start as a game would play it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "kinecue/inspect.hpp"
#include "preview/server/scene.hpp"

namespace kinecue::previewer {

class Take {
 public:
  /// Takes `name`, `params`, `seed`, and what `cast_tween` does.
  Take(Data data, const Request& request);

  bool is_asked_for(const Request& request) const;

  /// Its parameters, its stage, its steps, and a curve for each property that it moves. A play that is refused has no
  /// steps, and its `refusal` says why.
  Json describe();
  /// To go back it plays again from the start, since a `seek` spawns nothing.
  Json frame_at(Time time);

 private:
  /// In a new scene. Each has the same seed, so chance falls the same way every time.
  Playback start(bool keep = false);
  /// `marks` are the `roles` of its stage.
  Json describe_roles(const inspect::Node& marks) const;

  Data data_;
  std::string name_;
  inspect::TweenInfo info_;
  /// Their names are the library's.
  std::vector<Parameter> parameters_;
  Cast cast_;
  std::uint64_t seed_;
  Json asked_;
  std::unique_ptr<Scene> scene_;
};

}  // namespace kinecue::previewer
