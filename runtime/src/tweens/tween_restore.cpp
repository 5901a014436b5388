// Putting back the playbacks that have been read from a snapshot.
#include <algorithm>

#include "tweens/tween_snapshot.hpp"

namespace kinecue::detail {
namespace {

template <class Item>
std::span<const Item> part(const Vector<Item>& items, Range range) {
  return std::span(items).subspan(range.first, range.last - range.first);
}

template <class Item>
void copy_part(Vector<Item>& into, const Vector<Item>& items, Range range) {
  into.assign(part(items, range).begin(), part(items, range).end());
}

}  // namespace

TweenSnapshot::TweenSnapshot(TweenSystem& system, const ValueSnapshot& values)
    : system_(system),
      values_(values),
      built_(&system.core_.memory),
      slots_(system.core_.memory),
      playbacks_(&system.core_.memory),
      tags_(&system.core_.memory),
      given_(&system.core_.memory),
      roles_(&system.core_.memory),
      touches_(&system.core_.memory),
      tracks_(&system.core_.memory),
      records_(&system.core_.memory),
      is_solo_(&system.core_.memory),
      changed_(&system.core_.memory) {}

void TweenSnapshot::clear() {
  for (std::uint32_t index = 0; index < system_.playbacks_.size(); ++index) {
    if (!system_.playbacks_.is_live(index)) continue;
    if (system_.playbacks_[index].is_solo) system_.solo(index).lift(false);
    system_.tear_down(index);
  }
}

void TweenSnapshot::restore() {
  for (std::shared_ptr<const TweenDef>& tween : built_) system_.repertoire_.adopt(std::move(tween));
  system_.playbacks_.restore(slots_);
  changed_.clear();
  for (const Saved& saved : playbacks_) restore_playback(saved);

  // A mix's path depends on all of its playbacks.
  Mixer& mixer = system_.values_.mixer();
  for (const Saved& saved : playbacks_) {
    if (system_.playbacks_[saved.index].is_solo || saved.form == Form::waiting) continue;
    for (const Touch& touch : system_.details(saved.index).run->touches) {
      if (touch.mix->row_mask == 0 && touch.mix->moving == none) mixer.choose_path(*touch.mix);
    }
  }
}

void TweenSnapshot::restore_playback(const Saved& saved) {
  const std::uint32_t index = saved.index;
  PlaybackRecord& record = system_.playbacks_[index];
  record = {};
  record.clock = saved.clock;
  record.order = saved.order;
  record.target = saved.target;
  system_.enrol(index);
  if (saved.has_details) restore_details(saved);

  if (!saved.one_step) record.program = system_.repertoire_.find(Name(saved.name).hash());
  bool is_same = saved.one_step || (record.program != nullptr && record.program->hash == saved.hash &&
                                    system_.has_roles_for(index, *record.program));
  if (saved.form == Form::solo) is_same = is_same && restore_solo(saved);
  if (!record.is_solo && saved.form != Form::waiting) {
    if (saved.one_step) system_.give_own_program(index, *saved.one_step);
    restore_touches(saved);
    is_same = is_same && restore_tracks(saved);
  }

  if (!is_same) return changed_.push_back(&saved);
  if (saved.state.pause_timer) system_.book_pause(index);
  if (saved.form != Form::waiting) system_.book(index);
}

void TweenSnapshot::restore_details(const Saved& saved) {
  PlaybackDetails& details = system_.details(saved.index);
  details.state = saved.state;
  if (saved.one_step) details.name = saved.name;
  copy_part(details.tags, tags_, saved.tags);
  copy_part(details.given, given_, saved.given);
  copy_part(details.roles, roles_, saved.roles);
  system_.link_roles(saved.index);
}

bool TweenSnapshot::restore_solo(const Saved& saved) {
  PlaybackRecord& record = system_.playbacks_[saved.index];
  const SavedTouch& touch = touches_[saved.touches.first];
  const std::uint32_t property = system_.values_.properties().find_key(touch.key);
  if (saved.one_step) {
    set_one_step(record, *saved.one_step);
  } else {
    const Chain& chain = record.program->chain;
    const bool fits = !chain.segments.empty() && chain.mask == touch.taken && chain.is_offset == saved.is_offset &&
                      record.program->slots[0].property_key == touch.key;
    if (!fits) return false;
  }
  if (property >= PlaybackRecord::most_solo_properties) return false;

  Solo solo = system_.make_solo(saved.index, property, touch.taken, saved.is_offset);
  record.origin = narrowed(touch.origin);
  solo.restore(std::min(record.clock.local(system_.core_.now), solo.duration() - 1), saved.row);
  return true;
}

// For a playback that was solo, this makes the touch that it would have had.
void TweenSnapshot::restore_touches(const Saved& saved) {
  Run& run = system_.make_run(saved.index);
  Values& values = system_.values_;
  run.touches.reserve(saved.touches.last - saved.touches.first);
  for (const SavedTouch& touch : part(touches_, saved.touches)) {
    Mix& mix = values.claim(touch.target, values.properties().find_key(touch.key));
    if (saved.form == Form::solo) {
      mix.last_taker.fill(saved.order);
    } else {
      values_.restore_mix(mix);
    }
    run.touches.push_back({&mix, touch.taken, touch.origin, touch.folded, mix.takeovers});
  }
}

bool TweenSnapshot::restore_tracks(const Saved& saved) {
  PlaybackDetails& details = system_.details(saved.index);
  Run& run = *details.run;
  const Program& program = *system_.playbacks_[saved.index].program;
  const auto tracks = part(tracks_, saved.tracks);
  const auto fits = [&program](const SavedTrack& track) {
    const auto is_sibling = [&](std::uint32_t other) { return other == none || other < program.tracks.size(); };
    return track.index < program.tracks.size() && std::ranges::all_of(track.taken_from, is_sibling);
  };
  system_.assign_roles(saved.index);
  if (!std::ranges::all_of(tracks, fits) || part(records_, saved.records).size() != program.record_count ||
      !run.prepare(program, details.targets, details.given)) {
    return false;
  }

  copy_part(run.records, records_, saved.records);
  run.position = system_.elapsed(saved.index);
  for (const SavedTrack& read : tracks) run.restore_track(read);
  return true;
}

void TweenSnapshot::adapt() {
  for (const Saved* saved : changed_) {
    const std::uint32_t index = saved->index;
    const Program* program = system_.playbacks_[index].program;
    if (program == nullptr || saved->one_step || !system_.has_roles_for(index, *program)) {
      stop_without_tween(*saved);
    } else {
      system_.replay(index, *program, std::max<Ticks>(0, saved->clock.local(system_.core_.now)));
    }
  }
}

// Its end is no longer known, so `on_stop: complete` holds its values.
void TweenSnapshot::stop_without_tween(const Saved& saved) {
  if (Run* run = saved.form == Form::waiting ? nullptr : system_.details(saved.index).run) {
    run->open_all();
    for (std::size_t at = 0; at < run->touches.size(); ++at) {
      Touch& touch = run->touches[at];
      run->fold(touch, touches_[saved.touches.first + at].running, whole(touch.mix->type()));
    }
    if (saved.on_stop == OnStop::revert) run->rewind();
    system_.values_.mixer().commit();
  }
  EventLog& events = system_.core_.events;
  events.add(EventType::tween_stopped, events.keep(saved.name), system_.origin(saved.index));
  system_.destroy(saved.index);
}

}  // namespace kinecue::detail
