// Putting a snapshot's instances in the place of the running ones, and fitting them to new data.
#include <algorithm>
#include <utility>

#include "effects/run/effect_system.hpp"

namespace kinecue::detail {
namespace {

// The loader's limit on prewarmed instances. No honest snapshot has more free ones, beyond those that were once in use.
constexpr std::size_t most_prewarmed = 1'000'000;

std::uint64_t excess_of(std::uint64_t count, std::uint64_t over) { return count - std::min(count, over); }

}  // namespace

void EffectSystem::restore() {
  Vector<std::uint32_t> survivors(&core_.memory);
  survivors.reserve(image_.instances.size());
  for (const EffectImage::SavedInstance& saved : image_.instances) survivors.push_back(surviving_object(saved));
  dismiss_all();

  instances_.restore(image_.slots);
  restored_.clear();
  for (const EffectImage::SavedPool& saved : image_.pools) {
    Pool& pool = pools_.with_id(saved.id);
    pools_.mark_used(pool);
    restored_.push_back(&pool);
  }
  for (const std::uint32_t index : pools_.used()) pools_[index].since_spawn.reset();
  for (std::size_t at = 0; at < restored_.size(); ++at) restored_[at]->since_spawn = image_.pools[at].since_spawn;

  Edition* edition = nullptr;
  std::uint32_t traits = none;
  for (std::size_t at = 0; at < survivors.size(); ++at) {
    const EffectImage::SavedInstance& saved = image_.instances[at];
    if (std::exchange(traits, saved.traits) != saved.traits) {
      edition = &pools_.edition(*restored_[saved.pool], image_.traits[saved.traits]);
    }
    restore_instance(saved, *edition, survivors[at]);
  }
}

// An instance that is in the snapshot and still in the world keeps its object, so that a rollback does not show.
std::uint32_t EffectSystem::surviving_object(const EffectImage::SavedInstance& saved) {
  Instance* running = instances_.find({saved.index, image_.slots.generation(saved.index)});
  const bool is_same = running != nullptr && running->order == saved.order &&
                       running->edition->pool.id.text() == image_.pools[saved.pool].id &&
                       running->traits().resource == image_.traits[saved.traits].resource;
  return is_same ? std::exchange(running->object, none) : none;
}

void EffectSystem::dismiss_all() {
  poses_.unwatch_all();
  poses_.forget_all();
  for (std::uint32_t index = 0; index < instances_.size(); ++index) {
    if (!instances_.is_live(index)) continue;
    Instance& instance = instances_[index];
    if (instance.object != none) dismissed_.push_back({instance.object, instance.edition->is_reusable});
    delist(index);
    instance.stage = Stage::over;
  }
}

void EffectSystem::restore_instance(const EffectImage::SavedInstance& saved, Edition& edition, std::uint32_t object) {
  Instance& instance = instances_[saved.index];
  instance.edition = &edition;
  instance.target = saved.target;
  instance.playback = saved.playback;
  instance.parent = none;
  instance.stage = saved.stage;
  instance.is_finishing = saved.is_finishing;
  instance.has_frame = saved.frame.has_value();
  if (saved.frame) instance.frame = *saved.frame;
  instance.order = saved.order;
  instance.clock = saved.clock;
  instance.duration = saved.duration;
  instance.size = saved.size;
  lend(saved.index, object);

  if (saved.stage == Stage::live) {
    targets_[saved.target.index].instance = saved.index;
    targets_[saved.target.index].inherited_scale = saved.inherited_scale;
    attach(saved.index, saved.parent);
    poses_.watch(saved.index);
  }
  enlist(saved.index);
  book(saved.index);
}

void EffectSystem::adapt() {
  restore_objects();
  restore_counters();
  fit_to_table();
}

void EffectSystem::restore_objects() {
  pools_.take_back(dismissed_);
  dismissed_.clear();
  const Edition* failed = nullptr;
  poses_.set_frozen(true);
  for (const EffectImage::SavedInstance& saved : image_.instances) {
    const Instance& instance = instances_[saved.index];
    // The tweens have adapted by now, and what they started may have taken its place.
    if (instance.stage == Stage::over) continue;
    const Edition& edition = *instance.edition;
    const bool is_live = instance.stage == Stage::live;
    const bool wants_object = is_live ? edition.pool.def != nullptr : edition.is_reusable;
    if (instance.object == none && wants_object && &edition != failed) {
      lend(saved.index, pools_.take(edition));
      if (instance.object == none) pools_.report_failure(*(failed = &edition));
    }
    if (instance.object == none) continue;

    if (!is_live) {
      objects_.stop(instance.object);
    } else if (objects_[instance.object].state != ObjectRecord::State::running) {
      show(saved.index);
    }
    objects_.set_speed(instance.object, instance.clock.rate);
  }
  poses_.set_frozen(false);
}

// A pool grows to its saved size, but keeps any objects beyond that: a rollback will soon want them again.
void EffectSystem::restore_counters() {
  pools_.forget_use();
  std::size_t budget = image_.slots.size() + most_prewarmed;
  for (std::size_t at = 0; at < restored_.size(); ++at) {
    Pool& pool = *restored_[at];
    const EffectImage::SavedPool& saved = image_.pools[at];
    pools_.mark_used(pool);
    const auto missing = static_cast<std::size_t>(std::min<std::uint64_t>(budget, excess_of(saved.size, pool.size())));
    budget -= missing;
    pools_.add_free(pool, missing);
    pool.counters.created = saved.counters.created + excess_of(pool.size(), saved.size);
    pool.counters.peak = saved.counters.peak;
    pool.counters.stolen = saved.counters.stolen;
    pool.counters.rejected = saved.counters.rejected;
  }
}

void EffectSystem::reload(std::shared_ptr<const EffectTable> table) {
  pools_.reload(std::move(table));
  fit_to_table();
}

// Live instances keep their editions, and so finish as they were, unless their row is gone.
void EffectSystem::fit_to_table() {
  pools_.prune_editions();
  retime_cooldowns();

  Vector<std::uint32_t> rowless(&core_.memory);
  for (const std::uint32_t used : pools_.used()) {
    const Pool& pool = pools_[used];
    if (pool.def != nullptr) continue;
    for (std::uint32_t index = pool.live.first; index != none; index = instances_[index].links.next) {
      rowless.push_back(index);
    }
  }
  sort_by_spawn(rowless);
  Vector<Remains> ended(&core_.memory);
  for (const std::uint32_t index : rowless) ended.push_back(retire(index, Reason::stopped, Linger::yes));
  for (const Remains& remains : ended) bury(remains);
}

}  // namespace kinecue::detail
