#include "tweens/compile/checker.hpp"

#include <algorithm>
#include <string>

#include "core/random.hpp"
#include "tweens/compile/timing.hpp"

namespace kinecue::detail {
namespace {

constexpr std::uint64_t most_inlined_steps = 100'000;
constexpr std::uint32_t deepest_inlining = 1000;
constexpr std::uint64_t count_cap = std::uint64_t{1} << 40;

std::uint64_t sum(std::uint64_t left, std::uint64_t right) { return std::min(count_cap, left + right); }

void include(Extent& whole, const Extent& part) {
  whole.steps = sum(whole.steps, part.steps);
  whole.stored_items = sum(whole.stored_items, part.stored_items);
  whole.offspring = sum(whole.offspring, part.offspring);
  whole.depth = std::max(whole.depth, part.depth + 1);
}

bool is_vector(const PropertyRef& field) {
  return width_of(field.value_type()) > 1 && field.type != PropertyType::quat;
}

class Checker {
 public:
  Checker(const TweenDef& tween, const TweenNames& names, Report& report)
      : tween_(tween), names_(names), report_(report), errors_before_(report.errors()) {}

  TweenSummary run() {
    summary_.uses.resize(tween_.params.size());
    for (const Word& role : tween_.roles) {
      if (roles_.define(role, 0, report_)) summary_.roles.emplace_back(role.text);
      hash_.add(role.text);
    }
    for (std::uint32_t index = 0; index < tween_.params.size(); ++index) {
      parameters_.define(tween_.params[index].name, index, report_);
    }

    check_delay(tween_.step, nullptr);
    summary_.extent = check(tween_.step);
    summary_.extent.length = add_lengths(summary_.extent.length, std::max<Ticks>(0, tween_.step.delay));
    for (std::size_t index = 0; index < tween_.params.size(); ++index) check_default(index);
    if (has_no_errors()) check_limits();
    summary_.broken = !has_no_errors();
    summary_.hash = hash_.value();
    return std::move(summary_);
  }

 private:
  /// Whether lengths and counts can be trusted.
  bool has_no_errors() const { return !tween_.broken && !inlines_broken_ && report_.errors() == errors_before_; }

  void check_default(std::size_t index) {
    const ParameterDef& parameter = tween_.params[index];
    hash_.add(parameter.name.text);
    add_to_hash(parameter.value);
    if (parameter.value.form == ValueDef::Form::parameter) {
      report_.add(Code::wrong_type, parameter.value.place, "a parameter's default cannot be another parameter");
    } else {
      check_uses(summary_.uses[index], parameter.value, report_);
    }
  }

  void check_limits() {
    const Extent& extent = summary_.extent;
    const auto refuse = [this](const char* excess) {
      report_.add(Code::limit, tween_.name.place, "the tween " + quote(tween_.name.text) + excess);
    };
    if (extent.steps > most_inlined_steps) {
      refuse(" has more steps, with every 'play' inlined, than the limit of 100,000");
    } else if (extent.instants > most_inlined_steps) {
      refuse(" runs more steps at one moment than the limit of 100,000");
    } else if (extent.depth > deepest_inlining) {
      refuse(" nests deeper, with every 'play' inlined, than the limit of 1,000 levels");
    } else if (extent.length > longest_tween && extent.length < never) {
      refuse(" lasts longer than the limit of 100 years");
    }
  }

  Extent check(const StepDef& step) {
    add_to_hash(step);
    if (!step.target.empty()) roles_.resolve(step.target, report_);
    Extent extent = check_one_play(step);
    extent.steps = sum(extent.steps, 1);
    extent.stored_items = sum(extent.stored_items, 1);

    const Ticks period = add_lengths(extent.length, step.repeat_delay);
    if (step.repeat == forever && period < one_millisecond && has_no_errors()) {
      report_.add(Code::endless, step.place, "this repeats forever, but one play takes less than 1 ms",
                  "give it a longer duration, or a 'repeat_delay'");
    }
    if (period == 0 && step.repeat > 1) {
      extent.instants = static_cast<std::uint64_t>(capped_product(static_cast<Ticks>(extent.instants), step.repeat));
    }
    extent.instants = std::min(extent.instants, count_cap);
    Ticks plays = period == 0 ? length_cap : ticks_per_second / period + 1;
    if (step.repeat != forever) plays = std::min(plays, step.repeat);
    extent.offspring = sum(0, static_cast<std::uint64_t>(capped_product(static_cast<Ticks>(extent.offspring), plays)));
    extent.length = repeated_length(step, extent.length);
    return extent;
  }

  // The effects that a `spawn` step leads to. A row with a `max_count` counts as one: however often it is spawned, only
  // that many of its tweens run.
  std::uint64_t offspring_of(const StepDef& step) const {
    const std::uint32_t row = names_.catalog.effects.find(step.name.text);
    if (row == none || names_.definitions.effects[row].max_count != 0) return 1;
    const std::uint32_t tween = names_.catalog.tweens.find(names_.definitions.effects[row].tween.text);
    return tween == none ? 1 : sum(1, names_.summaries[tween].extent.offspring);
  }

