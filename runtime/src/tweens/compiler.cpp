#include "tweens/compiler.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/random.hpp"
#include "tweens/warnings.hpp"

namespace kinecue::detail {
namespace {

template <class Items>
std::uint32_t size_of(const Items& items) {
  return static_cast<std::uint32_t>(items.size());
}

void add_once(Vector<Name>& names, Name name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

Motion::Kind motion_kind(StepKind kind) {
  if (kind == StepKind::by) return Motion::Kind::by;
  if (kind == StepKind::punch) return Motion::Kind::punch;
  return kind == StepKind::shake ? Motion::Kind::shake : Motion::Kind::base;
}

/// What a `$name` stands for: a written value, or a parameter of the top tween.
struct Binding {
  const ValueDef* value = nullptr;
  std::uint32_t parameter = none;
};

/// Where a step stands.
struct Context {
  const TweenDef* tween;
  /// For each of that tween's `params`.
  std::span<const Binding> bindings;
  bool is_inlined = false;
  bool under_yoyo = false;
  std::uint32_t role = 0;
  std::uint32_t timeline = 0;
  /// When that timeline's first play starts.
  Ticks timeline_start = 0;
};

class Compiler {
 public:
  Compiler(const Vocabulary& vocabulary, Program& program, Report& report)
      : vocabulary_(vocabulary), program_(program), report_(report) {}

  void run(const TweenDef& tween) {
    std::vector<Binding> bindings(tween.params.size());
    for (std::uint32_t index = 0; index < bindings.size(); ++index) bindings[index].parameter = index;
    top_ = &tween.step;
    add_timeline();
    const Ticks length = add_step(tween.step, {&tween, bindings}, 0);
    close_timeline(0, length);
    order_starts();
    find_chain();
  }

 private:
  std::uint32_t add_timeline() {
    program_.timelines.emplace_back(program_.timelines.get_allocator().resource()).tracks.first =
        size_of(program_.tracks);
    return size_of(program_.timelines) - 1;
  }

  Timeline& close_timeline(std::uint32_t index, Ticks length) {
    Timeline& timeline = program_.timelines[index];
    timeline.length = timeline.period = length;
    timeline.tracks.last = size_of(program_.tracks);
    index_timeline(timeline);
    return timeline;
  }

  /// Returns when it ends.
  Ticks add_step(const StepDef& step, Context context, Ticks cursor) {
    const Ticks start = add_lengths(cursor, step.delay);
    if (!step.target.empty()) {
      context.role = 1 + static_cast<std::uint32_t>(std::ranges::find(program_.roles, Name(step.target.text)) -
                                                    program_.roles.begin());
    }
    return step.repeat == 1 ? add_one_play(step, context, start) : add_loop(step, context, start);
  }

  Ticks add_loop(const StepDef& step, const Context& context, Ticks start) {
    Context inner = context;
    inner.timeline = add_timeline();
    inner.timeline_start = add_lengths(context.timeline_start, start);
    inner.under_yoyo = context.under_yoyo || repeat_mode_of(step) == RepeatMode::yoyo;
    const Ticks length = add_one_play(step, inner, 0);

    Timeline& body = close_timeline(inner.timeline, length);
    body.period = add_lengths(length, step.repeat_delay);
    body.plays = length >= never ? 1 : (step.repeat == forever ? never : step.repeat);
    body.mode = repeat_mode_of(step);
    body.reports = &step == top_;
    if (body.mode == RepeatMode::continue_) reserve_records(body);

    const Ticks end = add_lengths(start, repeated_length(step, length));
    if (!context.is_inlined) warn_of_static_repeat(program_, body, step, report_);
    extend_through_repeat(body, inner.timeline_start, add_lengths(context.timeline_start, end));
    program_.timelines[context.timeline].items.push_back({Item::Kind::loop, start, end, {inner.timeline, 0}});
    return end;
  }

  void reserve_records(Timeline& body) {
    for (std::uint32_t track = body.tracks.first; track < body.tracks.last; ++track) {
      body.slots.push_back(program_.tracks[track].slot);
    }
    std::sort(body.slots.begin(), body.slots.end());
    body.slots.erase(std::unique(body.slots.begin(), body.slots.end()), body.slots.end());
    body.first_record = program_.record_count;
    program_.record_count += size_of(body.slots);
  }

  /// A track that fills every play is at work for the whole repeat.
  void extend_through_repeat(const Timeline& body, Ticks start, Ticks end) {
    for (std::uint32_t track = body.tracks.first; track < body.tracks.last; ++track) {
      const bool fills =
          program_.tracks[track].first_start == start && sources_[track].busy_until == start + body.period;
      if (fills) sources_[track].busy_until = end;
    }
  }

  Ticks add_one_play(const StepDef& step, const Context& context, Ticks start) {
    switch (step.kind) {
      case StepKind::sequence:
        return add_sequence(step, context, start);
      case StepKind::parallel:
        return add_parallel(step, context, start);
      case StepKind::play:
        return add_inlined(step, context, start);
      case StepKind::emit:
        return add_cue(Cue::Kind::emit, step, context, start);
      case StepKind::spawn:
        return add_cue(Cue::Kind::spawn, step, context, start);
      case StepKind::call:
        return add_cue(Cue::Kind::call, step, context, start);
      default:
        return add_move(step, context, start);
    }
  }

  Ticks add_sequence(const StepDef& step, const Context& context, Ticks start) {
    Ticks cursor = start;
    Ticks end = start;
    for (const StepDef& child : step.children) {
      cursor = add_step(child, context, cursor);
      end = std::max(end, cursor);
    }
    return end;
  }

  Ticks add_parallel(const StepDef& step, const Context& context, Ticks start) {
    Ticks end = start;
    std::vector<std::uint32_t> bounds = {size_of(program_.tracks)};
    for (std::size_t index = 0; index < step.children.size(); ++index) {
      end = std::max(end, add_step(step.children[index], context, add_lengths(start, staggered(step, index))));
      bounds.push_back(size_of(program_.tracks));
    }
    if (!context.is_inlined) warn_of_overlaps(program_, sources_, step, bounds, report_);
    return end;
  }

  Ticks add_inlined(const StepDef& step, const Context& context, Ticks start) {
    const TweenDef& tween = vocabulary_.definitions.tweens[vocabulary_.catalog.tweens.find(step.name.text)];
    std::vector<Binding> bindings;
    for (const ParameterDef& parameter : tween.params) bindings.push_back({&parameter.value});
    for (const ParameterDef& given : step.with) {
      bindings[resolve_parameter(tween, given.name, ignored_)] = bind(given.value, context);
    }
    Context inner = context;
    inner.tween = &tween;
    inner.bindings = bindings;
    inner.is_inlined = true;
    return add_step(tween.step, inner, start);
  }

  Ticks add_cue(Cue::Kind kind, const StepDef& step, const Context& context, Ticks start) {
    program_.timelines[context.timeline].items.push_back({Item::Kind::cue, start, start, {size_of(program_.cues), 0}});
    const Name name = step.name.text;
    program_.cues.push_back({kind, context.role, name, &step, add_lengths(context.timeline_start, start)});
    if (kind == Cue::Kind::emit && labels_.insert(name.hash(), 0) == none) program_.labels.push_back(name);
    return start;
  }

  Ticks add_move(const StepDef& step, const Context& context, Ticks start) {
    const Ticks end = add_lengths(start, own_length(step));
    const std::uint32_t first = size_of(program_.tracks);
    const Range range = {first, first + size_of(step.from) + size_of(step.tracks)};
    if (range.last == first) return end;

    for (std::uint32_t index = 0; index < range.last - first; ++index) {
      const bool is_from = index < step.from.size();
      const TrackDef& written = is_from ? step.from[index] : step.tracks[index - step.from.size()];
      Track& track = program_.tracks.emplace_back(make_track(step, written, context));
      track.step = range;
      track.is_from = is_from;
      track.first_start = add_lengths(context.timeline_start, start);
      if (!is_from) add_curve(step, context, track);
      sources_.push_back({written.property.text, add_lengths(track.first_start, track.duration)});
    }
    program_.timelines[context.timeline].items.push_back({Item::Kind::move, start, end, range});
    return end;
  }

  Track make_track(const StepDef& step, const TrackDef& written, const Context& context) {
    const PropertyRef field = *vocabulary_.properties.find(written.property.text);
    Track track;
    track.slot = slot_for(context.role, vocabulary_.properties[field.property].key);
    track.duration = own_length(step);
    track.value = operand(field, written.value, context);
    track.immediate = step.immediate;
    track.under_yoyo = context.under_yoyo;

    Motion& motion = track.motion;
    motion.kind = motion_kind(step.kind);
    motion.type = field.type;
    motion.rhythm = step.kind == StepKind::punch ? step.cycles : step.frequency;
    motion.curve = *vocabulary_.eases.resolve(ease_of(step, written), vocabulary_.host_eases, ignored_);
    if (motion.curve.kind == Curve::Kind::host) add_once(program_.host_eases, motion.curve.host);
    const Progress& progress = written.progress ? written.progress : step.progress;
    motion.progress = progress ? &progress : nullptr;
    return track;
  }

  /// A property that `from` and `to` both name may have its ease under either.
  static const EaseDef& ease_of(const StepDef& step, const TrackDef& written) {
    if (!written.ease.name.empty()) return written.ease;
    for (const TrackDef& from : step.from) {
      if (!from.ease.name.empty() && from.property.text == written.property.text) return from.ease;
    }
    return step.ease;
  }

  void add_curve(const StepDef& step, const Context& context, Track& track) {
    if (step.jump) track.motion.jump = *step.jump;
    const std::vector<ValueDef>& points = step.bezier.empty() ? step.through : step.bezier;
    if (points.empty()) return;
    track.motion.path = step.bezier.empty() ? Motion::Path::through : Motion::Path::bezier;
    track.points.first = size_of(program_.points);
    for (const ValueDef& point : points) program_.points.push_back(operand(track.value.field, point, context));
    track.points.last = size_of(program_.points);
  }

  std::uint32_t slot_for(std::uint32_t role, std::uint64_t key) {
    const std::uint32_t known = slots_.insert(derive(key, role), size_of(program_.slots));
    if (known != none) return known;
    program_.slots.push_back({role, key});
    return size_of(program_.slots) - 1;
  }

  Binding bind(const ValueDef& value, const Context& context) {
    if (value.form != ValueDef::Form::parameter) return {&value};
    return context.bindings[resolve_parameter(*context.tween, {value.parameter, {}}, ignored_)];
  }

  Operand operand(const PropertyRef& field, const ValueDef& written, const Context& context) {
    const Binding binding = bind(written, context);
    if (binding.value == nullptr) return {field, binding.parameter, {}};
    return {field, none, *fit(field, binding.value->value, binding.value->form != ValueDef::Form::number)};
  }

  void order_starts() {
    const Vector<Track>& tracks = program_.tracks;
    if (std::ranges::none_of(tracks, [](const Track& track) { return track.is_from && track.immediate; })) return;
    program_.start_order.resize(tracks.size());
    std::iota(program_.start_order.begin(), program_.start_order.end(), 0);
    std::ranges::sort(program_.start_order, {},
                      [&](std::uint32_t track) { return std::pair(tracks[track].first_start, track); });
  }

  void find_chain() {
    const Timeline& root = program_.timelines.front();
    const Timeline& body = program_.timelines.back();
    const bool is_repeat = program_.timelines.size() == 2 && root.items.size() == 1 && root.items[0].start == 0 &&
                           root.items[0].end == root.length && body.period == body.length;
    if ((&body != &root && !is_repeat) || program_.slots.size() != 1 || !program_.roles.empty()) return;

    const Track& lead = program_.tracks[0];
    const bool is_alone = body.items.size() == 1;
    Ticks cursor = 0;
    for (const Item& item : body.items) {
      const bool is_one_track = item.kind == Item::Kind::move && item.range.last == item.range.first + 1;
      if (!is_one_track || item.start != std::exchange(cursor, item.end) || item.end == item.start) return;
      const Track& track = program_.tracks[item.range.first];
      if (!track.motion.is_plain() || track.is_from || track.value.parameter != none) return;
      if (track.value.known.mask != lead.value.known.mask || (track.motion.is_offset() && !is_alone)) return;
    }
    // The sign on which a slerp ends depends on where it started.
    const bool turns_again = !is_alone || (is_repeat && body.mode == RepeatMode::continue_);
    if (cursor != body.length || (lead.motion.type == PropertyType::quat && turns_again)) return;

    Chain& chain = program_.chain;
    for (const Item& item : body.items) {
      const Track& track = program_.tracks[item.range.first];
      const Numbers& value = track.value.known.numbers;
      chain.segments.push_back({item.end, track.motion.curve.ease, value, narrowed(value)});
    }
    chain.mask = lead.value.known.mask;
    chain.is_offset = lead.motion.is_offset();
    chain.mode = body.mode;
    chain.reports = body.reports;
  }

  const Vocabulary& vocabulary_;
  Program& program_;
  Report& report_;
  Report ignored_;
  const StepDef* top_ = nullptr;
  NameMap slots_;
  NameMap labels_;
  std::vector<TrackSource> sources_;
};

void fill_heading(const TweenDef& tween, const Summary& summary, Program& program) {
  program.name = tween.name.text;
  program.done_text.assign("done.tween.").append(tween.name.text);
  program.done_event = std::string_view(program.done_text);
  program.duration = summary.extent.length;
  program.if_playing = tween.if_playing;
  program.on_stop = tween.on_stop;
  program.unscaled = tween.unscaled;
  program.broken = summary.broken;
  program.roles.assign(summary.roles.begin(), summary.roles.end());

  ContentHash hash;
  hash.add(summary.hash, tween.if_playing, tween.on_stop, tween.unscaled);
  for (const Word& tag : tween.tags) hash.add(program.tags.emplace_back(tag.text));
  program.hash = hash.value();

  for (std::size_t index = 0; index < tween.params.size(); ++index) {
    const ParameterDef& written = tween.params[index];
    Vector<PropertyRef> uses(program.parameters.get_allocator());
    for (const Summary::Use& use : summary.uses[index]) uses.push_back(use.field);
    program.parameters.push_back(
        {written.name.text, {written.value.value, written.value.form != ValueDef::Form::number}, std::move(uses)});
  }
}

}  // namespace

void compile_tween(const TweenDef& tween, const Summary& summary, const Vocabulary& vocabulary, Program& program,
                   Report& report) {
  fill_heading(tween, summary, program);
  if (!summary.broken) Compiler(vocabulary, program, report).run(tween);
}

}  // namespace kinecue::detail
