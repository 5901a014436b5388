#include "tweens/run/timeline.hpp"

namespace kinecue::detail {
namespace {

std::int64_t play_at(const Timeline& body, Ticks time) {
  return body.period == 0 ? body.plays - 1 : std::min(time / body.period, body.plays - 1);
}

Ticks next_in_loop(const Plan& plan, const Timeline& body, Ticks time, int direction) {
  const std::int64_t play = play_at(body, time);
  const Ticks start = play * body.period;
  const Ticks into = time - start;
  if (direction > 0) {
    if (into >= body.length) return start + body.period;
    if (into == 0 && play > 0 && body.mode == RepeatMode::yoyo) return time + 1;
  } else {
    if (into > body.length) return start + body.length;
    if (into == 0 || into == body.length) return time - 1;
  }
  if (is_return_leg(body, play)) return start + body.length - next_time(plan, body, body.length - into, -direction);
  return start + next_time(plan, body, into, direction);
}

class CueCollector {
 public:
  CueCollector(const Plan& plan, Vector<std::uint32_t>& item_stack, Vector<std::uint32_t>& cues)
      : plan_(plan), item_stack_(item_stack), cues_(cues) {}

  void collect(const Timeline& timeline, Ticks time, int direction) {
    for_each_item_at(timeline, time, direction, item_stack_, [&](const Item& item) {
      switch (item.kind) {
        case Item::Kind::loop:
          return collect_in_loop(plan_.timelines[item.range.first], time - item.start, direction);
        case Item::Kind::cue:
          if (plan_.cues[item.range.first].fires(direction)) cues_.push_back(item.range.first);
          return;
        case Item::Kind::move:
          return;
      }
    });
  }

 private:
  // With no gap, one play ends at the tick where the next starts; with no length at all, every play is here.
  void collect_in_loop(const Timeline& body, Ticks time, int direction) {
    const std::int64_t last = play_at(body, time);
    const bool meets_previous = last > 0 && time - (last - 1) * body.period == body.length;
    const std::int64_t first = body.period == 0 ? 0 : last - (meets_previous ? 1 : 0);
    for (std::int64_t count = 0; count <= last - first; ++count) {
      const std::int64_t play = direction > 0 ? first + count : last - count;
      const Ticks into = time - play * body.period;
      if (into > body.length) continue;
      const bool departs = direction > 0 ? into == 0 && play > 0 : into == body.length && play < body.plays - 1;
      if (departs && body.reports_loops) cues_.push_back(loop_cue);
      if (departs && body.mode == RepeatMode::yoyo && body.length > 0) continue;
      if (is_return_leg(body, play)) {
        collect(body, body.length - into, -direction);
      } else {
        collect(body, into, direction);
      }
    }
  }

  const Plan& plan_;
  Vector<std::uint32_t>& item_stack_;
  Vector<std::uint32_t>& cues_;
};

}  // namespace

RepeatPosition locate(const Timeline& body, Ticks time) {
  if (time < 0) return {};
  const std::int64_t play = play_at(body, time);
  const Ticks into = std::min(time - play * body.period, body.length);
  const Ticks within = is_return_leg(body, play) ? body.length - into : into;
  return {play, within, body.mode == RepeatMode::yoyo && play > 0 && within == 0 && body.length > 0};
}

Ticks mark_after(const Timeline& timeline, Ticks time) {
  const auto mark = std::ranges::upper_bound(timeline.marks, time, {}, &Timeline::Mark::time);
  return mark == timeline.marks.end() ? never : mark->time;
}

Ticks mark_until(const Timeline& timeline, Ticks time) {
  const auto mark = std::ranges::upper_bound(timeline.marks, time, {}, &Timeline::Mark::time);
  return mark == timeline.marks.begin() ? -never : (mark - 1)->time;
}

Ticks next_time(const Plan& plan, const Timeline& timeline, Ticks time, int direction) {
  Ticks next = direction > 0 ? mark_after(timeline, time) : mark_until(timeline, time);
  if (next == time) return time - 1;
  for_each_loop_over(timeline, time, [&](std::uint32_t index) {
    const Item& item = timeline.items[index];
    const Ticks inner = item.start + next_in_loop(plan, plan.timelines[item.range.first], time - item.start, direction);
    next = direction > 0 ? std::min(next, inner) : std::max(next, inner);
  });
  return next;
}

void push_items_at(const Timeline& timeline, Ticks time, Vector<std::uint32_t>& item_stack) {
  const std::size_t first = item_stack.size();
  const auto mark = std::ranges::lower_bound(timeline.marks, time, {}, &Timeline::Mark::time);
  if (mark != timeline.marks.end() && mark->time == time) {
    for (std::uint32_t at = mark->range.first; at < mark->range.last; ++at)
      item_stack.push_back(timeline.marked_items[at]);
  }
  if (timeline.loops.empty()) return;
  for_each_loop_over(timeline, time, [&](std::uint32_t index) {
    if (timeline.items[index].start < time) item_stack.push_back(index);
  });
  std::sort(item_stack.begin() + static_cast<std::ptrdiff_t>(first), item_stack.end());
}

void collect_cues(const Plan& plan, Ticks time, int direction, Vector<std::uint32_t>& item_stack,
                  Vector<std::uint32_t>& cues) {
  CueCollector(plan, item_stack, cues).collect(plan.timelines.front(), time, direction);
}

}  // namespace kinecue::detail
