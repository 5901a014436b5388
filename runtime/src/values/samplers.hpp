// The store of samplers. A sampler is a copy of one active move, laid out for the kernels, which write its value in
// every frame.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "core/assert.hpp"
#include "core/clock.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "values/kernels.hpp"
#include "values/motion.hpp"

namespace kinecue::detail {

/// Whether the kernels can sample this motion.
bool has_sampler(const Motion& motion, Output output);

/// What a new sampler writes to.
struct SamplerDestination {
  std::uint32_t target;
  /// The property's first component.
  float* memory;
  /// For a sampler that rides: the base, and what was last written.
  const Numbers* base = nullptr;
  const Numbers* shown = nullptr;
  /// For a sampler that adds: the sampler whose value it adds to.
  std::uint32_t under = none;
};

/// Samplers of one kind (shape, output, width and ease) share blocks of 64. A sampler never moves and keeps its id.
/// Removing one leaves a hole, which the next new one fills.
///
/// Blocks are also grouped by *tile*, a range of neighbouring target indices. A game's objects mostly lie in memory in
/// the order of their targets, so the writes of one tile stay within the cache, whatever the order of its samplers.
class Samplers {
 public:
  Samplers(Memory& memory, const HostEases& eases, VectorPath path);
  Samplers(const Samplers&) = delete;
  Samplers& operator=(const Samplers&) = delete;

  /// Finds or adds the kind of sampler for a move, and gives its number. The move's components must be contiguous, and
  /// be all curved or all straight, unless it `needs_whole_curve`: then they are all of the step's.
  std::uint32_t kind_for(const Move& move, Output output);
  /// Whether samplers of this kind are `LineSampler`s.
  bool is_line(std::uint32_t kind) const { return kinds_[kind]->is_line; }

  std::uint32_t add(std::uint32_t kind, const SamplerDestination& place, const Move& move, const Clock& clock);
  /// A new sampler whose caller has still to fill it.
  struct NewLine {
    std::uint32_t id = none;
    CompactTimings* timings = nullptr;
    std::byte* samplers = nullptr;

    /// It starts at this tick of the world.
    KINECUE_INLINE void set_timing(Ticks start, Ticks signed_duration) const {
      put_compact_timing(*timings, id % block_size, start, signed_duration);
    }
    /// The three pointers are to the first component that it writes.
    template <std::size_t width>
    KINECUE_INLINE void set_line(float* out, const double* from, const double* to) const {
      put_line<width>(samplers + id % block_size * sizeof(LineSampler<width>), out, from, to);
    }
  };
  /// A faster `add` for the most common case: a kind that `is_line`, on a clock with a rate of 1. If that would need a
  /// new block it adds nothing, and the result's `timings` is null.
  template <std::size_t width>
  KINECUE_INLINE NewLine try_add_line(std::uint32_t kind, std::uint32_t target) {
    Group* group = find_group(group_number(kind, target, false));
    if (group == nullptr || group->first_with_room == none) [[unlikely]]
      return {};
    Block& block = blocks_[group->first_with_room];
    const NewLine line{take_place(*group, block), &block.compact(), block.samplers};
    if (is_large()) prefetch_next_place(*group, sizeof(LineSampler<width>));
    return line;
  }
  /// The longest move that `CompactTimings` can hold.
  static constexpr Ticks longest_compact = std::numeric_limits<std::int32_t>::max();

  /// Starts a sampler's move again at this tick of the world. False, and no change, if it has a scaled timing.
  KINECUE_INLINE bool try_retime(std::uint32_t id, Ticks start) {
    const Block& block = blocks_[id / block_size];
    if (!block.is_scaled) block.compact().starts[id % block_size] = static_cast<std::uint32_t>(start);
    return !block.is_scaled;
  }
  /// The same for a sampler with a scaled timing. False if it has a compact one.
  bool try_retime_scaled(std::uint32_t id, const Clock& clock, const Span& span);
  KINECUE_INLINE void remove(std::uint32_t id) {
    Block& block = blocks_[id / block_size];
    KINECUE_ASSERT(contains(id));
    if (~block.live == 0) block.next_with_room = std::exchange(block.group->first_with_room, id / block_size);
    block.live &= ~(std::uint64_t{1} << (id % block_size));
    if (block.has_points) free_points(id);
  }

