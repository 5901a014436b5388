// What becomes of playbacks when their tweens change.
#include <utility>

#include "tweens/tween_system.hpp"

namespace kinecue::detail {

bool TweenSystem::define(std::shared_ptr<const TweenDef> tween) {
  const bool replaces = repertoire_.has_built(Name(tween->name.text).hash());
  if (!repertoire_.define(std::move(tween))) return false;
  if (replaces) follow_definitions();
  return true;
}

void TweenSystem::reload(std::shared_ptr<const TweenTable> table) {
  repertoire_.reload(std::move(table));
  follow_definitions();
}

void TweenSystem::follow_definitions() {
  // Unchanged ones are moved over first: ending a changed one may start one that was queued.
  for (const bool changed : {false, true}) {
    for_each(Selection::all(), [&](Playback playback) {
      const std::uint32_t index = playback.index;
      PlaybackRecord& record = playbacks_[index];
      if (record.program == nullptr || record.program->name.empty()) return false;
      const Program* program = repertoire_.find(record.program->name.hash());
      if (changed != (program == nullptr || program->hash != record.program->hash)) return false;

      if (!changed) {
        record.program = program;
        if (!record.is_solo && details(index).run != nullptr) details(index).run->repoint(*program);
      } else if (program == nullptr || !has_roles_for(index, *program)) {
        stop(playback);
      } else {
        if (record.is_solo) share_channel(index);
        replay(index, *program, elapsed(index));
      }
      return true;
    });
  }
}

bool TweenSystem::has_roles_for(std::uint32_t index, const Program& program) const {
  const std::uint32_t number = playbacks_[index].details;
  return std::ranges::all_of(program.roles, [&](Name role) {
    return number != none && std::ranges::count(details_[number].roles, role.hash(), &RoleTarget::name) > 0;
  });
}

// Rewinds it, and seeks to `time` in the new program.
void TweenSystem::replay(std::uint32_t index, const Program& program, Ticks time) {
  PlaybackRecord& record = playbacks_[index];
  PlaybackDetails& own = details(index);
  if (own.state.rest == Rest::waiting) {
    record.program = &program;
    return;
  }
  own.run->rewind();
  values_.mixer().commit();
  own.run->release();

  record.program = &program;
  record.clock.set_rate(rate_of(index), core_.now);
  if (own.state.pause_timer) book_pause(index);
  set_up_run(index);
  time = std::min(time, duration(index));
  if (!jump(index, time)) return;
  if (own.state.rest == Rest::finished && (time == 0 || time == duration(index))) {
    interpreter(index).set_resting(true);
  } else {
    own.state.rest = Rest::running;
  }
  advance(index);
}

}  // namespace kinecue::detail
