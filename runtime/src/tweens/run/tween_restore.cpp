// Putting back the playbacks that have been read from a snapshot.
#include <algorithm>
#include <cmath>

#include "tweens/run/advance.hpp"
#include "tweens/run/controls.hpp"
#include "tweens/run/endings.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/reloading.hpp"
#include "tweens/run/tween_snapshot.hpp"
#include "tweens/run/working_out.hpp"

namespace kinecue::detail {

TweenSnapshot::TweenSnapshot(PlaybackStore& store, const ValueSnapshot& values)
    : store_(store),
      values_(values),
      built_(&store.core.memory),
      slots_(store.core.memory),
      playbacks_(&store.core.memory),
      tags_(&store.core.memory),
      given_(&store.core.memory),
      roles_(&store.core.memory),
      reads_(&store.core.memory),
      channel_uses_(&store.core.memory),
      tracks_(&store.core.memory),
      repeat_bases_(&store.core.memory),
      found_bases_(&store.core.memory),
      has_sole_writer_(&store.core.memory),
      last_role_of_(&store.core.memory),
      changed_(&store.core.memory) {}

void TweenSnapshot::clear() {
  // Mark all as running first, so that ending one does not start another that is queued.
  for (std::uint32_t index = 0; index < store_.records.size(); ++index) {
    if (store_.records.is_live(index)) store_.set_status(index, PlaybackStatus::running);
  }
  for (std::uint32_t index = 0; index < store_.records.size(); ++index) {
    if (store_.records.is_live(index)) playbacks::destroy(store_, index);
  }
}

void TweenSnapshot::restore() {
  for (const std::shared_ptr<const TweenDef>& tween : built_)
    store_.defined.adopt(Name(tween->name.text).hash(), tween);
  store_.records.restore(slots_);
  changed_.clear();
  for (const Saved& saved : playbacks_) restore_playback(saved);

  // How a mix is sampled depends on all of its playbacks, so it is chosen last. The mixes of changed playbacks are
  // opened, and `commit` chooses for them.
  for (const Saved* saved : changed_) absorb_game_changes(*saved);
  for (const Saved& saved : playbacks_) {
    const PlaybackDetails* own_details = store_.find_details(saved.index);
    if (own_details == nullptr || own_details->interpreted == nullptr) continue;
    for (const ChannelUse& use : own_details->interpreted->channel_uses) {
      if (!use.mix->is_open) store_.values.mixer().start_sampling(*use.mix);
    }
  }
  store_.values.mixer().commit();
}

void TweenSnapshot::restore_playback(const Saved& saved) {
  const std::uint32_t index = saved.index;
  const std::uint64_t key = saved.unnamed ? unnamed_key(saved.order) : Name(saved.name).hash();
  if (saved.unnamed) store_.defined.adopt(key, saved.unnamed);
  PlayedTween* tween = saved.one_call ? nullptr : &store_.played.make(key);
  store_.initialise(index, store_.records[index], store_.targets.handle(saved.target), store_.targets[saved.target],
                    tween, saved.order);
  store_.records[index].clock = saved.clock;
  if (tween != nullptr) {
    playbacks::give_plan(store_, index, *tween);
  } else {
    playbacks::give_plan(store_, index, *saved.one_call);
  }
  restore_details(saved);

  const Plan* plan = store_.details(index).plan;
  bool is_same =
      tween == nullptr || (plan != nullptr && plan->hash == saved.hash && store_.has_roles_for(index, *plan));
  if (is_same) store_.assign_roles(index, *plan);
  if (is_same && tween != nullptr && playbacks::needs_own_plan(saved.plays, *plan)) {
    is_same = !playbacks::work_out(store_, *plan, index);
    if (is_same) playbacks::give_worked_out_plan(store_, index, *tween);
  }
  if (saved.form == Form::interpreted) {
    restore_channel_uses(saved);
    is_same = is_same && restore_tracks(saved);
  } else if (saved.form != Form::waiting) {
    std::optional<TapeState> state = is_same ? tape_state_of(saved) : std::nullopt;
    is_same = state.has_value();
    if (!state) {
      restore_channel_uses(saved);
    } else if (saved.form == Form::solo) {
      restore_solo(saved, *state);
    } else if (!restore_on_tape(saved, *state)) {
      playbacks::prepare_interpreter(store_, index);
      playbacks::resume_interpreter(store_, index, *state, store_.elapsed(index));
    }
  }

  if (!is_same) return changed_.push_back(&saved);
  if (saved.state.pause_timer) playbacks::book_pause_end(store_, index);
  if (saved.form != Form::waiting) playbacks::book_turn(store_, index);
}

void TweenSnapshot::restore_details(const Saved& saved) {
  PlaybackDetails& details = store_.details(saved.index);
  details.state = saved.state;
  details.plays = saved.plays;
  details.state.status = PlaybackStatus::running;
  store_.set_status(saved.index, saved.state.status);
  if (saved.one_call) store_.set_name(saved.index, saved.name);
  for (const std::uint64_t tag : saved.tags.of(tags_)) store_.add_tag(saved.index, tag);
  for (const GivenValue& given : saved.given.of(given_)) details.given.push_back(given);
  for (const RoleTarget& role : saved.roles.of(roles_)) store_.add_role(saved.index, role.name, role.target);
  for (const FirstRead& read : saved.reads.of(reads_)) details.reads.push_back(read);
}

// Gives nothing if what was saved does not fit the playback's plan.
std::optional<TapeState> TweenSnapshot::tape_state_of(const Saved& saved) const {
  const Plan& plan = store_.plan(saved.index);
  const std::span<const SavedChannelUse> channel_uses = saved.channel_uses.of(channel_uses_);
  if (channel_uses.size() != plan.slots.size()) return std::nullopt;
  TapeState state(store_.core.memory, plan);
  for (std::size_t at = 0; at < channel_uses.size(); ++at) {
    const Slot& slot = plan.slots[at];
    if (channel_uses[at].key != slot.property_key ||
        channel_uses[at].target != store_.target_of(saved.index, slot.role))
      return std::nullopt;
    state.slots[at] = channel_uses[at].slot;
  }
  for (const SavedFoundBase& found : saved.found_bases.of(found_bases_)) {
    if (found.track >= state.found.size()) return std::nullopt;
    state.found[found.track] = found.value;
  }
  return state;
}

// False if the playback has no tape in this world, as when this world's tween of that name has a `progress` function.
bool TweenSnapshot::restore_on_tape(const Saved& saved, const TapeState& state) {
  const std::uint32_t index = saved.index;
  const Tape* tape = playbacks::find_tape(store_, index);
  if (tape == nullptr) return false;
  const Tape::Place place = playbacks::place_on(store_, index, *tape, store_.elapsed(index));
  if (place.cursor == none || !playbacks::put_at_tape_start(store_, index, *tape)) return false;
  TapePlayer(store_, index).set_state(state, place);
  return true;
}

// A `solo` playback's values follow from its first base, except for a `by` whose base the game has moved.
void TweenSnapshot::restore_solo(const Saved& saved, TapeState& state) {
  const std::uint32_t index = saved.index;
  const TapeState::Slot slot = state.slots[0];
  state.slots[0].kept = 0;
  playbacks::prepare_interpreter(store_, index);
  playbacks::resume_interpreter(store_, index, state, store_.elapsed(index));

  InterpreterState& interpreted = *store_.details(index).interpreted;
  Mix& mix = *interpreted.channel_uses[0].mix;
  if (slot.kept != 0) {
    store_.values.mixer().open(mix);
    const Numbers base = add_offset(mix.type(), slot.first_base, interpreted.channel_uses[0].folded);
    const Numbers offset = interpreted.running_offsets()[0];
    for_each_component(slot.kept, [&](std::size_t at) {
      const double shown = mix.state.shown[at] = slot.values.shown[at];
      const bool has_moved =
          std::abs(base[at] + offset[at] - shown) > 1e-6 * (std::abs(base[at]) + std::abs(offset[at]));
      mix.state.base[at] = has_moved ? shown - offset[at] : base[at];
    });
    store_.values.mixer().commit_silently();
  }
  playbacks::try_return_to_tape(store_, index);
}

// Claims the playback's mixes. One that was saved as a sole writer had none, so they get the state that they would have
// had.
void TweenSnapshot::restore_channel_uses(const Saved& saved) {
  InterpreterState& interpreted = playbacks::make_interpreter_state(store_, saved.index);
  Values& values = store_.values;
  interpreted.channel_uses.reserve(saved.channel_uses.size());
  for (const SavedChannelUse& use : saved.channel_uses.of(channel_uses_)) {
    Mix& mix = values.claim(use.target, values.properties().find_key(use.key));
    Numbers folded = use.slot.folded;
    if (saved.form == Form::interpreted) {
      values_.restore_mix(mix);
    } else {
      for_each_component(use.slot.taken, [&](std::size_t at) { mix.last_taker[at] = saved.order; });
      if (mix.type() == PropertyType::quat) folded = identity_quat;
    }
    if (saved.form == Form::on_tape) {
      assign(mix.state.base, use.slot.values.base, use.slot.kept);
      assign(mix.state.shown, use.slot.values.shown, use.slot.kept);
    }
    interpreted.channel_uses.push_back({&mix, use.slot.taken, use.slot.first_base, folded, mix.takeovers});
  }
}

bool TweenSnapshot::restore_tracks(const Saved& saved) {
  PlaybackDetails& details = store_.details(saved.index);
  InterpreterState& interpreted = *details.interpreted;
  const Plan& plan = *details.plan;
  const auto tracks = saved.tracks.of(tracks_);
  const auto fits = [&plan](const SavedTrack& track) {
    const auto is_sibling = [&](std::uint32_t other) { return other == none || other < plan.tracks.size(); };
    return track.index < plan.tracks.size() && std::ranges::all_of(track.taken_from, is_sibling);
  };
  if (!std::ranges::all_of(tracks, fits) || saved.repeat_bases.size() != plan.repeat_base_count ||
      !interpreted.prepare(plan, details.cast.targets, details.given)) {
    return false;
  }

  std::ranges::copy(saved.repeat_bases.of(repeat_bases_), interpreted.repeat_bases.begin());
  interpreted.position = store_.elapsed(saved.index);
  for (const SavedTrack& read : tracks) interpreted.restore_track(read);
  return true;
}

// A changed playback has no tracks, so its mixes do not know of the offsets that their memory still shows. A change
// that the game has made since the last update must be taken as a shift under those, and not as a new base.
void TweenSnapshot::absorb_game_changes(const Saved& saved) {
  const InterpreterState* interpreted = store_.details(saved.index).interpreted;
  if (interpreted == nullptr) return;
  for (const ChannelUse& use : interpreted->channel_uses) {
    Mix& mix = *use.mix;
    const Numbers bare = as_stored(mix.type(), mix.state.base);
    Mask ridden = 0;
    for (std::size_t at = 0; at < 4; ++at) {
      if (mix.offsets_on[at] > 0 || bare[at] != mix.state.shown[at]) ridden |= bit(at);
    }
    absorb(mix.type(), pull(*mix.channel), all_components(mix.type()), ridden, mix.state);
    store_.values.mixer().open(mix);
  }
}

// As in a reload, every changed playback is rewound or stopped before any plays again.
void TweenSnapshot::adapt() {
  Vector<bool> replays(&store_.core.memory);
  for (const Saved* saved : changed_) {
    replays.push_back(playbacks::can_replay(store_, saved->index));
    if (replays.back()) {
      playbacks::rewind_values(store_, saved->index);
    } else {
      stop_values_without_tween(*saved);
    }
  }
  EventLog& events = store_.core.events;
  for (std::size_t at = 0; at < changed_.size(); ++at) {
    const Saved& saved = *changed_[at];
    const Ticks time = std::max<Ticks>(0, saved.clock.local(store_.core.now));
    if (replays[at] && playbacks::replay(store_, saved.index, time)) continue;
    events.add(EventType::tween_stopped, events.keep(saved.name), store_.origin(saved.index));
    if (events.mask.has(EventType::tween_stopped)) playbacks::add_instance_to_event(store_, saved.index);
    if (const Machine machine = store_.state(saved.index).machine) {
      store_.machine_listener->on_tween_stopped(machine, store_.records.handle(saved.index), saved.name);
    }
    playbacks::destroy(store_, saved.index);
  }
}

// The tween's end values are unknown, so `on_stop: complete` leaves the values as they are.
void TweenSnapshot::stop_values_without_tween(const Saved& saved) {
  InterpreterState* interpreted = store_.details(saved.index).interpreted;
  if (interpreted == nullptr) return;
  interpreted->open_all();
  for (std::size_t at = 0; at < interpreted->channel_uses.size() && saved.on_stop != OnStop::revert; ++at) {
    ChannelUse& use = interpreted->channel_uses[at];
    const TapeState::Slot& slot = channel_uses_[saved.channel_uses.first + at].slot;
    interpreted->fold(use, slot.running, saved.form == Form::interpreted ? all_components(use.mix->type()) : slot.kept);
  }
  if (saved.on_stop == OnStop::revert) interpreted->rewind();
  store_.values.mixer().commit();
  playbacks::report_saturation(store_, saved.index, interpreted->saturated);
}

}  // namespace kinecue::detail
