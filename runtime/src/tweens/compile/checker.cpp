#include "tweens/compile/checker.hpp"

#include <algorithm>
#include <string>

#include "core/random.hpp"
#include "defs/started_names.hpp"
#include "tweens/compile/move_checks.hpp"
#include "tweens/compile/planner.hpp"
#include "tweens/compile/step_hash.hpp"
#include "tweens/compile/timing.hpp"
#include "tweens/compile/value_checker.hpp"

namespace kinecue::detail {
namespace {

constexpr std::uint32_t deepest_inlining = 1000;
constexpr std::uint64_t count_cap = std::uint64_t{1} << 40;

std::uint64_t sum(std::uint64_t left, std::uint64_t right) { return std::min(count_cap, left + right); }

void include(Extent& whole, const Extent& part) {
  whole.steps = sum(whole.steps, part.steps);
  whole.stored_items = sum(whole.stored_items, part.stored_items);
  whole.offspring = sum(whole.offspring, part.offspring);
  whole.depth = std::max(whole.depth, part.depth + 1);
  whole.is_uncertain = whole.is_uncertain || part.is_uncertain;
}

std::uint64_t times(std::uint64_t count, std::int64_t factor) {
  return sum(0, static_cast<std::uint64_t>(capped_product(static_cast<Ticks>(count), factor)));
}

/// For a step that may be left out, and so may not be endless.
void make_uncertain(Extent& extent) {
  extent.is_uncertain = true;
  if (extent.length >= never) extent.length = 0;
}

bool is_vector(const PropertyRef& field) {
  return width_of(field.value_type()) > 1 && field.type != PropertyType::quat;
}

class Checker {
 public:
  Checker(const TweenDef& tween, const TweenNames& names, Report& report)
      : tween_(tween), names_(names), report_(report), errors_before_(report.errors()) {}

  TweenSummary run() {
    for (const RoleDef& role : tween_.roles) {
      if (roles_.define(role.name, 0, report_)) summary_.roles.push_back({role.name.text, role.kind});
      hash_.add(role.name.text);
      if (role.kind != RoleKind::one) hash_.add(role.kind);
      summary_.is_worked_out |= role.kind != RoleKind::one;
    }

    check_delay(tween_.step, nullptr);
    Extent& extent = summary_.extent = check(tween_.step);
    extent.length = add_lengths(extent.length, std::max<Ticks>(0, tween_.step.delay.constant));
    extent.stored_items = sum(extent.stored_items, values_.code_size());
    values_.check_defaults();
    if (has_no_errors()) check_limits();
    summary_.broken = !has_no_errors();
    summary_.hash = hash_.value();
    return std::move(summary_);
  }

 private:
  /// Whether lengths and counts can be trusted.
  bool has_no_errors() const { return !tween_.broken && !inlines_broken_ && report_.errors() == errors_before_; }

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
    add_to_hash(step, hash_);
    if (!step.target.empty()) check_actor(step.target);
    if (!step.condition.empty()) hash_.add("if");
    values_.check(step.condition, expressions::Type::boolean);
    const bool has_unknown_count = values_.check_option(step.repeat, "repeat");
    const bool has_unknown_delay = values_.check_option(step.delay, "delay");
    const bool has_unknown_gap = values_.check_option(step.repeat_delay, "repeat_delay");
    const bool refreshes = step.repeat_mode == RepeatMode::refresh;
    if (refreshes) check_refresh(step);

