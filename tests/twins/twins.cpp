#include "twins/twins.hpp"

#include <algorithm>

#include "support/world.hpp"
#include "twins/report.hpp"
#include "twins/sights.hpp"

namespace kinecue::test {
namespace {

class Player {
 public:
  Player(const Trial& trial, Twin twin, Record& record)
      : trial_(trial), twin_(twin), record_(record), game_(trial.project, options_of(trial.seed, twin), record) {}

  void play() {
    for (const Call& call : trial_.script) {
      if (call.is_interrupted) interrupt(Dice(blend(call.seed, call.place.value_or(0))));
      if (twin_ == Twin::changed_data && (call.kind == CallKind::reload || call.kind == CallKind::define)) {
        change_data_both_ways(call);
      } else {
        step(call);
      }
      ++played_;
      if (!record_.fault.empty()) return;
    }
  }

 private:
  void validate() {
    if (const std::string_view broken = broken_invariant(game_.world); !broken.empty())
      record_.fail(joined({"it does not hold that ", broken}));
  }

  void step(const Call& call) {
    // A restore into changed data has no callbacks to match those of a reload.
    game_.reactions_left = call.kind == CallKind::reload || call.kind == CallKind::define ? 0 : 8;
    if (call.kind == CallKind::update) {
      update(call);
    } else {
      make_call(game_, call);
    }
    validate();
  }

  // Values are not read between other calls, since reading could bring up to date what the library has deferred, and
  // hide a fault.
  void update(const Call& call) {
    Dice dice(blend(call.seed, 0));
    Record events{.has_words = record_.has_words};
    std::int64_t left = length_of_update(game_, call).ticks();
    for (int cuts = twin_ == Twin::split ? 1 + dice.below(5) : 0; cuts >= 0; --cuts) {
      const std::int64_t wanted = dice.pick<std::int64_t>(
          {0, 1, 12'000, 36'000, left / 2, left * dice.below(99) / 99, left * dice.below(99) / 99, left - 1, left});
      const Time dt = Time::from_ticks(cuts == 0 ? left : std::clamp<std::int64_t>(wanted, 0, left));
      record_.say("world.update(Time::from_ticks(", dt.ticks(), "));  // to ", game_.world.now() + dt);
      game_.world.update(dt);
      left -= dt.ticks();
      for (const Event& event : game_.world.events()) see_event(events, event);
      if (cuts > 0) validate();
    }
    // After the callbacks of every frame, wherever the frames were cut.
    for (std::size_t at = 0; at < events.digests.size(); ++at) {
      record_.see(events.digests[at], [&] { return events.sights[at].text; });
    }
    record_.see("the number of events", events.digests.size());
    see_everything(game_);
  }

  Saved save() {
    record_.say("bytes = world.save();");
    return game_.save();
  }

  void interrupt(Dice dice) {
    if (twin_ == Twin::new_world) game_.restore_in_new_world(save());
    if (twin_ == Twin::in_place) game_.restore_in_place(save());
    if (twin_ == Twin::rolled_back) roll_back(dice);
    if (twin_ == Twin::checkpointed) use_checkpoints(dice);
    if (twin_ == Twin::reloaded) {
      record_.say("world.reload(the same text, loaded again);");
      const Version& version = game_.version();
      game_.world.reload(game_.world.library() == version.library ? version.copy : version.library);
    }
    validate();
  }

  void roll_back(Dice& dice) {
    const Saved saved = save();
    record_.is_blind = true;
    stray(dice);
    game_.restore_in_place(saved);
    record_.is_blind = false;
  }

  /// Makes calls that are to be taken back.
  void stray(Dice& dice) {
    ++record_.indent;
    for (int left = 1 + dice.below(6); left > 0; --left) {
      step({static_cast<CallKind>(std::min(dice.below(20), static_cast<int>(CallKind::update))), dice.next()});
    }
    --record_.indent;
  }

  /// A checkpoint, and how far the script and the record had got.
  struct Mark {
    Moment moment;
    std::size_t played = 0;
    std::size_t seen = 0;
  };

  void take_checkpoint(std::size_t number) {
    record_.say("world.checkpoint(ring[", number, "]);");
    game_.take_checkpoint(ring_[number].moment);
    ring_[number].played = played_;
    ring_[number].seen = record_.digests.size();
  }

  void go_back(std::size_t number, Dice& dice) {
    const bool rebind = dice.one_in(2);
    record_.say("world.roll_back(ring[", number, "], {.rebind = ", rebind, "});", rebind ? "" : "  // then bindings");
    game_.roll_back(ring_[number].moment, rebind);
    validate();
  }

  /// Strays from a new checkpoint, at times twice and by way of a future that was taken back. Then it goes back to any
  /// checkpoint of the ring, and plays the script again from there.
  void use_checkpoints(Dice& dice) {
    const std::size_t newest = taken_++ % ring_size;
    take_checkpoint(newest);
    record_.is_blind = true;
    record_.say("tweens.define(\"stray\", Tween::wait(1));");
    game_.world.tweens().define("stray", Tween::wait(1));
    stray(dice);
    if (dice.one_in(2)) {
      take_checkpoint(ring_size);
      go_back(newest, dice);
      stray(dice);
      go_back(ring_size, dice);
      stray(dice);
    }
    const std::size_t number = dice.next() % std::min(taken_, ring_size);
    go_back(number, dice);
    record_.is_blind = false;

    const std::vector<std::uint64_t> first_time = record_.digests;
    record_.digests.resize(ring_[number].seen);
    if (record_.has_words) record_.sights.resize(ring_[number].seen);
    for (std::size_t at = ring_[number].played; at < played_; ++at) step(trial_.script[at]);
    if (record_.digests != first_time) record_.fail("the calls that were played again gave other results");
  }

  /// The manual promises the same values, not the same hash, so the second world is only looked at.
  void change_data_both_ways(const Call& call) {
    Saved saved = save();
    step(call);
    saved.notes.version = game_.notes.version;
    saved.notes.built = game_.notes.built;
    Record reloaded{.has_words = record_.has_words};
    see_values(game_, reloaded);

    Record unheeded;
    Game other(trial_.project, options_of(trial_.seed, twin_), unheeded);
    record_.say("// another world, made with the changed data, restores the bytes");
    other.restore_in_new_world(saved);
    if (!unheeded.fault.empty()) return record_.fail(unheeded.fault);
    if (const std::string_view broken = broken_invariant(other.world); !broken.empty())
      record_.fail(joined({"it does not hold there that ", broken}));
    Record restored{.has_words = record_.has_words};
    see_values(other, restored);
    if (restored.digests != reloaded.digests) record_.fail(first_difference(reloaded, "reload", restored, "restore"));
  }

  const Trial& trial_;
  Twin twin_;
  Record& record_;
  Game game_;
  /// How many calls of the script have been made.
  std::size_t played_ = 0;

  static constexpr std::size_t ring_size = 3;
  /// The one after the ring is for a future that is taken back.
  std::array<Mark, ring_size + 1> ring_;
  std::size_t taken_ = 0;
};

}  // namespace

WorldOptions options_of(std::uint64_t seed, Twin twin) {
  WorldOptions options{.seed = seed};
  // With events masked, the library may take faster paths.
  if (seed % 8 == 7) options.events = {EventType::error};
  if (twin == Twin::scalar) options.vector_path = VectorPath::scalar;
  if (twin == Twin::baseline) options.vector_path = VectorPath::baseline;
  return options;
}

void play_twin(const Trial& trial, Twin twin, Record& record) { Player(trial, twin, record).play(); }

}  // namespace kinecue::test
