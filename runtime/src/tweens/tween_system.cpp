// The life of a playback: its records, its reports and its end.
#include "tweens/tween_system.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::detail {

TweenSystem::TweenSystem(Core& core, TargetSystem& targets, Values& values, std::shared_ptr<const TweenTable> table)
    : core_(core),
      targets_(targets),
      values_(values),
      repertoire_(core, values, std::move(table)),
      playbacks_(core.memory),
      details_(core.memory),
      role_links_(core.memory),
      hooks_(core),
      stack_(&core.memory),
      ended_(&core.memory) {
  core.serve(Lane::playbacks, *this);
  core.serve(Lane::pauses, pause_taker_);
  values.listen(static_cast<SoloListener&>(*this));
}

std::uint32_t TweenSystem::create(std::uint32_t target, std::uint64_t order, const Program* program) {
  const std::uint32_t index = playbacks_.create().index;
  playbacks_[index].begin({core_.now, 0, 0}, order != 0 ? order : core_.next_order(), program, target);
  enrol(index);
  return index;
}

void TweenSystem::enrol(std::uint32_t index) {
  target_generation(index) = targets_.handle(playbacks_[index].target).generation;
  targets_[playbacks_[index].target].playbacks.push_back(
      index, [this](std::uint32_t at) -> Links& { return playbacks_[at].links; });
}

PlaybackDetails& TweenSystem::details(std::uint32_t index) {
  std::uint32_t& number = playbacks_[index].details;
  if (number != none) return details_[number];
  number = details_.create().index;
  PlaybackDetails& made = details_[number];
  made.state = {};
  made.name.clear();
  made.tags.clear();
  made.given.clear();
  made.roles.clear();
  made.one_step.reset();
  return made;
}

const PlaybackState& TweenSystem::state(std::uint32_t index) const {
  static constexpr PlaybackState defaults{};
  const std::uint32_t number = playbacks_[index].details;
  return number == none ? defaults : details_[number].state;
}

Run& TweenSystem::make_run(std::uint32_t index) {
  Run*& run = details(index).run;
  if (run == nullptr)
    run = core_.memory.make<Run>(core_.memory, values_, playbacks_[index].clock, playbacks_[index].order);
  return *run;
}

void TweenSystem::give_own_program(std::uint32_t index, const OneStep& step) {
  details(index).one_step = step;
  auto* program = core_.memory.make<Program>(&core_.memory);
  compile_one_step(step, *program);
  playbacks_[index].program = program;
}

std::optional<OneStep> TweenSystem::one_step_of(std::uint32_t index) const {
  const PlaybackRecord& record = playbacks_[index];
  if (record.program != nullptr) return record.details != none ? details_[record.details].one_step : std::nullopt;
  const Property& property = values_.properties()[record.property];
  return OneStep{property.type,
                 property.key,
                 record.is_offset != 0,
                 static_cast<Ease>(record.ease),
                 {widened(record.value), static_cast<Mask>(record.mask)},
                 record.boundary};
}

void TweenSystem::assign_roles(std::uint32_t index) {
  PlaybackDetails& own = details(index);
  own.targets.assign(1, playbacks_[index].target);
  for (const Name role : playbacks_[index].program->roles) {
    own.targets.push_back(std::ranges::find(own.roles, role.hash(), &RoleTarget::name)->target);
  }
}

void TweenSystem::link_roles(std::uint32_t index) {
  PlaybackDetails& own = details(index);
  for (const RoleTarget& role : own.roles) {
    const std::uint32_t link = own.role_links.emplace_back(role_links_.create().index);
    role_links_[link].playback = index;
    targets_[role.target].roles.push_back(link, [this](std::uint32_t at) -> Links& { return role_links_[at].links; });
  }
}

Name TweenSystem::name_of(std::uint32_t index) const {
  const PlaybackRecord& record = playbacks_[index];
  if (record.program != nullptr && !record.program->name.empty()) return record.program->name;
  return record.details == none ? Name() : Name(std::string_view(details_[record.details].name));
}

