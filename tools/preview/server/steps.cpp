#include "preview/server/steps.hpp"

#include <algorithm>
#include <array>

#include "preview/server/wording.hpp"
#include "tweens/checker.hpp"

namespace kinecue::previewer {
namespace {

using detail::StepDef;
using detail::StepKind;
using detail::Ticks;

constexpr std::size_t most_steps = 300;

const char* verb_of(const StepDef& step) {
  // In the order of `StepKind`.
  constexpr std::array verbs = {"to",   "by",    "set",      "punch",    "shake", "wait",
                                "emit", "spawn", "sequence", "parallel", "play",  "call"};
  return step.from.empty() ? verbs[static_cast<std::size_t>(step.kind)] : "from";
}

std::string subject_of(const StepDef& step) {
  if (!step.name.empty()) return step.name.text + (step.with.empty() ? "" : " (" + words_for(step.with) + ')');
  return words_for(step.from) + (step.from.empty() || step.tracks.empty() ? "" : " to ") + words_for(step.tracks);
}

/// Null for what never comes.
Json seconds_of(Ticks ticks) { return ticks < detail::never ? Json(detail::to_seconds(ticks)) : Json(); }

/// A compiled tween has lost its groups and waits, so this walks the definition, with the compiler's arithmetic.
class StepLister {
 public:
  explicit StepLister(const detail::Tables& tables) : tables_(tables) {}

  /// Returns when the step ends.
  Ticks add(const StepDef& step, Ticks cursor, int depth) {
    const std::size_t row = total_++;
    if (row < most_steps) rows_.emplace_back();
    const Ticks start = detail::add_lengths(cursor, step.delay);
    const Ticks play_end = add_one_play(step, start, depth + 1);
    const Ticks length = play_end < detail::never ? play_end - start : detail::never;
    const Ticks end = step.repeat == 1 ? play_end : detail::add_lengths(start, detail::repeated_length(step, length));
    if (row < most_steps) {
      rows_[row] = {{"depth", depth},
                    {"verb", verb_of(step)},
                    {"subject", subject_of(step)},
                    {"ease", words_for(step.ease)},
                    {"role", step.target.text},
                    {"description", step.description},
                    {"start", seconds_of(start)},
                    {"length", seconds_of(length)},
                    {"gap", seconds_of(step.repeat_delay)},
                    {"end", seconds_of(end)},
                    {"yoyo", detail::repeat_mode_of(step) == RepeatMode::yoyo}};
    }
    return end;
  }

  Json result() const { return {{"rows", rows_}, {"total", total_}}; }

 private:
  Ticks add_one_play(const StepDef& step, Ticks start, int depth) {
    if (step.kind == StepKind::play) {
      return add(tables_.definitions->tweens[tables_.catalog.tweens.find(step.name.text)].step, start, depth);
    }
    if (step.kind != StepKind::sequence && step.kind != StepKind::parallel) {
      return detail::add_lengths(start, detail::own_length(step));
    }
    Ticks cursor = start;
    Ticks end = start;
    for (std::size_t index = 0; index < step.children.size(); ++index) {
      if (step.kind == StepKind::parallel) cursor = detail::add_lengths(start, detail::staggered(step, index));
      cursor = add(step.children[index], cursor, depth);
      end = std::max(end, cursor);
    }
    return end;
  }

  const detail::Tables& tables_;
  Json rows_ = Json::array();
  std::size_t total_ = 0;
};

}  // namespace

Json list_steps(const detail::Tables& tables, const detail::TweenDef& tween) {
  StepLister lister(tables);
  lister.add(tween.step, 0, 0);
  return lister.result();
}

}  // namespace kinecue::previewer
