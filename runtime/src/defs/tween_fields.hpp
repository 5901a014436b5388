// The field tables of properties, steps and tweens.
#pragma once

#include <array>
#include <string_view>

#include "defs/definitions.hpp"
#include "defs/field.hpp"
#include "defs/stage_fields.hpp"

namespace kinecue::detail {
namespace type {

/// A constant of that type, or an expression.
template <class Constant>
struct OrExpression {
  Constant constant;
  /// In a machine a lone word is an expression too, as it may be a variable.
  bool is_in_machine;
};

template <class Constant>
constexpr OrExpression<Constant> or_expression(Constant constant, bool is_in_machine = false) {
  return {constant, is_in_machine};
}

/// An expression of a tween that gives true or false.
struct Condition {};

/// A list of names, or a map of name to kind.
struct Roles {};

/// The one step under `do`.
struct Body {};

/// A value, or a map of the fields of `TrackFields` or of `FollowFields`.
struct Track {
  bool takes_ease = true;
};

/// A name, or a map of one of `ease_forms` to its arguments.
struct Ease {
  /// What leaving it out means, if that is an ease.
  std::string_view fallback = {};
};

/// An entry of `eases`: a built-in ease, whose map may have a description.
struct NamedEase {};

/// A number of plays, or `forever`.
struct Repeat {};

}  // namespace type

inline constexpr auto property_type_words =
    std::to_array<std::string_view>({"float", "int", "vec2", "vec3", "vec4", "quat", "color", "bool"});
inline constexpr auto repeat_mode_words = std::to_array<std::string_view>({"continue", "restart", "yoyo", "refresh"});
inline constexpr auto role_kind_words = std::to_array<std::string_view>({"one", "optional", "list"});
inline constexpr auto spline_words = std::to_array<std::string_view>({"uniform", "centripetal", "straight"});
inline constexpr auto face_words = std::to_array<std::string_view>({"", "angle", "orientation"});
inline constexpr auto turn_words = std::to_array<std::string_view>({"direct", "shortest"});
inline constexpr auto direction_words = std::to_array<std::string_view>({"forward", "backward", "both"});
inline constexpr auto if_playing_words = std::to_array<std::string_view>({"overlap", "replace", "ignore", "queue"});
inline constexpr auto on_stop_words = std::to_array<std::string_view>({"hold", "revert", "complete"});

struct PropertyFields {
  using Def = PropertyDef;
  static constexpr std::string_view noun = "property";
  /// A file may give just the first field's value in place of the map.
  static constexpr type::Keyword shorthand{property_type_words};

  static void describe(auto& field, auto& property) {
    field(required_field("type", "What kind of value it holds."), property.type, shorthand);
    field({"default", "The value it starts at; otherwise 0, identity for a quat, white for a color."},
          property.default_value, type::Value{.takes_parameter = false});
    field(description_field, property.description, type::Text{});
  }
};

struct TrackFields {
  using Def = TrackDef;
  static constexpr std::string_view noun = "property's value";

  static void describe(auto& field, auto& track) {
    field(required_field("value", "The property's value."), track.value, type::Value{});
    field({"ease", "The ease of this property alone."}, track.ease, type::Ease{});
  }
};

struct FollowFields {
  using Def = TrackDef;
  static constexpr std::string_view noun = TrackFields::noun;

  static void describe(auto& field, auto& track) {
    field(required_field("follow", "Ends on what this role shows of the same property, at each moment."), track.follow,
          type::name_of(NameKind::role));
    field({"offset", "Added to what the role shows."}, track.value, type::Value{});
    field({"ease", "The ease of this property alone."}, track.ease, type::Ease{});
  }
};

struct JumpFields {
  using Def = JumpDef;
  static constexpr std::string_view noun = "jump";

  static void describe(auto& field, auto& jump) {
    field(required_field("height", "How far each arc rises."), jump.height, type::or_expression(type::Number{}));
    field({"count", "The number of arcs."}, jump.count, type::or_expression(type::Integer{1, most_jumps}));
    field({"up", "The direction in which the arcs rise."}, jump.up, type::or_expression(type::Vector{}));
  }
};

/// The options that the `spawn` step and the `spawn` action share.
void describe_spawn(auto& field, auto& spawn, Forms on, bool is_in_machine) {
  field({"offset", "Added to the target's position.", on}, spawn.offset,
        type::or_expression(type::Vector{}, is_in_machine));
  field({"scale", "Multiplies the effect's own scale.", on}, spawn.scale,
        type::or_expression(type::Number{}, is_in_machine));
  field({"attach", "Makes the target the effect's parent, so that it follows.", on}, spawn.attach, type::Boolean{});
  field({"count", "How many instances it spawns.", on}, spawn.count,
        type::or_expression(type::Integer{1, largest_burst}, is_in_machine));
}

struct StepFields {
  using Def = StepDef;
  static constexpr std::string_view noun = "step";

