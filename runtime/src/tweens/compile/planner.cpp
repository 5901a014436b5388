#include "tweens/compile/planner.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/random.hpp"
#include "tweens/compile/warnings.hpp"

namespace kinecue::detail {
namespace {

template <class Items>
std::uint32_t size_of(const Items& items) {
  return static_cast<std::uint32_t>(items.size());
}

void add_once(Vector<Name>& names, Name name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

double cycles_or_frequency_of(const StepDef& step, Motion::Kind kind) {
  switch (kind) {
    case Motion::Kind::punch:
      return step.cycles;
    case Motion::Kind::shake:
      return step.frequency;
    case Motion::Kind::base:
    case Motion::Kind::by:
      break;
  }
  return 0;
}

/// What a `$name` stands for: a written value, or a parameter of the top tween.
struct Binding {
  const ValueDef* value = nullptr;
  std::uint32_t parameter = none;
};

/// What a step inherits from the steps around it.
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
  std::uint32_t depth = 0;
};

class Planner {
 public:
  Planner(const TweenNames& names, Plan& plan, Report& report, std::vector<PlacedStep>* outline)
      : names_(names), plan_(plan), report_(report), outline_(outline) {}

  void run(const TweenDef& tween) {
    std::vector<Binding> bindings(tween.params.size());
    for (std::uint32_t index = 0; index < bindings.size(); ++index) bindings[index].parameter = index;
    top_ = &tween.step;
    add_timeline();
    const Ticks length = add_step(tween.step, {&tween, bindings}, 0);
    close_timeline(0, length);
    order_starts();
  }

 private:
  std::uint32_t add_timeline() {
    plan_.timelines.emplace_back(plan_.timelines.get_allocator().resource()).tracks.first = size_of(plan_.tracks);
    return size_of(plan_.timelines) - 1;
  }

  Timeline& close_timeline(std::uint32_t index, Ticks length) {
    Timeline& timeline = plan_.timelines[index];
    timeline.length = timeline.period = length;
    timeline.tracks.last = size_of(plan_.tracks);
    index_timeline(timeline);
    return timeline;
  }

  /// Returns the time at which the step ends.
  Ticks add_step(const StepDef& step, Context context, Ticks cursor) {
    const Ticks start = add_lengths(cursor, step.delay);
    if (!step.target.empty()) {
      context.role =
          1 + static_cast<std::uint32_t>(std::ranges::find(plan_.roles, Name(step.target.text)) - plan_.roles.begin());
    }
    const std::size_t outline_index = outline_ != nullptr ? outline_->size() : 0;
    if (outline_ != nullptr) outline_->emplace_back();
    const std::uint32_t timeline = size_of(plan_.timelines);
    ++context.depth;
    const Ticks end = step.repeat == 1 ? add_one_play(step, context, start) : add_loop(step, context, start);
    if (outline_ != nullptr) {
      const Ticks length = step.repeat != 1 ? plan_.timelines[timeline].length : (end < never ? end - start : never);
      (*outline_)[outline_index] = {&step, context.depth - 1, add_lengths(context.timeline_start, start), length,
                                    add_lengths(context.timeline_start, end)};
    }
    return end;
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
    body.reports_loops = &step == top_;
    if (body.mode == RepeatMode::continue_) reserve_repeat_bases(body);

    const Ticks end = add_lengths(start, repeated_length(step, length));
    if (!context.is_inlined) warn_of_static_repeat(plan_, body, step, report_);
    extend_through_repeat(body, inner.timeline_start, add_lengths(context.timeline_start, end));
    plan_.timelines[context.timeline].items.push_back({Item::Kind::loop, start, end, {inner.timeline, 0}});
    return end;
  }

  void reserve_repeat_bases(Timeline& body) {
    for (std::uint32_t track = body.tracks.first; track < body.tracks.last; ++track) {
      body.slots.push_back(plan_.tracks[track].slot);
    }
    std::sort(body.slots.begin(), body.slots.end());
    body.slots.erase(std::unique(body.slots.begin(), body.slots.end()), body.slots.end());
    body.first_repeat_base = plan_.repeat_base_count;
    plan_.repeat_base_count += size_of(body.slots);
  }

  /// For the warning about overlaps: a track that lasts for the whole of each play is busy for the whole repeat.
  void extend_through_repeat(const Timeline& body, Ticks start, Ticks end) {
    for (std::uint32_t track = body.tracks.first; track < body.tracks.last; ++track) {
      const bool fills = plan_.tracks[track].first_start == start && sources_[track].busy_until == start + body.period;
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
      case StepKind::by:
        return add_move(Motion::Kind::by, step, context, start);
      case StepKind::punch:
        return add_move(Motion::Kind::punch, step, context, start);
      case StepKind::shake:
        return add_move(Motion::Kind::shake, step, context, start);
      case StepKind::to:
      case StepKind::set:
      case StepKind::wait:  // It has a length, and no tracks.
        break;
    }
    return add_move(Motion::Kind::base, step, context, start);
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
    std::vector<std::uint32_t> bounds = {size_of(plan_.tracks)};
    for (std::size_t index = 0; index < step.children.size(); ++index) {
      end = std::max(end, add_step(step.children[index], context, add_lengths(start, staggered(step, index))));
      bounds.push_back(size_of(plan_.tracks));
    }
    if (!context.is_inlined) warn_of_overlaps(plan_, sources_, step, bounds, report_);
    return end;
  }

