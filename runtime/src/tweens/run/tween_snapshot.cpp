// Writing and reading the playbacks' part of a snapshot. Each `save_` function is followed by its `read_`.
#include <algorithm>
#include <utility>

#include "defs/stored_tween.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/tween_snapshot.hpp"

namespace kinecue::detail {
namespace {

constexpr Mask every_component = 15;

Mask read_mask(Reader& reader, Mask within = every_component) {
  const Mask mask = reader.u8();
  return reader.require(without(mask, within) == 0, "a property lacks a component") ? mask : 0;
}

template <class Item, class Read>
IndexRange read_list(Reader& reader, Vector<Item>& items, const Read& read) {
  const auto first = static_cast<std::uint32_t>(items.size());
  for (std::uint32_t left = reader.count(); left > 0 && reader.ok(); --left) items.push_back(read());
  return {first, static_cast<std::uint32_t>(items.size())};
}

void save_state(Writer& writer, const PlaybackState& state) {
  writer.f64(state.speed);
  writer.i64(state.delay);
  for (const bool truth : {state.is_paused, state.keep, state.unscaled, state.status == PlaybackStatus::finished})
    writer.boolean(truth);
  writer.handle(state.machine);
  writer.handle(state.effect);
  writer.boolean(state.pause_timer.has_value());
  if (!state.pause_timer) return;
  state.pause_timer->clock.save(writer);
  writer.i64(state.pause_timer->length);
}

PlaybackState read_state(Reader& reader, Ticks now) {
  PlaybackState state;
  state.speed = reader.f64(-highest_speed, highest_speed);
  state.delay = reader.ticks(0, longest_time);
  for (bool* truth : {&state.is_paused, &state.keep, &state.unscaled}) *truth = reader.boolean();
  if (reader.boolean()) state.status = PlaybackStatus::finished;
  state.machine = reader.handle<Machine>();
  state.effect = reader.handle<Effect>();
  if (reader.boolean()) state.pause_timer = PauseTimer{Clock::read(reader, now), reader.ticks(0, longest_time)};
  return state;
}

void save_worked_out_state(Writer& writer, const PlaybackDetails& details) {
  writer.i64(details.plays.present);
  writer.i64(details.plays.most < never ? details.plays.most : 0);
  writer.count(details.reads.size());
  for (const FirstRead& read : details.reads) {
    writer.u64(read.key);
    for (const double number : read.value) writer.f64(number);
  }
}

}  // namespace

void TweenSnapshot::save(Writer& writer) const {
  if (!writer.for_hash()) {
    writer.count(store_.defined.named().size());
    for (const DefinedTweens::Built& built : store_.defined.named()) {
      writer.u64(built.plan->name.hash());
      writer.blob(built.bytes);
    }
  }
  store_.records.save(writer);
  for (std::uint32_t index = 0; index < store_.records.size(); ++index) {
    if (store_.records.is_live(index)) save_playback(writer, index);
  }
}

void TweenSnapshot::forget_read() {
  built_.clear();
  playbacks_.clear();
}

void TweenSnapshot::read(Reader& reader) {
  forget_read();
  tags_.clear();
  given_.clear();
  roles_.clear();
  reads_.clear();
  channel_uses_.clear();
  tracks_.clear();
  repeat_bases_.clear();
  found_bases_.clear();
  has_sole_writer_.assign(values_.channel_count(), 0);
  last_role_of_.assign(store_.targets.image().size(), none);

  read_built(reader);
  slots_.read(reader);
  for (std::uint32_t index = 0; index < slots_.size() && reader.ok(); ++index) {
    if (!slots_.is_live(index)) continue;
    playbacks_.emplace_back().index = index;
    read_playback(reader, playbacks_.back());
  }
  std::ranges::sort(playbacks_, {}, &Saved::order);
  reader.require(std::ranges::adjacent_find(playbacks_, {}, &Saved::order) == playbacks_.end(),
                 "two playbacks have one order");
}

// If the world has a tween of the same name, that one is kept, since a snapshot cannot hold a tween's functions.
void TweenSnapshot::read_built(Reader& reader) {
  for (std::uint32_t left = reader.count(); left > 0 && reader.ok(); --left) {
    const std::uint64_t name = reader.u64();
    Reader definition(reader.blob());
    if (store_.defined.has_built(name) || store_.defined.find(name) != nullptr) continue;
    built_.push_back(std::make_shared<const TweenDef>(read_tween(definition, true)));
    reader.require(definition.ok() && Name(built_.back()->name.text).hash() == name,
                   "a tween built in code is not valid");
  }
}

void TweenSnapshot::save_playback(Writer& writer, std::uint32_t index) const {
  const PlaybackRecord& record = store_.records[index];
  const PlaybackDetails* details = store_.find_details(index);
  const bool is_waiting = store_.state(index).status == PlaybackStatus::waiting;
  writer.u64(record.order);
  writer.u32(record.target);
  record.clock.save(writer);
  writer.choice(record.tape != nullptr ? Form::on_tape : (is_waiting ? Form::waiting : Form::interpreted));
  save_source(writer, index);
  // A playback may have details only because it has callbacks, and those must not change the bytes.
  const bool has_details = record.tape == nullptr || (details != nullptr && !details->are_default());
  const bool is_worked_out = has_details && details->has_worked_out_state();
  writer.choice(is_worked_out ? Details::worked_out : (has_details ? Details::plain : Details::none));
  if (has_details) save_details(writer, *details);
  if (is_worked_out) save_worked_out_state(writer, *details);
  if (record.tape != nullptr) {
    save_tape_state(writer, index);
  } else if (!is_waiting) {
    save_interpreted(writer, *details->interpreted);
  }
}

void TweenSnapshot::read_playback(Reader& reader, Saved& saved) {
  const Core::Image& core = store_.core.image();
  saved.order = static_cast<std::uint64_t>(reader.ticks(1, static_cast<Ticks>(core.last_order)));
  saved.target = read_target(reader);
  saved.clock = Clock::read(reader, core.now);
  saved.form = reader.choice(Form::on_tape);
  read_source(reader, saved);
  const Details details = reader.choice(Details::worked_out);
  saved.has_details = details != Details::none;
  if (saved.has_details) read_details(reader, saved);
  if (details == Details::worked_out) read_worked_out_state(reader, saved);
  if (saved.form == Form::solo) read_solo(reader, saved);
  if (saved.form == Form::on_tape) read_tape_state(reader, saved);
  if (saved.form == Form::interpreted) read_interpreted(reader, saved);
  if (saved.form == Form::waiting) {
    saved.state.status = PlaybackStatus::waiting;
    reader.require(!saved.one_call && saved.has_details, "a one-call playback cannot wait");
  }
}

std::uint32_t TweenSnapshot::read_target(Reader& reader, bool may_be_absent) const {
  const std::uint32_t target = reader.u32();
  const bool fits = (may_be_absent && target == none) || store_.targets.image().is_live(target);
  return reader.require(fits, "a playback has no target") ? target : none;
}

bool TweenSnapshot::is_target_of(const Saved& saved, std::uint32_t target) const {
  return target == saved.target || (target != none && last_role_of_[target] == saved.index);
}

Mask TweenSnapshot::read_property(Reader& reader, std::uint64_t& key) const {
  key = reader.u64();
  const std::optional<PropertyType> type = values_.type_of(key);
  return reader.require(type.has_value(), "a playback moves no property") ? all_components(*type) : 0;
}

// Returns the property's components.
Mask TweenSnapshot::read_first_bases(Reader& reader, SavedChannelUse& use) const {
  const Mask components = read_property(reader, use.key);
  use.slot.taken = read_mask(reader, components);
  use.slot.first_base = read_numbers(reader, use.slot.taken);
  return components;
}

void TweenSnapshot::save_source(Writer& writer, std::uint32_t index) const {
  const Plan& plan = store_.plan(index);
  writer.text(store_.name(index).text());
  if (const PlayedTween* tween = store_.tween(index)) {
    writer.choice(tween->is_unnamed ? Source::unnamed : Source::named);
    if (tween->is_unnamed && !writer.for_hash()) writer.blob(store_.defined.unnamed(tween->name).bytes);
    writer.u64(plan.hash);
    writer.choice(plan.on_stop);
    return;
  }
  const OneCallTween step = playbacks::one_call_of(store_, index);
  writer.choice(step.ease.named != nullptr ? Source::one_call_with_named_ease : Source::one_call);
  writer.u64(step.property_key);
  writer.u8(step.value.mask);
  write_numbers(writer, step.value.numbers, step.value.mask);
  writer.boolean(step.is_offset);
  if (step.ease.named != nullptr) {
    NamedEases::save(writer, *step.ease.named);
  } else {
    writer.choice(step.ease.built_in);
  }
  writer.i64(step.duration);
}

void TweenSnapshot::read_source(Reader& reader, Saved& saved) const {
  saved.name = reader.text();
  const Source source = reader.choice(Source::unnamed);
  if (source == Source::one_call || source == Source::one_call_with_named_ease) {
    return read_one_call(reader, source, saved.one_call.emplace());
  }
  if (source == Source::unnamed) {
    Reader definition(reader.blob());
    saved.unnamed = std::make_shared<const TweenDef>(read_tween(definition, false));
    reader.require(definition.ok() && saved.form == Form::interpreted, "a tween built in code is not valid");
  }
  saved.hash = reader.u64();
  saved.on_stop = reader.choice(OnStop::complete);
}

void TweenSnapshot::read_one_call(Reader& reader, Source source, OneCallTween& step) const {
  const Mask components = read_property(reader, step.property_key);
  step.type = values_.type_of(step.property_key).value_or(step.type);
  step.value.mask = read_mask(reader, components);
  reader.require(is_contiguous(step.value.mask) && step.type != PropertyType::bool_ &&
                     (step.type != PropertyType::quat || step.value.mask == components),
                 "a playback moves no value");
  step.value.numbers = read_numbers(reader, step.value.mask);
  step.is_offset = reader.boolean();
  step.ease = source == Source::one_call ? OneCallEase{reader.choice(Ease::spring)}
                                         : OneCallEase{.named = store_.defined.eases().read(reader)};
  step.duration = reader.ticks(0, longest_time);
}

void TweenSnapshot::save_details(Writer& writer, const PlaybackDetails& details) const {
  save_state(writer, details.state);
  writer.count(details.tags.size());
  for (const TagIndex::Entry& entry : details.tags) writer.u64(entry.tag);
  writer.count(details.given.size());
  for (const GivenValue& given : details.given) {
    writer.u64(given.name);
    writer.u8(given.value.size);
    for (std::size_t at = 0; at < given.value.size; ++at) writer.f64(given.value.numbers[at]);
  }
  writer.count(details.roles.size());
  for (const RoleTarget& role : details.roles) {
    writer.u64(role.name);
    writer.u32(role.target);
  }
}

void TweenSnapshot::read_details(Reader& reader, Saved& saved) {
  saved.state = read_state(reader, store_.core.image().now);
  saved.tags = read_list(reader, tags_, [&] { return reader.u64(); });
  saved.given = read_list(reader, given_, [&] {
    GivenValue given{reader.u64(), {}};
    given.value.size = reader.choice(std::uint8_t{4});
    for (std::size_t at = 0; at < given.value.size; ++at) given.value.numbers[at] = reader.f64();
    return given;
  });
  saved.roles = read_list(reader, roles_, [&] {
    const RoleTarget role{reader.u64(), read_target(reader, true)};
    if (role.target != none) last_role_of_[role.target] = saved.index;
    return role;
  });
}

void TweenSnapshot::read_worked_out_state(Reader& reader, Saved& saved) {
  saved.plays.present = reader.ticks(0, never - 1);
  if (const std::int64_t most_plays = reader.ticks(0, never - 1); most_plays > 0) saved.plays.most = most_plays;
  saved.reads = read_list(reader, reads_, [&] {
    FirstRead read{reader.u64(), {}};
    for (double& number : read.value) number = reader.f64();
    return read;
  });
}

void TweenSnapshot::save_tape_state(Writer& writer, std::uint32_t index) const {
  const TapeState state = TapePlayer(store_, index).state();
  const Plan& plan = store_.plan(index);
  writer.count(state.slots.size());
  for (std::size_t at = 0; at < state.slots.size(); ++at) {
    const TapeState::Slot& slot = state.slots[at];
    writer.u32(store_.target_of(index, plan.slots[at].role));
    writer.u64(plan.slots[at].property_key);
    writer.u8(slot.taken);
    write_numbers(writer, slot.first_base, slot.taken);
    writer.u8(slot.kept);
    for (const Numbers* numbers : {&slot.values.base, &slot.values.shown, &slot.folded, &slot.running}) {
      write_numbers(writer, *numbers, slot.kept);
    }
  }
  writer.count(state.found.size() - static_cast<std::size_t>(std::ranges::count(state.found, 0, &PartialValue::mask)));
  for (std::size_t track = 0; track < state.found.size(); ++track) {
    if (state.found[track].mask == 0) continue;
    writer.count(track);
    writer.u8(state.found[track].mask);
    write_numbers(writer, state.found[track].numbers, state.found[track].mask);
  }
}

void TweenSnapshot::read_tape_state(Reader& reader, Saved& saved) {
  saved.channel_uses = read_list(reader, channel_uses_, [&] {
    SavedChannelUse use{read_target(reader), 0, {}};
    const Mask components = read_first_bases(reader, use);
    TapeState::Slot& slot = use.slot;
    slot.kept = read_mask(reader, values_.type_of(use.key) == PropertyType::quat ? 0 : components);
    for (Numbers* numbers : {&slot.values.base, &slot.values.shown, &slot.folded, &slot.running}) {
      *numbers = read_numbers(reader, slot.kept);
    }
    return use;
  });
  saved.found_bases = read_list(reader, found_bases_, [&] {
    SavedFoundBase found{reader.u32(), {}};
    found.value.mask = read_mask(reader);
    found.value.numbers = read_numbers(reader, found.value.mask);
    return found;
  });
  check_sole_writer(reader, saved);
}

// Reads a version 1 `solo` playback. For a `by`, that holds where its present play started and what it last wrote.
void TweenSnapshot::read_solo(Reader& reader, Saved& saved) {
  SavedChannelUse use{saved.target, 0, {}};
  read_first_bases(reader, use);
  TapeState::Slot& slot = use.slot;
  if (reader.boolean()) slot.kept = slot.taken;
  for_each_component(slot.kept, [&](std::size_t at) {
    slot.values.base[at] = reader.f32();
    slot.values.shown[at] = reader.f32();
  });
  const std::optional<PropertyType> type = values_.type_of(use.key);
  reader.require(slot.kept == 0 || (type != PropertyType::quat && type != PropertyType::int_),
                 "a playback does not fit its property");
  saved.channel_uses = {static_cast<std::uint32_t>(channel_uses_.size()),
                        static_cast<std::uint32_t>(channel_uses_.size() + 1)};
  channel_uses_.push_back(use);
  check_sole_writer(reader, saved);
}

void TweenSnapshot::check_sole_writer(Reader& reader, const Saved& saved) {
  const auto is_its_own = [&](const SavedChannelUse& use) {
    const std::uint32_t channel = values_.find_channel(use.target, use.key);
    return channel != none && !values_.has_mix(channel) && std::exchange(has_sole_writer_[channel], 1) == 0 &&
           is_target_of(saved, use.target);
  };
  const bool runs_forward = saved.state.speed >= 0 && saved.clock.rate >= 0 && saved.clock.local_at_anchor >= 0;
  reader.require(runs_forward && std::ranges::all_of(saved.channel_uses.of(channel_uses_), is_its_own),
                 "a playback does not fit its property");
}

void TweenSnapshot::save_interpreted(Writer& writer, const InterpreterState& interpreted) const {
  const Vector<Numbers> running = interpreted.running_offsets();
  const auto dropped =
      static_cast<std::size_t>(std::ranges::count(interpreted.channel_uses, nullptr, &ChannelUse::mix));
  writer.count(interpreted.channel_uses.size() - dropped);
  for (std::size_t at = 0; at < interpreted.channel_uses.size(); ++at) {
    const ChannelUse& use = interpreted.channel_uses[at];
    if (use.mix == nullptr) continue;
    const Mask components = all_components(use.mix->type());
    writer.u32(use.mix->target);
    writer.u64(store_.values.properties()[use.mix->property].key);
    writer.u8(use.taken);
    write_numbers(writer, use.first_base, use.taken);
    write_numbers(writer, use.folded_in_base(), components);
    write_numbers(writer, running[at], components);
  }

  writer.count(static_cast<std::size_t>(std::ranges::count(interpreted.tracks, true, &TrackState::has_begun)));
  for (const TrackState& track : interpreted.tracks) {
    if (!track.has_begun) continue;
    const Mask kept = track.motion->is_offset() ? 0 : track.mask;
    writer.count(static_cast<std::size_t>(&track - interpreted.tracks.data()));
    writer.choice(track.leader != nullptr ? Activity::following
                                          : (track.is_active ? Activity::active : Activity::idle));
    writer.i64(track.span.origin);
    writer.u8(static_cast<std::uint8_t>(track.span.direction + 1));
    writer.u64(track.motion->is_seeded() ? track.seed : 0);
    for (const Mask mask : {kept, track.use->mix->owned_by(track), track.lost}) writer.u8(mask);
    for_each_component(kept, [&](std::size_t at) { writer.u32(track.taken_from[at]); });
    for (const Numbers* numbers : {&track.from, &track.to, &track.found, &track.shift, &track.immediate_end}) {
      write_numbers(writer, *numbers, kept);
    }
  }

  writer.count(interpreted.repeat_bases.size());
  for (const Numbers& record : interpreted.repeat_bases) write_numbers(writer, record, every_component);
}

void TweenSnapshot::read_interpreted(Reader& reader, Saved& saved) {
  saved.channel_uses = read_list(reader, channel_uses_, [&] {
    SavedChannelUse use{read_target(reader), 0, {}};
    const Mask components = read_first_bases(reader, use);
    TapeState::Slot& slot = use.slot;
    slot.folded = read_numbers(reader, components);
    slot.running = read_numbers(reader, components);

    const std::uint32_t channel = values_.find_channel(use.target, use.key);
    reader.require(channel != none && values_.has_mix(channel) && is_target_of(saved, use.target),
                   "a playback does not fit its property");
    return use;
  });

  saved.tracks = read_list(reader, tracks_, [&] {
    SavedTrack track{};
    track.index = reader.u32();
    const Activity activity = reader.choice(Activity::following);
    track.is_active = activity != Activity::idle;
    track.is_following = activity == Activity::following;
    track.span.origin = reader.ticks();
    track.span.direction = reader.choice(std::uint8_t{2}) - 1;
    track.seed = reader.u64();
    const Mask kept = read_mask(reader);
    track.owned = read_mask(reader, kept);
    track.lost = read_mask(reader, kept);
    track.taken_from.fill(none);
    for_each_component(kept, [&](std::size_t at) { track.taken_from[at] = reader.u32(); });
    for (Numbers& numbers : track.numbers) numbers = read_numbers(reader, kept);
    return track;
  });

  saved.repeat_bases = read_list(reader, repeat_bases_, [&] { return read_numbers(reader, every_component); });
  reader.require(saved.has_details, "a playback is incomplete");
}

}  // namespace kinecue::detail