Origin TweenSystem::origin(std::uint32_t index) const {
  return {playbacks_.handle(index), Target{playbacks_[index].target, target_generation(index)}};
}

Target TweenSystem::role_target(std::uint32_t index, Name role) const {
  if (playbacks_[index].details == none) return {};
  const Vector<RoleTarget>& roles = details_[playbacks_[index].details].roles;
  const auto found = std::ranges::find(roles, role.hash(), &RoleTarget::name);
  return found != roles.end() ? targets_.handle(found->target) : Target{};
}

void TweenSystem::report(std::uint32_t index, EventType type, Reason reason) {
  const PlaybackRecord& record = playbacks_[index];
  if (record.details != none) return report_with_details(index, type, reason);
  static constexpr Name nameless;
  core_.events.add(type, record.program != nullptr ? record.program->name : nameless, origin(index), reason);
}

KINECUE_APART void TweenSystem::report_with_details(std::uint32_t index, EventType type, Reason reason) {
  const PlaybackRecord& record = playbacks_[index];
  if (core_.events.mask.has(type)) {
    const bool owns_name = !details_[record.details].name.empty();
    core_.events.add(type, owns_name ? core_.events.keep(name_of(index)) : name_of(index), origin(index), reason);
  }
  const PlaybackDetails& own = details_[record.details];
  hooks_.fire(own.hooks, type);
  if (type == EventType::tween_completed && own.state.machine && record.program != nullptr) {
    machine_listener_->on_tween_event(own.state.machine, playbacks_.handle(index), record.program->done_event);
  }
}

// A solo playback has been lifted and has written its end. One that is kept is never solo.
void TweenSystem::finish(std::uint32_t index, Reason reason) {
  report(index, EventType::tween_completed, reason);
  if (state(index).keep) return keep_at_end(index);
  if (!playbacks_[index].is_solo) hold_values(index);
  destroy(index);
}

KINECUE_APART void TweenSystem::keep_at_end(std::uint32_t index) {
  PlaybackRecord& record = playbacks_[index];
  set_paused(index, true);
  record.clock.seek(details(index).run->position, core_.now);
  interpreter(index).set_resting(true);
  details(index).state.rest = Rest::finished;
  core_.cancel(Lane::playbacks, index);
  if (record.program->if_playing == IfPlaying::queue) {
    core_.defer(*this, record.target, targets_.handle(record.target).generation);
  }
}

KINECUE_APART void TweenSystem::hold_values(std::uint32_t index) {
  if (playbacks_[index].is_solo) return solo(index).lift(true);
  if (Run* run = details(index).run) {
    run->hold();
    values_.mixer().commit();
  }
}

void TweenSystem::tear_down(std::uint32_t index) {
  PlaybackRecord& record = playbacks_[index];
  if (record.is_solo) {
    solo(index).channel().solo = none;
    --targets_[record.target].claims;
  }
  if (record.details != none) drop_details(index);
}

KINECUE_APART void TweenSystem::drop_details(std::uint32_t index) {
  const PlaybackRecord& record = playbacks_[index];
  PlaybackDetails& own = details_[record.details];
  if (own.run != nullptr) own.run->release();
  core_.memory.destroy(std::exchange(own.run, nullptr));
  if (own.one_step) core_.memory.destroy(const_cast<Program*>(record.program));
  for (std::size_t role = 0; role < own.role_links.size(); ++role) {
    targets_[own.roles[role].target].roles.erase(own.role_links[role],
                                                 [this](std::uint32_t at) -> Links& { return role_links_[at].links; });
    role_links_.destroy(own.role_links[role]);
  }
  own.role_links.clear();
  hooks_.drop(own.hooks);
  if (own.state.pause_timer) core_.cancel(Lane::pauses, index);
  details_.destroy(record.details);
}

