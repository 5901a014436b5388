#include "c/batched_backend.hpp"

#include <string>

#include "c/growth.hpp"
#include "c/libraries.hpp"

namespace kinecue::detail::c {

bool BatchedBackend::deliver() {
  if (waiting_.empty()) return false;
  delivered_.swap(waiting_);
  waiting_.clear();
  game_.apply(game_.context, give_array(delivered_, game_.change_size, room_), delivered_.size());
  return true;
}

void BatchedBackend::forget(Object object) {
  std::erase_if(waiting_, [object](const kinecue_change& change) { return change.object == object; });
}

std::optional<EffectBackend::Object> BatchedBackend::create(const EffectRow& row) {
  const std::string id = row.id().to_string();
  const std::string name(row.name());
  const std::string file_path(row.file_path());
  const std::string group(row.group());
  const kinecue_effect_row given = {.id = id.c_str(),
                                    .name = name.c_str(),
                                    .file_path = file_path.c_str(),
                                    .group = group.c_str(),
                                    .res_type = row.res_type(),
                                    .repeat_count = row.repeat_count(),
                                    .library = add_library({library_()})};
  Object object = 0;
  const bool is_made = game_.create(game_.context, &given, &object);
  libraries.remove(given.library);
  return is_made ? std::optional(object) : std::nullopt;
}

Time BatchedBackend::length(Object object) {
  return game_.length != nullptr ? time_of(game_.length(game_.context, object)) : Time();
}

void BatchedBackend::set_instance(Object object, Effect instance) {
  waiting_.push_back({.object = object, .instance = to_c(instance), .type = KINECUE_CHANGE_SET_INSTANCE});
}

void BatchedBackend::start(Object object, const Pose& pose, Time age) {
  waiting_.push_back({.object = object, .number = age.seconds(), .type = KINECUE_CHANGE_START, .pose = to_c(pose)});
}

void BatchedBackend::move(Object object, const Pose& pose) {
  waiting_.push_back({.object = object, .type = KINECUE_CHANGE_MOVE, .pose = to_c(pose)});
}

void BatchedBackend::set_speed(Object object, double speed) {
  waiting_.push_back({.object = object, .number = speed, .type = KINECUE_CHANGE_SET_SPEED});
}

void BatchedBackend::stop(Object object) { waiting_.push_back({.object = object, .type = KINECUE_CHANGE_STOP}); }

void BatchedBackend::recycle(Object object) { waiting_.push_back({.object = object, .type = KINECUE_CHANGE_RECYCLE}); }

void BatchedBackend::destroy(Object object) { waiting_.push_back({.object = object, .type = KINECUE_CHANGE_DESTROY}); }

}  // namespace kinecue::detail::c
