#include "tweens/compile/step_hash.hpp"

#include "tweens/compile/timing.hpp"

namespace kinecue::detail {
namespace {

/// The options that only one kind of step has.
void add_own_options(const StepDef& step, ContentHash& hash) {
  switch (step.kind) {
    case StepKind::punch:
      return hash.add(step.cycles.constant);
    case StepKind::shake:
      return hash.add(step.frequency.constant);
    case StepKind::spawn: {
      const Vec3 offset = step.spawn.offset.constant;
      return hash.add(offset.x, offset.y, offset.z, step.spawn.scale.constant, step.spawn.attach);
    }
    case StepKind::to:
    case StepKind::by:
    case StepKind::set:
    case StepKind::wait:
    case StepKind::emit:
    case StepKind::sequence:
    case StepKind::parallel:
    case StepKind::play:
    case StepKind::call:
    case StepKind::frames:
    case StepKind::each:
      return;
  }
}

/// Each of these counts only where it is used, so that a tween without it has the hash that old snapshots hold.
void add_rarer_options(const StepDef& step, ContentHash& hash) {
  if (step.velocity) hash.add("velocity", step.velocity->constant);
  if (step.fps) hash.add("fps", step.fps->constant);
  if (step.spline != Spline::uniform) hash.add("spline", step.spline);
  if (step.even) hash.add("even");
  if (step.face != Face::none) hash.add("face", step.face);
  if (step.turn != Turn::direct) hash.add("turn", step.turn);
  if (!step.fade) hash.add("fade");
  if (step.spawn.count) hash.add("count", step.spawn.count->constant);
  if (step.jump && step.jump->up.constant != JumpDef().up.constant) {
    hash.add("up", step.jump->up.constant.x, step.jump->up.constant.y, step.jump->up.constant.z);
  }
}

}  // namespace

void add_to_hash(const StepDef& step, ContentHash& hash) {
  hash.add(step.kind, step.delay.constant, step.repeat.constant, step.target.text, step.name.text, step.children.size(),
           own_length(step));
  if (may_repeat(step) || step.repeat_mode == RepeatMode::refresh) {
    hash.add(step.repeat_delay.constant, repeat_mode_of(step));
  }
  hash.add(step.tracks.size(), step.from.size(), step.bezier.size(), step.through.size(), step.with.size());
  if (step.jump) hash.add(step.jump->height.constant, step.jump->count.constant);
  if (!step.from.empty()) hash.add(step.immediate);
  add_own_options(step, hash);
  hash.add(step.direction, step.stagger.constant);
  add_rarer_options(step, hash);
}

}  // namespace kinecue::detail