  Extent check_one_play(const StepDef& step) {
    switch (step.kind) {
      case StepKind::sequence:
        return check_sequence(step);
      case StepKind::parallel:
        return check_parallel(step);
      case StepKind::play:
        return check_play(step);
      case StepKind::spawn:
        return check_spawn(step);
      case StepKind::to:
      case StepKind::by:
      case StepKind::set:
      case StepKind::punch:
      case StepKind::shake:
      case StepKind::wait:
      case StepKind::emit:
      case StepKind::call:
        break;
    }
    return check_leaf(step);
  }

  Extent check_spawn(const StepDef& step) {
    if (!step.name.empty()) names_.catalog.effects.resolve(step.name, report_);
    Extent extent = check_leaf(step);
    extent.offspring = offspring_of(step);
    return extent;
  }

  /// For any step that holds no others.
  Extent check_leaf(const StepDef& step) {
    check_ease(step.ease);
    const PropertyRef* moved = nullptr;
    for (const TrackDef& track : step.from) check_track(track);
    for (const TrackDef& track : step.tracks) moved = check_track(track);
    if (!step.bezier.empty() || !step.through.empty() || step.jump) check_curve(step, moved);
    return {.length = own_length(step),
            .stored_items = step.tracks.size() + step.from.size() + step.bezier.size() + step.through.size(),
            .instants = 1};
  }

  Extent check_sequence(const StepDef& step) {
    Extent whole;
    Ticks cursor = 0;
    Ticks previous_length = 0;
    std::uint64_t together = 0;
    const StepDef* endless = nullptr;
    for (const StepDef& child : step.children) {
      if (endless != nullptr && has_no_errors()) {
        report_
            .add(Code::endless, child.place, "this step is never reached: the one before it repeats forever",
                 "put the two in a 'parallel', or give the repeat a count")
            .related.push_back({endless->place, "this never ends"});
      }
      check_delay(child, &previous_length);
      const Extent part = check(child);
      include(whole, part);
      together = sum(child.delay > 0 ? 0 : together, part.instants);
      whole.instants = std::max(whole.instants, together);
      if (part.length > 0) together = 0;

      cursor = add_lengths(std::max<Ticks>(0, add_lengths(cursor, child.delay)), part.length);
      whole.length = std::max(whole.length, cursor);
      previous_length = add_lengths(part.length, std::max<Ticks>(0, child.delay));
      if (part.length >= never) endless = &child;
    }
    return whole;
  }

  Extent check_parallel(const StepDef& step) {
    Extent whole;
    for (std::size_t index = 0; index < step.children.size(); ++index) {
      const StepDef& child = step.children[index];
      check_delay(child, nullptr);
      const Extent part = check(child);
      include(whole, part);
      whole.instants = step.stagger > 0 ? std::max(whole.instants, part.instants) : sum(whole.instants, part.instants);
      const Ticks start = add_lengths(staggered(step, index), std::max<Ticks>(0, child.delay));
      whole.length = std::max(whole.length, add_lengths(start, part.length));
    }
    return whole;
  }

  /// `previous_length` is that of the step before it in a sequence. It is null for a step that is not in a sequence.
  void check_delay(const StepDef& step, const Ticks* previous_length) {
    if (step.delay >= 0) return;
    if (previous_length == nullptr) {
      report_.add(Code::out_of_range, step.delay_place, "a delay can be negative only in a 'sequence'");
    } else if (-step.delay > *previous_length && has_no_errors()) {
      report_.add(Code::out_of_range, step.delay_place,
                  "a negative delay can overlap the step before it by no more than that step's length, here " +
                      std::to_string(*previous_length / one_millisecond) + " ms");
    }
  }

  Extent check_play(const StepDef& step) {
    const std::uint32_t index = step.name.empty() ? none : names_.catalog.tweens.resolve(step.name, report_);
    const TweenSummary* inlined = index != none ? &names_.summaries[index] : nullptr;
    for (const ParameterDef& given : step.with) {
      hash_.add(given.name.text);
      const std::uint32_t parameter =
          index != none ? resolve_parameter(names_.definitions.tweens[index], given.name, report_) : none;
      // A tween in a cycle has not been checked yet.
      const bool is_known = parameter != none && parameter < inlined->uses.size();
      check_value(given.value, is_known ? std::span(inlined->uses[parameter]) : std::span<const TweenSummary::Use>());
    }
    if (inlined == nullptr || inlined->broken) {
      inlines_broken_ = true;
      return {};
    }
    for (const std::string_view role : inlined->roles) {
      if (std::ranges::find(summary_.roles, role) == summary_.roles.end()) summary_.roles.push_back(role);
    }
    hash_.add(inlined->hash);
    Extent extent = inlined->extent;
    ++extent.depth;
    return extent;
  }

  const PropertyRef* check_track(const TrackDef& track) {
    const PropertyRef* field = resolve_field(names_.properties, names_.property_names, track.property, report_);
    check_ease(track.ease);
    check_value(track.value, field, track.property.text);
    if (field != nullptr) hash_.add(names_.properties[field->property].key, field->component);
    return field;
  }

