#include "values/buckets.hpp"

#include <cstring>

namespace kinecue::detail {
namespace {

constexpr std::array<std::uint8_t, shape_count> row_sizes = {
    sizeof(LineRow<1>),   sizeof(LineRow<2>),   sizeof(LineRow<3>),   sizeof(LineRow<4>), sizeof(OffsetRow<1>),
    sizeof(OffsetRow<2>), sizeof(OffsetRow<3>), sizeof(OffsetRow<4>), sizeof(TurnRow)};

std::size_t shape_of(const Row& row) {
  if (row.shape == Row::Shape::turn) return turn_shape;
  return (row.shape == Row::Shape::offset ? first_offset_shape : 0) + row.width - 1;
}

template <std::size_t width>
std::array<float, width> head(const Floats& floats) {
  std::array<float, width> first{};
  for (std::size_t at = 0; at < width; ++at) first[at] = floats[at];
  return first;
}

template <std::size_t width>
void put_row(std::byte* place, float* out, const Row& row) {
  if (row.shape == Row::Shape::line) {
    new (place) LineRow<width>{out, head<width>(row.from), head<width>(row.delta)};
  } else if (row.shape == Row::Shape::offset) {
    new (place) OffsetRow<width>{out, head<width>(row.from), head<width>(row.delta), head<width>(row.extra)};
  } else {
    new (place) TurnRow{out, {row.from, row.delta, row.extra[0]}};
  }
}

// Every kind of row starts with its pointer.
float* out_of(const std::byte* row) {
  float* out = nullptr;
  std::memcpy(&out, row, sizeof out);
  return out;
}

void set_out(std::byte* row, float* out) { std::memcpy(row, &out, sizeof out); }

// Rows are a few words long, which a loop copies faster than a call does.
void copy_words(std::byte* to, const std::byte* from, std::size_t size) {
  for (std::size_t at = 0; at < size; at += sizeof(void*)) std::memmove(to + at, from + at, sizeof(void*));
}

}  // namespace

Buckets::Buckets(Memory& memory, VectorPath path)
    : memory_(memory), kernels_(kernels_for(path)), tiles_(&memory), blocks_(&memory), spare_blocks_(&memory) {}

Buckets::Bucket& Buckets::with_room(std::uint32_t tile, Ease ease, std::size_t shape, bool scaled) {
  while (tile >= tiles_.size()) tiles_.push_back(memory_.make<Tile>(memory_));
  Bucket*& bucket = tiles_[tile]->by_kind[kind_of(ease, shape, scaled)];
  if (bucket == nullptr) {
    bucket = memory_.make<Bucket>(Bucket{.ease = static_cast<std::uint8_t>(ease),
                                         .shape = static_cast<std::uint8_t>(shape),
                                         .scaled = scaled,
                                         .blocks = Vector<std::uint32_t>(&memory_)});
    tiles_[tile]->buckets.push_back(bucket);
  }
  if (spare_blocks_.empty()) {
    spare_blocks_.push_back(static_cast<std::uint32_t>(blocks_.size()));
    blocks_.emplace_back();
  }
  const std::uint32_t number = bucket->blocks.emplace_back(spare_blocks_.back());
  spare_blocks_.pop_back();

  Block& block = blocks_[number];
  block = {nullptr, bucket, static_cast<std::uint32_t>(scaled ? sizeof(ScaledTiming) : plain_timing_size),
           row_sizes[shape]};
  block.bytes = static_cast<std::byte*>(memory_.allocate(block.size(), cache_line));
  bucket->last = block;
  bucket->first_id = number * static_cast<std::uint32_t>(block_rows);
  bucket->last_count = 0;
  return *bucket;
}

void Buckets::drop_last_block(Bucket& bucket) {
  memory_.deallocate(bucket.last.bytes, bucket.last.size(), cache_line);
  spare_blocks_.push_back(bucket.blocks.back());
  bucket.blocks.pop_back();
  bucket.last_count = block_rows;
  if (bucket.blocks.empty()) return;
  bucket.last = blocks_[bucket.blocks.back()];
  bucket.first_id = bucket.blocks.back() * static_cast<std::uint32_t>(block_rows);
}

void Buckets::add(std::uint32_t& id, std::uint32_t target, float* components, const Row& row, const Clock& clock,
                  const Span& span) {
  put(add_timed(id, target, row.ease, shape_of(row), clock, span), components, row);
}

void Buckets::put(std::byte* place, float* components, const Row& row) {
  static constexpr std::array by_width = {put_row<1>, put_row<2>, put_row<3>, put_row<4>};
  by_width[row.width - 1U](place, components + row.first, row);
}

void Buckets::remove(std::uint32_t& id) {
  const Block hole = blocks_[id / block_rows];
  Bucket& bucket = *hole.bucket;
  const Block last = bucket.last;
  const std::size_t to = id % block_rows;
  const std::size_t from = --bucket.last_count;

  if (hole.is_scaled()) {
    hole.scaled()[to] = last.scaled()[from];
  } else {
    hole.starts()[to] = last.starts()[from];
    hole.durations()[to] = last.durations()[from];
  }
  copy_words(hole.row(to), last.row(from), hole.row_size);
  std::uint32_t* moved = last.ids()[from];
  hole.ids()[to] = moved;
  *moved = id;
  id = none;
  if (from == 0) return drop_last_block(bucket);
  // The next to move, long before the store to it would hold up all that follow.
  prefetch(last.ids()[from - 1]);
}

void Buckets::redirect(std::uint32_t id, const float* old_components, float* new_components) {
  std::byte* row = blocks_[id / block_rows].row(id % block_rows);
  set_out(row, new_components + (out_of(row) - old_components));
}

void Buckets::peek(std::uint32_t id, Ticks now, const float* components, float* copy) const {
  const Block block = blocks_[id / block_rows];
  alignas(void*) std::array<std::byte, sizeof(OffsetRow<4>)> row{};
  std::memcpy(row.data(), block.row(id % block_rows), block.row_size);
  set_out(row.data(), copy + (out_of(row.data()) - components));
  run(*block.bucket, block.timing(id % block_rows), row.data(), 1, now);
}

OffsetState Buckets::offset_state(std::uint32_t id) const {
  const Block block = blocks_[id / block_rows];
  const std::size_t size = (block.bucket->shape - first_offset_shape + 1) * sizeof(float);
  const std::byte* from = block.row(id % block_rows) + sizeof(float*);
  OffsetState state;
  std::memcpy(state.from.data(), from, size);
  std::memcpy(state.last.data(), from + 2 * size, size);
  return state;
}

void Buckets::run(const Bucket& bucket, const void* timings, std::byte* rows, std::size_t count, Ticks now,
                  Ahead ahead) const {
  alignas(cache_line) std::array<float, block_rows> progress;
  kernels_.progress[bucket.scaled ? 1 : 0](timings, count, now, progress.data());
  kernels_.ease[bucket.ease](progress.data(), count);
  kernels_.write[bucket.shape](rows, count, progress.data(), ahead);
}

void Buckets::sample(const Block& block, const Block& next, Ticks now) const {
  const Bucket& bucket = *block.bucket;
  const std::size_t count = block.bytes == bucket.last.bytes ? bucket.last_count : block_rows;
  if (path() != VectorPath::scalar) {
    return run(bucket, block.bytes, block.row(0), count, now, {next.bytes, next.timing_size + next.row_size});
  }
  for (std::size_t row = 0; row < count; ++row) run(bucket, block.timing(row), block.row(row), 1, now);
}

void Buckets::sample(Ticks now) {
  const Block* waiting = nullptr;
  // Every other pass goes through the tiles backwards, and so starts with those that are still in the cache.
  is_backward_ = !is_backward_;
  for (std::size_t at = 0; at < tiles_.size(); ++at) {
    for (const Bucket* bucket : tiles_[is_backward_ ? tiles_.size() - 1 - at : at]->buckets) {
      for (const std::uint32_t index : bucket->blocks) {
        if (waiting != nullptr) sample(*waiting, blocks_[index], now);
        waiting = &blocks_[index];
      }
    }
  }
  if (waiting != nullptr) sample(*waiting, {}, now);
}

}  // namespace kinecue::detail
