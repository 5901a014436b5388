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

}  // namespace

Solo::Piece Solo::piece_at(Ticks time) const {
  const Numbers origin = widened(record_.origin);
  const auto near = [&](const Numbers& to) {
    return channel_.type == PropertyType::quat ? nearer_sign(origin, to) : to;
  };
  if (record_.program == nullptr) {
    return {0, record_.boundary, static_cast<Ease>(record_.ease), origin, near(widened(record_.value))};
  }

  const Chain& chain = record_.program->chain;
  const Chain::Segment* first = chain.segments.data();
  const Ticks period = chain.segments.back().end;
  const std::int64_t play = time / period;
  const Ticks play_start = play * period;
  const bool returns = chain.mode == RepeatMode::yoyo && play % 2 == 1;
  const Ticks within = returns ? period - 1 - (time - play_start) : time - play_start;
  const Chain::Segment* segment = &*std::ranges::upper_bound(chain.segments, within, {}, &Chain::Segment::end);
  const Ticks start = segment == first ? 0 : (segment - 1)->end;
  const bool continues = chain.mode == RepeatMode::continue_ && play > 0;

  Piece piece{play_start + start, play_start + segment->end, segment->ease, origin, near(segment->value)};
  if (chain.is_offset) {
    if (continues) piece.from = plus(origin, piece.to, play);
  } else if (segment != first || continues) {
    piece.from = segment != first ? (segment - 1)->value : chain.segments.back().value;
  }
  if (!returns) return piece;
  return {play_start + period - segment->end, play_start + period - start, mirrored(piece.ease), end_of(piece),
          chain.is_offset ? plus({}, piece.to, -1) : piece.from};
}

Numbers Solo::end_of(const Piece& piece) const { return record_.is_offset ? plus(piece.from, piece.to, 1) : piece.to; }

Row Solo::row_for(const Piece& piece) const {
  Row row = make_row(channel_.type, record_.is_offset, piece.ease, record_.mask, piece.from, piece.to);
  for (std::size_t at = 0; record_.is_offset && at < row.width; ++at) row.extra[at] = channel_.memory[row.first + at];
  return row;
}

void Solo::add_row(const Piece& piece, const Row& row) {
  record_.boundary = piece.end;
  channels_.add_row(channel_, row, record_.clock, {piece.start, piece.end - piece.start, 1});
}

void Solo::write(const Numbers& numbers) {
  Numbers value = pull(channel_);
  assign(value, as_stored(channel_.type, numbers), record_.mask);
  push(channel_, value);
}

void Solo::start() {
  record_.origin = narrowed(pull(channel_));
  put(0, false);
}

// The row has been riding on the game's changes; from here on the origin carries them.
void Solo::follow_games_change() {
  const Numbers memory = pull(channel_);
  const OffsetState row = offset_state();
  const Numbers start = piece_at(record_.boundary - 1).from;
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
    this->write(is_over ? end_of(piece_at(record_.boundary - 1)) : channels_.peek_row(channel_));
  }
  channels_.remove_row(channel_);
}

void Solo::put(Ticks time, bool write) {
  const Piece piece = piece_at(time);
  add_row(piece, row_for(piece));
  const bool stands = record_.clock.rate == 0;
  if (!write && !stands) return;

  if (write) this->write(channels_.peek_row(channel_));
  // An offset row has to know what was last written.
  if (stands || record_.is_offset) channels_.remove_row(channel_);
  if (!stands && record_.is_offset) add_row(piece, row_for(piece));
}

void Solo::write_end() { write(end_of(piece_at(duration() - 1))); }

bool Solo::cross_boundary() {
  const Chain& chain = record_.program->chain;
  const bool loops = chain.reports && record_.boundary % chain.segments.back().end == 0;
  record_.boundary = piece_at(record_.boundary).end;
  return loops;
}

void Solo::restore(Ticks time, const OffsetState& state) {
  if (!record_.is_offset) return put(time, false);
  const Piece piece = piece_at(time);
  Row row = row_for(piece);
  row.from = state.from;
  row.extra = state.last;
  add_row(piece, row);
}

}  // namespace kinecue::detail
