// The invariants of playbacks, their channels and their samplers.
#include <algorithm>
#include <map>

#include "tweens/run/tape_player.hpp"
#include "tweens/run/tween_system.hpp"

namespace kinecue::detail {
namespace {

/// Counts what the playbacks hold, and then compares that with what the indices, the channels and the samplers say.
class Validator {
 public:
  Validator(PlaybackStore& store, Validation& validation)
      : store_(store),
        check_(validation),
        claims_(store.targets.size(), &store.core.memory),
        mix_claims_(&store.core.memory),
        offsets_(&store.core.memory),
        followers_(&store.core.memory) {}

  void run() {
    for (std::uint32_t index = 0; index < store_.records.size(); ++index) {
      if (store_.records.is_live(index)) check_playback(index);
    }
    if (check_.broken() != nullptr) return;
    check_lists();
    for (std::uint32_t target = 0; target < store_.targets.size(); ++target) {
      if (store_.targets.is_live(target)) check_channels(target);
    }
    check_.require(samplers_ == store_.values.samplers().count(), "every sampler belongs to a playback or a mix");
    check_.require(moving_ == store_.values.mixer().moving_count(), "every mix that is sampled is in use");
    check_.require(details_ == store_.all_details.live(), "all details belong to a playback");
    check_.require(tags_ == store_.tagged.size() && names_ == store_.named.size(),
                   "the indices hold the tags and names of live playbacks");
    check_.require(store_.deferred_cues.live() == 0 && store_.saturated == none, "nothing is left to fire or report");
  }

 private:
  void check_playback(std::uint32_t index) {
    const PlaybackRecord& record = store_.records[index];
    const PlaybackDetails* details = store_.find_details(index);
    const PlaybackState& state = store_.state(index);
    const int modes = (record.tape != nullptr ? 1 : 0) +
                      (details != nullptr && details->interpreted != nullptr ? 1 : 0) +
                      (state.status == PlaybackStatus::waiting ? 1 : 0);
    if (!check_.require(modes == 1, "a playback is on tape, interpreted or queued") ||
        !check_.require(store_.targets.find(store_.origin(index).target) != nullptr, "a playback's target lives")) {
      return;
    }
    const PlayedTween* tween = store_.tween(index);
    const Plan& plan = store_.plan(index);
    check_.require(tween != nullptr ? tween->plan == &plan.tween() : plan.one_call_ease.has_value(),
                   "a playback has its tween's plan");
    check_.require(record.clock.rate == store_.rate(index, plan),
                   "a playback's clock has the rate that its state and scales give");
    check_.require(state.status != PlaybackStatus::finished || state.is_paused, "a finished playback is paused");
    if (details != nullptr) {
      ++details_;
      tags_ += details->tags.size();
      names_ += details->name.empty() ? 0U : 1U;
      roles_ += details->roles.size() -
                static_cast<std::size_t>(std::ranges::count(details->roles, none, &RoleTarget::target));
      if (details->interpreted != nullptr) check_interpreted(*details->interpreted);
    }
    if (record.tape != nullptr) check_tape(index, record);
    with_tween_ += tween != nullptr ? 1U : 0U;
  }

  void check_tape(std::uint32_t index, const PlaybackRecord& record) {
    const Tape& tape = *record.tape;
    if (!check_.require(record.cursor > 0 && record.cursor < tape.steps.size(), "a cursor is on its tape")) return;
    const TapePlayer player(store_, index);
    const Tape::Step& next = player.next_step();
    const Ticks due = player.time_of(next);
    check_.require(store_.state(index).speed >= 0, "a tape runs forward");
    if (record.clock.due(due, store_.core.now) < never && !store_.state(index).is_paused) {
      check_.require(store_.core.is_booked(Lane::playbacks, index), "a running playback's next step is on the agenda");
    }

    const Samplers& samplers = store_.values.samplers();
    for (std::size_t at = 0; at < tape.slices.size(); ++at) {
      const Tape::Slice& slice = tape.slices[at];
      const SliceState& slice_state = player.slices()[at];
      const std::uint32_t target = store_.target_of(index, slice.role);
      const Channel* channel = store_.values.channels().find(target, slice.property);
      check_.require(channel != nullptr && channel->memory == slice_state.memory && channel->sole_writer == index,
                     "a playback on tape is the sole writer of its channels");
      claims_[target] += slice.starts_slot ? 1U : 0U;
      sole_claims_ += slice.starts_slot ? 1 : 0;
      const Tape::Phase phase = tape.phase_of(slice, record.cursor);
      for (const auto& [sampler, move] :
           {std::pair(slice_state.under, phase.under), std::pair(slice_state.over, phase.over)}) {
        check_.require((sampler != none) == (move != no_move && record.clock.rate != 0),
                       "a move has a sampler while its clock runs");
        if (sampler == none) continue;
        ++samplers_;
        check_.require(samplers.contains(sampler) && samplers.output_of(sampler) == slice_state.memory + slice.first,
                       "a sampler writes its slice's memory");
      }
    }
  }

