#include "tweens/run/tween_system.hpp"

#include <utility>

#include "tweens/run/advance.hpp"
#include "tweens/run/controls.hpp"
#include "tweens/run/endings.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/prefetching.hpp"
#include "tweens/run/reloading.hpp"
#include "tweens/run/role_endings.hpp"
#include "tweens/run/selection.hpp"

namespace kinecue::detail {
namespace {

constexpr const char* chain_too_long =
    "the playback of {} ended a chain of 1,000 consequences at one tick, and was stopped";

}  // namespace

TweenSystem::TweenSystem(Core& core, TargetSystem& targets, Values& values, std::shared_ptr<const TweenTable> table)
    : store_(core, targets, values, std::move(table)) {
  core.serve(Lane::playbacks, *this);
  core.serve(Lane::pauses, pause_taker_);
  values.listen(static_cast<SoleWriters&>(*this));
  store_.queue_task = &queue_task_;
  store_.cue_task = &cue_task_;
}

void TweenSystem::stop(Playback playback) {
  if (store_.is_alive(playback)) playbacks::stop(store_, playback.index);
}

void TweenSystem::discard(Playback playback) {
  if (store_.is_alive(playback)) playbacks::discard(store_, playback.index);
}

void TweenSystem::stop_on(Name tween, Target target) {
  for (const Playback playback : playbacks::select(store_, {.tween = tween, .target = target})) stop(playback);
}

void TweenSystem::complete_on(Name tween, Target target) {
  for (const Playback playback : playbacks::select(store_, {.tween = tween, .target = target})) {
    if (store_.is_alive(playback)) playbacks::complete(store_, playback.index, Cues::fire);
  }
}

void TweenSystem::begin_update() {
  playbacks::forget_completions(store_);
  if (store_.played.has_many_variants()) playbacks::drop_unused_variants(store_);
}

void TweenSystem::end_update() {
  for (std::size_t count = 0; count < playbacks::starts_ahead; ++count) playbacks::prefetch_start(store_);
}

void TweenSystem::reload(std::shared_ptr<const TweenTable> table) { playbacks::reload(store_, std::move(table)); }

void TweenSystem::on_target_ending(std::uint32_t target) { playbacks::on_target_ending(store_, target); }

void TweenSystem::on_target_rescaled(std::uint32_t target) {
  for (std::uint32_t at = store_.targets[target].playbacks.first; at != none; at = store_.records[at].on_target.next) {
    playbacks::apply_rate(store_, at);
  }
}

void TweenSystem::on_world_rescaled() {
  for (std::uint32_t index = 0; index < store_.records.size(); ++index) {
    if (store_.records.is_live(index)) playbacks::apply_rate(store_, index);
  }
}

void TweenSystem::take_turn(std::uint32_t index, bool runaway) {
  if (runaway) return playbacks::stop_runaway(store_, index, chain_too_long);
  playbacks::take_turn(store_, index);
}

void TweenSystem::PauseTaker::take_turn(std::uint32_t index, bool runaway) {
  if (runaway) return playbacks::stop_runaway(store, index, chain_too_long);
  playbacks::resume(store, index);
}

void TweenSystem::QueueTask::run_deferred(std::uint32_t target, std::uint32_t tween, bool cut) {
  playbacks::advance_queue(store, store.played[tween], target, cut);
}

// If the chain has been cut, each cue sees that for itself.
void TweenSystem::CueTask::run_deferred(std::uint32_t number, std::uint32_t /*unused*/, bool /*cut*/) {
  playbacks::fire_deferred_cues(store, number);
}

void TweenSystem::share(const Channel& channel) {
  const std::uint32_t index = channel.sole_writer;
  playbacks::move_to_interpreter(store_, index);
  playbacks::book_turn(store_, index);
}

Numbers TweenSystem::peek(const Channel& channel) const {
  return TapePlayer(store_, channel.sole_writer).peek(channel).shown;
}

Numbers TweenSystem::peek_base(const Channel& channel) const {
  return TapePlayer(store_, channel.sole_writer).peek(channel).base;
}

// Between two updates no sampler runs, so the game's value can simply be written. In the middle of an update the
// sampling pass is still to come, and only a mix can remember that the game's value is newer than a moving base.
void TweenSystem::prepare_change(Channel& channel) {
  if (store_.values.channels().is_sampled()) return;
  TapePlayer player(store_, channel.sole_writer);
  if (player.moves_base_of(channel)) return share(channel);
  player.refresh(channel);
}

void TweenSystem::rebase(Channel& channel) { TapePlayer(store_, channel.sole_writer).rebase(channel); }

void TweenSystem::set_base(Channel& channel, const PartialValue& value) {
  TapePlayer(store_, channel.sole_writer).refresh(channel, value);
}

void TweenSystem::on_memory_moved(Channel& channel, const float* old_memory) {
  TapePlayer(store_, channel.sole_writer).on_memory_moved(channel, old_memory);
}

Numbers TweenSystem::on_base_written(Channel& channel, const PartialValue& base) {
  return TapePlayer(store_, channel.sole_writer).take_base(channel, base);
}

// They are added in the order of their playbacks, so that the sum rounds alike after a restore.
Numbers TweenSystem::with_folded_offsets(const Mix& mix, const Numbers& base) {
  const TargetRecord& target = store_.targets[mix.target];
  Vector<Playback> users(&store_.core.memory);
  for (std::uint32_t at = target.playbacks.first; at != none; at = store_.records[at].on_target.next)
    users.push_back(store_.records.handle(at));
  for (std::uint32_t at = target.roles.first; at != none; at = store_.role_links[at].links.next)
    users.push_back(store_.records.handle(store_.role_links[at].playback));
  playbacks::sort_and_deduplicate(store_, users);

  Numbers sum = base;
  for (const Playback playback : users) {
    const PlaybackDetails* details = store_.find_details(playback.index);
    if (details != nullptr && details->interpreted != nullptr)
      sum = add_offset(mix.type(), sum, details->interpreted->folded_into(mix));
  }
  return sum;
}

}  // namespace kinecue::detail
