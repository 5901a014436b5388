#include "values/samplers.hpp"

#include <algorithm>
#include <cstring>

#include "core/random.hpp"

namespace kinecue::detail {
namespace {

Shape shape_of(const Move& move) {
  const Motion& motion = move.motion;
  if (motion.type == PropertyType::int_) return motion.shows_frames ? Shape::frames : Shape::integer;
  if (motion.type == PropertyType::quat) return Shape::slerp;
  switch (motion.kind) {
    case Motion::Kind::punch:
      return Shape::punch;
    case Motion::Kind::shake:
      return Shape::shake;
    case Motion::Kind::base:
    case Motion::Kind::by:
      break;
  }
  if (move.curved != 0 && motion.needs_whole_curve()) return Shape::cubics;
  if (move.curved != 0) return motion.path == Motion::Path::bezier ? Shape::bezier : Shape::spline;
  return motion.jumps ? Shape::jump : Shape::line;
}

std::size_t motion_size(Shape shape) {
  switch (shape) {
    case Shape::jump:
      return sizeof(JumpMotion);
    case Shape::bezier:
    case Shape::spline:
      return sizeof(PathMotion);
    case Shape::cubics:
      return sizeof(CubicsMotion);
    case Shape::line:
    case Shape::punch:
    case Shape::shake:
      return sizeof(AmountMotion);
    case Shape::slerp:
      return sizeof(SlerpMotion);
    case Shape::integer:
    case Shape::frames:
      return sizeof(IntegerMotion);
  }
  return 0;
}

std::size_t output_size(Output output) {
  switch (output) {
    case Output::replace:
      return sizeof(ReplaceOutput);
    case Output::ride:
      return sizeof(RideOutput);
    case Output::add:
      return sizeof(AddOutput);
  }
  return 0;
}

/// Moves the components down, so that `first` comes first.
Floats from_component(const Floats& floats, std::size_t first) {
  if (first == 0) return floats;
  Floats moved{};
  for (std::size_t at = first; at < 4; ++at) moved[at - first] = floats[at];
  return moved;
}

template <class T>
void ease_progress(const ProgressKernels<T>& kernels, const Curve& curve, const HostEases& eases, const Batch& batch,
                   bool is_scaled, Ticks now, T* progress) {
  (is_scaled ? kernels.scaled : kernels.compact)(batch, now, progress);
  const std::size_t count = batch.end - batch.first;
  if (curve.kind == Curve::Kind::penner)
    return kernels.penner[static_cast<std::size_t>(curve.ease)](progress + batch.first, count);
  if (curve.kind == Curve::Kind::family) return kernels.family(curve, progress + batch.first, count);
  for (std::size_t index = batch.first; index < batch.end; ++index) {
    if ((batch.live >> index) % 2 == 1) progress[index] = curve.at(progress[index], eases);
  }
}

std::size_t points_size(int last) { return static_cast<std::size_t>(last + 3) * sizeof(Floats); }

std::size_t first_of(Mask mask) { return static_cast<std::size_t>(std::countr_zero(mask)); }

}  // namespace

bool has_sampler(const Motion& motion, Output output) {
  if (motion.progress != nullptr || motion.face != Face::none || motion.type == PropertyType::bool_) return false;
  if (motion.type == PropertyType::int_) return !motion.vibrates() && output != Output::add;
  return !motion.shows_frames && (motion.type != PropertyType::quat || !motion.is_offset());
}

Samplers::Samplers(Memory& memory, const HostEases& eases, VectorPath path)
    : memory_(memory),
      eases_(eases),
      kernels_(kernels_for(path)),
      kinds_(&memory),
      kind_numbers_(&memory),
      groups_(&memory),
      tiles_(&memory),
      blocks_(&memory),
      spare_blocks_(&memory),
      to_sample_(&memory) {}

std::uint32_t Samplers::kind_for(const Move& move, Output output) {
  KINECUE_ASSERT(has_sampler(move.motion, output) && is_contiguous(move.mask));
  const Shape shape = shape_of(move);
  const auto width = static_cast<std::size_t>(std::popcount(move.mask));
  const Curve curve = move.motion.vibrates() ? Curve{} : move.motion.curve;
  const std::size_t form = static_cast<std::size_t>(shape) << 16 | static_cast<std::size_t>(output) << 8 | width;
  const auto number = static_cast<std::uint32_t>(kinds_.size());
  if (const std::uint32_t known = kind_numbers_.insert(derive(curve.hash(), form), number); known != none) return known;

  const bool is_line = shape == Shape::line && output == Output::replace;
  const std::size_t offset = output_size(output);
  const std::size_t size =
      is_line ? with_width(width, [](auto fixed) { return sizeof(LineSampler<fixed>); }) : offset + motion_size(shape);
  Kind* kind = kinds_.emplace_back(memory_.make<Kind>(
      Kind{shape, output, static_cast<std::uint8_t>(width), is_line, static_cast<std::uint32_t>(offset),
           static_cast<std::uint32_t>(size), kernels_.writer_for(shape, output, width), curve,
           Vector<double>(curve.points.begin(), curve.points.end(), &memory_)}));
  kind->curve.points = kind->points;
  if (kinds_.size() > most_kinds_) make_room_for_kinds();
  return number;
}

void Samplers::make_room_for_kinds() {
  const std::size_t old_size = 2 * most_kinds_;
  Vector<Group*> groups(2 * groups_.size(), &memory_);
  for (std::size_t at = 0; at < groups_.size(); ++at)
    groups[at / old_size * 2 * old_size + at % old_size] = groups_[at];
  groups_.swap(groups);
  group_count_ = groups_.size();
  most_kinds_ *= 2;
}

void Samplers::put_scaled_timing(const Block& block, std::size_t index, const Clock& clock, Span span) {
  reinterpret_cast<ScaledTiming*>(block.timings)[index] = {
      static_cast<double>(clock.anchor), span.direction * clock.rate,
      static_cast<double>(span.passed(clock.local_at_anchor)), static_cast<double>(span.duration)};
}

bool Samplers::try_retime_scaled(std::uint32_t id, const Clock& clock, const Span& span) {
  const Block& block = blocks_[id / block_size];
  if (block.is_scaled) put_scaled_timing(block, id % block_size, clock, span);
  return block.is_scaled;
}

KINECUE_NOINLINE Samplers::Group& Samplers::add_block(std::size_t group_index) {
  const std::size_t tile = group_index / 2 / most_kinds_;
  while (tile >= tiles_.size()) tiles_.push_back({Vector<Group*>(&memory_), Vector<Group*>(&memory_)});
  groups_.resize(group_count_ = tiles_.size() * most_kinds_ * 2);
  const Kind& kind = *kinds_[group_index / 2 % most_kinds_];
  Group*& group = groups_[group_index];
  if (group == nullptr)
    group = memory_.make<Group>(Group{none, Vector<std::uint32_t>(&memory_), &kind, group_index % 2 == 1});
  if (group->blocks.empty()) tiles_[tile][kind.output == Output::add ? 1 : 0].push_back(group);

  if (spare_blocks_.empty()) {
    spare_blocks_.push_back(static_cast<std::uint32_t>(blocks_.size()));
    blocks_.emplace_back();
    is_large_ = blocks_.size() > cached_blocks;
  }
  const std::uint32_t number = spare_blocks_.back();
  spare_blocks_.pop_back();
  group->blocks.push_back(number);
  group->first_with_room = number;

  // The kernels work out progress and waves for the holes too, so those must hold numbers.
  const std::size_t head = (group->is_scaled ? block_size * sizeof(ScaledTiming) : sizeof(CompactTimings)) +
                           (kind.has_waves() ? sizeof(Waves) : 0);
  auto* bytes = static_cast<std::byte*>(memory_.allocate(head + kind.samplers_and_bases_size(), cache_line));
  std::memset(bytes, 0, head);
  blocks_[number] = {0,
                     bytes,
                     bytes + head,
                     group,
                     none,
                     group->is_scaled,
                     kind.shape == Shape::bezier || kind.shape == Shape::spline || kind.shape == Shape::cubics};
  return *group;
}

void Samplers::free_empty_blocks(Group& group) {
  for (std::uint32_t* link = &group.first_with_room; *link != none;) {
    Block& block = blocks_[*link];
    if (block.live == 0) *link = block.next_with_room;
    if (block.live != 0) link = &block.next_with_room;
  }
  std::erase_if(group.blocks, [&](std::uint32_t number) {
    const Block& block = blocks_[number];
    if (block.live != 0) return false;
    memory_.deallocate(block.timings, block.head_size() + group.kind->samplers_and_bases_size(), cache_line);
    spare_blocks_.push_back(number);
    return true;
  });
}

std::uint32_t Samplers::add(std::uint32_t kind_number, const SamplerDestination& place, const Move& move,
                            const Clock& clock) {
  const Kind& kind = *kinds_[kind_number];
  const std::size_t first = first_of(move.mask);
  float* const out = place.memory + first;
  const bool is_integer = kind.is_integer();
  // A compact timing holds its duration as a float, which is exact only up to 2²⁴. An int needs it exact.
  const bool scaled = clock.rate != 1 || move.span.duration > (is_integer ? Ticks{1} << 24 : longest_compact);
  const std::size_t number = group_number(kind_number, place.target, scaled);
  Group* group = find_group(number);
  if (group == nullptr || group->first_with_room == none) group = &add_block(number);
  Block& block = blocks_[group->first_with_room];
  const std::uint32_t id = take_place(*group, block);
  if (scaled) {
    put_scaled_timing(block, id % block_size, clock, move.span);
  } else {
    put_compact_timing(block.compact(), id % block_size, start_of(clock, move.span),
                       move.span.direction * move.span.duration);
  }

  std::byte* const bytes = block.samplers + id % block_size * kind.sampler_size;
  if (kind.is_line) {
    with_width(kind.width, [&](auto width) { put_line<width>(bytes, out, &move.from[first], &move.to[first]); });
    return id;
  }
  put_motion(id, kind, move);
  if (kind.output == Output::replace) {
    new (bytes) ReplaceOutput{out};
  } else if (kind.output == Output::add) {
    const bool rides = blocks_[place.under / block_size].group->kind->output == Output::ride;
    new (bytes)
        AddOutput{out, rides ? reinterpret_cast<float*>(bytes_of(place.under) + offsetof(RideOutput, last)) : nullptr};
  } else {
    new (bytes) RideOutput{out, {}, {}};
    write_state(id, first, *place.base, *place.shown);
  }
  return id;
}

void Samplers::put_motion(std::uint32_t id, const Kind& kind, const Move& move) {
  std::byte* const place = bytes_of(id) + kind.motion_offset;
  const std::size_t first = first_of(move.mask);
  const auto delta = [&] { return from_component((Float4(narrowed(move.to)) - narrowed(move.from)).floats(), first); };
  Waves* const waves = kind.has_waves() ? blocks_[id / block_size].waves() : nullptr;
  if (waves != nullptr) waves->counts[id % block_size] = move.wave_count();

  switch (kind.shape) {
    case Shape::line:
      KINECUE_ASSERT(move.from == Numbers{});
      new (place) AmountMotion{delta()};
      break;
    case Shape::jump:
      new (place) JumpMotion{from_component(narrowed(move.from), first), delta(), from_component(move.rise(), first)};
      break;
    case Shape::bezier:
    case Shape::spline: {
      const int last = static_cast<int>(move.points.size()) + 1;
      Floats* points = static_cast<Floats*>(memory_.allocate(points_size(last), sizeof(Floats))) + 1;
      for (int index = -1; index <= last + 1; ++index) points[index] = from_component(move.point(index), first);
      waves->seeds[id % block_size] = static_cast<std::uint32_t>(last);
      new (place) PathMotion{from_component(move.rise(), first), points, last};
      break;
    }
    case Shape::cubics: {
      auto* curve =
          new (place) CubicsMotion{from_component(move.rise(), first), nullptr, span_count(move), move.motion.is_even};
      curve->spans = static_cast<Cubic*>(memory_.allocate(curve->owned_size(), alignof(Cubic)));
      for (int span = 0; span < curve->span_count; ++span) {
        Cubic& cubic = curve->spans[span] = cubic_of(move, span);
        for (Floats* part : {&cubic.start, &cubic.linear, &cubic.square, &cubic.cube})
          *part = from_component(*part, first);
      }
      if (curve->is_even) measure(move, curve->distances());
      break;
    }
    case Shape::shake:
      waves->seeds[id % block_size] = move.wave_seed(first);
      [[fallthrough]];
    case Shape::punch:
      new (place) AmountMotion{from_component(narrowed(move.to), first)};
      break;
    case Shape::slerp: {
      const Slerp slerp = slerp_between(move.from, move.to);
      waves->counts[id % block_size] = slerp.turns;
      new (place) SlerpMotion{slerp.from, slerp.across};
      break;
    }
    case Shape::integer:
    case Shape::frames:
      new (place) IntegerMotion{move.from[0], move.to[0] - move.from[0]};
      break;
  }
}

KINECUE_NOINLINE void Samplers::free_points(std::uint32_t id) {
  const Kind& kind = *blocks_[id / block_size].group->kind;
  if (kind.shape == Shape::cubics) {
    const auto& curve = *reinterpret_cast<CubicsMotion*>(bytes_of(id) + kind.motion_offset);
    return memory_.deallocate(curve.spans, curve.owned_size(), alignof(Cubic));
  }
  const auto& path = *reinterpret_cast<PathMotion*>(bytes_of(id) + kind.motion_offset);
  memory_.deallocate(path.points - 1, points_size(path.last), sizeof(Floats));
}

// Every kind of sampler starts with the pointer to its output.
void Samplers::redirect(std::uint32_t id, const float* old_memory, float* new_memory) {
  float*& out = *reinterpret_cast<float**>(bytes_of(id));
  out = new_memory + (out - old_memory);
}

void Samplers::read_state(std::uint32_t id, std::size_t first, Numbers& base, Numbers& shown) const {
  const Block& block = blocks_[id / block_size];
  const Kind& kind = *block.group->kind;
  KINECUE_ASSERT(kind.output == Output::ride);
  const auto& output = *reinterpret_cast<const RideOutput*>(bytes_of(id));
  with_width(kind.width, [&](auto width) {
    for (std::size_t at = 0; at < width; ++at) {
      base[first + at] = block.bases(kind)[id % block_size][at];
      shown[first + at] = output.last[at];
    }
  });
  if (kind.shape == Shape::integer) shown[0] = load_int(output.last.data());
}

void Samplers::write_state(std::uint32_t id, std::size_t first, const Numbers& base, const Numbers& shown) {
  const Block& block = blocks_[id / block_size];
  const Kind& kind = *block.group->kind;
  KINECUE_ASSERT(kind.output == Output::ride);
  auto& output = *reinterpret_cast<RideOutput*>(bytes_of(id));
  Numbers& exact_base = block.bases(kind)[id % block_size];
  with_width(kind.width, [&](auto width) {
    for (std::size_t at = 0; at < width; ++at) {
      exact_base[at] = base[first + at];
      output.last[at] = static_cast<float>(shown[first + at]);
      output.rounded_base[at] = static_cast<float>(base[first + at]);
    }
  });
  if (kind.is_integer()) store_int(to_int(shown[0]), output.last.data());
}

std::size_t Samplers::count() const {
  std::size_t count = 0;
  for (const Block& block : blocks_) count += static_cast<std::size_t>(std::popcount(block.live));
  return count;
}

void Samplers::sample(const Block& block, std::uint64_t live, const Block& next, Ticks now) const {
  const Kind& kind = *block.group->kind;
  // Round the range out to multiples of 8. A full vector costs no more than part of one, and leaves no remainder loop.
  const std::size_t round_up = path() == VectorPath::scalar ? 0 : 7;
  const std::size_t first = static_cast<std::size_t>(std::countr_zero(live)) & ~round_up;
  const std::size_t end = (static_cast<std::size_t>(std::bit_width(live)) + round_up) & ~round_up;
  const Batch batch{
      block.timings, kind.has_waves() ? block.waves() : nullptr, block.samplers, block.bases(kind), first, end, live,
      next.timings};
  if (kind.is_integer()) {
    alignas(cache_line) std::array<double, block_size> exact;
    ease_progress(kernels_.exact_progress, kind.curve, eases_, batch, block.is_scaled, now, exact.data());
    if (kind.shape == Shape::frames) return kernels_.frames(batch, exact.data());
    return (kind.output == Output::ride ? kernels_.riding_integers : kernels_.integers)(batch, exact.data());
  }

  alignas(cache_line) std::array<float, block_size> progress;
  ease_progress(kernels_.progress, kind.curve, eases_, batch, block.is_scaled, now, progress.data());
  kind.write(batch, progress.data());
}

void Samplers::sample(const Block& block, const Block& next, Ticks now) const {
  // The kernels prefetch as many bytes of the next block as this block's samplers and compact timings take. If the next
  // block is larger, prefetch the rest of it here.
  if (is_large()) {
    const std::size_t asked = block.end() * (block.group->kind->sampler_size + sizeof(CompactTimings) / block_size);
    const std::size_t needed = next.head_size() + next.end() * next.group->kind->sampler_size;
    if (needed > asked) prefetch(next.timings + asked, needed - asked);
  }
  if (path() != VectorPath::scalar) return sample(block, block.live, next, now);
  for (std::uint64_t left = block.live; left != 0; left &= left - 1) sample(block, left & (~left + 1), next, now);
}

// Lists every group's first block, then every group's second, and so on. Blocks of the same rank tend to write the same
// objects, so most writes find their object in the cache.
void Samplers::list_blocks(Vector<Group*>& groups) {
  std::size_t longest = 0;
  for (Group* group : groups) {
    const auto is_empty = [this](std::uint32_t number) { return blocks_[number].live == 0; };
    if (std::ranges::any_of(group->blocks, is_empty)) free_empty_blocks(*group);
    longest = std::max(longest, group->blocks.size());
  }
  std::erase_if(groups, [](const Group* group) { return group->blocks.empty(); });
  for (std::size_t rank = 0; rank < longest; ++rank) {
    for (const Group* group : groups) {
      if (rank < group->blocks.size()) to_sample_.push_back(&blocks_[group->blocks[rank]]);
    }
  }
}

// Sampling a block prefetches the next, so each tile's last block waits until the next tile's first is known.
void Samplers::sample(Ticks now) {
  // Every other pass goes through the tiles backwards, and so starts with those that are still in the cache.
  is_backward_ = !is_backward_;
  to_sample_.clear();
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    for (Vector<Group*>& groups : tiles_[is_backward_ ? tiles_.size() - 1 - tile : tile]) list_blocks(groups);
    if (to_sample_.empty()) continue;
    for (std::size_t at = 0; at + 1 < to_sample_.size(); ++at) sample(*to_sample_[at], *to_sample_[at + 1], now);
    to_sample_.erase(to_sample_.begin(), to_sample_.end() - 1);
  }
  if (!to_sample_.empty()) sample(*to_sample_[0], *to_sample_[0], now);
}

}  // namespace kinecue::detail