    Extent extent = check_one_play(step);
    extent.steps = sum(extent.steps, 1);
    extent.stored_items = sum(extent.stored_items, 1);
    extent.is_uncertain |= has_unknown_gap || refreshes;
    const std::int64_t repeat = step.repeat.constant;
    const Ticks period = add_lengths(extent.length, step.repeat_delay.constant);
    if (repeat == forever && period < one_millisecond && !extent.is_uncertain && has_no_errors()) {
      report_.add(Code::endless, step.place, "this repeats forever, but one play takes less than 1 ms",
                  "give it a longer duration, or a 'repeat_delay'");
    }
    if (period == 0 && repeat > 1 && (refreshes || !extent.is_uncertain))
      extent.instants = times(extent.instants, repeat);
    extent.instants = std::min(extent.instants, count_cap);
    Ticks plays = period == 0 ? (extent.is_uncertain ? 1 : length_cap) : ticks_per_second / period + 1;
    if (repeat != forever) plays = std::min(plays, repeat);
    extent.offspring = times(extent.offspring, plays);
    extent.length = repeated_length(extent.length, step.repeat_delay.constant, repeat);
    extent.is_uncertain |= has_unknown_delay;
    if (has_unknown_count || !step.condition.empty()) make_uncertain(extent);
    return extent;
  }

  void check_refresh(const StepDef& step) {
    summary_.is_worked_out = true;
    if (&step == &tween_.step) return;
    report_.add(Code::conflict, step.place, "'repeat_mode: refresh' goes only on a tween's top step",
                "make this step a tween of its own, and play that from the game or a machine");
  }

  /// For a name that must stand for one target.
  void check_actor(const Word& name) {
    const RoleDef* role = values_.scope.find_role(name.text);
    if (role != nullptr && role->kind == RoleKind::list) {
      report_.add(Code::conflict, name.place, "the role " + quote(name.text) + " is a list",
                  "to run a step on each member, write {each: " + name.text + ", do: ...}");
    } else if (values_.scope.find_actor(name.text) == none) {
      roles_.resolve(name, report_);
    }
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
      case StepKind::each:
        return check_each(step);
      case StepKind::emit:
        summary_.is_worked_out |= !step.with.empty();
        for (const ParameterDef& given : step.with) {
          hash_.add(given.name.text);
          values_.check(given.value, PropertyType::float_, given.name.text);
        }
        break;
      case StepKind::to:
      case StepKind::by:
      case StepKind::set:
      case StepKind::punch:
      case StepKind::shake:
      case StepKind::wait:
      case StepKind::frames:
      case StepKind::call:
        break;
    }
    return check_leaf(step);
  }

  /// The variables of `index` and `count` come after the parameters'.
  std::uint32_t counter_variable() const { return size_of(tween_.params); }

  Extent check_spawn(const StepDef& step) {
    const std::uint32_t row = resolve_spawned(step.name, names_.definitions, names_.catalog, report_);
    const WordView tween = row != none ? names_.definitions.effects[row].tween : WordView();
    if (row != none && tween.empty() && !step.with.empty()) {
      report_.add(Code::conflict, step.with.front().name.place,
                  "the effect " + quote(step.name.text) + " has no tween, so it takes no parameters");
    }
    summary_.is_worked_out |= has_spawn_results(step);
    if (step.spawn.count) values_.check_option(*step.spawn.count, "count");
    const StepScope outer = values_.scope;
    if (step.spawn.count) values_.scope.index = counter_variable();
    values_.check_option(step.spawn.offset, "offset");
    values_.check_option(step.spawn.scale, "scale");
    check_with(step, tween.empty() ? none : names_.catalog.tweens.find(tween.text));
    values_.scope = outer;

    Extent extent = check_leaf(step);
    extent.offspring =
        times(offspring_of(step), step.spawn.count ? std::max<std::int64_t>(1, step.spawn.count->constant) : 1);
    return extent;
  }

  Extent check_each(const StepDef& step) {
    const RoleDef* role = values_.scope.find_role(step.name.text);
    if (role == nullptr && !step.name.empty()) roles_.resolve(step.name, report_);
    if (role != nullptr && role->kind != RoleKind::list && !tween_.broken) {
      report_.add(Code::conflict, step.name.place, "the role " + quote(step.name.text) + " is not a list",
                  "declare it as roles: {" + step.name.text + ": list}");
    }
    values_.check_option(step.stagger, "stagger");
    const StepScope outer = values_.scope;
    values_.scope.item = 0;
    values_.scope.index = counter_variable();
    Extent whole;
    for (const StepDef& child : step.children) {
      check_delay(child, nullptr);
      const Extent part = check(child);
      for (std::uint32_t member = 0; member < sample_list_size; ++member) include(whole, part);
      whole.instants = part.instants;
    }
    values_.scope = outer;
    make_uncertain(whole);
    return whole;
  }

