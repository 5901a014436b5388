// The pool of each row: its free objects, its counters, and the versions of the row that its instances use.
//
// What a spawn does depends on the live and lingering instances alone. The free objects are only a cache, so two worlds
// that prewarm or trim differently still simulate alike.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <set>

#include "core/clock.hpp"
#include "core/core.hpp"
#include "core/index_list.hpp"
#include "core/vectors.hpp"
#include "effects/compile/effect_table.hpp"
#include "effects/run/free_objects.hpp"
#include "effects/run/objects.hpp"
#include "kinecue/effects.hpp"

namespace kinecue::detail::effects {

/// The columns that an instance still needs after its spawn.
struct Columns {
  Resource resource;
  Ticks linger = 0;
  /// The hash of the group's name, or 0.
  std::uint64_t group = 0;
  std::int32_t priority = 0;
  OnParentLost on_parent_lost = OnParentLost::finish;
  bool loop = false;
  bool hold_while_attached = false;
  bool inherit_rotation = false;
  bool inherit_scale = false;
  bool unscaled = false;

  friend bool operator==(const Columns& left, const Columns& right) = default;
};

struct GroupMember {
  std::int32_t priority;
  std::uint64_t order;
  std::uint32_t instance;

  // NOLINTNEXTLINE(modernize-use-nullptr): it finds a 0 in what the compiler writes
  friend auto operator<=>(const GroupMember& left, const GroupMember& right) = default;
};

/// A group's live instances, in the order in which spawns at its cap take their places.
using Group = std::pmr::set<GroupMember>;

struct Pool;

/// A row as it was when some instances spawned. It owns its text, so that they can finish as they were after a reload.
struct RowVersion {
  RowVersion(Pool& owner, const Columns& row_columns, Group* members, Memory& memory);
  RowVersion(const RowVersion&) = delete;
  RowVersion& operator=(const RowVersion&) = delete;

  Columns columns;
  Pool& pool;
  Group* group;
  /// How many live and lingering instances have this version.
  std::uint32_t instance_count = 0;
  /// Whether the row still names its resource, so that its objects can be used again.
  bool is_reusable = false;
  String file_path;
};

/// The fields that a plain spawn and an expiry touch come first.
struct alignas(cache_line) Pool {
  struct Plain {
    Vec3 offset;
    float scale;
    Ticks duration;
  };

  explicit Pool(Memory* memory) : versions(memory), id_text(memory) {}

  /// All its instances: live, lingering and free.
  std::uint32_t size() const { return counters.live + lingering_count + counters.free; }

  Name id;
  /// Instances, in the order of their spawns. The first one's `previous` link is not kept up.
  IndexList live;
  FreeObjects free;
  std::uint32_t lingering_count = 0;
  /// The row's; `none` if it has none, and 0 once the row is gone.
  std::uint32_t max_count = 0;
  PoolCounters counters;

  /// The version that new instances get. Null until the first spawn since the table was loaded.
  RowVersion* current = nullptr;
  /// The time since the last spawn that succeeded, for the cooldown.
  std::optional<Clock> since_spawn;
  /// Set by a spawn that finds the row fit for plain spawns, which then need not read it. While it is set, the pool
  /// `is_used` and has a `current` version.
  std::optional<Plain> plain;
  /// Whether it differs from a pool that was only prewarmed, and so belongs in a snapshot.
  bool is_used = false;

  /// Null, with `row` at `none`, once the row is gone.
  const EffectDef* def = nullptr;
  /// The row's tween, or null.
  const Plan* tween = nullptr;
  std::uint32_t row = none;
  std::uint32_t index = none;
  /// The length that the backend has reported for the resource.
  std::optional<Ticks> length;
  /// Instances, in the order of their ends.
  IndexList lingering;

  std::pmr::list<RowVersion> versions;
  /// The text of `id`. The pool owns a copy because events, which point at it, can outlast the row.
  String id_text;
};

class Pools final : private DeferredTask {
 public:
  struct Returned {
    std::uint32_t object;
    bool is_reusable;
  };

  Pools(Core& core, Objects& objects, std::shared_ptr<const EffectTable> table, bool prewarm);

  const EffectTable& table() const { return *table_; }
  Pool& operator[](std::uint32_t index) const { return pools_[index]; }

