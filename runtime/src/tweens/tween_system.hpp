// The playbacks of a world. Every call that changes anything is made within a `Core::Call`.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/core.hpp"
#include "core/slot_pool.hpp"
#include "kinecue/tweens.hpp"
#include "tweens/hooks.hpp"
#include "tweens/interpreter.hpp"
#include "tweens/playback.hpp"
#include "tweens/repertoire.hpp"
#include "tweens/solo.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

struct PlayRequest {
  List<Parameter> with{};
  /// Those that the tween does not list are ignored.
  List<Role> roles{};
  List<Name> tags{};
  double speed = 1;
  Ticks delay = 0;
  bool keep = false;
  bool unscaled = false;
  /// It hears the playback's emits and its completion.
  Machine machine{};
  /// The instance whose tween it is.
  Effect effect{};
  /// 0 takes the next.
  std::uint64_t order = 0;
  /// Of a one-call playback.
  Name name{};
  const Callback* on_complete = nullptr;
};

class MachineListener {
 public:
  /// An `emit`, or `done.tween.NAME`. It comes in the middle of a playback's step, perhaps before `play` has returned,
  /// so only queue it. The machine may have ended.
  virtual void on_tween_event(Machine machine, Playback playback, Name event) = 0;

 protected:
  ~MachineListener() = default;
};

struct SpawnCue {
  Name effect;
  SpawnDef options;
  Target target;
  /// The target's, at the cue.
  glm::vec3 position;
  Effect spawner;
};

class SpawnListener {
 public:
  /// It comes once the playback's values have settled, and may do anything.
  virtual void on_spawn(const SpawnCue& cue) = 0;

 protected:
  ~SpawnListener() = default;
};

class TweenSystem final : public TargetListener, private TurnTaker, private SoloListener, private Follower {
 public:
  TweenSystem(Core& core, TargetSystem& targets, Values& values, std::shared_ptr<const TweenTable> table);
  TweenSystem(const TweenSystem&) = delete;
  TweenSystem& operator=(const TweenSystem&) = delete;

  void listen(MachineListener& listener) { machine_listener_ = &listener; }
  void listen(SpawnListener& listener) { spawn_listener_ = &listener; }
  Core& core() const { return core_; }
  Values& values() const { return values_; }
  Hooks& hooks() { return hooks_; }
  const Repertoire& repertoire() const { return repertoire_; }

  // Starting (starts.cpp). These report their own errors.

  Playback play(Name tween, Target target, const PlayRequest& request);
  /// `request` is null if it would be all defaults.
  Playback move(Target target, Name property, const Value& value, Time duration, Ease ease, bool is_offset,
                const PlayRequest* request);
  /// `move` with no request, for the commonest start of all: a whole value of floats, on a channel that nothing else
  /// moves. For any other call, a faulty one too, it starts nothing, reports nothing and gives a null handle.
  Playback move_plainly(Target target, const Name& property, const Value& value, Ticks duration, Ease ease,
                        bool is_offset);
  /// Whether `play` would take these parameters.
  bool accepts(Name tween, List<Parameter> with, const Origin& origin);
  bool check_speed(double speed, const Origin& origin);

  // Controls (controls.cpp). Each returns false for a stale handle, and takes arguments that have been checked.

  bool pause(Playback playback, Ticks length);
  bool resume(Playback playback);
  bool stop(Playback playback);
  /// Stops it silently, and holds its values.
  void discard(Playback playback);
  bool complete(Playback playback, Cues cues);
  bool restart(Playback playback);
  bool seek(Playback playback, Ticks time);
  bool set_speed(Playback playback, double speed);
  bool set_keep(Playback playback, bool keep);
  bool add_hook(Playback playback, EventType type, Name label, Callback callback);
  void stop_on(Name tween, Target target);
  void complete_on(Name tween, Target target);

  /// Applies the control to those selected that are still alive at their turn, and counts where it returns true.
  template <class Control>
  std::size_t for_each(const Selection& selection, const Control& control) {
    Vector<Playback> selected(&core_.memory);
    select(selection, selected);
    std::size_t count = 0;
    for (const Playback playback : selected) count += is_alive(playback) && control(playback) ? 1U : 0U;
    return count;
  }

  // Queries (tween_system.cpp).

  bool is_alive(Playback playback) const { return playbacks_.find(playback) != nullptr; }
  std::uint32_t live() const { return playbacks_.live(); }
  /// These take the index of a live playback.
  const PlaybackState& state(std::uint32_t index) const;
  Ticks elapsed(std::uint32_t index) const;
  Ticks duration(std::uint32_t index) const;
  std::optional<Ticks> label_time(std::uint32_t index, Name label) const;
  Origin origin(std::uint32_t index) const;
  Target role_target(std::uint32_t index, Name role) const;

  /// A game mostly answers a completion by starting something on that target, and in a large world the sampling pass
  /// has pushed the target out of the cache by then. This asks for those of the last update again.
  void prefetch_ended();

  // Changing the data (changes.cpp).

  bool define(std::shared_ptr<const TweenDef> tween);
  void reload(std::shared_ptr<const TweenTable> table);

