#include "tweens/run/working_out.hpp"

#include <array>
#include <cstdio>

#include "tweens/run/interpreter.hpp"

namespace kinecue::detail::playbacks {
namespace {

/// The given values are those in the worksheet.
PlaybackInputs inputs_of(PlaybackStore& store, const Plan& tween, const Cast& cast, Vector<FirstRead>& reads,
                         std::uint64_t order, const TopPlays& plays) {
  return {tween,
          *tween.program,
          store.values.properties(),
          &store.values,
          store.worksheet.given,
          cast.targets,
          cast.role_ends,
          reads,
          playback_seed(store.core, order),
          plays.present,
          plays.most};
}

const std::optional<Refusal>& work_out_from(PlaybackStore& store, const Plan& tween, std::uint32_t index,
                                            const Cast& cast, Vector<FirstRead>& reads) {
  Worksheet& sheet = store.worksheet;
  const TopPlays& plays = store.details(index).plays;
  store.list_taken_values(index, tween, sheet.given);
  return sheet.layout.work_out(inputs_of(store, tween, cast, reads, store.records[index].order, plays));
}

}  // namespace

const std::optional<Refusal>& work_out(PlaybackStore& store, const Plan& tween, std::uint32_t target,
                                       const PlayRequest& request) {
  Worksheet& sheet = store.worksheet;
  sheet.given.clear();
  add_given(request.with, sheet.given);
  sheet.cast.assign(tween, target, [&](std::size_t role, const auto& add) {
    for_each_given_target(store.targets, tween, role, request.roles, add);
  });
  const std::uint64_t order = request.order != 0 ? request.order : store.core.coming_order();
  return sheet.layout.work_out(inputs_of(store, tween, sheet.cast, sheet.reads, order, {}));
}

const std::optional<Refusal>& work_out(PlaybackStore& store, const Plan& tween, std::uint32_t index) {
  PlaybackDetails& details = store.details(index);
  store.assign_roles(index, tween);
  const std::optional<Refusal>& refusal = work_out_from(store, tween, index, details.cast, details.reads);
  if (!refusal) keep_cue_results(store, tween, index);
  return refusal;
}

const std::optional<Refusal>& try_out(PlaybackStore& store, const Plan& tween, std::uint32_t index) {
  Worksheet& sheet = store.worksheet;
  sheet.reads = store.details(index).reads;
  store.list_cast(index, tween, sheet.cast);
  return work_out_from(store, tween, index, sheet.cast, sheet.reads);
}

void keep_cue_results(PlaybackStore& store, const Plan& tween, std::uint32_t index) {
  if (tween.program->has_cue_results) store.details(index).results = store.worksheet.layout.results;
}

void forget_reads(PlaybackStore& store, std::uint32_t index) {
  std::erase_if(store.details(index).reads, [](const FirstRead& read) { return !read.lasts(); });
}

KINECUE_COLD void report_refusal(Core& core, const Plan& tween, const Refusal& refusal, const Origin& origin) {
  std::array<char, 32> result{};
  if (refusal.result) std::snprintf(result.data(), result.size(), "%.9g", *refusal.result);
  const char* const found =
      refusal.result ? result.data() : (refusal.is_not_finite ? "one that is not" : "one that does not");
  const Word* const source = refusal.expression != nullptr ? refusal.expression->source : nullptr;
  core.events.error(refusal.is_not_finite ? Reason::not_finite : Reason::bad_argument, tween.name,
                    {tween.name.empty() ? "a tween" : "the tween {}",
                     origin.source == Event::Source::playback ? " cannot go on: " : " cannot be played: ", refusal.rule,
                     source != nullptr ? ", but '" : "", source != nullptr ? std::string_view(source->text) : "",
                     source != nullptr ? "' gives " : "", source != nullptr ? found : ""},
                    origin);
}

}  // namespace kinecue::detail::playbacks
