#include "tweens/compile/program_writer.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "expressions/compiler.hpp"
#include "tweens/compile/timing.hpp"
#include "tweens/compile/vocabulary.hpp"

namespace kinecue::detail {
namespace {

Motion::Kind motion_kind_of(StepKind kind) {
  if (kind == StepKind::by) return Motion::Kind::by;
  if (kind == StepKind::punch) return Motion::Kind::punch;
  return kind == StepKind::shake ? Motion::Kind::shake : Motion::Kind::base;
}

/// A property that `from` and `to` both name may have its ease under either.
const EaseDef& ease_of(const StepDef& step, const TrackDef& written) {
  if (!written.ease.name.empty()) return written.ease;
  for (const TrackDef& from : step.from) {
    if (!from.ease.name.empty() && from.property.text == written.property.text) return from.ease;
  }
  return step.ease;
}

class ProgramWriter {
 public:
  ProgramWriter(const TweenNames& names, Plan& plan) : names_(names), plan_(plan) {}

  std::unique_ptr<const Program> run(const TweenDef& tween) {
    program_.actor_count += size_of(plan_.roles);
    std::vector<Program::Source> sources;
    for (const ParameterDef& parameter : tween.params) {
      sources.push_back({&parameter.value, add_variable(parameter.value)});
    }
    add_tween(tween, sources, {});
    for (Program::Move& move : program_.moves) move.measured = measured_.find(move.property_key);
    // On a tape, a shake's seed in a later play follows from that play's time.
    plan_.is_always_interpreted |= program_.is_timed && repeats_shake_;
    return std::make_unique<const Program>(std::move(program_));
  }

 private:
  /// What a step inherits from the steps around it.
  struct Context {
    StepScope scope;
    /// What each parameter of its tween stands for.
    std::span<const Program::Source> parameters;
    std::uint32_t actor = 0;
    bool is_inlined = false;
    bool is_repeated = false;
    bool under_yoyo = false;
  };

  std::uint32_t add_variable(const ValueDef& initial = {}) {
    program_.variables.push_back({initial.value, initial.is_list()});
    return size_of(program_.variables) - 1;
  }

  void add_tween(const TweenDef& tween, std::span<const Program::Source> parameters, Context context) {
    std::vector<std::uint32_t> variables;
    for (const Program::Source& source : parameters) {
      variables.push_back(source.is_constant() && plan_.is_worked_out ? add_variable(*source.written)
                                                                      : source.variable);
    }
    std::vector<std::uint32_t> actors;
    for (const RoleDef& role : tween.roles) {
      actors.push_back(
          1 + static_cast<std::uint32_t>(std::ranges::find(plan_.roles, Name(role.name.text)) - plan_.roles.begin()));
    }
    context.scope = {&tween, variables, actors, context.actor};
    context.parameters = parameters;
    add_step(tween.step, context);
  }

  void add_step(const StepDef& def, Context context) {
    if (!def.target.empty()) context.actor = context.scope.find_actor(def.target.text);
    Program::Step step{.def = &def,
                       .kind = def.kind,
                       .mode = repeat_mode_of(def),
                       .is_inlined = context.is_inlined,
                       .actor = context.actor,
                       .condition = def.condition.empty() ? none : compile(def.condition, context),
                       .delay = time_option(def.delay, context),
                       .repeat = option<std::int64_t>(def.repeat, context),
                       .repeat_delay = time_option(def.repeat_delay, context)};
    if (may_repeat(def) && step.mode != RepeatMode::refresh) {
      (step.mode == RepeatMode::yoyo ? context.under_yoyo : context.is_repeated) = true;
    }
    const std::uint32_t index = size_of(program_.steps);
    program_.steps.emplace_back();
    add_content(def, context, step);
    step.next = size_of(program_.steps);
    program_.steps[index] = step;
  }

  void add_content(const StepDef& def, Context context, Program::Step& step) {
    switch (def.kind) {
      case StepKind::each:
        step.time = time_option(def.stagger, context);
        step.list = context.scope.find_actor(def.name.text);
        step.item = context.actor = context.scope.item = program_.actor_count++;
        step.index = context.scope.index = add_counters();
        return add_step(def.children[0], context);
      case StepKind::sequence:
      case StepKind::parallel:
        step.time = time_option(def.stagger, context);
        for (const StepDef& child : def.children) add_step(child, context);
        return;
      case StepKind::play:
        return add_inlined(def, context, step);
      case StepKind::emit:
        if (labels_.insert(Name(def.name.text).hash(), 0) == none) plan_.labels.emplace_back(def.name.text);
        return add_cue_values(def, context, step);
      case StepKind::spawn:
        return add_spawn(def, context, step);
      case StepKind::call:
        return;
      case StepKind::to:
      case StepKind::by:
      case StepKind::set:
      case StepKind::punch:
      case StepKind::shake:
      case StepKind::frames:
      case StepKind::wait:
        return add_moves(def, context, step);
    }
  }