  void on_target_ending(std::uint32_t target) override;
  void on_target_rescaled(std::uint32_t target) override;
  void on_world_rescaled() override;

 private:
  friend class TweenSnapshot;

  struct RoleLink {
    std::uint32_t playback = none;
    Links links;
  };

  struct Ended {
    std::uint32_t playback;
    std::uint32_t target;
    const Channel* channel;
  };
  static constexpr std::size_t most_ended = 8192;

  // The life of a playback (tween_system.cpp).
  std::uint32_t create(std::uint32_t target, std::uint64_t order, const Program* program);
  void enrol(std::uint32_t index);
  PlaybackDetails& details(std::uint32_t index);
  Run& make_run(std::uint32_t index);
  void give_own_program(std::uint32_t index, const OneStep& step);
  std::optional<OneStep> one_step_of(std::uint32_t index) const;
  void assign_roles(std::uint32_t index);
  void link_roles(std::uint32_t index);
  void report(std::uint32_t index, EventType type, Reason reason = Reason::none);
  void report_with_details(std::uint32_t index, EventType type, Reason reason);
  void finish(std::uint32_t index, Reason reason);
  void keep_at_end(std::uint32_t index);
  void hold_values(std::uint32_t index);
  void tear_down(std::uint32_t index);
  void drop_details(std::uint32_t index);
  void destroy(std::uint32_t index);
  void select(const Selection& selection, Vector<Playback>& selected) const;
  void sort_by_order(Vector<Playback>& playbacks) const;
  Name name_of(std::uint32_t index) const;
  /// Kept with the playback, so that reporting a loop does not fetch the target from memory.
  std::uint32_t& target_generation(std::uint32_t index) const { return playbacks_.spare_word(index); }
  Solo solo(std::uint32_t index) const { return {core_, values_.channels(), playbacks_[index]}; }

  // starts.cpp
  const Program* find_program(Name tween, const Origin& origin);
  bool check_parameters(const Program& program, List<Parameter> with, const Origin& origin);
  bool check_request(const PlayRequest& request, const Origin& origin);
  bool check_roles(const Program& program, List<Role> roles, const Origin& origin);
  std::uint32_t admit(const Program& program, Target target, const PlayRequest& request, Playback& instead);
  void take_request(std::uint32_t index, const PlayRequest& request);
  bool start_solo(std::uint32_t index, std::uint32_t property, Mask mask, bool is_offset);
  Solo make_solo(std::uint32_t index, std::uint32_t property, Mask mask, bool is_offset);
  void start(std::uint32_t index);
  void set_up_run(std::uint32_t index);
  void follow_up(std::uint32_t target, std::uint32_t generation, bool cut) override;
  void share_channel(std::uint32_t index) override;

  // Moving through time (turns.cpp).
  void take_turn(std::uint32_t index, bool runaway) override;
  void prefetch_turns(std::span<const std::uint32_t> indices) const override;
  void take_solo_turn(std::uint32_t index);
  Interpreter interpreter(std::uint32_t index);
  void advance(std::uint32_t index);
  bool step(std::uint32_t index, Ticks time, int direction);
  bool jump(std::uint32_t index, Ticks time);
  bool fire_cues(std::uint32_t index, std::span<const std::uint32_t> cues, Vector<SpawnSite>* sites);
  void fire(std::uint32_t index, const Cue& cue, std::uint32_t number, Vector<SpawnSite>* sites);
  Ticks next_boundary(std::uint32_t index, int direction) const;
  bool is_at_goal(std::uint32_t index) const;
  void book(std::uint32_t index);
  void give_up(std::uint32_t index, const char* message);

  // controls.cpp
  double rate_of(std::uint32_t index) const;
  void apply_rate(std::uint32_t index);
  void book_pause(std::uint32_t index);
  void set_paused(std::uint32_t index, bool is_paused);
  bool wake(Playback playback);
  bool fire_cues_to_end(std::uint32_t index);

  // changes.cpp
  void follow_definitions();
  bool has_roles_for(std::uint32_t index, const Program& program) const;
  void replay(std::uint32_t index, const Program& program, Ticks time);

  /// Ends the pauses that were given a length.
  class PauseTaker final : public TurnTaker {
   public:
    explicit PauseTaker(TweenSystem& system) : system_(system) {}
    void take_turn(std::uint32_t index, bool runaway) override;

   private:
    TweenSystem& system_;
  };

  Core& core_;
  TargetSystem& targets_;
  Values& values_;
  Repertoire repertoire_;
  SlotPool<PlaybackRecord, Playback> playbacks_;
  SlotPool<PlaybackDetails, Handle<PlaybackDetails>> details_;
  SlotPool<RoleLink, Handle<RoleLink>> role_links_;
  Hooks hooks_;
  PauseTaker pause_taker_{*this};
  Vector<std::uint32_t> stack_;
  Vector<Ended> ended_;
  MachineListener* machine_listener_ = nullptr;
  SpawnListener* spawn_listener_ = nullptr;
};

}  // namespace kinecue::detail