  /// By the row's id or name; null if there is no such row.
  Pool* find(const Name& name) {
    const std::uint32_t index = by_key_.find(name.hash());
    return index != none ? &pools_[index] : find_in_table(name);
  }
  /// The pool that has or had this id, made if need be.
  Pool& with_id(std::string_view id);
  std::optional<PoolCounters> counters(Name name) const;
  /// These two give null until the pool, or the group, has been needed.
  const Pool* existing(std::uint32_t row) const { return by_row_[row]; }
  const Group* existing_group(Name name) const;

  void mark_used(Pool& pool);
  /// The indices of the used pools, in an order that does not depend on the world's history.
  const Vector<std::uint32_t>& used() const;
  /// Resets the counters of each used pool, and destroys its free objects above `max_count`.
  void reset_counters();

  /// The pool must have a row.
  RowVersion& current_version(Pool& pool) { return pool.current != nullptr ? *pool.current : make_current(pool); }
  RowVersion& version(Pool& pool, const Columns& columns);
  /// Drops the old versions that no instance has. No instance may be between `begin_end` and `finish_end`.
  void drop_unused_versions();

  /// A hidden object of the version's resource, free or new. If the backend fails it gives `none`, and the caller
  /// calls `report_failure`.
  std::uint32_t take(const RowVersion& version);
  void report_failure(const RowVersion& version);
  /// Takes `pool.free.newest()`, whose record this is.
  void take_free(Pool& pool, const ObjectRecord& record);
  /// Frees or destroys an object whose instance has left the pool's lists.
  void put_back(std::uint32_t object, bool is_reusable) {
    put_back(pools_[objects_[object].pool], object, objects_[object], is_reusable);
  }
  /// The same for a caller that has the object's pool and record at hand.
  void put_back(Pool& pool, std::uint32_t object, ObjectRecord& record, bool is_reusable);
  /// The same without regard to `max_count`, for a restore, which hands them out again and then calls `reset_counters`.
  void put_back_all(std::span<const Returned> returned);
  /// Replaces a lost object, of this version if an instance has it. False, with an error reported, if that fails.
  bool replace(std::uint32_t object, const RowVersion* version);

  /// Creates up to `count` free objects, within `max_count`. False, with an error reported, if the backend fails.
  bool add_free(Pool& pool, std::size_t count);
  /// Destroys free objects until the pool has no more than `size` instances. Returns how many.
  std::size_t shrink(Pool& pool, std::uint32_t size);

  void prewarm(std::size_t count);
  PrewarmProgress prewarm_progress() const;
  std::size_t trim();

  void reload(std::shared_ptr<const EffectTable> table);

 private:
  /// Refills the pool at `index` to its `repeat_count`.
  void run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) override;

  Pool* find_in_table(const Name& name);
  Pool& of_row(std::uint32_t row);
  void link_to_row(Pool& pool);
  RowVersion& make_current(Pool& pool);
  Group* group_named(std::uint64_t hash);
  std::uint32_t create(Pool& pool, Resource resource);
  void push_free(Pool& pool, std::uint32_t object) { push_free(pool, object, objects_[object]); }
  void push_free(Pool& pool, std::uint32_t object, ObjectRecord& record);
  void erase_free(Pool& pool, std::uint32_t object);
  void discard(Pool& pool, std::uint32_t object);

  Core& core_;
  Objects& objects_;
  std::shared_ptr<const EffectTable> table_;

  /// A pool is made when it is first needed, and lasts as long as the world.
  Paged<Pool> pools_;
  std::uint32_t size_ = 0;
  NameMap by_id_;
  Vector<Pool*> by_row_;
  /// The pools that `find` has found in the present table, by the id or name that it was given.
  NameMap by_key_;
  std::size_t key_count_ = 0;
  mutable Vector<std::uint32_t> used_;
  mutable bool is_used_sorted_ = true;

  Paged<Group> groups_;
  std::uint32_t group_count_ = 0;
  NameMap by_group_name_;

  /// The rows before this one are prewarmed, and `prewarmed_` is the sum of their `repeat_count`.
  std::uint32_t prewarm_row_ = 0;
  std::size_t prewarmed_ = 0;
  /// Once prewarming has been completed, pools are kept at their `repeat_count` without being asked.
  bool is_prewarmed_ = false;
};

}  // namespace kinecue::detail::effects