  /// `index`, and then `count`.
  std::uint32_t add_counters() {
    add_variable();
    return add_variable() - 1;
  }

  void add_inlined(const StepDef& def, Context context, Program::Step& step) {
    const TweenDef& tween = names_.definitions.tweens[names_.catalog.tweens.find(def.name.text)];
    std::vector<Program::Source> parameters;
    for (const ParameterDef& parameter : tween.params) parameters.push_back({&parameter.value});
    step.assignments.first = size_of(program_.assignments);
    for (const ParameterDef& given : def.with) {
      Program::Source source = source_of(given.value, context);
      if (source.expression != none) {
        program_.assignments.push_back({source, add_variable()});
        source = {source.written, program_.assignments.back().variable};
      }
      parameters[resolve_parameter(tween, given.name, ignored_)] = source;
    }
    step.assignments.last = size_of(program_.assignments);
    context.is_inlined = true;
    add_tween(tween, parameters, context);
  }

  void add_cue_values(const StepDef& def, const Context& context, Program::Step& step) {
    step.assignments.first = size_of(program_.assignments);
    for (const ParameterDef& given : def.with) program_.assignments.push_back({source_of(given.value, context)});
    step.assignments.last = size_of(program_.assignments);
    step.result_count += step.assignments.size();
    program_.has_cue_results |= step.result_count > 0;
  }

  // An instance's first result is its offset and its scale.
  void add_spawn(const StepDef& def, Context context, Program::Step& step) {
    if (!has_spawn_results(def)) return;
    step.count = option<double>(def.spawn.count.value_or(Computed<std::int64_t>{1}), context);
    if (def.spawn.count) step.index = context.scope.index = add_counters();
    step.size = option<double>(def.spawn.scale, context);
    if (def.spawn.offset.formula) step.vector = source_of(*def.spawn.offset.formula, context);
    step.result_count = 1;
    add_cue_values(def, context, step);
  }

  void add_moves(const StepDef& def, const Context& context, Program::Step& step) {
    if (def.kind != StepKind::set) step.time = time_option(def.duration, context);
    step.has_rate = def.velocity || def.fps;
    if (step.has_rate) step.rate = option<double>(def.velocity ? *def.velocity : *def.fps, context);
    const Operand wave = wave_of(def, context, step);

    step.moves.first = size_of(program_.moves);
    const bool is_frames = def.kind == StepKind::frames;
    for (const TrackDef& written : is_frames ? def.tracks : def.from) add_move(def, written, true, context, step);
    for (const TrackDef& written : def.tracks) add_move(def, written, false, context, step);
    step.moves.last = size_of(program_.moves);
    for (Program::Move& move : step.moves.of(program_.moves)) {
      if (!move.track.is_from) move.track.wave = wave;
      if (def.velocity && measured_.insert(move.property_key, program_.measured_count) == none)
        ++program_.measured_count;
    }
    if (def.face != Face::none) add_face(def, context, step);
    program_.is_timed |= step.has_rate && (def.velocity || step.rate.expression != none || step.result_count > 0);
    repeats_shake_ |= def.kind == StepKind::shake && context.is_repeated;
  }

  Operand wave_of(const StepDef& def, const Context& context, Program::Step& step) {
    if (def.jump) {
      step.size = option<double>(def.jump->height, context);
      step.count = option<double>(def.jump->count, context);
      if (def.jump->up.formula) step.vector = source_of(*def.jump->up.formula, context);
    } else if (def.kind == StepKind::punch || def.kind == StepKind::shake) {
      step.count = option<double>(def.kind == StepKind::punch ? def.cycles : def.frequency, context);
    }
    Operand wave;
    const Vec3 up = def.jump ? def.jump->up.constant : JumpDef().up.constant;
    wave.known.numbers = make_wave({up.x, up.y, up.z}, step.size.constant, step.count.constant);
    if (step.size.expression != none || step.count.expression != none || !step.vector.is_constant()) {
      wave.result = step.result_count++;
    }
    return wave;
  }

  Program::Move& new_move(std::string_view property, const Context& context) {
    Program::Move& move = program_.moves.emplace_back();
    const PropertyRef field = *names_.properties.find(property);
    move.property_key = names_.properties[field.property].key;
    move.property = property;
    move.track.value.field = field;
    move.track.motion.type = field.type;
    move.track.under_yoyo = context.under_yoyo;
    return move;
  }

