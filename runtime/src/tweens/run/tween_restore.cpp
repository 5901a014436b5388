// Putting back the playbacks that have been read from a snapshot.
#include <algorithm>
#include <cmath>

#include "tweens/run/advance.hpp"
#include "tweens/run/changes.hpp"
#include "tweens/run/controls.hpp"
#include "tweens/run/endings.hpp"
#include "tweens/run/forms.hpp"
#include "tweens/run/tween_snapshot.hpp"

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
      touches_(&store.core.memory),
      tracks_(&store.core.memory),
      records_(&store.core.memory),
      founds_(&store.core.memory),
      has_sole_writer_(&store.core.memory),
      changed_(&store.core.memory) {}

void TweenSnapshot::clear() {
  // With none left waiting, no end sets a queue moving.
  for (std::uint32_t index = 0; index < store_.records.size(); ++index) {
    if (store_.records.is_live(index)) store_.set_rest(index, Rest::running);
  }
  for (std::uint32_t index = 0; index < store_.records.size(); ++index) {
    if (store_.records.is_live(index)) playbacks::destroy(store_, index);
  }
}

void TweenSnapshot::restore() {
  for (std::shared_ptr<const TweenDef>& tween : built_) store_.repertoire.adopt(std::move(tween));
  store_.records.restore(slots_);
  changed_.clear();
  for (const Saved& saved : playbacks_) restore_playback(saved);

  // How a mix is sampled depends on all of its playbacks. Those of changed playbacks are opened, and left to `commit`.
  for (const Saved* saved : changed_) set_aside(*saved);
  for (const Saved& saved : playbacks_) {
    const PlaybackDetails* own = store_.find_details(saved.index);
    if (own == nullptr || own->run == nullptr) continue;
    for (const Touch& touch : own->run->touches) {
      if (!touch.mix->is_open) store_.values.mixer().start_sampling(*touch.mix);
    }
  }
  store_.values.mixer().commit();
}

void TweenSnapshot::restore_playback(const Saved& saved) {
  const std::uint32_t index = saved.index;
  PlayedTween* tween = saved.one_step ? nullptr : &store_.played.make(Name(saved.name).hash());
  store_.enrol(index, store_.records[index], store_.targets.handle(saved.target), store_.targets[saved.target], tween,
               saved.order);
  store_.records[index].clock = saved.clock;
  if (tween != nullptr) {
    playbacks::give_plan(store_, index, *tween);
  } else {
    playbacks::give_plan(store_, index, *saved.one_step);
  }
  restore_details(saved);

  const Plan* plan = store_.details(index).plan;
  bool is_same =
      tween == nullptr || (plan != nullptr && plan->hash == saved.hash && store_.has_roles_for(index, *plan));
  if (is_same) store_.assign_roles(index, *plan);
  if (saved.form == Form::interpreted) {
    restore_touches(saved);
    is_same = is_same && restore_tracks(saved);
  } else if (saved.form != Form::waiting) {
    std::optional<TapeState> state = is_same ? tape_state_of(saved) : std::nullopt;
    is_same = state.has_value();
    if (!state) {
      restore_touches(saved);
    } else if (saved.form == Form::solo) {
      restore_solo(saved, *state);
    } else if (!restore_on_tape(saved, *state)) {
      playbacks::prepare_run(store_, index);
      playbacks::resume_run(store_, index, *state, store_.elapsed(index));
    }
  }

  if (!is_same) return changed_.push_back(&saved);
  if (saved.state.pause_timer) playbacks::book_pause(store_, index);
  if (saved.form != Form::waiting) playbacks::book(store_, index);
}

void TweenSnapshot::restore_details(const Saved& saved) {
  PlaybackDetails& details = store_.details(saved.index);
  details.state = saved.state;
  details.state.rest = Rest::running;
  store_.set_rest(saved.index, saved.state.rest);
  if (saved.one_step) store_.set_name(saved.index, saved.name);
  for (const std::uint64_t tag : saved.tags.of(tags_)) store_.add_tag(saved.index, tag);
  for (const GivenValue& given : saved.given.of(given_)) details.given.push_back(given);
  for (const RoleTarget& role : saved.roles.of(roles_)) store_.add_role(saved.index, role.name, role.target);
}

// Nothing if it does not fit the playback's plan.
std::optional<TapeState> TweenSnapshot::tape_state_of(const Saved& saved) const {
  const Plan& plan = store_.plan(saved.index);
  const std::span<const SavedTouch> touches = saved.touches.of(touches_);
  if (touches.size() != plan.slots.size()) return std::nullopt;
  TapeState state(store_.core.memory, plan);
  for (std::size_t at = 0; at < touches.size(); ++at) {
    const Slot& slot = plan.slots[at];
    if (touches[at].key != slot.property_key || touches[at].target != store_.target_of(saved.index, slot.role))
      return std::nullopt;
    state.slots[at] = touches[at].slot;
  }
  for (const SavedFound& found : saved.founds.of(founds_)) {
    if (found.track >= state.found.size()) return std::nullopt;
    state.found[found.track] = found.value;
  }
  return state;
}

// It may have no tape here, such as when this world's tween of that name has a `progress` function.
bool TweenSnapshot::restore_on_tape(const Saved& saved, const TapeState& state) {
  const std::uint32_t index = saved.index;
  const Tape* tape = playbacks::find_tape(store_, index);
  if (tape == nullptr) return false;
  const Tape::Place place = playbacks::place_on(store_, index, *tape, store_.elapsed(index));
  if (place.cursor == none || !playbacks::mount_at_start(store_, index, *tape)) return false;
  TapePlayer(store_, index).set_state(state, place);
  return true;
}

