#include "core/core.hpp"

#include <algorithm>

namespace kinecue::detail {

Core::Link::Link(Core& core) : core_(core) {
  ++core_.nesting_;
  core_.count();
  siblings_ = std::exchange(core_.siblings_, 0);
  ++core_.chain_;
  core_.check_length();
}

Core::Link::~Link() {
  --core_.chain_;
  core_.siblings_ = siblings_;
  if (core_.nesting_-- == deepest_nesting) core_.run_nested();
}

Core::Core(std::pmr::memory_resource* upstream, std::uint64_t world_seed, EventMask mask)
    : holdings(upstream),
      memory(upstream),
      seed(world_seed),
      events(memory, now),
      agenda_(memory),
      deferred_(&memory),
      nested_(&memory),
      causes_(&memory),
      chained_(memory) {
  events.mask = mask;
}

void Core::count(std::uint32_t consequences) {
  is_unsettled_ = true;
  cause_.add(consequences, ++siblings_);
  if (!cause_.is_over_limit() || cause_.is_cut) return;
  events.error(Reason::runaway, "chain", {"a chain that branched into over 500,000 consequences at one tick was cut"});
  // Without this, each branch of the chain would report a runaway of its own as it ends.
  cause_.is_cut = events.drops_runaways = true;
}

// A direct consequence of the cause starts a chain of its own, whatever became of the one before.
void Core::check_length() {
  if (chain_ == 1) cutting_ = false;
  if (chain_ <= longest_chain || is_cut()) return;
  cutting_ = true;
  events.error(Reason::runaway, "chain", {"a chain of 1,000 consequences at one tick was cut"});
}

bool Core::admit_instants(std::uint32_t steps, Name name, const Origin& origin) {
  if (instants_ > most_instants) return false;
  // A step costs far less than a callback or a turn.
  count(steps / 8);
  if (cause_.is_cut) return false;
  instants_ += steps;
  if (instants_ <= most_instants) return true;
  events.error(Reason::runaway, name, {"a cascade of over 100,000 instant steps at one moment was cut at {}"}, origin);
  return false;
}

// Work that is deferred only because the stack is deep stands for a nested call, so the `Link`s held count in its
// chain.
void Core::defer(DeferredTask& task, std::uint32_t index, std::uint32_t generation) {
  count();
  deferred_.push_back({&task, index, generation, is_deep() ? std::max(chain_, outer_chain_ + 1) : outer_chain_ + 1});
}

void Core::defer_nested(DeferredTask& task, std::uint32_t index, std::uint32_t generation) {
  KINECUE_ASSERT(is_deep() && is_busy());
  count(0);
  nested_.push_back({&task, index, generation, chain_});
}

void Core::settle() {
  KINECUE_ASSERT(nesting_ == 0 && nested_.empty());
  run_depth_first(deferred_);
  if (cause_index_ != none) causes_[std::exchange(cause_index_, none)] = cause_;
  cause_ = {};
  chain_ = outer_chain_ = siblings_ = instants_ = 0;
  instants_source_ = {};
  is_unsettled_ = cutting_ = events.drops_runaways = false;
}

void Core::run_nested() {
  if (nested_.empty() || std::exchange(is_running_nested_, true)) return;
  const std::uint32_t chain = chain_;
  const std::uint32_t siblings = siblings_;
  run_depth_first(nested_);
  chain_ = chain;
  siblings_ = siblings;
  is_running_nested_ = false;
}

// Depth first, so that a chain that branches reaches the length limit before it has grown wide. The work that each
// piece adds is reversed on the stack, so that it runs in the order it was added.
void Core::run_depth_first(Vector<Deferred>& stack) {
  for (std::size_t old_size = 0; !stack.empty();) {
    std::reverse(stack.begin() + static_cast<std::ptrdiff_t>(old_size), stack.end());
    const Deferred work = stack.back();
    stack.pop_back();
    old_size = stack.size();
    chain_ = work.chain;
    siblings_ = 0;
    if (!is_running_nested_) outer_chain_ = chain_;
    check_length();
    work.task->run_deferred(work.index, work.generation, is_cut());
  }
}

void Core::note_chain(Lane lane, std::uint32_t index) {
  if (chained_tick_ != now) {
    chained_tick_ = now;
    ++round_;
    causes_.clear();
    cause_index_ = none;
  }
  if (cause_index_ == none) {
    cause_index_ = static_cast<std::uint32_t>(causes_.size());
    causes_.emplace_back();
  }
  count();
  chained_.make(index)[static_cast<std::size_t>(lane)] = {round_, chain_ + 1, cause_index_};
}

// Continues the chain that booked this turn, if one did. Returns whether that is a runaway.
bool Core::resume_chain(const Agenda::Turn& turn) {
  const auto* lanes = chained_.find(turn.index);
  if (lanes == nullptr) return false;
  const ChainedTurn& chained = (*lanes)[static_cast<std::size_t>(turn.lane())];
  if (chained.round != round_) return false;
  is_unsettled_ = true;
  chain_ = outer_chain_ = chained.length;
  cause_index_ = chained.cause;
  cause_ = causes_[cause_index_];
  events.drops_runaways = cause_.is_cut;
  return cause_.is_cut || chain_ > longest_chain;
}

void Core::advance_to(Ticks time) {
  KINECUE_ASSERT(!is_busy() && time >= now);
  while (const std::optional<Agenda::Turn> turn = agenda_.take(time)) {
    now = std::max(now, turn->due);
    const bool runaway = turn->due == chained_tick_ && resume_chain(*turn);
    const Call call(*this);
    takers_[static_cast<std::size_t>(turn->lane())]->take_turn(turn->index, runaway);
  }
  chained_tick_ = -1;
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
  chained_tick_ = -1;
}

}  // namespace kinecue::detail