  Ticks add_inlined(const StepDef& step, const Context& context, Ticks start) {
    const TweenDef& tween = names_.definitions.tweens[names_.catalog.tweens.find(step.name.text)];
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
    plan_.timelines[context.timeline].items.push_back({Item::Kind::cue, start, start, {size_of(plan_.cues), 0}});
    const Name name = step.name.text;
    plan_.cues.push_back({kind, context.role, name, &step, add_lengths(context.timeline_start, start)});
    if (plan_.cues.back().traits().is_label && labels_.insert(name.hash(), 0) == none) plan_.labels.push_back(name);
    return start;
  }

  Ticks add_move(Motion::Kind kind, const StepDef& step, const Context& context, Ticks start) {
    const Ticks end = add_lengths(start, own_length(step));
    const std::uint32_t first = size_of(plan_.tracks);
    const IndexRange range = {first, first + size_of(step.from) + size_of(step.tracks)};
    if (range.last == first) return end;

    for (std::uint32_t index = 0; index < range.last - first; ++index) {
      const bool is_from = index < step.from.size();
      const TrackDef& written = is_from ? step.from[index] : step.tracks[index - step.from.size()];
      Track& track = plan_.tracks.emplace_back(make_track(kind, step, written, context));
      track.step = range;
      track.is_from = is_from;
      track.first_start = add_lengths(context.timeline_start, start);
      if (!is_from) add_curve(step, context, track);
      sources_.push_back({written.property.text, add_lengths(track.first_start, track.duration)});
    }
    plan_.timelines[context.timeline].items.push_back({Item::Kind::move, start, end, range});
    return end;
  }

  Track make_track(Motion::Kind kind, const StepDef& step, const TrackDef& written, const Context& context) {
    const PropertyRef field = *names_.properties.find(written.property.text);
    Track track;
    track.slot = slot_for(context.role, names_.properties[field.property].key);
    track.duration = own_length(step);
    track.value = operand(field, written.value, context);
    track.immediate = step.immediate;
    track.under_yoyo = context.under_yoyo;

    Motion& motion = track.motion;
    motion.kind = kind;
    motion.type = field.type;
    motion.cycles_or_frequency = cycles_or_frequency_of(step, kind);
    motion.curve = *names_.eases.resolve(ease_of(step, written), names_.host_eases, ignored_);
    if (motion.curve.kind == Curve::Kind::host) add_once(plan_.host_eases, motion.curve.host);
    const Progress& progress = written.progress ? written.progress : step.progress;
    motion.progress = progress ? &progress : nullptr;
    plan_.has_progress = plan_.has_progress || progress;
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
    track.points.first = size_of(plan_.points);
    for (const ValueDef& point : points) plan_.points.push_back(operand(track.value.field, point, context));
    track.points.last = size_of(plan_.points);
  }

  std::uint32_t slot_for(std::uint32_t role, std::uint64_t key) {
    const std::uint32_t known = slots_.insert(derive(key, role), size_of(plan_.slots));
    if (known != none) return known;
    plan_.slots.push_back({role, key});
    return size_of(plan_.slots) - 1;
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
    const Vector<Track>& tracks = plan_.tracks;
    if (std::ranges::none_of(tracks, [](const Track& track) { return track.is_from && track.immediate; })) return;
    plan_.start_order.resize(tracks.size());
    std::iota(plan_.start_order.begin(), plan_.start_order.end(), 0);
    std::ranges::sort(plan_.start_order, {},
                      [&](std::uint32_t track) { return std::pair(tracks[track].first_start, track); });
  }

  const TweenNames& names_;
  Plan& plan_;
  Report& report_;
  std::vector<PlacedStep>* outline_;
  Report ignored_;
  const StepDef* top_ = nullptr;
  NameMap slots_;
  NameMap labels_;
  std::vector<TrackSource> sources_;
};

void fill_tween_fields(const TweenDef& tween, const TweenSummary& summary, Plan& plan) {
  plan.name = tween.name.text;
  plan.done_text.assign("done.tween.").append(tween.name.text);
  plan.done_event = std::string_view(plan.done_text);
  plan.duration = summary.extent.length;
  plan.if_playing = tween.if_playing;
  plan.on_stop = tween.on_stop;
  plan.unscaled = tween.unscaled;
  plan.broken = summary.broken;
  plan.roles.assign(summary.roles.begin(), summary.roles.end());

  ContentHash hash;
  hash.add(summary.hash, tween.if_playing, tween.on_stop, tween.unscaled);
  for (const Word& tag : tween.tags) hash.add(plan.tags.emplace_back(tag.text));
  plan.hash = hash.value();

  for (std::size_t index = 0; index < tween.params.size(); ++index) {
    const ParameterDef& written = tween.params[index];
    Vector<PropertyRef> uses(plan.parameters.get_allocator());
    for (const TweenSummary::Use& use : summary.uses[index]) uses.push_back(use.field);
    plan.parameters.push_back(
        {written.name.text, {written.value.value, written.value.form != ValueDef::Form::number}, std::move(uses)});
  }
}

}  // namespace

void make_plan(const TweenDef& tween, const TweenSummary& summary, const TweenNames& names, Plan& plan, Report& report,
               std::vector<PlacedStep>* outline) {
  fill_tween_fields(tween, summary, plan);
  if (!summary.broken) Planner(names, plan, report, outline).run(tween);
}

}  // namespace kinecue::detail
