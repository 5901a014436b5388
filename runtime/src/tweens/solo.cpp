#include "tweens/solo.hpp"

#include <algorithm>
#include <bit>

namespace kinecue::detail {
namespace {

Ease mirrored(Ease ease) {
  const int number = static_cast<int>(ease);
  const int side = (number + 2) % 3;
  return side == 2 ? ease : static_cast<Ease>(side == 0 ? number + 1 : number - 1);
}

Numbers plus(const Numbers& base, const Numbers& amount, std::int64_t count) {
  return add_offset(PropertyType::vec4, base, repeat_offset(PropertyType::vec4, amount, count));
}

// The segment that holds this time. In a short chain, counting is quicker than a search whose branches are guesses.
const Chain::Segment* segment_at(const Chain& chain, Ticks time) {
  if (chain.segments.size() > 8) return &*std::ranges::upper_bound(chain.segments, time, {}, &Chain::Segment::end);
  const Chain::Segment* found = chain.segments.data();
  for (const Chain::Segment& segment : chain.segments) found += segment.end <= time ? 1 : 0;
  return found;
}

}  // namespace

Solo::Stretch Solo::stretch_at(Ticks time) const {
  if (record_.program == nullptr) return {0, record_.boundary, static_cast<Ease>(record_.ease)};

  const Chain& chain = record_.program->chain;
  const Chain::Segment* last = &chain.segments.back();
  const Ticks period = last->end;
  const std::int64_t play = time / period;
  const Ticks play_start = play * period;
  const bool returns = chain.mode == RepeatMode::yoyo && play % 2 == 1;
  const Chain::Segment* segment = segment_at(chain, returns ? period - 1 - (time - play_start) : time - play_start);
  const bool is_first = segment == chain.segments.data();
  const Chain::Segment* before = is_first ? last : segment - 1;
  const Ticks start = is_first ? 0 : before->end;
  if (!(chain.mode == RepeatMode::continue_ && play > 0) && is_first) before = nullptr;

  const Ticks begins = returns ? period - segment->end : start;
  return {play_start + begins,
          play_start + (returns ? period - start : segment->end),
          returns ? mirrored(segment->ease) : segment->ease,
          returns,
          chain.reports && begins == 0,
          play,
          segment,
          before};
}

Line Solo::line_of(const Stretch& stretch) const {
  const float* from = (stretch.before != nullptr ? stretch.before->rounded : record_.origin).data();
  const float* to = (stretch.segment != nullptr ? stretch.segment->rounded : record_.value).data();
  return {stretch.ease, record_.mask, stretch.returns ? to : from, stretch.returns ? from : to};
}

KINECUE_APART Solo::Piece Solo::piece_of(const Stretch& stretch) const {
  Piece piece{widened(record_.origin), stretch.segment != nullptr ? stretch.segment->value : widened(record_.value)};
  if (channel_.type == PropertyType::quat) piece.to = nearer_sign(piece.from, piece.to);
  if (stretch.before != nullptr) {
    piece.from = record_.is_offset ? plus(piece.from, piece.to, stretch.play) : stretch.before->value;
  }
  if (!stretch.returns) return piece;
  return {end_of(piece), record_.is_offset ? plus({}, piece.to, -1) : piece.from};
}

Numbers Solo::end_of(const Piece& piece) const { return record_.is_offset ? plus(piece.from, piece.to, 1) : piece.to; }

KINECUE_APART Row Solo::row_for(const Stretch& stretch) const {
  const Piece piece = piece_of(stretch);
  Row row = make_row(channel_.type, record_.is_offset, stretch.ease, record_.mask, piece.from, piece.to);
  for (std::size_t at = 0; record_.is_offset && at < row.width; ++at) row.extra[at] = channel_.memory[row.first + at];
  return row;
}

template <class Shape>
KINECUE_INLINE void Solo::add_row(const Stretch& stretch, const Shape& row) {
  record_.boundary = stretch.end;
  channels_.add_row(record_.target, channel_, row, record_.clock, stretch.span());
}

void Solo::repeat(Ticks start, Ticks period) {
  record_.boundary = start + period;
  channels_.buckets().retime(channel_.row, record_.clock, {start, period, 1});
}

// A row that stays in its place keeps a pass's reads and writes in the order of the game's objects.
template <class Shape>
KINECUE_INLINE void Solo::replace_row(const Stretch& stretch, const Shape& row) {
  if (channels_.buckets().rewrite(channel_.row, channel_.memory, row, record_.clock, stretch.span())) {
    record_.boundary = stretch.end;
    return;
  }
  channels_.remove_row(channel_);
  add_row(stretch, row);
}

void Solo::move_on(const Stretch& stretch) {
  if (channel_.row == none) return enter(stretch);
  if (is_line()) return replace_row(stretch, line_of(stretch));
  if (record_.is_offset) follow_games_change();
  replace_row(stretch, row_for(stretch));
}

void Solo::enter(const Stretch& stretch) {
  if (is_line()) return add_row(stretch, line_of(stretch));
  add_row(stretch, row_for(stretch));
}

KINECUE_APART void Solo::write(const Numbers& numbers) {
  Numbers value = pull(channel_);
  assign(value, as_stored(channel_.type, numbers), record_.mask);
  push(channel_, value);
}

void Solo::start() {
  if (channel_.accessors != nullptr) pull(channel_);
  for_each_component(whole(channel_.type), [this](std::size_t at) { record_.origin[at] = channel_.memory[at]; });
  if (record_.clock.rate == 0) return put(0, false);
  enter(stretch_at(0));
}

// The row has been riding on the game's changes; from here on the origin carries them.
KINECUE_APART void Solo::follow_games_change() {
  const Numbers memory = pull(channel_);
  const OffsetState row = offset_state();
  const Numbers start = piece_of(stretch_at(record_.boundary - 1)).from;
  const auto first = static_cast<std::size_t>(std::countr_zero(unsigned{record_.mask}));
  for_each_component(record_.mask, [&](std::size_t at) {
    const float from = row.from[at - first] + (static_cast<float>(memory[at]) - row.last[at - first]);
    record_.origin[at] += from - static_cast<float>(start[at]);
  });
}

void Solo::lift(bool write) {
  if (channel_.row == none) return;
  if (record_.is_offset) follow_games_change();
  if (write && !channels_.is_sampled()) {
    const bool is_over = record_.clock.local(core_.now) >= record_.boundary;
    this->write(is_over ? end_of(piece_of(stretch_at(record_.boundary - 1))) : channels_.peek_row(channel_));
  }
  channels_.remove_row(channel_);
}

KINECUE_APART void Solo::put(Ticks time, bool write) {
  const Stretch stretch = stretch_at(time);
  enter(stretch);
  const bool stands = record_.clock.rate == 0;
  if (!write && !stands) return;

  if (write) this->write(channels_.peek_row(channel_));
  // An offset row has to know what was last written.
  if (stands || record_.is_offset) channels_.remove_row(channel_);
  if (!stands && record_.is_offset) enter(stretch);
}

void Solo::write_end() {
  const Stretch last = stretch_at(duration() - 1);
  if (!is_line() || channel_.accessors != nullptr) return write(end_of(piece_of(last)));
  const float* end = line_of(last).to;
  for_each_component(record_.mask, [&](std::size_t at) { channel_.memory[at] = end[at]; });
}

void Solo::restore(Ticks time, const OffsetState& state) {
  if (!record_.is_offset) return put(time, false);
  const Stretch stretch = stretch_at(time);
  Row row = row_for(stretch);
  row.from = state.from;
  row.extra = state.last;
  add_row(stretch, row);
}

}  // namespace kinecue::detail
