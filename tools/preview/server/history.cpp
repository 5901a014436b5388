#include "preview/server/history.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_moments = 1'000;
constexpr std::size_t most_bytes = std::size_t{32} << 20U;

std::size_t bytes_of(const History::Moment& moment) {
  return moment.run.scene.world.size() + moment.run.scene.spawned.size() * sizeof(Scene::Spawned);
}

}  // namespace

void History::add(Moment moment) {
  drop_later();
  bytes_ += bytes_of(moment);
  moments_.push_back(std::move(moment));
  for (; moments_.size() > most_moments || (bytes_ > most_bytes && moments_.size() > 1); ++first_) {
    bytes_ -= bytes_of(moments_.front());
    moments_.pop_front();
  }
  at_ = last();
}

void History::drop_later() {
  for (; !moments_.empty() && is_in_past(); moments_.pop_back()) bytes_ -= bytes_of(moments_.back());
}

const History::Moment& History::go_to(std::size_t number) {
  at_ = std::clamp(number, first(), last());
  return shown();
}

std::size_t History::before() const {
  std::size_t number = at_ - (at_ > first_ ? 1 : 0);
  while (number > first_ && !moments_[number - first_].is_telling) --number;
  return number;
}

std::size_t History::after() const {
  std::size_t number = std::min(at_ + 1, last());
  while (number < last() && !moments_[number - first_].is_telling) ++number;
  return number;
}

std::size_t History::last_before(Time time, std::size_t deeds) const {
  const auto later =
      std::ranges::find_if(moments_, [&](const Moment& each) { return each.time > time || each.deeds > deeds; });
  return first_ + std::max<std::size_t>(static_cast<std::size_t>(later - moments_.begin()), 1) - 1;
}

void History::forget_fired_rows() {
  for (Moment& moment : moments_) moment.run.marks.fired.clear();
}

}  // namespace kinecue::previewer
