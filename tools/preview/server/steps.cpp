#include "preview/server/steps.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "preview/server/wording.hpp"
#include "tweens/compile/planner.hpp"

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

}  // namespace

Json list_steps(const detail::Tables& tables, const detail::TweenDef& tween) {
  const std::vector<detail::PlacedStep> steps =
      tables.tweens.outline(tables.catalog.tweens.find(tween.name.text), tables.properties);
  Json rows = Json::array();
  for (const detail::PlacedStep& placed : std::span(steps).first(std::min(steps.size(), most_steps))) {
    const StepDef& step = *placed.step;
    rows.push_back({{"depth", placed.depth},
                    {"verb", verb_of(step)},
                    {"subject", subject_of(step)},
                    {"ease", words_for(step.ease)},
                    {"role", step.target.text},
                    {"description", step.description},
                    {"start", seconds_of(placed.start)},
                    {"length", seconds_of(placed.length)},
                    {"gap", seconds_of(step.repeat_delay)},
                    {"end", seconds_of(placed.end)},
                    {"yoyo", detail::repeat_mode_of(step) == RepeatMode::yoyo}});
  }
  return {{"rows", rows}, {"total", steps.size()}};
}

}  // namespace kinecue::previewer
