#include "tweens/run/role_endings.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "tweens/run/advance.hpp"
#include "tweens/run/controls.hpp"
#include "tweens/run/endings.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/selection.hpp"

namespace kinecue::detail::playbacks {
namespace {

/// An entry of a playback's `roles` that the dying target fills.
struct Part {
  std::uint32_t playback;
  std::uint32_t place;

  auto order() const { return std::pair(playback, place); }
};
using Parts = std::span<const Part>;

bool needs(const PlaybackStore& store, std::uint32_t index, std::uint32_t target, Parts parts) {
  if (store.records[index].target == target) return true;
  const Plan& tween = store.plan(index).tween();
  return std::ranges::any_of(parts, [&](const Part& part) {
    const auto found = std::ranges::find(tween.roles, store.find_details(index)->roles[part.place].name, &Name::hash);
    return found != tween.roles.end() &&
           tween.role_kinds[static_cast<std::size_t>(found - tween.roles.begin())] == RoleKind::one;
  });
}

/// Keeps what the target shows of each property that the tween may follow, for whenever it is worked out again.
void note_last_shown(PlaybackStore& store, std::uint32_t index, std::uint32_t target, Parts parts) {
  const Program* program = store.plan(index).tween().program.get();
  if (program == nullptr) return;
  PlaybackDetails& details = store.details(index);
  for (const Part& part : parts) {
    // A member dies only once, so none of the earlier reads has one of these keys.
    const std::size_t earlier = details.reads.size();
    const std::uint64_t member = cast_key(details.roles[part.place].name, details.member_at(part.place));
    for (const Program::Move& move : program->moves) {
      if (move.leader == none) continue;
      const std::uint64_t key = read_key(member, move.property_key, ReadKind::last_shown);
      if (std::ranges::count(std::span(details.reads).subspan(earlier), key, &FirstRead::key) != 0) continue;
      details.reads.push_back({key, store.values.get(target, store.values.properties().find_key(move.property_key))});
    }
  }
  if (details.interpreted != nullptr) details.interpreted->stop_following(target);
}

void go_on_without(PlaybackStore& store, std::uint32_t index, std::uint32_t target, Parts parts) {
  const Tape* tape = store.records[index].tape;
  const auto is_its = [&](const Tape::Slice& slice) { return store.target_of(index, slice.role) == target; };
  if (tape != nullptr && std::ranges::any_of(tape->slices, is_its)) {
    move_to_interpreter(store, index);
    book_turn(store, index);
  }
  if (InterpreterState* interpreted = store.details(index).interpreted) {
    interpreted->drop_target(target);
    report_saturation(store, index, interpreted->saturated);
  }
  for (const Part& part : parts) store.drop_role_target(index, part.place);
}

}  // namespace

void on_target_ending(PlaybackStore& store, std::uint32_t target) {
  const TargetRecord& record = store.targets[target];
  if (record.playbacks.empty() && record.roles.empty()) return;
  Vector<Playback> touched(&store.core.memory);
  for (std::uint32_t at = record.playbacks.first; at != none; at = store.records[at].on_target.next) {
    touched.push_back(store.records.handle(at));
  }
  Vector<Part> all_parts(&store.core.memory);
  for (std::uint32_t at = record.roles.first; at != none; at = store.role_links[at].links.next) {
    const PlaybackStore::RoleLink& link = store.role_links[at];
    touched.push_back(store.records.handle(link.playback));
    all_parts.push_back({link.playback, link.place});
  }
  sort_and_deduplicate(store, touched);
  std::ranges::sort(all_parts, {}, &Part::order);
  const auto parts_in = [&](Playback playback) {
    const auto is_before = [](const Part& left, const Part& right) { return left.playback < right.playback; };
    const auto [first, last] = std::equal_range(all_parts.begin(), all_parts.end(), Part{playback.index, 0}, is_before);
    return Parts(first, last);
  };

  // All followers see the target as it was when it died, before any playback has let go of it.
  for (const Playback playback : touched) {
    const Parts parts = parts_in(playback);
    if (!needs(store, playback.index, target, parts)) note_last_shown(store, playback.index, target, parts);
  }
  for (const Playback playback : touched) {
    if (!store.is_alive(playback)) continue;
    if (const Parts parts = parts_in(playback); !needs(store, playback.index, target, parts)) {
      go_on_without(store, playback.index, target, parts);
    } else if (store.state(playback.index).effect) {
      // An effect's own tween ends with it, silently.
      discard(store, playback.index);
    } else {
      stop(store, playback.index);
    }
  }
}

}  // namespace kinecue::detail::playbacks
