#include "tweens/compile/move_checks.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace kinecue::detail {
namespace {

class MoveChecker {
 public:
  MoveChecker(const StepDef& step, const PropertyTable& properties, Report& report)
      : step_(step), properties_(properties), report_(report) {
    for (const std::vector<TrackDef>* tracks : {&step.from, &step.tracks}) {
      for (const TrackDef& track : *tracks) tracks_.push_back(&track);
    }
  }

  void run() {
    for (const TrackDef* track : tracks_) check_track(*track);
    for (const TrackDef& track : step_.from) {
      if (!track.follow.empty()) report_follow(track);
    }
    if ((step_.velocity || step_.fps) && !name_one_property(tracks_)) {
      conflict(quote(step_.velocity ? "velocity" : "fps") + " needs a step that moves one property",
               "move the others in a step of their own, in a 'parallel'");
    }
    if (step_.turn == Turn::shortest && (step_.tracks.empty() || moving(BuiltIn::rotation).empty())) {
      conflict("'turn' needs a 'to' of 'rotation' or 'angle'", "an 'orientation' always takes the short way");
    }
    if (step_.face != Face::none) check_face();
    if (step_.jump && !step_.jump->up.formula && step_.jump->up.constant == Vec3(0)) {
      report_.add(Code::out_of_range, step_.curve_place, "a jump's 'up' cannot be all zeros");
    }
  }

 private:
  static bool name_one_property(const std::vector<const TrackDef*>& tracks) {
    return std::ranges::all_of(tracks,
                               [&](const TrackDef* track) { return track->property.text == tracks[0]->property.text; });
  }

  const PropertyRef& field_of(const TrackDef& track) const { return *properties_.find(track.property.text); }

  std::vector<const TrackDef*> moving(BuiltIn property) const {
    std::vector<const TrackDef*> found = tracks_;
    std::erase_if(found, [&](const TrackDef* track) {
      return field_of(*track).property != static_cast<std::uint32_t>(property);
    });
    return found;
  }

  void conflict(std::string message, std::string hint) {
    report_.add(Code::conflict, step_.place, std::move(message), std::move(hint));
  }

  void report_follow(const TrackDef& track) {
    report_.add(Code::conflict, track.follow.place, "'follow' goes only with 'to'",
                "to read the role once, write " + track.follow.text + "." + track.property.text);
  }

  void check_track(const TrackDef& track) {
    const PropertyType type = field_of(track).value_type();
    if (type == PropertyType::bool_ && step_.kind != StepKind::set) {
      report_.add(Code::conflict, track.property.place, quote(track.property.text) + " is a bool, which cannot move",
                  "give it its value with 'set'");
    } else if (step_.kind == StepKind::frames && width_of(type) != 1) {
      report_.add(Code::conflict, track.property.place, "'frames' needs a property that is one number");
    }
    if (!track.follow.empty() && step_.kind != StepKind::to) report_follow(track);
    if (step_.kind == StepKind::frames) check_frames(track.value);
  }

  void check_frames(const ValueDef& range) {
    const auto is_frame = [](double number) { return number == std::floor(number) && !saturates_int(number); };
    const bool is_written = range.form == ValueDef::Form::list || range.form == ValueDef::Form::number;
    if (!is_written) return;
    if (range.value.size == 2 && is_frame(range.value.numbers[0]) && is_frame(range.value.numbers[1])) return;
    report_.add(Code::wrong_type, range.place, "'frames' takes two whole numbers, the first frame and the last",
                "write [0, 7]");
  }

  void check_face() {
    const std::vector<const TrackDef*> ways = moving(BuiltIn::position);
    if (ways.empty() || !name_one_property(ways)) {
      return conflict("'face' needs a step that moves 'position'", "name it once, as a whole");
    }
    const bool is_angle = step_.face == Face::angle;
    const auto is_turned = [&](const TrackDef* track) { return !is_angle || field_of(*track).component >= 2; };
    if (std::ranges::any_of(moving(is_angle ? BuiltIn::rotation : BuiltIn::orientation), is_turned)) {
      conflict("this step moves the property that 'face' turns", "keep one of the two");
    }
  }

  const StepDef& step_;
  const PropertyTable& properties_;
  Report& report_;
  std::vector<const TrackDef*> tracks_;
};

}  // namespace

void check_move(const StepDef& step, const PropertyTable& properties, Report& report) {
  if (!step.from.empty() || !step.tracks.empty()) MoveChecker(step, properties, report).run();
}

}  // namespace kinecue::detail
