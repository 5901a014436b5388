// What a world keeps for each tween that it has played: its playbacks, and its tapes.
#pragma once

#include <cstdint>
#include <span>

#include "core/index_list.hpp"
#include "core/paged.hpp"
#include "tweens/run/defined_tweens.hpp"
#include "tweens/run/tag_index.hpp"
#include "tweens/run/tape.hpp"

namespace kinecue::detail {

struct PlayedTween {
  /// A tape depends on which parameters are given and on their sizes, and on whether there is a delay.
  struct Variant {
    std::uint64_t key;
    /// Null if the plan cannot go on tape.
    Tape* tape;
  };

  explicit PlayedTween(Memory* memory) : variants(memory), tags(memory) {}

  /// Null while no tween has its name.
  const Plan* plan = nullptr;
  /// The tape for a play with no values and no delay, once it has been recorded.
  Tape* default_tape = nullptr;
  /// Whether `play` has more to check than that the target is alive: it has roles, host eases, or an `if_playing`.
  bool has_conditions = false;
  IndexList playbacks;
  std::uint32_t count = 0;
  /// How many of those are queued.
  std::uint32_t waiting = 0;

  std::uint32_t index = 0;
  std::uint64_t name = 0;
  Vector<Variant> variants;
  Vector<TagIndex::Entry> tags;
};

/// Tapes and their plans hold nothing but the world's memory, so the world's end need not destroy them.
class PlayedTweens {
 public:
  PlayedTweens(Core& core, Values& values, const DefinedTweens& defined);

  /// Null if it has never been played.
  KINECUE_INLINE PlayedTween* find(std::uint64_t name) const {
    const std::uint32_t index = names_.find(name);
    return index != none ? &tweens_[index] : nullptr;
  }
  /// Null if there is no such tween.
  PlayedTween* find_playable(std::uint64_t name) {
    PlayedTween* tween = find(name);
    if (tween != nullptr && tween->plan != nullptr) return tween;
    return defined_.find(name) != nullptr ? &make(name) : nullptr;
  }
  /// Finds or adds the entry, even for a name that no tween has.
  PlayedTween& make(std::uint64_t name);

  PlayedTween& operator[](std::uint32_t index) const { return tweens_[index]; }
  std::uint32_t size() const { return size_; }
  /// Whether the tapes are too many to stay in the cache from one frame to the next.
  bool has_many_tapes() const { return size_ > 64; }
  /// The indices of the tweens that have each tag.
  const TagIndex& tagged() const { return tagged_; }

  /// Gives it a new plan. If that is not `plays_alike` the old one, none of its playbacks may be on tape.
  void replace_plan(PlayedTween& tween, const Plan* plan);

  /// These record the tape the first time it is asked for, and give null for what cannot go on tape. `Plan::takes` must
  /// accept each of the values.
  const Tape* tape_for(PlayedTween& tween, std::span<const GivenValue> given, bool is_delayed);
  /// A one-call tween's tape is one tick long, or none, and each playback stretches it.
  KINECUE_INLINE const Tape* tape_for(std::uint32_t property, Mask mask, Ease ease, bool is_offset, bool has_length,
                                      bool is_delayed) {
    const std::uint64_t key = std::uint64_t{property} << 16 | unsigned{mask} << 12 | static_cast<unsigned>(ease) << 4 |
                              (is_offset ? 4U : 0U) | (has_length ? 2U : 0U) | (is_delayed ? 1U : 0U);
    const std::uint32_t index = one_call_keys_.find(key);
    if (index != none) return one_call_tapes_[index];
    const Property& moved = values_.properties()[property];
    return record_one_call(
        key, {moved.type, moved.key, is_offset, ease, {default_of(moved.type), mask}, has_length ? 1 : 0}, is_delayed);
  }

 private:
  Tape* record(const Plan& plan, std::span<const GivenValue> given, bool is_delayed);
  const Tape* record_one_call(std::uint64_t key, const OneCallTween& step, bool is_delayed);

  Core& core_;
  Values& values_;
  const DefinedTweens& defined_;
  Paged<PlayedTween> tweens_;
  std::uint32_t size_ = 0;
  NameMap names_;
  TagIndex tagged_;
  NameMap one_call_keys_;
  Vector<const Tape*> one_call_tapes_;
};

/// Whether a playback of one plan can carry on unchanged with the other. False if either is null.
bool plays_alike(const Plan* left, const Plan* right);

}  // namespace kinecue::detail