  void add_move(const StepDef& def, const TrackDef& written, bool is_from, const Context& context,
                Program::Step& step) {
    Program::Move& move = new_move(written.property.text, context);
    Track& track = move.track;
    const PropertyRef field = track.value.field;
    track.is_from = is_from;
    track.immediate = def.immediate && def.kind != StepKind::frames;
    // The end of `frames` is worked out together with its start.
    const bool is_last_frame = def.kind == StepKind::frames && !is_from;
    move.value = is_last_frame ? program_.moves[program_.moves.size() - 1 - def.tracks.size()].value
                               : source_of(written.value, context);
    if (def.kind != StepKind::frames) {
      track.value = operand_of(field, move.value, step);
    } else if (move.value.is_constant()) {
      track.value.known = *fit(field, move.value.written->value.numbers[is_from ? 0 : 1]);
    } else {
      track.value.result = step.result_count++;
    }
    if (!written.follow.empty()) {
      move.leader = context.scope.find_actor(written.follow.text);
      if (track.value.result == none) track.value.result = step.result_count++;
      plan_.is_always_interpreted = true;
    }
    describe_motion(def, written, track.motion);
    track.motion.turns_shortest =
        def.turn == Turn::shortest && !is_from && field.property == static_cast<std::uint32_t>(BuiltIn::rotation);
    if (!is_from) add_curve(def, context, track, step);
  }

  void describe_motion(const StepDef& def, const TrackDef& written, Motion& motion) {
    motion.kind = motion_kind_of(def.kind);
    motion.fades = def.fade;
    motion.shows_frames = def.kind == StepKind::frames;
    motion.curve = *names_.eases.resolve(ease_of(def, written), names_.host_eases, ignored_);
    const bool is_new_host =
        motion.curve.kind == Curve::Kind::host && std::ranges::count(plan_.host_eases, motion.curve.host) == 0;
    if (is_new_host) plan_.host_eases.push_back(motion.curve.host);
    const Progress& progress = written.progress ? written.progress : def.progress;
    motion.progress = progress ? &progress : nullptr;
    if (progress) plan_.has_progress = plan_.is_always_interpreted = true;
  }

  void add_curve(const StepDef& def, const Context& context, Track& track, Program::Step& step) {
    Motion& motion = track.motion;
    motion.jumps = def.jump.has_value();
    for (std::size_t at = 0; motion.jumps && at < std::min<std::size_t>(3, width_of(motion.type)); ++at) {
      if (def.jump->up.formula || def.jump->up.constant[static_cast<int>(at)] != 0) track.rises |= bit(at);
    }
    const std::vector<ValueDef>& points = def.bezier.empty() ? def.through : def.bezier;
    if (points.empty()) return;
    motion.path = def.bezier.empty() ? Motion::Path::through : Motion::Path::bezier;
    motion.spline = def.bezier.empty() ? def.spline : Spline::uniform;
    motion.is_even = def.even || def.velocity;
    track.points.first = size_of(program_.points);
    for (const ValueDef& point : points) {
      const Program::Source source = source_of(point, context);
      program_.points.push_back({operand_of(track.value.field, source, step), source});
    }
    track.points.last = size_of(program_.points);
  }

  // It comes after the move that it points along.
  void add_face(const StepDef& def, const Context& context, Program::Step& step) {
    std::uint32_t way = step.moves.last - 1;
    while (program_.moves[way].track.value.field.property != static_cast<std::uint32_t>(BuiltIn::position)) --way;
    Track& track = new_move(def.face == Face::angle ? "angle" : "orientation", context).track;
    track.value.known = *fit(track.value.field, 0);
    track.motion.face = def.face;
    track.way = way;
    ++step.moves.last;
    plan_.is_always_interpreted = true;
  }

  Operand operand_of(const PropertyRef& field, const Program::Source& source, Program::Step& step) const {
    if (source.is_constant()) {
      return {field, none, *fit(field, source.written->value, source.written->is_list())};
    }
    return {field, plan_.is_worked_out ? none : source.variable, {}, step.result_count++};
  }

  Program::Source source_of(const ValueDef& value, const Context& context) {
    if (value.form == ValueDef::Form::parameter) {
      return context.parameters[resolve_parameter(*context.scope.tween, {value.parameter, {}}, ignored_)];
    }
    const std::uint32_t first = value.expressions.empty() ? none : size_of(program_.expressions);
    for (const Word& expression : value.expressions) compile(expression, context);
    return {&value, none, first};
  }

  std::uint32_t compile(const Word& expression, const Context& context) {
    TweenVocabulary vocabulary(names_, context.scope, program_.readings);
    program_.expressions.push_back(
        expressions::compile(expression, expressions::Type::unknown, vocabulary, program_.code).expression);
    return size_of(program_.expressions) - 1;
  }

  template <class Number, class Constant>
  Program::Option<Number> option(const Computed<Constant>& written, const Context& context) {
    return {static_cast<Number>(written.constant),
            written.formula ? compile(written.formula->expressions[0], context) : none};
  }

  Program::Option<Ticks> time_option(const Computed<Ticks>& written, const Context& context) {
    program_.is_timed |= written.formula != nullptr;
    return option<Ticks>(written, context);
  }

  const TweenNames& names_;
  Plan& plan_;
  Program program_;
  Report ignored_;
  NameMap labels_;
  /// The properties that some `velocity` measures, by their keys.
  NameMap measured_;
  bool repeats_shake_ = false;
};

}  // namespace

std::unique_ptr<const Program> write_program(const TweenDef& tween, const TweenNames& names, Plan& plan) {
  return ProgramWriter(names, plan).run(tween);
}

}  // namespace kinecue::detail