  /// The property's memory has moved.
  void redirect(std::uint32_t id, const float* old_memory, float* new_memory);
  /// Copies out what a riding sampler knows of its components, which start at `first`.
  void read_state(std::uint32_t id, std::size_t first, Numbers& base, Numbers& shown) const;
  /// The reverse.
  void write_state(std::uint32_t id, std::size_t first, const Numbers& base, const Numbers& shown);
  KINECUE_INLINE void prefetch_sampler(std::uint32_t id, bool only_timing) const {
    const Block& block = blocks_[id / block_size];
    prefetch(block.timings + id % block_size * (block.is_scaled ? sizeof(ScaledTiming) : sizeof(std::uint32_t)));
    if (only_timing) return;
    prefetch(bytes_of(id));
    if (block.group->kind->output == Output::ride) prefetch(block.bases(*block.group->kind) + id % block_size);
  }

  /// Writes every sampler's value.
  void sample(Ticks now);

  /// Whether the samplers are too many to stay in the cache.
  bool is_large() const { return is_large_; }
  VectorPath path() const { return kernels_.path; }
  bool contains(std::uint32_t id) const {
    return id / block_size < blocks_.size() && (blocks_[id / block_size].live >> (id % block_size)) % 2 == 1;
  }
  /// The memory that the sampler writes first.
  const float* output_of(std::uint32_t id) const { return reinterpret_cast<ReplaceOutput*>(bytes_of(id))->out; }
  std::size_t count() const;

 private:
  static constexpr std::uint32_t tile_size = 8192;
  /// About how many blocks stay in the cache from one frame to the next.
  static constexpr std::size_t cached_blocks = 512;

  struct Kind {
    Shape shape;
    Output output;
    std::uint8_t width;
    bool is_line;
    std::uint32_t motion_offset;
    std::uint32_t sampler_size;
    /// Null for ints.
    Kernels::Write write;
    /// `curve.points` refers to the copy below, because a kind outlives the library that it was first made for.
    Curve curve;
    Vector<double> points;

    std::size_t samplers_and_bases_size() const {
      return block_size * (sampler_size + (output == Output::ride ? sizeof(Numbers) : 0));
    }
    bool is_integer() const { return shape == Shape::integer || shape == Shape::frames; }
    bool has_waves() const { return shape != Shape::line && !is_integer(); }
  };

  /// The samplers of one kind and one sort of timing in one tile.
  struct Group {
    /// The head of the list of blocks that are not full.
    std::uint32_t first_with_room;
    Vector<std::uint32_t> blocks;
    const Kind* kind;
    bool is_scaled;
  };

  /// Its memory holds the timings, then the waves if its kind has any, then the samplers, and then their bases if they
  /// ride.
  struct Block {
    /// A bit for each place that holds a sampler.
    std::uint64_t live = 0;
    std::byte* timings = nullptr;
    std::byte* samplers = nullptr;
    Group* group = nullptr;
    std::uint32_t next_with_room = none;
    bool is_scaled = false;
    bool has_points = false;

    CompactTimings& compact() const { return *reinterpret_cast<CompactTimings*>(timings); }
    /// The index after that of the last live sampler.
    std::size_t end() const { return static_cast<std::size_t>(std::bit_width(live)); }
    std::size_t head_size() const { return static_cast<std::size_t>(samplers - timings); }
    Numbers* bases(const Kind& kind) const {
      return reinterpret_cast<Numbers*>(samplers + block_size * kind.sampler_size);
    }
    Waves* waves() const { return reinterpret_cast<Waves*>(samplers) - 1; }
  };

