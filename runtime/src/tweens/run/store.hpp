// The playbacks of a world, and the indices over them. The files beside this one are functions over it.
#pragma once

#include <cstdint>
#include <memory>

#include "core/core.hpp"
#include "core/slot_pool.hpp"
#include "tweens/run/callbacks.hpp"
#include "tweens/run/defined_tweens.hpp"
#include "tweens/run/listeners.hpp"
#include "tweens/run/playback.hpp"
#include "tweens/run/played_tweens.hpp"
#include "tweens/run/worksheet.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

/// Its calls take the index of a live playback. Whatever changes it is done within a `Core::Call`.
struct PlaybackStore {
  struct RoleLink {
    std::uint32_t playback = none;
    /// Its index in that playback's `roles`.
    std::uint32_t place = 0;
    Links links;
  };

  /// Cues that have been deferred because the stack was deep. `seek_count` and `completes` are for going on afterwards.
  struct DeferredCues {
    explicit DeferredCues(Memory* memory) : cues(memory) {}

    Playback playback;
    std::uint8_t seek_count = 0;
    bool completes = false;
    Vector<std::uint32_t> cues;
  };

  PlaybackStore(Core& world_core, TargetSystem& world_targets, Values& world_values,
                std::shared_ptr<const TweenTable> table);

  Core& core;
  TargetSystem& targets;
  Values& values;
  DefinedTweens defined;
  PlayedTweens played;

  /// There may be very many, and long pages keep the table of pages in the cache.
  using Records = SlotPool<PlaybackRecord, Playback, 128>;

  Records records;
  SlotPool<PlaybackDetails, Handle<PlaybackDetails>> all_details;
  SlotPool<RoleLink, Handle<RoleLink>> role_links;
  SlotPool<DeferredCues, Handle<DeferredCues>> deferred_cues;
  /// The playbacks by the tags that they were given, and the one-call playbacks by name.
  TagIndex tagged;
  TagIndex named;
  PlaybackCallbacks callbacks;
  /// Scratch space for walking timelines, for working playbacks out, and for sampling an `even` move on a tape.
  Vector<std::uint32_t> item_stack;
  Worksheet worksheet;
  Distances distances;
  /// As `InterpreterState::saturated`, for playbacks on tape.
  std::uint32_t saturated = none;

  /// What a playback that has completed in the last update was using, for `prefetch_start`.
  struct Completion {
    const TargetRecord* target;
    /// The target of a role that it moved, if there is one.
    const TargetRecord* role;
    std::array<const Channel*, 3> channels;
  };
  Vector<Completion> completions;
  std::size_t completion_count = 0;
  std::size_t completions_seen = 0;

  MachineListener* machine_listener = nullptr;
  SpawnListener* spawn_listener = nullptr;
  /// `queue_task` is given a target and a tween whose queue may advance; `cue_task` an index into `deferred_cues`.
  DeferredTask* queue_task = nullptr;
  DeferredTask* cue_task = nullptr;

  using Created = Records::Created;

  /// The new playback is neither on tape nor interpreted yet, and its clock is stopped. An `order` of 0 takes the next
  /// number.
  KINECUE_INLINE Created create(Target target, TargetRecord& target_record, PlayedTween* tween,
                                std::uint64_t order = 0) {
    const Created created = records.create_item();
    initialise(created.handle.index, created.item, target, target_record, tween,
               order != 0 ? order : core.next_order());
    return created;
  }
  /// The same for a slot that is live already.
  KINECUE_INLINE void initialise(std::uint32_t index, PlaybackRecord& record, Target target,
                                 TargetRecord& target_record, PlayedTween* tween, std::uint64_t order) {
    // Field by field: g++ would clear the whole record with a slow instruction.
    record.clock = {core.now, 0, 0};
    record.order = order;
    record.tape = nullptr;
    record.target = target.index;
    record.details = none;
    record.budget = {};
    records.spare_word(record) = target.generation;
    target_record.playbacks.push_back(index, record.on_target,
                                      [this](std::uint32_t at) -> Links& { return records[at].on_target; });
    if (tween == nullptr) return;
    tween->playbacks.push_back(index, record.of_tween,
                               [this](std::uint32_t at) -> Links& { return records[at].of_tween; });
    ++tween->count;
  }
  /// The playback must have released its channels, and have no turn on the agenda. `target_record` is its main
  /// target's.
  KINECUE_INLINE void destroy(std::uint32_t index, PlaybackRecord& record, TargetRecord& target_record,
                              PlayedTween* tween) {
    if (tween != nullptr) {
      tween->playbacks.unlink(record.of_tween, [this](std::uint32_t at) -> Links& { return records[at].of_tween; });
      --tween->count;
    }
    if (record.details != none) drop_details(index);
    target_record.playbacks.unlink(record.on_target,
                                   [this](std::uint32_t at) -> Links& { return records[at].on_target; });
    records.destroy(index, record);
  }

