#include "tweens/run/played_tweens.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "tweens/run/tape_recorder.hpp"

namespace kinecue::detail {

bool plays_alike(const Plan* left, const Plan* right) {
  return left != nullptr && right != nullptr && left->hash == right->hash && left->has_progress == right->has_progress;
}

PlayedTweens::PlayedTweens(Core& core, Values& values, const DefinedTweens& defined)
    : core_(core),
      values_(values),
      defined_(defined),
      tweens_(core.memory),
      names_(&core.memory),
      tagged_(core.memory),
      one_call_keys_(&core.memory),
      one_call_tapes_(&core.memory) {}

PlayedTween& PlayedTweens::make(std::uint64_t name) {
  const std::uint32_t known = names_.insert(name, size_);
  const std::uint32_t index = known != none ? known : size_++;
  PlayedTween& tween = tweens_.make(index);
  tween.index = index;
  tween.name = name;
  if (tween.plan == nullptr) replace_plan(tween, defined_.find(name));
  return tween;
}

void PlayedTweens::replace_plan(PlayedTween& tween, const Plan* plan) {
  const bool is_alike = plays_alike(tween.plan, plan);
  tween.plan = plan;
  for (const PlayedTween::Variant& variant : tween.variants) {
    if (!is_alike) core_.memory.destroy(variant.tape);
    if (is_alike && variant.tape != nullptr) variant.tape->plan = plan;
  }
  if (is_alike) return;

  tween.variants.clear();
  tween.default_tape = nullptr;
  tagged_.remove_all(tween.tags);
  if (plan == nullptr) return;
  for (const Name tag : plan->tags) tween.tags.push_back(tagged_.add(tag.hash(), tween.index));
  tween.has_conditions = !plan->roles.empty() || !plan->host_eases.empty() || plan->if_playing != IfPlaying::overlap;
}

Tape* PlayedTweens::record(const Plan& plan, std::span<const GivenValue> given, bool is_delayed) {
  Tape* tape = core_.memory.make<Tape>(&core_.memory);
  if (record_tape(core_, values_, plan, given, is_delayed, *tape)) return tape;
  core_.memory.destroy(tape);
  return nullptr;
}

const Tape* PlayedTweens::tape_for(PlayedTween& tween, std::span<const GivenValue> given, bool is_delayed) {
  // A sum, so that the order of the values makes no new variant. Of two with one name, the later counts.
  std::uint64_t key = is_delayed ? 1 : 0;
  for (auto value = given.begin(); value != given.end(); ++value) {
    const bool counts = std::ranges::find(value + 1, given.end(), value->name, &GivenValue::name) == given.end();
    if (counts) key += scramble(value->name + value->value.size);
  }
  const auto known = std::ranges::find(tween.variants, key, &PlayedTween::Variant::key);
  if (known != tween.variants.end()) return known->tape;

  Tape* tape = record(*tween.plan, given, is_delayed);
  if (tape != nullptr) tape->tween = &tween;
  if (key == 0) tween.default_tape = tape;
  tween.variants.push_back({key, tape});
  return tape;
}

KINECUE_NOINLINE const Tape* PlayedTweens::record_one_call(std::uint64_t key, const OneCallTween& step,
                                                           bool is_delayed) {
  auto* plan = core_.memory.make<Plan>(&core_.memory);
  make_plan(step, *plan);
  one_call_keys_.insert(key, static_cast<std::uint32_t>(one_call_tapes_.size()));
  return one_call_tapes_.emplace_back(record(*plan, {}, is_delayed));
}

}  // namespace kinecue::detail