  static constexpr Forms to = forms_of(StepKind::to);
  /// `from` is a form of its own in a file, but its `StepKind` is `to`.
  static constexpr Forms from = forms_of(31);
  static constexpr Forms by = forms_of(StepKind::by);
  /// The forms that one map can have at once.
  static constexpr Forms together = to | from;

  static constexpr auto time = type::or_expression(type::Time{});

  static Forms forms(const StepDef& step) {
    if (step.kind != StepKind::to) return forms_of(step.kind);
    return (step.tracks.empty() ? 0 : to) | (step.from.empty() ? 0 : from);
  }

  static void describe(auto& field, auto& step) {
    describe_kinds(field, step);
    describe_motion(field, step);
    describe_options(field, step);
    describe_timing(field, step);
    field(description_field, step.description, type::Text{});
  }

  static void describe_kinds(auto& field, auto& step) {
    using enum StepKind;
    const auto tracks = [](bool takes_ease) {
      return type::map_of(type::name_of(NameKind::property), type::Track{takes_ease}, "{position: [4, 0, 0]}", 1);
    };
    const auto steps = type::list_of(StepFields{}, "steps");
    field({"from", "Moves properties from these values to their current ones, or to those of 'to'.", from, Need::leads},
          step.from, tracks(true));
    field(leading_field("to", "Moves properties from their current values to these.", to), step.tracks, tracks(true));
    field(leading_field("by", "Adds these amounts to properties.", by), step.tracks, tracks(true));
    field(leading_field("set", "Gives properties these values at once.", set), step.tracks, tracks(false));
    field(leading_field("punch", "Swings properties by these amounts, dying down.", punch), step.tracks, tracks(false));
    field(leading_field("shake", "Adds noise within these amounts, dying down.", shake), step.tracks, tracks(false));
    field(leading_field("wait", "Does nothing for this long.", wait), step.duration, time);
    field(leading_field("emit", "Reports this name as an event. It is also a label to seek to.", emit), step.name,
          type::free_name(NameKind::event));
    field(leading_field("spawn", "Spawns this effect at the target.", spawn), step.name,
          type::name_of(NameKind::effect));
    field(leading_field("sequence", "Plays these steps one after another.", sequence), step.children, steps);
    field(leading_field("parallel", "Plays these steps together, until the last has ended.", parallel), step.children,
          steps);
    field(leading_field("play", "Plays that tween here.", play), step.name, type::name_of(NameKind::tween));
    field(leading_field("frames", "Shows each whole number from the first to the last, for an equal time.", frames),
          step.tracks, type::map_of(type::name_of(NameKind::property), type::Track{false}, "{frame: [0, 7]}", 1));
    field(leading_field("each", "Runs the step under 'do' on every member of this list role.", each), step.name,
          type::name_of(NameKind::role));
    field({"do", "The step to run on each member.", forms_of(each)}, step.children, type::Body{});
  }

