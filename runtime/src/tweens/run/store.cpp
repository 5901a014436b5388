#include "tweens/run/store.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tweens/run/tape_player.hpp"

namespace kinecue::detail {

PlaybackStore::PlaybackStore(Core& world_core, TargetSystem& world_targets, Values& world_values,
                             std::shared_ptr<const TweenTable> table)
    : core(world_core),
      targets(world_targets),
      values(world_values),
      defined(core, values, std::move(table)),
      played(core, values, defined),
      records(core.memory),
      all_details(core.memory),
      role_links(core.memory),
      deferred_cues(core.memory),
      tagged(core.memory),
      named(core.memory),
      callbacks(core),
      item_stack(&core.memory),
      worksheet(&core.memory),
      distances(&core.memory),
      completions(&core.memory) {}

// `drop_details` has reset everything but the state.
PlaybackDetails& PlaybackStore::make_details(std::uint32_t index) {
  PlaybackDetails& made = all_details[records[index].details = all_details.create().index];
  made.state = {};
  return made;
}

KINECUE_NOINLINE void PlaybackStore::drop_details(std::uint32_t index) {
  const std::uint32_t number = std::exchange(records[index].details, none);
  PlaybackDetails& own_details = all_details[number];
  KINECUE_ASSERT(own_details.interpreted == nullptr && own_details.plan == nullptr);
  if (own_details.state.pause_timer) core.cancel(Lane::pauses, index);
  if (!own_details.callbacks.empty()) callbacks.drop(own_details.callbacks);
  own_details.plays = {};
  own_details.given.clear();
  own_details.reads.clear();
  tagged.remove_all(own_details.tags);
  for (RoleTarget& role : own_details.roles) unlink_role(role);
  own_details.roles.clear();
  own_details.cast.clear();
  own_details.results.clear();
  if (!own_details.name.empty()) {
    named.remove(own_details.name_entry);
    own_details.name.clear();
  }
  all_details.destroy(number);
}

void PlaybackStore::set_name(std::uint32_t index, std::string_view name) {
  if (name.empty()) return;
  PlaybackDetails& own_details = details(index);
  own_details.name = name;
  own_details.name_entry = named.add(Name(name).hash(), index);
}

void PlaybackStore::add_role(std::uint32_t index, std::uint64_t name, std::uint32_t target) {
  if (target == none) return details(index).roles.push_back({name, none});
  const std::uint32_t link = role_links.create().index;
  role_links[link].playback = index;
  role_links[link].place = size_of(details(index).roles);
  targets[target].roles.push_back(link, [this](std::uint32_t at) -> Links& { return role_links[at].links; });
  details(index).roles.push_back({name, target, link});
}

void PlaybackStore::unlink_role(RoleTarget& role) {
  if (role.target == none) return;
  targets[role.target].roles.erase(role.link, [this](std::uint32_t at) -> Links& { return role_links[at].links; });
  role_links.destroy(role.link);
  role = {role.name, none};
}

void PlaybackStore::drop_role_target(std::uint32_t index, std::uint32_t place) {
  PlaybackDetails& own_details = details(index);
  RoleTarget& role = own_details.roles[place];
  Cast& cast = own_details.cast;
  const Vector<Name>& names = plan(index).tween().roles;
  const auto number = static_cast<std::size_t>(std::ranges::find(names, role.name, &Name::hash) - names.begin());
  // Only a cast that has `role_ends` can be long. After a reload, it may lack the role or some of its members.
  const std::size_t first = number > 0 && number <= cast.role_ends.size() ? cast.role_ends[number - 1] : 1;
  const std::size_t at = first + own_details.member_at(place);
  if (number < cast.role_ends.size() && at < cast.role_ends[number] && cast.targets[at] == role.target) {
    cast.targets[at] = none;
  } else {
    std::ranges::replace(cast.targets, role.target, none);
  }
  unlink_role(role);
}

void PlaybackStore::set_status(std::uint32_t index, PlaybackStatus status) {
  const PlaybackStatus old = state(index).status;
  if (old == status) return;
  details(index).state.status = status;
  if (old == PlaybackStatus::waiting) --tween(index)->waiting;
  if (status == PlaybackStatus::waiting) ++tween(index)->waiting;
}

bool PlaybackStore::has_roles_for(std::uint32_t index, const Plan& tween) const {
  for (std::size_t role = 0; role < tween.roles.size(); ++role) {
    if (tween.role_kinds[role] == RoleKind::one && !role_target(index, tween.roles[role])) return false;
  }
  return true;
}

void PlaybackStore::list_cast(std::uint32_t index, const Plan& tween, Cast& cast) const {
  cast.assign(tween, records[index].target, [&](std::size_t role, const auto& add) {
    for (const RoleTarget& given : find_details(index)->roles) {
      if (given.name == tween.roles[role].hash()) add(given.target);
    }
  });
}

void PlaybackStore::list_taken_values(std::uint32_t index, const Plan& tween, Vector<GivenValue>& taken) const {
  taken.clear();
  std::ranges::copy_if(find_details(index)->given, std::back_inserter(taken),
                       [&](const GivenValue& value) { return tween.takes(value); });
}

Target PlaybackStore::role_target(std::uint32_t index, Name role) const {
  const PlaybackDetails* own_details = find_details(index);
  if (own_details == nullptr) return {};
  const auto found = std::ranges::find(own_details->roles, role.hash(), &RoleTarget::name);
  return found != own_details->roles.end() && found->target != none ? targets.handle(found->target) : Target{};
}

Name PlaybackStore::name(std::uint32_t index) const {
  const PlaybackDetails* own_details = find_details(index);
  return own_details != nullptr && !own_details->name.empty() ? Name(std::string_view(own_details->name))
                                                              : plan(index).name;
}

Ticks PlaybackStore::duration(std::uint32_t index) const {
  PlaybackRecord& record = records[index];
  if (record.tape == nullptr) return std::min(never, plan(index).duration + state(index).delay);
  const Numbers* table = TapePlayer::cells_of(record, *record.tape) + record.tape->time_cell;
  return std::min(never, TapeTiming{state(index).delay, record.stretch, table}.at(record.tape->duration));
}

Ticks PlaybackStore::elapsed(std::uint32_t index) const {
  return std::clamp<Ticks>(records[index].clock.local(core.now), 0, duration(index));
}

}  // namespace kinecue::detail
