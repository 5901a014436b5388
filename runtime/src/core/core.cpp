#include "core/core.hpp"

namespace kinecue::detail {

Core::Link::Link(Core& core) : core_(core) {
  ++core_.links_;
  if (core_.chain_++ == 0) core_.cutting_ = false;
  if (core_.chain_ <= longest_chain || core_.cutting_) return;
  core_.cutting_ = true;
  core_.events.error(Reason::runaway, "chain", {"a chain of 1,000 consequences at one tick was cut"});
}

Core::Core(std::pmr::memory_resource* upstream, std::uint64_t world_seed, EventMask mask)
    : memory(upstream), seed(world_seed), events(memory, now), agenda_(memory), deferred_(&memory), chained_(memory) {
  events.mask = mask;
}

void Core::settle() { follow_up_from(0); }

// Depth first, so that a chain that branches meets the limit at once and all of it is dropped.
void Core::follow_up_from(std::size_t first) {
  const std::size_t end = deferred_.size();
  for (std::size_t at = first; at < end; ++at) {
    const Deferred work = deferred_[at];
    const Link link(*this);
    work.follower->follow_up(work.index, work.generation, link.is_cut());
    if (deferred_.size() > end) follow_up_from(end);
  }
  deferred_.resize(first);
}

void Core::note_chain(Lane lane, std::uint32_t index) {
  chained_.make(index)[static_cast<std::size_t>(lane)] = {now, chain_ + 1};
  last_chained_tick_ = now;
}

std::uint32_t Core::chain_of(const Agenda::Turn& turn) const {
  if (turn.due != last_chained_tick_) return 0;
  const auto* lanes = chained_.find(turn.index);
  if (lanes == nullptr) return 0;
  const Chained& chained = (*lanes)[static_cast<std::size_t>(turn.lane())];
  return chained.tick == turn.due ? chained.length : 0;
}

void Core::prefetch_turns(std::span<const Agenda::Turn> turns) const {
  std::array<std::array<std::uint32_t, Agenda::batch_size>, lane_count> indices;
  std::array<std::size_t, lane_count> counts{};
  for (const Agenda::Turn& turn : turns) {
    const auto lane = static_cast<std::size_t>(turn.lane());
    indices[lane][counts[lane]++] = turn.index;
  }
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    if (counts[lane] > 0) takers_[lane]->prefetch_turns({indices[lane].data(), counts[lane]});
  }
}

void Core::advance_to(Ticks time) {
  while (const std::optional<Agenda::Turn> turn = agenda_.take(time)) {
    if (const std::span<const Agenda::Turn> soon = agenda_.upcoming(); !soon.empty()) prefetch_turns(soon);
    now = std::max(now, turn->due);
    chain_ = chain_of(*turn);
    cutting_ = false;
    const Call call(*this);
    takers_[static_cast<std::size_t>(turn->lane())]->take_turn(turn->index, chain_ > longest_chain);
  }
  chain_ = 0;
  now = time;
}

void Core::save(Writer& writer) const {
  writer.i64(now);
  scaled.save(writer);
  writer.u64(seed);
  writer.u64(last_order_);
  if (!writer.for_hash()) events.save(writer);
}

void Core::read(Reader& reader) {
  image_.now = reader.ticks(0, never / 4);
  image_.scaled = Clock::read(reader, image_.now);
  reader.require(image_.scaled.rate >= 0 && image_.scaled.rate <= highest_time_scale, "a number is out of range");
  image_.seed = reader.u64();
  image_.last_order = static_cast<std::uint64_t>(reader.ticks(0));
  events.read(reader);
}

void Core::restore() {
  now = image_.now;
  scaled = image_.scaled;
  seed = image_.seed;
  last_order_ = image_.last_order;
  events.restore();
  agenda_.reset(now);
}

}  // namespace kinecue::detail