  void check_curve(const StepDef& step, const PropertyRef* moved) {
    const bool fits = step.tracks.size() == 1 && moved != nullptr && is_vector(*moved);
    if (!fits && !tween_.broken && (moved != nullptr || step.tracks.size() != 1)) {
      const char* curve = step.jump ? "jump" : (step.bezier.empty() ? "through" : "bezier");
      report_.add(Code::conflict, step.curve_place, quote(curve) + " needs a step that moves one whole vector",
                  "move only 'position' here, and the rest in a 'parallel' beside it");
    }
    for (const std::vector<ValueDef>* points : {&step.bezier, &step.through}) {
      for (const ValueDef& point : *points) {
        check_value(point, fits ? moved : nullptr, fits ? std::string_view(step.tracks[0].property.text) : "");
      }
    }
  }

  void check_value(const ValueDef& value, const PropertyRef* field, std::string_view property) {
    if (field == nullptr) return check_value(value, {});
    const TweenSummary::Use use{*field, property};
    check_value(value, {&use, 1});
  }

  void check_value(const ValueDef& value, std::span<const TweenSummary::Use> uses) {
    add_to_hash(value);
    if (value.form != ValueDef::Form::parameter) return check_uses(uses, value, report_);
    const std::uint32_t parameter = parameters_.resolve({value.parameter, value.place}, report_);
    if (parameter == none) return;
    std::vector<TweenSummary::Use>& known = summary_.uses[parameter];
    for (const TweenSummary::Use& use : uses) {
      const auto is_alike = [&use](const TweenSummary::Use& other) {
        return other.field.value_type() == use.field.value_type();
      };
      if (std::ranges::none_of(known, is_alike)) known.push_back(use);
    }
  }

  void check_ease(const EaseDef& ease) {
    const std::optional<Curve> curve = names_.eases.resolve(ease, names_.host_eases, report_);
    if (!curve) {
      inlines_broken_ = true;
      return;
    }
    hash_.add(ease.name.empty(), curve->kind, curve->ease);
    if (curve->kind == Curve::Kind::penner) return;
    hash_.add(curve->family, curve->side, curve->host, curve->points.size());
    for (const double number : curve->numbers) hash_.add(number);
    for (const double number : curve->points) hash_.add(number);
  }

  void add_to_hash(const ValueDef& value) {
    hash_.add(value.form == ValueDef::Form::number, value.parameter, value.value.size);
    for (std::size_t at = 0; at < value.value.size; ++at) hash_.add(value.value.numbers[at]);
  }

  void add_to_hash(const StepDef& step) {
    hash_.add(step.kind, step.delay, step.repeat, step.target.text, step.name.text, step.children.size(),
              own_length(step));
    if (step.repeat != 1) hash_.add(step.repeat_delay, repeat_mode_of(step));
    hash_.add(step.tracks.size(), step.from.size(), step.bezier.size(), step.through.size(), step.with.size());
    if (step.jump) hash_.add(step.jump->height, step.jump->count);
    if (!step.from.empty()) hash_.add(step.immediate);
    add_options_to_hash(step);
    hash_.add(step.direction, step.stagger);
  }

  /// The options that only one kind of step has.
  void add_options_to_hash(const StepDef& step) {
    switch (step.kind) {
      case StepKind::punch:
        return hash_.add(step.cycles);
      case StepKind::shake:
        return hash_.add(step.frequency);
      case StepKind::spawn:
        return hash_.add(step.spawn.offset.x, step.spawn.offset.y, step.spawn.offset.z, step.spawn.scale,
                         step.spawn.attach);
      case StepKind::to:
      case StepKind::by:
      case StepKind::set:
      case StepKind::wait:
      case StepKind::emit:
      case StepKind::sequence:
      case StepKind::parallel:
      case StepKind::play:
      case StepKind::call:
        return;
    }
  }

  const TweenDef& tween_;
  const TweenNames& names_;
  Report& report_;
  std::size_t errors_before_;
  Scope roles_{"role", names_.definitions.incomplete};
  Scope parameters_{"parameter", names_.definitions.incomplete};
  TweenSummary summary_;
  ContentHash hash_;
  bool inlines_broken_ = false;
};

}  // namespace

TweenSummary check_tween(const TweenDef& tween, const TweenNames& names, Report& report) {
  return Checker(tween, names, report).run();
}

std::uint32_t resolve_parameter(const TweenDef& tween, WordView name, Report& report) {
  std::string_view nearest;
  for (std::uint32_t index = 0; index < tween.params.size(); ++index) {
    if (tween.params[index].name.text == name.text) return index;
  }
  for (const ParameterDef& parameter : tween.params) {
    if (nearest.empty() && is_near_miss(name.text, parameter.name.text)) nearest = parameter.name.text;
  }
  report.add(Code::unknown_name, name.place,
             "the tween " + quote(tween.name.text) + " has no parameter named " + quote(name.text),
             did_you_mean(nearest));
  return none;
}

void check_uses(std::span<const TweenSummary::Use> uses, const ValueDef& value, Report& report) {
  for (const TweenSummary::Use& use : uses) {
    if (!fit(use.field, use.property, value, report)) return;
  }
}

}  // namespace kinecue::detail
