#include "effects/run/pools.hpp"

#include <algorithm>
#include <limits>

namespace kinecue::detail::effects {
namespace {

constexpr std::size_t everything = std::numeric_limits<std::size_t>::max();

std::uint32_t cap_of(const EffectDef& row) { return row.max_count != 0 ? row.max_count : none; }

// How many more instances the pool may have.
std::uint32_t room_in(const Pool& pool) { return pool.max_count - std::min(pool.max_count, pool.size()); }

// How many objects it must create to have `repeat_count` of the resource that its row names now.
std::uint32_t shortfall_of(const Pool& pool) {
  if (pool.def == nullptr) return 0;
  std::uint32_t reusable = pool.counters.free;
  for (const RowVersion& version : pool.versions) reusable += version.is_reusable ? version.instance_count : 0;
  return std::min(room_in(pool), pool.def->repeat_count - std::min(pool.def->repeat_count, reusable));
}

}  // namespace

RowVersion::RowVersion(Pool& owner, const Columns& row_columns, Group* members, Memory& memory)
    : columns(row_columns), pool(owner), group(members), file_path(row_columns.resource.file_path, &memory) {
  columns.resource.file_path = file_path;
}

Pools::Pools(Core& core, Objects& objects, std::shared_ptr<const EffectTable> table, bool prewarm)
    : core_(core),
      objects_(objects),
      table_(std::move(table)),
      pools_(core.memory),
      by_id_(&core.memory),
      by_row_(table_->size(), nullptr, &core.memory),
      by_key_(&core.memory),
      used_(&core.memory),
      groups_(core.memory),
      by_group_name_(&core.memory) {
  if (prewarm) this->prewarm(everything);
}

KINECUE_COLD Pool* Pools::find_in_table(const Name& name) {
  const std::uint32_t row = table_->find(name);
  if (row == none) return nullptr;
  Pool& pool = of_row(row);
  // In a sparse map few keys collide, so the processor can foresee where a search ends.
  by_key_.reserve(4 * ++key_count_);
  by_key_.insert(name.hash(), pool.index);
  return &pool;
}

Pool& Pools::of_row(std::uint32_t row) {
  return by_row_[row] != nullptr ? *by_row_[row] : with_id((*table_)[row].id.text);
}

KINECUE_NOINLINE Pool& Pools::with_id(std::string_view id) {
  const std::uint32_t known = by_id_.insert(Name(id).hash(), size_);
  if (known != none) return pools_[known];
  Pool& pool = pools_.make(size_);
  pool.index = size_++;
  pool.id_text = id;
  pool.id = std::string_view(pool.id_text);
  link_to_row(pool);
  return pool;
}

// A pool belongs to the row with its id. After a reload that text may be another row's `name`, which does not count.
void Pools::link_to_row(Pool& pool) {
  const std::uint32_t row = table_->find(pool.id);
  const bool has_row = row != none && Name((*table_)[row].id.text) == pool.id;
  pool.row = has_row ? row : none;
  pool.def = has_row ? &(*table_)[row] : nullptr;
  pool.tween = has_row ? table_->tween(row) : nullptr;
  pool.max_count = has_row ? cap_of(*pool.def) : 0;
  pool.current = nullptr;
  pool.plain.reset();
  if (has_row) by_row_[row] = &pool;
  for (RowVersion& version : pool.versions) {
    version.is_reusable = has_row && version.columns.resource == table_->resource(row);
  }
}

std::optional<PoolCounters> Pools::counters(Name name) const {
  const std::uint32_t row = table_->find(name);
  if (row == none) return std::nullopt;
  return by_row_[row] != nullptr ? by_row_[row]->counters : PoolCounters{};
}

const Group* Pools::existing_group(Name name) const {
  const std::uint32_t index = by_group_name_.find(name.hash());
  return index != none ? &groups_[index] : nullptr;
}

KINECUE_NOINLINE void Pools::mark_used(Pool& pool) {
  if (std::exchange(pool.is_used, true)) return;
  if (!used_.empty() && pools_[used_.back()].id.hash() > pool.id.hash()) is_used_sorted_ = false;
  used_.push_back(pool.index);
}

const Vector<std::uint32_t>& Pools::used() const {
  if (!std::exchange(is_used_sorted_, true)) {
    std::ranges::sort(used_, {}, [this](std::uint32_t index) { return pools_[index].id.hash(); });
  }
  return used_;
}

void Pools::reset_counters() {
  std::erase_if(used_, [this](std::uint32_t index) {
    Pool& pool = pools_[index];
    if (pool.def != nullptr && pool.def->max_count != 0) shrink(pool, pool.def->max_count);
    pool.counters = {.live = pool.counters.live, .free = pool.counters.free, .created = pool.size()};
    pool.is_used = pool.def != nullptr && pool.size() > pool.def->repeat_count;
    pool.plain.reset();
    return !pool.is_used;
  });
}

KINECUE_COLD RowVersion& Pools::make_current(Pool& pool) {
  const EffectDef& row = *pool.def;
  pool.current = &version(pool, {.resource = table_->resource(pool.row),
                                 .linger = row.linger,
                                 .group = row.group.empty() ? 0 : Name(row.group.text).hash(),
                                 .priority = row.priority,
                                 .on_parent_lost = row.on_parent_lost,
                                 .loop = row.loop,
                                 .hold_while_attached = row.hold_while_attached,
                                 .inherit_rotation = row.inherit_rotation,
                                 .inherit_scale = row.inherit_scale,
                                 .unscaled = row.unscaled});
  return *pool.current;
}

RowVersion& Pools::version(Pool& pool, const Columns& columns) {
  const auto known = std::ranges::find(pool.versions, columns, &RowVersion::columns);
  if (known != pool.versions.end()) return *known;
  RowVersion& made = pool.versions.emplace_back(pool, columns, group_named(columns.group), core_.memory);
  made.is_reusable = pool.def != nullptr && columns.resource == table_->resource(pool.row);
  return made;
}

void Pools::drop_unused_versions() {
  for (const std::uint32_t index : used_) {
    Pool& pool = pools_[index];
    pool.versions.remove_if(
        [&](const RowVersion& version) { return version.instance_count == 0 && &version != pool.current; });
  }
}

Group* Pools::group_named(std::uint64_t hash) {
  if (hash == 0) return nullptr;
  const std::uint32_t known = by_group_name_.insert(hash, group_count_);
  return known != none ? &groups_[known] : &groups_.make(group_count_++);
}

KINECUE_COLD std::uint32_t Pools::create(Pool& pool, Resource resource) {
  const std::uint32_t object = objects_.create(table_->row_with(pool.row, resource), pool.index);
  if (object != none) ++pool.counters.created;
  return object;
}

void Pools::push_free(Pool& pool, std::uint32_t object, ObjectRecord& record) {
  pool.free.push(object, record);
  ++pool.counters.free;
}

void Pools::erase_free(Pool& pool, std::uint32_t object) {
  pool.free.erase(object, objects_);
  --pool.counters.free;
}

void Pools::take_free(Pool& pool, const ObjectRecord& record) {
  KINECUE_ASSERT(&record == &objects_[pool.free.newest()]);
  pool.free.pop(record);
  if (!pool.free.empty()) prefetch(&objects_[pool.free.newest()]);
  --pool.counters.free;
}

std::uint32_t Pools::take(const RowVersion& version) {
  Pool& pool = version.pool;
  if (version.is_reusable && !pool.free.empty()) {
    const std::uint32_t object = pool.free.newest();
    take_free(pool, objects_[object]);
    if (!objects_[object].is_lost) return object;
    objects_.destroy(object);
  }
  return create(pool, version.columns.resource);
}

KINECUE_COLD void Pools::report_failure(const RowVersion& version) {
  objects_.report_failure(table_->row_with(version.pool.row, version.columns.resource));
}

void Pools::put_back(Pool& pool, std::uint32_t object, ObjectRecord& record, bool is_reusable) {
  record.instance = none;
  objects_.recycle(record);
  if (is_reusable && !record.is_lost && (pool.max_count == none || room_in(pool) > 0))
    return push_free(pool, object, record);
  discard(pool, object);
}

KINECUE_COLD void Pools::discard(Pool& pool, std::uint32_t object) {
  objects_.destroy(object);
  // The refill waits, because a spawn that is taking this instance's place does not count in the pool yet.
  if (is_prewarmed_) core_.defer(*this, pool.index, 0);
}

void Pools::put_back_all(std::span<const Returned> returned) {
  for (const auto& [object, is_reusable] : returned) {
    objects_[object].instance = none;
    objects_.recycle(object);
    if (is_reusable) {
      push_free(pools_[objects_[object].pool], object);
    } else {
      objects_.destroy(object);
    }
  }
}

void Pools::run_deferred(std::uint32_t index, std::uint32_t /*generation*/, bool /*cut*/) {
  add_free(pools_[index], shortfall_of(pools_[index]));
}

bool Pools::replace(std::uint32_t object, const RowVersion* version) {
  Pool& pool = pools_[objects_[object].pool];
  if (pool.def == nullptr) return false;
  mark_used(pool);
  const EffectRow row =
      table_->row_with(pool.row, version != nullptr ? version->columns.resource : table_->resource(pool.row));
  if (objects_.replace(object, row)) {
    ++pool.counters.created;
    return true;
  }
  objects_.report_failure(row);
  if (version == nullptr) {
    erase_free(pool, object);
    objects_.destroy(object);
  }
  return false;
}

bool Pools::add_free(Pool& pool, std::size_t count) {
  for (; count > 0 && room_in(pool) > 0; --count) {
    const std::uint32_t object = create(pool, table_->resource(pool.row));
    if (object == none) {
      objects_.report_failure(table_->row_at(pool.row));
      return false;
    }
    push_free(pool, object);
  }
  return true;
}

std::size_t Pools::shrink(Pool& pool, std::uint32_t size) {
  std::size_t destroyed = 0;
  for (; !pool.free.empty() && pool.size() > size; ++destroyed) {
    const std::uint32_t object = pool.free.oldest(objects_);
    erase_free(pool, object);
    objects_.destroy(object);
  }
  return destroyed;
}

void Pools::prewarm(std::size_t count) {
  for (; prewarm_row_ < table_->size(); prewarmed_ += (*table_)[prewarm_row_++].repeat_count) {
    if ((*table_)[prewarm_row_].repeat_count == 0) continue;
    Pool& pool = of_row(prewarm_row_);
    const std::size_t wanted = shortfall_of(pool);
    const std::size_t batch = std::min(wanted, count);
    count -= batch;
    // A row whose backend fails is passed over, so that it gives one error and a loading screen still ends.
    if (add_free(pool, batch) && batch < wanted) return;
  }
  is_prewarmed_ = true;
}

PrewarmProgress Pools::prewarm_progress() const {
  const Pool* pool = prewarm_row_ < table_->size() ? by_row_[prewarm_row_] : nullptr;
  const std::size_t part = pool != nullptr ? pool->def->repeat_count - shortfall_of(*pool) : 0;
  return {prewarmed_ + part, table_->prewarm_total()};
}

std::size_t Pools::trim() {
  std::size_t destroyed = 0;
  for (const std::uint32_t index : used_) {
    Pool& pool = pools_[index];
    if (pool.def != nullptr) destroyed += shrink(pool, pool.def->repeat_count);
  }
  return destroyed;
}

void Pools::reload(std::shared_ptr<const EffectTable> table) {
  const std::shared_ptr<const EffectTable> old = std::exchange(table_, std::move(table));
  by_row_.assign(table_->size(), nullptr);
  by_key_.clear();
  key_count_ = 0;
  Vector<Pool*> outdated(&core_.memory);
  for (std::uint32_t index = 0; index < size_; ++index) {
    Pool& pool = pools_[index];
    const std::uint32_t old_row = pool.row;
    link_to_row(pool);
    if (old_row == none || pool.def == nullptr || old->resource(old_row) != table_->resource(pool.row)) {
      outdated.push_back(&pool);
    }
  }
  prewarm_row_ = 0;
  prewarmed_ = 0;

  // Only now may a backend be called, since it can read the pools.
  for (Pool* pool : outdated) {
    pool->length.reset();
    shrink(*pool, 0);
  }
  for (Pool* pool : by_row_) {
    if (pool != nullptr && pool->def->max_count != 0) shrink(*pool, pool->def->max_count);
  }
  if (is_prewarmed_) prewarm(everything);
  for (Pool* pool : by_row_) {
    if (pool != nullptr && pool->counters.created > pool->def->repeat_count) mark_used(*pool);
  }
}

}  // namespace kinecue::detail::effects
