// The lives of effect instances. Spawning is in spawning.cpp, parents and time scales in attachment.cpp, restore and
// reload in restoring.cpp, the invariants in effect_validation.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "core/core.hpp"
#include "effects/compile/effect_table.hpp"
#include "effects/run/effect_image.hpp"
#include "effects/run/instance.hpp"
#include "effects/run/objects.hpp"
#include "effects/run/pools.hpp"
#include "effects/run/poses.hpp"
#include "kinecue/effects.hpp"
#include "tweens/run/tween_system.hpp"
#include "values/target_system.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

/// Calls that change anything are made within a `Core::Call`.
class EffectSystem final : public TargetListener,
                           private TurnTaker,
                           private DeferredTask,
                           private SpawnListener,
                           private StirListener {
 public:
  EffectSystem(Core& core, TargetSystem& targets, Values& values, TweenSystem& tweens,
               std::shared_ptr<const EffectTable> table, std::span<const BackendSlot> backends, bool prewarm);
  EffectSystem(const EffectSystem&) = delete;
  EffectSystem& operator=(const EffectSystem&) = delete;

  /// `spawner` is the instance whose tween asks for it, if any.
  Effect spawn(Name name, const SpawnOptions& options, Effect spawner = {});
  /// For a spawn that data asks for, whose tween counts towards the limit on instant steps.
  Effect spawn(const SpawnCue& cue);
  /// Gives a call by the game, or a machine's step, a count of its own, unless it is part of an instance's start.
  void begin_instants() {
    if (starting_ == 0) core_.begin_instants();
  }
  bool stop(Effect effect) { return stop(effect, "stop", Linger::yes); }
  bool kill(Effect effect) { return stop(effect, "kill", Linger::no); }
  bool set_parent(Effect effect, Target parent);

  /// Null unless it is live.
  Instance* find(Effect effect) const {
    Instance* instance = instances_.find(effect);
    return instance != nullptr && instance->stage == Stage::live ? instance : nullptr;
  }
  Target parent_of(const Instance& instance) const {
    return instance.parent != none ? targets_.handle(instance.parent) : Target{};
  }

  /// A backend is called in the middle of changes to the pools, so it may make none. Reports an error if it tries.
  bool refuses(Name call) { return objects_.is_calling() && refuse(call); }

  Core& core() const { return core_; }
  Objects& objects() { return objects_; }
  Pools& pools() { return pools_; }
  const Poses& poses() const { return poses_; }

  /// Replaces lost objects, and tells the backends of every pose that has changed.
  void follow();

  void reload(std::shared_ptr<const EffectTable> table);
  void save(Writer& writer) const { save_effects(writer, instances_, pools_, targets_); }
  void read(Reader& reader) { image_.read(reader, core_.image(), targets_.image()); }
  /// Calls no backend: `adapt` does.
  void restore();
  void adapt();

  void validate(Validation& validation) const;

  void on_target_ending(std::uint32_t target) override;
  void on_target_rescaled(std::uint32_t target) override;
  void on_world_rescaled() override;

 private:
  using Stage = Instance::Stage;
  enum class Linger : bool { no, yes };

  /// What is left to do for an instance that has ended. It can run the game's code.
  struct Remains {
    Target target;
    Playback playback;
  };

  /// The instances whose places a spawn takes, or `none`: for the row's cap, and for the group's.
  using Victims = std::array<std::uint32_t, 2>;

  /// Takes up a change of time scale that a backend made, once its call is over. The world's has the index `none`.
  class LateRescaler final : public DeferredTask {
   public:
    explicit LateRescaler(EffectSystem& system) : system_(system) {}
    void run_deferred(std::uint32_t target, std::uint32_t generation, bool cut) override;

   private:
    EffectSystem& system_;
  };

  void take_turn(std::uint32_t index, bool runaway) override;
  void prefetch_turns() const;
  void run_deferred(std::uint32_t target, std::uint32_t generation, bool cut) override;
  void on_spawn(const SpawnCue& cue) override;
  void on_stirred(std::uint32_t instance) override { poses_.note_change(instance); }

  auto links() const {
    return [this](std::uint32_t index) -> Links& { return instances_[index].links; };
  }
  auto siblings() const {
    return [this](std::uint32_t index) -> Links& { return instances_[index].siblings; };
  }

  bool refuse(Name call);
  bool stop(Effect effect, Name call, Linger linger);
  void enlist(std::uint32_t index);
  void delist(std::uint32_t index);
  void end(std::uint32_t index, Reason reason, Linger linger) { bury(retire(index, reason, linger)); }
  Remains retire(std::uint32_t index, Reason reason, Linger linger);
  void bury(const Remains& remains);
  void release(std::uint32_t index);
  void lend(std::uint32_t index, std::uint32_t object);
  void show(std::uint32_t index);
  void replace_lost();
  void book(std::uint32_t index);

  bool is_runaway(const Pool& pool, Target source);
  bool accepts(const Pool& pool, const SpawnOptions& options);
  Effect reject(Pool& pool, Reason reason, Target parent);
  bool find_victims(const Edition& edition, Target parent, Effect spawner, Victims& victims) const;
  std::uint32_t object_for(const Edition& edition, const Victims& victims);
  Remains take_place_of(std::uint32_t victim);
  Ticks duration_of(Pool& pool, std::uint32_t object);
  Effect admit(Edition& edition, std::uint32_t object, const SpawnOptions& options);
  void play_tween(Effect effect, const Plan& tween, std::span<const Parameter> with);

  void attach(std::uint32_t index, std::uint32_t parent);
  void move_under(std::uint32_t index, std::uint32_t parent);
  bool is_within(std::uint32_t target, std::uint32_t index) const;
  bool is_overdue(const Instance& instance) const { return instance.clock.local(core_.now) >= instance.duration; }
  void orphan_all(const IndexList& attached);
  void orphan(std::uint32_t index);
  void sort_by_spawn(Vector<std::uint32_t>& indices) const;
  double world_rate(bool unscaled) const { return unscaled ? 1 : core_.time_scale(); }
  double rate_of(const Instance& instance) const;
  void retime(std::uint32_t index);
  void retime_cooldowns();

  std::uint32_t surviving_object(const EffectImage::SavedInstance& saved);
  void dismiss_all();
  void restore_instance(const EffectImage::SavedInstance& saved, Edition& edition, std::uint32_t object);
  void restore_objects();
  void restore_counters();
  void fit_to_table();

  void validate_instance(std::uint32_t index, Validation& validation) const;
  void validate_pools(Validation& validation) const;
  void validate_parents(Validation& validation) const;

  Core& core_;
  TargetSystem& targets_;
  TweenSystem& tweens_;

  Instances instances_;
  Objects objects_;
  Pools pools_;
  Poses poses_;

  /// Work that passes down a chain of attached instances, queued so that a long chain does not nest calls.
  Vector<Remains> unburied_;
  Vector<std::uint32_t> rescaled_;

  /// How many instances' tweens are starting, one inside another.
  std::uint32_t starting_ = 0;
  LateRescaler late_rescaler_{*this};
  /// Set while a chain of changes of speed is cut.
  bool hides_speeds_ = false;

  EffectImage image_;
  /// From `restore` for `adapt`: the pools of the image, and the objects that lost their instances.
  Vector<Pool*> restored_;
  Vector<Pools::Returned> dismissed_;
};

}  // namespace kinecue::detail
