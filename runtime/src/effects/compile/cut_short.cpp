#include "effects/compile/cut_short.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "effects/compile/effect_table.hpp"
#include "tweens/compile/program.hpp"

namespace kinecue::detail {
namespace {

/// The cues of a worked-out tween that may first come at another time than they do in its sample.
class MovableCues {
 public:
  explicit MovableCues(const Plan& tween) : program_(tween.is_worked_out ? tween.program.get() : nullptr) {
    if (program_ != nullptr) visit(0, true);
  }

  bool contains(const Cue& cue) const { return steps_.contains(cue.step); }

 private:
  bool is_constant(std::uint32_t expression) const {
    return expression == none ||
           std::ranges::none_of(program_->expressions[expression].ops.of(program_->code), &expressions::Op::reads_term);
  }

  /// Whether every playback has the step.
  bool is_always_there(const Program::Step& step) const {
    return is_constant(step.condition) && is_constant(step.repeat.expression);
  }

  /// A time is *fixed* if it is the same in every playback. Returns whether the step's end is.
  bool visit(std::uint32_t index, bool is_start_fixed) {
    const Program::Step& step = program_->steps[index];
    bool is_next_fixed = is_start_fixed && is_constant(step.delay.expression);
    if (cue_kind_of(step.kind) && !is_next_fixed) steps_.insert(step.def);

    // `time` is a move's duration, or a group's stagger.
    const bool has_fixed_time = is_constant(step.time.expression);
    const bool has_time = step.time.expression != none || step.time.constant != 0;
    const bool has_fixed_rate =
        !step.has_rate || (!step.def->velocity && is_constant(step.rate.expression) && step.result_count == 0);
    const bool is_each = step.kind == StepKind::each;
    bool is_end_fixed = is_next_fixed && has_fixed_time && has_fixed_rate && !is_each;

    if (is_each && has_time) is_next_fixed = false;
    for (std::uint32_t child = index + 1; child < step.next; child = program_->steps[child].next) {
      const bool is_child_fixed = visit(child, is_next_fixed);
      is_end_fixed = is_end_fixed && is_child_fixed;
      if (step.kind != StepKind::parallel) {
        is_next_fixed = is_child_fixed;
      } else if (has_time) {
        is_next_fixed = is_next_fixed && has_fixed_time && is_always_there(program_->steps[child]);
      }
    }
    return is_end_fixed && is_always_there(step) && is_constant(step.repeat_delay.expression);
  }

  const Program* program_;
  std::unordered_set<const StepDef*> steps_;
};

// Of the cues whose first time is known, the last to come; or null. The later plays of a repeat do not count, since a
// `duration` is the usual way to end one.
const Cue* last_cue_of(const Plan& tween) {
  const MovableCues movable(tween);
  const Cue* last = nullptr;
  for (const Cue& cue : tween.cues) {
    if (cue.count == 0 || !cue.fires(1) || movable.contains(cue)) continue;
    if (last == nullptr || cue.first_time > last->first_time) last = &cue;
  }
  return last;
}

// An `unscaled` tween on a row that is not runs on another clock than its instance, so either may be first.
bool ends_tween_at_duration(const EffectDef& row, const Plan& tween) {
  return row.duration && !row.loop && !row.hold_while_attached && (row.unscaled || !tween.unscaled);
}

// To the microsecond, which is less than a tick. So the text reads back as the same time.
std::string seconds_text(Ticks time) {
  std::array<char, 32> digits{};
  const double seconds = Time::from_ticks(time).seconds();
  std::string text(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), seconds, std::chars_format::fixed, 6).ptr);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text + "s";
}

void warn_of_lost_cue(const EffectDef& row, const Cue& cue, Report& report) {
  const std::string what = (cue.kind == Cue::Kind::emit ? "emits " : "spawns ") + quote(cue.name.text());
  Problem& problem =
      report.add(Code::cut_short, row.id.place,
                 "the effect " + quote(row.id.text) + " ends after " + seconds_text(*row.duration) +
                     ", before its tween " + quote(row.tween.text) + " " + what + " at " + seconds_text(cue.first_time),
                 "raise 'duration' to " + seconds_text(cue.first_time) + ", or leave it out");
  problem.related.push_back({cue.step->name.place, "this step is never reached"});
}

}  // namespace

void warn_of_rows_cut_short(const EffectTable& table, Report& report) {
  std::unordered_map<const Plan*, const Cue*> last_cues;
  for (std::uint32_t index = 0; index < table.size(); ++index) {
    const Plan* tween = table.tween(index);
    if (tween == nullptr || tween->broken || tween->cues.empty()) continue;
    const EffectDef& row = table[index];
    if (row.broken || !ends_tween_at_duration(row, *tween)) continue;
    const auto [entry, is_new] = last_cues.try_emplace(tween);
    if (is_new) entry->second = last_cue_of(*tween);
    // At the very tick of the expiry, the tween has its turn first.
    const Cue* cue = entry->second;
    if (cue != nullptr && cue->first_time > *row.duration) warn_of_lost_cue(row, *cue, report);
  }
}

}  // namespace kinecue::detail
