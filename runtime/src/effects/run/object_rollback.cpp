#include "effects/run/object_rollback.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::detail::effects {

ObjectRollback::ObjectRollback(Store& store)
    : store_(store),
      present_(&store.core.holdings.memory),
      unfilled_(&store.core.holdings.memory),
      outdated_(&store.core.holdings.memory),
      leftovers_(&store.core.holdings.memory) {
  if (store_.objects.is_headless()) return;
  present_.reserve(store_.objects.size());
  for (std::uint32_t index = 0; index < store_.objects.size(); ++index) {
    const ObjectRecord& record = store_.objects[index];
    const std::uint32_t row = record.backend != nullptr ? store_.pools[record.pool].row : none;
    present_.push_back({record.backend, record.object, record.kind, record.speed, record.state, row});
    if (record.instance == none) continue;
    present_.back().instance = store_.instances.slots().handle(record.instance);
    present_.back().order = store_.instances[record.instance].order;
    present_.back().pose = store_.instances[record.instance].pose;
  }
}

bool ObjectRollback::put_in_record(std::uint32_t index, Present& present) {
  ObjectRecord& record = store_.objects[index];
  const bool had_another = record.backend != present.backend || record.object != present.object;
  record.backend = std::exchange(present.backend, nullptr);
  record.object = present.object;
  record.state = present.state;
  record.speed = present.speed;
  record.is_lost = false;

  // As in a restore, an instance that lives before and after keeps its object running.
  Instance* instance = record.instance != none ? &store_.instances[record.instance] : nullptr;
  if (instance == nullptr || store_.instances.slots().handle(record.instance) != present.instance ||
      instance->order != present.order) {
    if (record.state != ObjectRecord::State::hidden) outdated_.push_back(index);
  } else if (instance->pose != present.pose) {
    instance->pose = present.pose;
    store_.display.watch(record.instance);
  }
  return had_another;
}

// Nearly always, each object is still in the record that it had at the checkpoint.
void ObjectRollback::fit() {
  Objects& objects = store_.objects;
  if (objects.is_headless()) return;
  bool have_objects_moved = false;
  for (std::uint32_t index = 0; index < objects.size(); ++index) {
    if (objects[index].backend == nullptr && !objects[index].is_lost) continue;
    const bool is_there =
        index < present_.size() && present_[index].backend != nullptr && present_[index].kind == objects[index].kind;
    if (is_there) {
      have_objects_moved = put_in_record(index, present_[index]) || have_objects_moved;
    } else {
      unfilled_.push_back(index);
    }
  }
  std::erase_if(present_, [](const Present& present) { return present.backend == nullptr; });
  if (!have_objects_moved && unfilled_.empty() && present_.empty()) return;
  fill_from_leftovers();
  pool_leftovers();
  objects.index_again();
}

// A record that finds none counts as having lost its object, which `Display::update` replaces.
void ObjectRollback::fill_from_leftovers() {
  Objects& objects = store_.objects;
  std::ranges::sort(unfilled_, {}, [&](std::uint32_t index) { return std::pair(objects[index].kind, index); });
  std::ranges::sort(present_, {}, [](const Present& left) { return std::pair(left.kind, left.object); });
  auto next = present_.begin();
  for (const std::uint32_t index : unfilled_) {
    while (next != present_.end() && next->kind < objects[index].kind) ++next;
    if (next != present_.end() && next->kind == objects[index].kind) {
      put_in_record(index, *next++);
    } else {
      objects.mark_lost(index);
    }
  }
}

// A pool keeps the objects that it has grown by, since the frames that are played again will want them.
void ObjectRollback::pool_leftovers() {
  const EffectTable& table = store_.pools.table();
  for (const Present& present : present_) {
    if (present.backend == nullptr) continue;
    const bool is_reusable = present.row < table.size() && kind_of(table.row_at(present.row)) == present.kind;
    ObjectRecord record;
    record.backend = present.backend;
    record.object = present.object;
    record.kind = present.kind;
    record.speed = present.speed;
    record.state = present.state;
    record.pool = is_reusable ? store_.pools.with_id(table[present.row].id.text).index : none;
    leftovers_.push_back({store_.objects.adopt(record), is_reusable});
  }
}

void ObjectRollback::tell_backends() {
  if (store_.objects.is_headless()) return;
  Pools& pools = store_.pools;
  for (const std::uint32_t index : outdated_) store_.objects.recycle(index);
  for (const auto& [object, is_reusable] : leftovers_) {
    if (is_reusable) {
      Pool& pool = pools[store_.objects[object].pool];
      ++pool.counters.created;
      pools.mark_used(pool);
      pools.put_back(object, true);
    } else {
      store_.objects.destroy(object);
    }
  }

  store_.poses.set_frozen(true);
  for (std::uint32_t index = 0; index < store_.instances.slots().size(); ++index) {
    const Instance& instance = store_.instances[index];
    if (store_.instances.slots().is_live(index) && instance.stage != Stage::returned && instance.object != none) {
      store_.display.resume(index);
    }
  }
  store_.poses.set_frozen(false);
  store_.display.update();
}

}  // namespace kinecue::detail::effects