// None of its steps is at work any more.
void TweenSystem::destroy(std::uint32_t index) {
  const PlaybackRecord& record = playbacks_[index];
  if (record.program != nullptr && record.program->if_playing == IfPlaying::queue) {
    core_.defer(*this, record.target, targets_.handle(record.target).generation);
  }
  tear_down(index);
  targets_[record.target].playbacks.erase(index, [this](std::uint32_t at) -> Links& { return playbacks_[at].links; });
  core_.cancel(Lane::playbacks, index);
  playbacks_.destroy(index);
}

Ticks TweenSystem::duration(std::uint32_t index) const {
  const PlaybackRecord& record = playbacks_[index];
  return record.program == nullptr ? record.boundary : std::min(never, record.program->duration + state(index).delay);
}

Ticks TweenSystem::elapsed(std::uint32_t index) const {
  return std::clamp<Ticks>(playbacks_[index].clock.local(core_.now), 0, duration(index));
}

std::optional<Ticks> TweenSystem::label_time(std::uint32_t index, Name label) const {
  const Program* program = playbacks_[index].program;
  const std::optional<Ticks> time = program != nullptr ? program->find_label(label) : std::nullopt;
  return time ? std::optional(*time + state(index).delay) : std::nullopt;
}

void TweenSystem::sort_by_order(Vector<Playback>& playbacks) const {
  std::ranges::sort(playbacks, {}, [this](Playback playback) { return playbacks_[playback.index].order; });
}

void TweenSystem::select(const Selection& selection, Vector<Playback>& selected) const {
  const auto has_tag = [&](const PlaybackRecord& record) {
    return (record.program != nullptr && std::ranges::count(record.program->tags, selection.tag) > 0) ||
           (record.details != none && std::ranges::count(details_[record.details].tags, selection.tag.hash()) > 0);
  };
  const auto consider = [&](std::uint32_t index) {
    if (!selection.tween.empty() && name_of(index) != selection.tween) return;
    if (selection.tag.empty() || has_tag(playbacks_[index])) selected.push_back(playbacks_.handle(index));
  };

  if (selection.target) {
    const TargetRecord* target = targets_.find(*selection.target);
    for (std::uint32_t at = target != nullptr ? target->playbacks.first : none; at != none;
         at = playbacks_[at].links.next) {
      consider(at);
    }
  } else if (selection.everything || !selection.tween.empty() || !selection.tag.empty()) {
    for (std::uint32_t index = 0; index < playbacks_.size(); ++index) {
      if (playbacks_.is_live(index)) consider(index);
    }
  }
  sort_by_order(selected);
}

void TweenSystem::on_target_ending(std::uint32_t target) {
  const TargetRecord& record = targets_[target];
  if (record.playbacks.empty() && record.roles.empty()) return;
  Vector<Playback> losers(&core_.memory);
  for (std::uint32_t at = record.playbacks.first; at != none; at = playbacks_[at].links.next) {
    losers.push_back(playbacks_.handle(at));
  }
  for (std::uint32_t at = record.roles.first; at != none; at = role_links_[at].links.next) {
    losers.push_back(playbacks_.handle(role_links_[at].playback));
  }
  sort_by_order(losers);
  for (const Playback playback : losers) {
    if (!is_alive(playback)) continue;
    // An effect's own tween ends with it, silently.
    if (state(playback.index).effect) {
      discard(playback);
    } else {
      stop(playback);
    }
  }
}

void TweenSystem::on_target_rescaled(std::uint32_t target) {
  for (std::uint32_t at = targets_[target].playbacks.first; at != none; at = playbacks_[at].links.next) apply_rate(at);
}

void TweenSystem::on_world_rescaled() {
  for (std::uint32_t index = 0; index < playbacks_.size(); ++index) {
    if (playbacks_.is_live(index)) apply_rate(index);
  }
}

}  // namespace kinecue::detail