// Its values follow from its first base, but for a `by` that the game has moved.
void TweenSnapshot::restore_solo(const Saved& saved, TapeState& state) {
  const std::uint32_t index = saved.index;
  const TapeState::Slot slot = state.slots[0];
  state.slots[0].kept = 0;
  playbacks::prepare_run(store_, index);
  playbacks::resume_run(store_, index, state, store_.elapsed(index));

  Run& run = *store_.details(index).run;
  Mix& mix = *run.touches[0].mix;
  if (slot.kept != 0) {
    store_.values.mixer().open(mix);
    const Numbers base = add_offset(mix.type(), slot.origin, run.touches[0].folded);
    const Numbers offset = run.running_offsets()[0];
    for_each_component(slot.kept, [&](std::size_t at) {
      const double shown = mix.state.shown[at] = slot.values.shown[at];
      const bool has_moved =
          std::abs(base[at] + offset[at] - shown) > 1e-6 * (std::abs(base[at]) + std::abs(offset[at]));
      mix.state.base[at] = has_moved ? shown - offset[at] : base[at];
    });
    store_.values.mixer().commit_silently();
  }
  playbacks::try_tape(store_, index);
}

// For a playback that had its channels to itself, this makes the touches and the mixes that it would have had.
void TweenSnapshot::restore_touches(const Saved& saved) {
  Run& run = playbacks::make_run(store_, saved.index);
  Values& values = store_.values;
  run.touches.reserve(saved.touches.size());
  for (const SavedTouch& touch : saved.touches.of(touches_)) {
    Mix& mix = values.claim(touch.target, values.properties().find_key(touch.key));
    Numbers folded = touch.slot.folded;
    if (saved.form == Form::interpreted) {
      values_.restore_mix(mix);
    } else {
      for_each_component(touch.slot.taken, [&](std::size_t at) { mix.last_taker[at] = saved.order; });
      if (mix.type() == PropertyType::quat) folded = identity_quat;
    }
    if (saved.form == Form::on_tape) {
      assign(mix.state.base, touch.slot.values.base, touch.slot.kept);
      assign(mix.state.shown, touch.slot.values.shown, touch.slot.kept);
    }
    run.touches.push_back({&mix, touch.slot.taken, touch.slot.origin, folded, mix.takeovers});
  }
}

bool TweenSnapshot::restore_tracks(const Saved& saved) {
  PlaybackDetails& details = store_.details(saved.index);
  Run& run = *details.run;
  const Plan& plan = *details.plan;
  const auto tracks = saved.tracks.of(tracks_);
  const auto fits = [&plan](const SavedTrack& track) {
    const auto is_sibling = [&](std::uint32_t other) { return other == none || other < plan.tracks.size(); };
    return track.index < plan.tracks.size() && std::ranges::all_of(track.taken_from, is_sibling);
  };
  if (!std::ranges::all_of(tracks, fits) || saved.records.size() != plan.record_count ||
      !run.prepare(plan, details.targets, details.given)) {
    return false;
  }

  std::ranges::copy(saved.records.of(records_), run.records.begin());
  run.position = store_.elapsed(saved.index);
  for (const SavedTrack& read : tracks) run.restore_track(read);
  return true;
}

// A changed playback has no tracks, so its mixes do not know of the offsets that their memory still shows. A change
// that the game has made since the last update must be taken as a shift under those, and not as a new base.
void TweenSnapshot::set_aside(const Saved& saved) {
  const Run* run = store_.details(saved.index).run;
  if (run == nullptr) return;
  for (const Touch& touch : run->touches) {
    Mix& mix = *touch.mix;
    const Numbers bare = as_stored(mix.type(), mix.state.base);
    Mask ridden = 0;
    for (std::size_t at = 0; at < 4; ++at) {
      if (mix.offsets_on[at] > 0 || bare[at] != mix.state.shown[at]) ridden |= bit(at);
    }
    absorb(mix.type(), pull(*mix.channel), whole(mix.type()), ridden, mix.state);
    store_.values.mixer().open(mix);
  }
}

// In the order of a reload.
void TweenSnapshot::adapt() {
  for (const Saved* saved : changed_) {
    if (playbacks::can_replay(store_, saved->index)) {
      playbacks::rewind_run(store_, saved->index);
    } else {
      stop_values_without_tween(*saved);
    }
  }
  EventLog& events = store_.core.events;
  for (const Saved* saved : changed_) {
    const std::uint32_t index = saved->index;
    if (playbacks::can_replay(store_, index)) {
      playbacks::replay(store_, index, std::max<Ticks>(0, saved->clock.local(store_.core.now)));
    } else {
      events.add(EventType::tween_stopped, events.keep(saved->name), store_.origin(index));
      playbacks::destroy(store_, index);
    }
  }
}

// Its end is no longer known, so `on_stop: complete` holds its values.
void TweenSnapshot::stop_values_without_tween(const Saved& saved) {
  Run* run = store_.details(saved.index).run;
  if (run == nullptr) return;
  run->open_all();
  for (std::size_t at = 0; at < run->touches.size() && saved.on_stop != OnStop::revert; ++at) {
    Touch& touch = run->touches[at];
    const TapeState::Slot& slot = touches_[saved.touches.first + at].slot;
    run->fold(touch, slot.running, saved.form == Form::interpreted ? whole(touch.mix->type()) : slot.kept);
  }
  if (saved.on_stop == OnStop::revert) run->rewind();
  store_.values.mixer().commit();
  playbacks::report_saturation(store_, saved.index, run->saturated);
}

}  // namespace kinecue::detail