  /// For any step that holds no others.
  Extent check_leaf(const StepDef& step) {
    check_ease(step.ease);
    const PropertyRef* moved = nullptr;
    bool knows_all = true;
    for (const std::vector<TrackDef>* tracks : {&step.from, &step.tracks}) {
      for (const TrackDef& track : *tracks) knows_all &= (moved = check_track(step, track)) != nullptr;
    }
    if (!step.bezier.empty() || !step.through.empty() || step.jump) check_curve(step, moved);
    if (knows_all) check_move(step, names_.properties, report_);

    values_.check_option(step.cycles, "cycles");
    values_.check_option(step.frequency, "frequency");
    if (step.jump) {
      values_.check_option(step.jump->height, "height");
      values_.check_option(step.jump->count, "count");
      values_.check_option(step.jump->up, "up");
    }
    if (step.velocity) values_.check_option(*step.velocity, "velocity");
    if (step.fps) values_.check_option(*step.fps, "fps");
    summary_.is_worked_out |= step.velocity.has_value();
    return {.length = own_length(step),
            .stored_items = step.tracks.size() + step.from.size() + step.bezier.size() + step.through.size(),
            .instants = 1,
            .is_uncertain = values_.check_option(step.duration, "duration") || step.velocity || step.fps};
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
      together = sum(child.delay.constant > 0 ? 0 : together, part.instants);
      whole.instants = std::max(whole.instants, together);
      if (part.length > 0) together = 0;

      cursor = add_lengths(std::max<Ticks>(0, add_lengths(cursor, child.delay.constant)), part.length);
      whole.length = std::max(whole.length, cursor);
      previous_length = part.is_uncertain ? never : add_lengths(part.length, std::max<Ticks>(0, child.delay.constant));
      if (part.length >= never) endless = &child;
    }
    return whole;
  }

  Extent check_parallel(const StepDef& step) {
    Extent whole = {.is_uncertain = values_.check_option(step.stagger, "stagger")};
    for (std::size_t index = 0; index < step.children.size(); ++index) {
      const StepDef& child = step.children[index];
      check_delay(child, nullptr);
      const Extent part = check(child);
      include(whole, part);
      whole.instants =
          step.stagger.constant > 0 ? std::max(whole.instants, part.instants) : sum(whole.instants, part.instants);
      const Ticks start = add_lengths(capped_product(step.stagger.constant, static_cast<std::int64_t>(index)),
                                      std::max<Ticks>(0, child.delay.constant));
      whole.length = std::max(whole.length, add_lengths(start, part.length));
    }
    return whole;
  }

  /// `previous_length` is that of the step before it in a sequence. It is null for a step that is not in a sequence.
  void check_delay(const StepDef& step, const Ticks* previous_length) {
    if (step.delay.constant >= 0) return;
    if (previous_length == nullptr) {
      report_.add(Code::out_of_range, step.delay_place, "a delay can be negative only in a 'sequence'");
    } else if (-step.delay.constant > *previous_length && has_no_errors()) {
      report_.add(Code::out_of_range, step.delay_place,
                  "a negative delay can overlap the step before it by no more than that step's length, here " +
                      std::to_string(*previous_length / one_millisecond) + " ms");
    }
  }

  /// `tween` is the one whose parameters it gives, or `none`.
  void check_with(const StepDef& step, std::uint32_t tween) {
    for (const ParameterDef& given : step.with) {
      hash_.add(given.name.text);
      const std::uint32_t parameter =
          tween != none ? resolve_parameter(names_.definitions.tweens[tween], given.name, report_) : none;
      // A tween in a cycle has not been checked yet.
      const bool is_known = parameter != none && parameter < names_.summaries[tween].uses.size();
      values_.check(given.value, is_known ? names_.summaries[tween].uses[parameter] : ValueChecker::Uses());
    }
  }

  Extent check_play(const StepDef& step) {
    const std::uint32_t index = resolve_played(step.name, names_.definitions, names_.catalog, report_);
    const TweenSummary* inlined = index != none ? &names_.summaries[index] : nullptr;
    check_with(step, index);
    if (inlined == nullptr || inlined->broken) {
      inlines_broken_ = true;
      return {};
    }
    if (names_.definitions.tweens[index].step.repeat_mode == RepeatMode::refresh) {
      report_.add(Code::conflict, step.name.place,
                  "the tween " + quote(step.name.text) + " has 'repeat_mode: refresh', so it cannot be part of another",
                  "play it from the game or a machine");
    }
    for (const TweenSummary::Role& role : inlined->roles) add_inlined_role(role, step.name);
    summary_.is_worked_out |= inlined->is_worked_out;
    hash_.add(inlined->hash);
    Extent extent = inlined->extent;
    ++extent.depth;
    return extent;
  }

  // The tween's own declaration decides whether a role is optional. Without one, it is so only if all agree.
  void add_inlined_role(const TweenSummary::Role& role, const Word& played) {
    const auto known = std::ranges::find(summary_.roles, role.name, &TweenSummary::Role::name);
    if (known == summary_.roles.end()) return summary_.roles.push_back(role);
    if ((known->kind == RoleKind::list) != (role.kind == RoleKind::list)) {
      report_.add(
          Code::conflict, played.place,
          "the role " + quote(role.name) + " is a list in only one of " + quote(played.text) + " and this tween",
          "give the two roles different names");
    } else if (role.kind == RoleKind::one && values_.scope.find_role(role.name) == nullptr) {
      known->kind = RoleKind::one;
    }
  }

  const PropertyRef* check_track(const StepDef& step, const TrackDef& track) {
    const PropertyRef* field = resolve_field(names_.properties, names_.property_names, track.property, report_);
    check_ease(track.ease);
    if (step.kind == StepKind::frames) {
      summary_.is_worked_out |= track.value.form == ValueDef::Form::parameter;
      // A written list of another length gets a message of its own.
      if (!track.value.is_list() || track.value.value.size <= 2)
        values_.check(track.value, PropertyType::vec2, "frames");
    } else {
      values_.check(track.value, field, track.property.text);
    }
    if (field != nullptr) hash_.add(names_.properties[field->property].key, field->component);
    if (!track.follow.empty()) {
      summary_.is_worked_out = true;
      hash_.add("follow", track.follow.text);
      check_actor(track.follow);
    }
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
        values_.check(point, fits ? moved : nullptr, fits ? std::string_view(step.tracks[0].property.text) : "");
      }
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

  const TweenDef& tween_;
  const TweenNames& names_;
  Report& report_;
  std::size_t errors_before_;
  Scope roles_{"role", names_.definitions.incomplete};
  TweenSummary summary_;
  ContentHash hash_;
  ValueChecker values_{tween_, names_, summary_, hash_, report_};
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

ValueDef stand_in_for(expressions::Typed result, Place place) {
  using Form = ValueDef::Form;
  // A 2 is no boolean, and makes no quaternion of all zeros.
  ValueDef value = {Form::number, 2, {}, place};
  switch (result.type) {
    case expressions::Type::number:
      break;
    case expressions::Type::boolean:
      return {Form::boolean, 1, {}, place};
    case expressions::Type::vector:
      value.form = Form::list;
      value.value.size = result.size;
      break;
    case expressions::Type::unknown:
      value.form = Form::broken;
      break;
  }
  return value;
}

void check_uses(std::span<const TweenSummary::Use> uses, const ValueDef& value, Report& report) {
  for (const TweenSummary::Use& use : uses) {
    if (!fit(use.field, use.property, value, report)) return;
  }
}

}  // namespace kinecue::detail
