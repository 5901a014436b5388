// The fast path: a channel with one plain writer is a row in the bucket for its ease and shape.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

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

/// An offset row as the game's changes have left it.
struct OffsetState {
  Floats from{};
  Floats last{};
};

class Buckets {
 public:
  Buckets(Memory& memory, VectorPath path);
  Buckets(const Buckets&) = delete;
  Buckets& operator=(const Buckets&) = delete;

  /// `id` stays where it is, and holds the row's number as rows move. `components` are the channel's.
  void add(std::uint32_t& id, float* components, const Row& row, const Clock& clock, const Span& span);
  /// Sets `id` to `none`.
  void remove(std::uint32_t& id);

  /// The channel's components have moved in memory.
  void redirect(std::uint32_t id, const float* old_components, float* new_components);
  /// Writes what a pass at `now` would, but into `copy`, a copy of `components`; and changes nothing.
  void peek(std::uint32_t id, Ticks now, const float* components, float* copy) const;
  OffsetState offset_state(std::uint32_t id) const;
  void prefetch_row(std::uint32_t id) const;

  /// Writes every row's value.
  void sample(Ticks now);

  VectorPath path() const { return kernels_.path; }

 private:
  struct Bucket {
    std::uint8_t ease;
    std::uint8_t shape;
    bool scaled;
    std::uint8_t timing_size;
    std::uint8_t row_size;
    /// How many rows the last block has. Every other block is full.
    std::uint32_t last_count = block_rows;
    Vector<std::uint32_t> blocks;

    std::size_t block_size() const { return block_rows * (timing_size + row_size + sizeof(std::uint32_t*)); }
  };

  /// The timings of its rows, then the rows, then where each one's id is kept.
  struct Block {
    std::byte* bytes;
    Bucket* bucket;

    std::byte* timing(std::size_t row) const { return bytes + row * bucket->timing_size; }
    std::byte* row(std::size_t row) const { return timing(block_rows) + row * bucket->row_size; }
    std::uint32_t** ids() const { return reinterpret_cast<std::uint32_t**>(row(block_rows)); }
  };

  Bucket& bucket_for(std::size_t ease, std::size_t shape, bool scaled);
  void add_block(Bucket& bucket);
  void run(const Bucket& bucket, const std::byte* timings, std::byte* rows, std::size_t count, Ticks now) const;

  Memory& memory_;
  const Kernels& kernels_;
  std::array<Bucket*, penner_count * shape_count * 2> by_kind_{};
  Vector<Bucket*> buckets_;
  Vector<Block> blocks_;
  Vector<std::uint32_t> spare_blocks_;
};

}  // namespace kinecue::detail