  static void describe_motion(auto& field, auto& step) {
    constexpr Forms punch = forms_of(StepKind::punch);
    constexpr Forms shake = forms_of(StepKind::shake);
    constexpr Forms frames = forms_of(StepKind::frames);
    constexpr auto rate = type::or_expression(type::Number{0, highest_rate, true});
    field({"duration", "How long it takes.", to | from | by | punch | shake | frames}, step.duration, time);
    field({"velocity", "In place of a duration: how many units it moves in a second.", to | from | by}, step.velocity,
          type::or_expression(type::Number{0, type::largest_float, true}));
    field({"fps", "In place of a duration: how many frames it shows in a second.", frames}, step.fps, rate);
    field({"ease", "How progress speeds up and slows down.", to | from | by}, step.ease, type::Ease{"linear"});
    field({"bezier", "Moves one vector along a curve with these one or two control points.", to | by}, step.bezier,
          type::list_of(type::Value{}, "points", 1, 2));
    field({"through", "Moves one vector along a smooth curve through these points.", to | by}, step.through,
          type::list_of(type::Value{}, "points", 1));
    field({"spline", "The kind of curve that 'through' makes.", to | by}, step.spline, type::Keyword{spline_words});
    field({"even", "Makes progress the distance along the curve.", to | by}, step.even, type::Boolean{});
    field({"jump", "Adds arcs to the move of one vector.", to | by}, step.jump, JumpFields{});
    field({"face", "Also turns this property, to point along the move of 'position'.", to | from | by}, step.face,
          type::Keyword{face_words});
    field({"turn", "With 'shortest', a rotation takes the short way round.", to}, step.turn, type::Keyword{turn_words});
    field({"immediate", "Shows the start values from the moment of play, before any delay.", from}, step.immediate,
          type::Boolean{});
    field({"cycles", "The number of swings.", punch}, step.cycles, rate);
    field({"frequency", "How often the noise changes, in Hz.", shake}, step.frequency, rate);
    field({"fade", "Whether it dies down.", punch | shake}, step.fade, type::Boolean{});
  }

  static void describe_options(auto& field, auto& step) {
    constexpr Forms spawn = forms_of(StepKind::spawn);
    field({"direction", "The passes on which it fires.", forms_of(StepKind::emit) | spawn}, step.direction,
          type::Keyword{direction_words});
    describe_spawn(field, step.spawn, spawn, false);
    field({"stagger", "Starts each step this much later than the one before.",
           forms_of(StepKind::parallel, StepKind::each)},
          step.stagger, time);
    const type::Name given =
        step.kind == StepKind::emit ? type::free_name(NameKind::parameter) : type::name_of(NameKind::parameter);
    field({"with", "Values for that tween's parameters, or numbers that go with the event.",
           forms_of(StepKind::play, StepKind::emit) | spawn},
          step.with, type::unordered_map_of(given, type::Parameter{}, "{size: 2}"));
    field({"target", "The role to run on, in place of the main target."}, step.target, type::name_of(NameKind::role));
  }

  static void describe_timing(auto& field, auto& step) {
    field({"if", "When this expression is false, the step is left out and takes no time."}, step.condition,
          type::Condition{});
    field({"delay", "Waits first, once. In a sequence it may be negative, to overlap the step before."}, step.delay,
          type::or_expression(type::Time{.may_be_negative = true}));
    field({"repeat", "The total number of plays, or 'forever'."}, step.repeat, type::or_expression(type::Repeat{}));
    field({"repeat_delay", "A gap between plays."}, step.repeat_delay, time);
    field({"repeat_mode", "Where each further play starts: 'restart' for to, from, set and frames, else 'continue'."},
          step.repeat_mode, type::Keyword{repeat_mode_words});
  }
};

/// A tween's top step.
struct TweenFields {
  using Def = TweenDef;
  static constexpr std::string_view noun = StepFields::noun;
  static constexpr Forms together = StepFields::together;

  static Forms forms(const TweenDef& tween) { return StepFields::forms(tween.step); }

  static void describe(auto& field, auto& tween) {
    StepFields::describe(field, tween.step);
    field({"params", "The tween's parameters, with their defaults. '$name' stands for one."}, tween.params,
          type::unordered_map_of(type::new_name(NameKind::parameter),
                                 type::Parameter{{.takes_parameter = false, .takes_time = true}}, "{size: 2}"));
    field({"roles", "Its further targets: a list of names, or a map of name to 'one', 'optional' or 'list'."},
          tween.roles, type::Roles{});
    field({"tags", "Names that select its playbacks."}, tween.tags,
          type::one_or_more(type::free_name(NameKind::tag), "names"));
    field({"if_playing", "What play does when it is already running on the target."}, tween.if_playing,
          type::Keyword{if_playing_words});
    field({"exclusive", "Starting it stops the target's other playbacks that have this name here."}, tween.exclusive,
          type::free_name(NameKind::exclusive));
    field({"on_stop", "What stop does with the values."}, tween.on_stop, type::Keyword{on_stop_words});
    field({"unscaled", "Ignores the time scales of the world and the target."}, tween.unscaled, type::Boolean{});
    field(stage_field, tween.stage, StageFields{});
  }
};

}  // namespace kinecue::detail