  /// Makes the details if the playback has none.
  PlaybackDetails& details(std::uint32_t index) {
    const std::uint32_t number = records[index].details;
    return number != none ? all_details[number] : make_details(index);
  }
  KINECUE_INLINE const PlaybackDetails* find_details(std::uint32_t index) const {
    const std::uint32_t number = records[index].details;
    return number != none ? &all_details[number] : nullptr;
  }
  void drop_details(std::uint32_t index);
  void set_name(std::uint32_t index, std::string_view name);
  void add_tag(std::uint32_t index, std::uint64_t tag) { details(index).tags.push_back(tagged.add(tag, index)); }
  void add_role(std::uint32_t index, std::uint64_t name, std::uint32_t target);
  /// Makes the target at this index of its `roles` absent.
  void drop_role_target(std::uint32_t index, std::uint32_t place);
  void set_status(std::uint32_t index, PlaybackStatus status);
  /// Whether it has a target for each role that cannot be absent.
  bool has_roles_for(std::uint32_t index, const Plan& tween) const;
  void list_cast(std::uint32_t index, const Plan& tween, Cast& cast) const;
  void assign_roles(std::uint32_t index, const Plan& plan) { list_cast(index, plan.tween(), details(index).cast); }
  /// After a reload, a tween may no longer take all the values that a playback was given.
  void list_taken_values(std::uint32_t index, const Plan& tween, Vector<GivenValue>& taken) const;

  bool is_alive(Playback playback) const { return records.find(playback) != nullptr; }
  KINECUE_INLINE const PlaybackState& state(std::uint32_t index) const {
    static constexpr PlaybackState defaults{};
    const PlaybackDetails* own_details = find_details(index);
    return own_details != nullptr ? own_details->state : defaults;
  }
  /// One-call playbacks on tape share a plan, which has neither their value nor their duration: see `one_call_of`.
  /// Likewise a worked-out playback on tape has the plan of another, whose values and times may differ.
  const Plan& plan(std::uint32_t index) const {
    const PlaybackRecord& record = records[index];
    return record.tape != nullptr ? *record.tape->plan : *all_details[record.details].plan;
  }
  /// Null for a one-call playback.
  PlayedTween* tween(std::uint32_t index) const {
    const PlaybackRecord& record = records[index];
    return record.tape != nullptr ? record.tape->tween : all_details[record.details].tween;
  }
  /// The target's generation is kept with the playback, so that reporting a loop does not fetch the target.
  KINECUE_INLINE Origin origin(std::uint32_t index, PlaybackRecord& record) const {
    return {Playback{index, records.generation_of(record)}, Target{record.target, records.spare_word(record)}};
  }
  Origin origin(std::uint32_t index) const { return origin(index, records[index]); }
  /// The index of the target that plays a role of its plan, or `none` if that is absent. 0 is the main target.
  std::uint32_t target_of(std::uint32_t index, std::uint32_t role) const {
    return role == 0 ? records[index].target : find_details(index)->cast.targets[role];
  }
  Target role_target(std::uint32_t index, Name role) const;
  Name name(std::uint32_t index) const;
  Ticks duration(std::uint32_t index) const;
  Ticks elapsed(std::uint32_t index) const;
  /// How fast the world's and the target's time scales make time run for a tween.
  KINECUE_INLINE double scale(const Plan& plan, const TargetRecord& target) const {
    return plan.unscaled ? 1 : targets.rate(target);
  }
  /// The same for a playback, whatever its speed and even if it is paused.
  KINECUE_INLINE double scale(std::uint32_t index, const Plan& plan) const {
    return state(index).own_scale(scale(plan, targets[records[index].target]));
  }
  /// What its clock's rate should be. Adding 0 turns a negative zero into a positive one.
  KINECUE_INLINE double rate(std::uint32_t index, const Plan& plan) const {
    const PlaybackState& own_state = state(index);
    if (own_state.is_paused || own_state.status == PlaybackStatus::waiting) return 0;
    return own_state.running_rate(scale(plan, targets[records[index].target])) + 0.0;
  }

 private:
  PlaybackDetails& make_details(std::uint32_t index);
  void unlink_role(RoleTarget& role);
};

}  // namespace kinecue::detail