  /// The groups of a tile that have blocks. Samplers that add come in the second list, as they must be written last.
  using Tile = std::array<Vector<Group*>, 2>;

  /// The tick of the world at which the span starts, for a clock with a rate of 1.
  static Ticks start_of(const Clock& clock, const Span& span) {
    return clock.anchor + (span.origin - clock.local_at_anchor);
  }
  KINECUE_INLINE static void put_compact_timing(CompactTimings& timings, std::size_t index, Ticks start,
                                                Ticks signed_duration) {
    timings.starts[index] = static_cast<std::uint32_t>(start);
    timings.durations[index] = static_cast<float>(signed_duration);
  }
  static void put_scaled_timing(const Block& block, std::size_t index, const Clock& clock, Span span);

  template <std::size_t width>
  KINECUE_INLINE static void put_line(std::byte* place, float* out, const double* from, const double* to) {
    auto* line = new (place) LineSampler<width>;
    line->out = out;
    for (std::size_t at = 0; at < width; ++at) {
      const auto start = static_cast<float>(from[at]);
      line->from[at] = start;
      line->delta[at] = static_cast<float>(to[at]) - start;
    }
  }

  KINECUE_INLINE std::size_t group_number(std::uint32_t kind, std::uint32_t target, bool scaled) const {
    return (target / tile_size * most_kinds_ + kind) * 2 + (scaled ? 1 : 0);
  }
  KINECUE_INLINE Group* find_group(std::size_t number) const {
    return number < group_count_ ? groups_[number] : nullptr;
  }

  /// Takes the first hole of the block, which must be the group's `first_with_room`. Returns the new sampler's id.
  KINECUE_INLINE static std::uint32_t take_place(Group& group, Block& block) {
    const std::uint32_t id =
        group.first_with_room * std::uint32_t{block_size} + static_cast<std::uint32_t>(std::countr_zero(~block.live));
    block.live |= block.live + 1;
    if (~block.live == 0) group.first_with_room = block.next_with_room;
    return id;
  }

  KINECUE_INLINE void prefetch_next_place(const Group& group, std::size_t sampler_size) const {
    if (group.first_with_room == none) return;
    const Block& block = blocks_[group.first_with_room];
    const auto index = static_cast<std::size_t>(std::countr_zero(~block.live));
    prefetch(&block.compact().starts[index]);
    prefetch(&block.compact().durations[index]);
    prefetch(block.samplers + index * sampler_size);
  }

  std::byte* bytes_of(std::uint32_t id) const {
    const Block& block = blocks_[id / block_size];
    return block.samplers + id % block_size * block.group->kind->sampler_size;
  }
  Group& add_block(std::size_t group_index);
  void make_room_for_kinds();
  void free_empty_blocks(Group& group);
  /// Appends the groups' blocks to `to_sample_`, and frees those that have no samplers left.
  void list_blocks(Vector<Group*>& groups);
  void put_motion(std::uint32_t id, const Kind& kind, const Move& move);
  void free_points(std::uint32_t id);
  void sample(const Block& block, const Block& next, Ticks now) const;
  void sample(const Block& block, std::uint64_t live, const Block& next, Ticks now) const;

  Memory& memory_;
  const HostEases& eases_;
  const Kernels& kernels_;
  /// Kinds and groups hold nothing but the world's memory, so the world's end need not destroy them.
  Vector<Kind*> kinds_;
  NameMap kind_numbers_;
  /// Indexed by `group_number`: by tile, then by kind, then compact before scaled. An entry is null until it is needed.
  Vector<Group*> groups_;
  std::size_t group_count_ = 0;
  std::size_t most_kinds_ = 16;
  Vector<Tile> tiles_;
  Vector<Block> blocks_;
  Vector<std::uint32_t> spare_blocks_;
  /// The blocks that the pass is about to sample.
  Vector<const Block*> to_sample_;
  bool is_backward_ = false;
  bool is_large_ = false;
};

}  // namespace kinecue::detail