  void check_interpreted(const InterpreterState& interpreted) {
    for (const ChannelUse& use : interpreted.channel_uses) {
      if (use.mix == nullptr) continue;
      ++claims_[use.mix->target];
      ++mix_claims_[use.mix];
    }
    for (const TrackState& track : interpreted.tracks) {
      check_.require(track.leader == nullptr || (track.is_active && store_.targets.is_live(track.leader_target)),
                     "only an active step follows, and only a live target");
      if (track.leader != nullptr) ++followers_[track.leader];
      if (track.use == nullptr) continue;
      const bool may_own = track.has_begun && !track.motion->is_offset() && (track.is_active || track.immediate != 0);
      check_.require(without(track.use->mix->owned_by(track), may_own ? track.mask : Mask{0}) == 0,
                     "only an active step owns a base");
      if (track.is_active && track.motion->is_offset()) ++offsets_[track.use->mix];
    }
    check_.require(!interpreted.playhead.pinned && interpreted.saturated == none,
                   "the interpreter leaves nothing pending between calls");
  }

  void check_lists() {
    std::size_t on_targets = 0;
    std::size_t in_roles = 0;
    for (std::uint32_t target = 0; target < store_.targets.size(); ++target) {
      if (!store_.targets.is_live(target)) continue;
      for (std::uint32_t at = store_.targets[target].playbacks.first; at != none;
           at = store_.records[at].on_target.next, ++on_targets) {
        if (!check_.require(store_.records.is_live(at) && store_.records[at].target == target,
                            "a target lists its playbacks"))
          return;
      }
      for (std::uint32_t at = store_.targets[target].roles.first; at != none; at = store_.role_links[at].links.next)
        ++in_roles;
    }
    check_.require(on_targets == store_.records.live() && in_roles == roles_,
                   "every playback is listed by its targets");

    std::size_t of_tweens = 0;
    for (std::uint32_t number = 0; number < store_.played.size(); ++number) {
      const PlayedTween& tween = store_.played[number];
      std::uint32_t count = 0;
      std::uint32_t waiting = 0;
      for (std::uint32_t at = tween.playbacks.first; at != none; at = store_.records[at].of_tween.next, ++count) {
        if (!check_.require(store_.records.is_live(at) && store_.tween(at) == &tween, "a tween lists its playbacks"))
          return;
        waiting += store_.state(at).status == PlaybackStatus::waiting ? 1U : 0U;
      }
      check_.require(count == tween.count && waiting == tween.waiting, "a tween counts its playbacks");
      of_tweens += count;
    }
    check_.require(of_tweens == with_tween_, "every playback is listed by its tween");
  }

  void check_channels(std::uint32_t target) {
    std::uint32_t claims = claims_[target];
    store_.values.channels().for_each_of(target, [&](std::uint32_t /*property*/, const Channel& channel) {
      claims += channel.is_bound() ? 1U : 0U;
      check_.require(channel.sole_writer == none || (channel.mix == nullptr && sole_claims_-- > 0),
                     "a sole writer is on tape, and alone");
      check_.require(channel.followers == followers_[&channel], "a channel counts its followers");
      if (channel.mix != nullptr) check_mix(*channel.mix);
    });
    check_.require(claims == store_.targets[target].claims, "a target counts its bindings and its playbacks' claims");
  }

  void check_mix(const Mix& mix) {
    std::uint32_t offsets = 0;
    bool is_moving =
        std::ranges::any_of(mix.owners, [](const Mover* owner) { return owner != nullptr && owner->is_running(); });
    for (const Mover* offset = mix.first_offset; offset != nullptr; offset = offset->next, ++offsets)
      is_moving |= offset->is_running();
    check_.require(!mix.is_open && mix.claims == mix_claims_[&mix], "a mix counts its playbacks");
    check_.require(offsets == mix.offset_count && offsets == offsets_[&mix], "a mix lists its active offsets");
    check_.require((mix.sampler != none ? 1 : 0) + (mix.moving_index != none ? 1 : 0) ==
                       (is_moving || mix.has_many_offsets() ? 1 : 0),
                   "a mix is sampled in one way while it moves");
    check_.require(mix.moving_index == none || mix.is_listed_as_following || !mix.follows(),
                   "a mix that follows is sampled after the others");
    samplers_ += mix.sampler != none ? 1U : 0U;
    moving_ += mix.moving_index != none ? 1U : 0U;
  }

  PlaybackStore& store_;
  Validation& check_;
  Vector<std::uint32_t> claims_;
  std::pmr::map<const Mix*, std::uint32_t> mix_claims_;
  std::pmr::map<const Mix*, std::uint32_t> offsets_;
  std::pmr::map<const Channel*, std::uint32_t> followers_;
  std::int64_t sole_claims_ = 0;
  std::size_t samplers_ = 0;
  std::size_t moving_ = 0;
  std::size_t details_ = 0;
  std::size_t tags_ = 0;
  std::size_t names_ = 0;
  std::size_t roles_ = 0;
  std::size_t with_tween_ = 0;
};

}  // namespace

void TweenSystem::validate(Validation& validation) const { Validator(store_, validation).run(); }

}  // namespace kinecue::detail
