// The fast path: a channel with one plain writer is a row in the bucket for its ease and shape.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "core/clock.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "values/kernels.hpp"

namespace kinecue::detail {

using Floats = std::array<float, 4>;

/// Where a step lies on a clock: `direction · (local time − origin)` ticks of its `duration` have passed.
struct Span {
  Ticks origin = 0;
  Ticks duration = 0;
  int direction = 1;

  Ticks passed(Ticks local) const { return direction * (local - origin); }
};

/// A row to add. Its numbers start at the first component that it writes.
struct Row {
  enum class Shape : std::uint8_t { line, offset, turn };

  Shape shape = Shape::line;
  Ease ease = Ease::linear;
  std::uint8_t first = 0;
  std::uint8_t width = 0;
  Floats from{};
  /// For a turn, `Slerp::across`.
  Floats delta{};
  /// For an offset, what was last written; for a turn, `Slerp::turns`.
  Floats extra{};
};

/// A base's way between two values, on the components in `mask`, which lie side by side.
struct Line {
  Ease ease;
  unsigned mask;
  const float* from;
  const float* to;

  std::size_t first() const { return static_cast<std::size_t>(std::countr_zero(mask)); }
  std::size_t width() const { return static_cast<std::size_t>(std::bit_width(mask)) - first(); }
};

/// An offset row as the game's changes have left it.
struct OffsetState {
  Floats from{};
  Floats last{};
};

/// Rows are kept apart by tiles of neighbouring targets. A game's objects mostly lie in the order of their targets, so
/// a tile's writes stay within the cache however its rows have been shuffled, and whatever their eases.
class Buckets {
 public:
  Buckets(Memory& memory, VectorPath path);
  Buckets(const Buckets&) = delete;
  Buckets& operator=(const Buckets&) = delete;

  /// `id` stays where it is, and holds the row's number as rows move. `components` are the channel's.
  void add(std::uint32_t& id, std::uint32_t target, float* components, const Row& row, const Clock& clock,
           const Span& span);
  /// The same for a line, with no `Row` between.
  KINECUE_INLINE void add(std::uint32_t& id, std::uint32_t target, float* components, const Line& line,
                          const Clock& clock, const Span& span) {
    put(add_timed(id, target, line.ease, line.width() - 1, clock, span), components, line);
  }
  /// Puts a `Line` or a `Row` in place of one of its shape on the same components, if it belongs in the same bucket.
  template <class Shape>
  KINECUE_INLINE bool rewrite(std::uint32_t id, float* components, const Shape& row, const Clock& clock,
                              const Span& span) {
    const Block block = blocks_[id / block_rows];
    const bool scaled = is_scaled(clock, span);
    if (block.bucket->ease != static_cast<std::uint8_t>(row.ease) || block.bucket->scaled != scaled) return false;
    put_timing(block, id % block_rows, clock, span);
    put(block.row(id % block_rows), components, row);
    return true;
  }
  /// Starts a row again, on the same clock and for the same duration.
  KINECUE_INLINE void retime(std::uint32_t id, const Clock& clock, const Span& span) {
    const Block block = blocks_[id / block_rows];
    if (block.is_scaled()) return put_timing(block, id % block_rows, clock, span);
    block.starts()[id % block_rows] = start_of(clock, span);
  }
  /// Sets `id` to `none`.
  void remove(std::uint32_t& id);

  /// The channel's components have moved in memory.
  void redirect(std::uint32_t id, const float* old_components, float* new_components);
  /// Writes what a pass at `now` would, but into `copy`, a copy of `components`; and changes nothing.
  void peek(std::uint32_t id, Ticks now, const float* components, float* copy) const;
  OffsetState offset_state(std::uint32_t id) const;
  void prefetch_timing(std::uint32_t id) const { prefetch(blocks_[id / block_rows].timing(id % block_rows)); }
  void prefetch_row(std::uint32_t id) const {
    const Block block = blocks_[id / block_rows];
    prefetch(block.timing(id % block_rows));
    prefetch(block.durations() + id % block_rows);
    prefetch(block.row(id % block_rows));
    prefetch(block.row(id % block_rows + 1) - 1);
    prefetch(block.ids() + id % block_rows);
  }

  /// Writes every row's value.
  void sample(Ticks now);

  VectorPath path() const { return kernels_.path; }

 private:
  static constexpr std::uint32_t tile_size = 8192;

  struct Bucket;

  /// The timings of its rows, then the rows, then where each one's id is kept.
  struct Block {
    std::byte* bytes = nullptr;
    Bucket* bucket = nullptr;
    std::uint32_t timing_size = 0;
    std::uint32_t row_size = 0;

