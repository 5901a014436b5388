#include "tweens/compile/idle_options.hpp"

#include <string_view>

namespace kinecue::detail {
namespace {

/// `moved` names the target of the step around it.
void warn_of_following_itself(const StepDef& step, std::string_view moved, Report& report) {
  if (!step.target.empty()) moved = step.target.text;
  for (const TrackDef& track : step.tracks) {
    if (track.follow.text != moved) continue;
    report.add(Code::suspicious, track.follow.place,
               "this step moves " + quote(moved) + ", which cannot follow itself: playing it reports an error",
               "follow another role, or give the step another 'target'; to move by an offset, write 'by'");
  }
  for (const StepDef& child : step.children) {
    warn_of_following_itself(child, step.kind == StepKind::each ? "item" : moved, report);
  }
}

}  // namespace

void warn_of_idle_options(const TweenDef& tween, Report& report) {
  const StepDef& top = tween.step;
  if (top.repeat_mode == RepeatMode::refresh && top.repeat.constant == 1 && !top.repeat.formula) {
    report.add(Code::suspicious, top.place, "'repeat_mode: refresh' does nothing in a tween that plays once",
               "add a 'repeat', or leave it out: every playback is worked out anew");
  }
  warn_of_following_itself(top, "self", report);
}

}  // namespace kinecue::detail
