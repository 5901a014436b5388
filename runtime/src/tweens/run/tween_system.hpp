// The playbacks of a world, as the other systems see them. Whatever changes them is done within a `Core::Call`.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/assert.hpp"
#include "tweens/run/starts.hpp"
#include "tweens/run/store.hpp"

namespace kinecue::detail {

/// It owns the store, and passes what the other systems tell it to the functions over the store.
class TweenSystem final : public TargetListener, private TurnTaker, private SoleWriters {
 public:
  TweenSystem(Core& core, TargetSystem& targets, Values& values, std::shared_ptr<const TweenTable> table);
  TweenSystem(const TweenSystem&) = delete;
  TweenSystem& operator=(const TweenSystem&) = delete;

  void listen(MachineListener& listener) { store_.machine_listener = &listener; }
  void listen(SpawnListener& listener) { store_.spawn_listener = &listener; }
  PlaybackStore& store() { return store_; }
  const PlaybackStore& store() const { return store_; }

  /// These two report their own errors.
  Playback play(Name tween, Target target, const PlayRequest& request) {
    return playbacks::play(store_, tween, target, &request);
  }
  std::optional<Ticks> try_on_new_target(const Plan& tween, const PlayRequest& request,
                                         std::span<const FirstRead> values, const Origin& origin) {
    return playbacks::try_on_new_target(store_, tween, request, values, origin);
  }

  /// A stale handle does nothing. `discard` stops it with no event or callback, and leaves its values as they are.
  void stop(Playback playback);
  void discard(Playback playback);
  void stop_on(Name tween, Target target);
  void complete_on(Name tween, Target target);

  /// Before and after each update.
  void begin_update();
  void end_update();

  void reload(std::shared_ptr<const TweenTable> table);
  /// In validate.cpp.
  void validate(Validation& validation) const;

  void on_target_ending(std::uint32_t target) override;
  void on_target_rescaled(std::uint32_t target) override;
  void on_world_rescaled() override;

 private:
  /// Ends the pauses that were given a length.
  struct PauseTaker final : TurnTaker {
    explicit PauseTaker(PlaybackStore& playbacks) : store(playbacks) {}
    void take_turn(std::uint32_t index, bool runaway) override;
    PlaybackStore& store;
  };

  struct QueueTask final : DeferredTask {
    explicit QueueTask(PlaybackStore& playbacks) : store(playbacks) {}
    void run_deferred(std::uint32_t target, std::uint32_t tween, bool cut) override;
    PlaybackStore& store;
  };

  struct CueTask final : DeferredTask {
    explicit CueTask(PlaybackStore& playbacks) : store(playbacks) {}
    void run_deferred(std::uint32_t number, std::uint32_t unused, bool cut) override;
    PlaybackStore& store;
  };

  void take_turn(std::uint32_t index, bool runaway) override;

  void share(const Channel& channel) override;
  Numbers peek(const Channel& channel) const override;
  Numbers peek_base(const Channel& channel) const override;
  void prepare_change(Channel& channel) override;
  void rebase(Channel& channel) override;
  void set_base(Channel& channel, const PartialValue& value) override;
  void on_memory_moved(Channel& channel, const float* old_memory) override;
  Numbers on_base_written(Channel& channel, const PartialValue& base) override;
  Numbers with_folded_offsets(const Mix& mix, const Numbers& base) override;

  /// It is mutable because views of a playback, such as `TapePlayer`, need a mutable store even to read.
  mutable PlaybackStore store_;
  PauseTaker pause_taker_{store_};
  QueueTask queue_task_{store_};
  CueTask cue_task_{store_};
};

}  // namespace kinecue::detail