    bool is_scaled() const { return timing_size == sizeof(ScaledTiming); }
    std::uint32_t* starts() const { return reinterpret_cast<std::uint32_t*>(bytes); }
    float* durations() const { return reinterpret_cast<float*>(starts() + block_rows); }
    ScaledTiming* scaled() const { return reinterpret_cast<ScaledTiming*>(bytes); }
    const void* timing(std::size_t row) const {
      return is_scaled() ? static_cast<const void*>(scaled() + row) : starts() + row;
    }
    std::byte* row(std::size_t row) const { return bytes + block_rows * timing_size + row * row_size; }
    std::uint32_t** ids() const { return reinterpret_cast<std::uint32_t**>(row(block_rows)); }
    std::size_t size() const { return block_rows * (timing_size + row_size + sizeof(std::uint32_t*)); }
  };

  struct Bucket {
    /// Its last block, the id of that block's first row, and how many rows it has. Every other block is full.
    Block last;
    std::uint32_t first_id;
    std::uint32_t last_count;
    std::uint8_t ease;
    std::uint8_t shape;
    bool scaled;
    Vector<std::uint32_t> blocks;
  };

  struct Tile {
    explicit Tile(Memory& memory) : buckets(&memory) {}

    std::array<Bucket*, penner_count * shape_count * 2> by_kind{};
    Vector<Bucket*> buckets;
  };

  static std::size_t kind_of(Ease ease, std::size_t shape, bool scaled) {
    return (shape * 2 + (scaled ? 1 : 0)) * penner_count + static_cast<std::size_t>(ease);
  }

  template <std::size_t width>
  KINECUE_INLINE static void put_line(std::byte* place, float* out, const float* from, const float* to) {
    auto* row = new (place) LineRow<width>;
    row->out = out;
    for (std::size_t at = 0; at < width; ++at) {
      const float start = from[at];
      row->from[at] = start;
      row->delta[at] = to[at] - start;
    }
  }

  static void put(std::byte* place, float* components, const Row& row);
  KINECUE_INLINE static void put(std::byte* place, float* components, const Line& line) {
    const std::size_t first = line.first();
    if (line.width() == 3) return put_line<3>(place, components + first, line.from + first, line.to + first);
    if (line.width() == 1) return put_line<1>(place, components + first, line.from + first, line.to + first);
    if (line.width() == 4) return put_line<4>(place, components + first, line.from + first, line.to + first);
    put_line<2>(place, components + first, line.from + first, line.to + first);
  }

  static bool is_scaled(const Clock& clock, const Span& span) {
    return clock.rate != 1 || span.duration > std::numeric_limits<std::int32_t>::max();
  }

  static std::uint32_t start_of(const Clock& clock, const Span& span) {
    return static_cast<std::uint32_t>(clock.anchor + (span.origin - clock.local_at_anchor));
  }

  KINECUE_INLINE static void put_timing(const Block& block, std::size_t row, const Clock& clock, const Span& span) {
    if (block.is_scaled()) {
      block.scaled()[row] = {static_cast<double>(clock.anchor), span.direction * clock.rate,
                             static_cast<double>(span.passed(clock.local_at_anchor)),
                             static_cast<double>(span.duration)};
    } else {
      block.starts()[row] = start_of(clock, span);
      block.durations()[row] = static_cast<float>(span.direction * span.duration);
    }
  }

  /// Gives a new row its id and its timing, and returns the place for the rest.
  KINECUE_INLINE std::byte* add_timed(std::uint32_t& id, std::uint32_t target, Ease ease, std::size_t shape,
                                      const Clock& clock, const Span& span) {
    const bool scaled = is_scaled(clock, span);
    const std::uint32_t tile = target / tile_size;
    Bucket* bucket = tile < tiles_.size() ? tiles_[tile]->by_kind[kind_of(ease, shape, scaled)] : nullptr;
    if (bucket == nullptr || bucket->last_count == block_rows) bucket = &with_room(tile, ease, shape, scaled);
    const Block block = bucket->last;
    const std::uint32_t at = bucket->last_count++;
    id = bucket->first_id + at;
    block.ids()[at] = &id;
    put_timing(block, at, clock, span);
    return block.row(at);
  }
  Bucket& with_room(std::uint32_t tile, Ease ease, std::size_t shape, bool scaled);
  void drop_last_block(Bucket& bucket);
  void run(const Bucket& bucket, const void* timings, std::byte* rows, std::size_t count, Ticks now,
           Ahead ahead = {}) const;
  void sample(const Block& block, const Block& next, Ticks now) const;

  Memory& memory_;
  const Kernels& kernels_;
  Vector<Tile*> tiles_;
  Vector<Block> blocks_;
  Vector<std::uint32_t> spare_blocks_;
  bool is_backward_ = false;
};

}  // namespace kinecue::detail
