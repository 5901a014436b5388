#include "values/buckets.hpp"

#include <cstring>
#include <limits>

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
void put_line(std::byte* place, float* out, const Row& row) {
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
    : memory_(memory), kernels_(kernels_for(path)), buckets_(&memory), blocks_(&memory), spare_blocks_(&memory) {}

Buckets::Bucket& Buckets::bucket_for(std::size_t ease, std::size_t shape, bool scaled) {
  Bucket*& bucket = by_kind_[(shape * 2 + (scaled ? 1 : 0)) * penner_count + ease];
  if (bucket == nullptr) {
    const auto timing_size = static_cast<std::uint8_t>(scaled ? sizeof(ScaledTiming) : sizeof(PlainTiming));
    bucket = memory_.make<Bucket>(Bucket{static_cast<std::uint8_t>(ease), static_cast<std::uint8_t>(shape), scaled,
                                         timing_size, row_sizes[shape], block_rows, Vector<std::uint32_t>(&memory_)});
    buckets_.push_back(bucket);
  }
  return *bucket;
}

void Buckets::add_block(Bucket& bucket) {
  if (spare_blocks_.empty()) {
    spare_blocks_.push_back(static_cast<std::uint32_t>(blocks_.size()));
    blocks_.emplace_back();
  }
  bucket.blocks.push_back(spare_blocks_.back());
  spare_blocks_.pop_back();
  blocks_[bucket.blocks.back()] = {static_cast<std::byte*>(memory_.allocate(bucket.block_size(), cache_line)), &bucket};
  bucket.last_count = 0;
}

void Buckets::add(std::uint32_t& id, float* components, const Row& row, const Clock& clock, const Span& span) {
  const bool scaled = clock.rate != 1 || span.duration > std::numeric_limits<std::int32_t>::max();
  Bucket& bucket = bucket_for(static_cast<std::size_t>(row.ease), shape_of(row), scaled);
  if (bucket.last_count == block_rows) add_block(bucket);
  const Block block = blocks_[bucket.blocks.back()];
  const std::uint32_t at = bucket.last_count++;
  id = bucket.blocks.back() * static_cast<std::uint32_t>(block_rows) + at;
  block.ids()[at] = &id;

  if (scaled) {
    new (block.timing(at))
        ScaledTiming{static_cast<double>(clock.anchor), span.direction * clock.rate,
                     static_cast<double>(span.passed(clock.local_at_anchor)), static_cast<double>(span.duration)};
  } else {
    new (block.timing(at)) PlainTiming{static_cast<std::uint32_t>(clock.anchor + (span.origin - clock.local_at_anchor)),
                                       static_cast<float>(span.direction * span.duration)};
  }
  static constexpr std::array put = {put_line<1>, put_line<2>, put_line<3>, put_line<4>};
  put[row.width - 1U](block.row(at), components + row.first, row);
}

void Buckets::remove(std::uint32_t& id) {
  const Block hole = blocks_[id / block_rows];
  Bucket& bucket = *hole.bucket;
  const Block last = blocks_[bucket.blocks.back()];
  const std::size_t to = id % block_rows;
  const std::size_t from = --bucket.last_count;

  copy_words(hole.timing(to), last.timing(from), bucket.timing_size);
  copy_words(hole.row(to), last.row(from), bucket.row_size);
  hole.ids()[to] = last.ids()[from];
  *last.ids()[from] = id;
  id = none;

  if (from > 0) return;
  memory_.deallocate(last.bytes, bucket.block_size(), cache_line);
  spare_blocks_.push_back(bucket.blocks.back());
  bucket.blocks.pop_back();
  bucket.last_count = block_rows;
}

void Buckets::redirect(std::uint32_t id, const float* old_components, float* new_components) {
  std::byte* row = blocks_[id / block_rows].row(id % block_rows);
  set_out(row, new_components + (out_of(row) - old_components));
}

void Buckets::peek(std::uint32_t id, Ticks now, const float* components, float* copy) const {
  const Block block = blocks_[id / block_rows];
  alignas(void*) std::array<std::byte, sizeof(OffsetRow<4>)> row{};
  std::memcpy(row.data(), block.row(id % block_rows), block.bucket->row_size);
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

void Buckets::prefetch_row(std::uint32_t id) const {
  const Block block = blocks_[id / block_rows];
  prefetch(block.timing(id % block_rows));
  prefetch(block.row(id % block_rows));
  prefetch(block.ids() + id % block_rows);
}

void Buckets::run(const Bucket& bucket, const std::byte* timings, std::byte* rows, std::size_t count, Ticks now) const {
  alignas(cache_line) std::array<float, block_rows> progress;
  kernels_.progress[bucket.scaled ? 1 : 0](timings, count, now, progress.data());
  kernels_.ease[bucket.ease](progress.data(), count);
  kernels_.write[bucket.shape](rows, count, progress.data());
}

void Buckets::sample(Ticks now) {
  const std::size_t stride = path() == VectorPath::scalar ? 1 : block_rows;
  for (const Bucket* bucket : buckets_) {
    for (const std::uint32_t index : bucket->blocks) {
      const Block block = blocks_[index];
      const std::size_t count = index == bucket->blocks.back() ? bucket->last_count : block_rows;
      for (std::size_t row = 0; row < count; row += stride) {
        run(*bucket, block.timing(row), block.row(row), std::min(stride, count), now);
      }
    }
  }
}

}  // namespace kinecue::detail
