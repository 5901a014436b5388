#include "preview/server/pool_session.hpp"

#include <cmath>
#include <numbers>

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_spawned_at_once = 100;
/// Pools fill over several steps, so that a large table opens at once.
constexpr std::size_t prewarmed_per_step = 5'000;

/// Spawns are spread like the seeds of a sunflower, so that each can be seen.
glm::vec3 place_of(std::size_t spawn) {
  constexpr std::size_t places = 24;
  constexpr double golden_angle = 2 * std::numbers::pi * (2 - std::numbers::phi);
  const auto index = static_cast<double>(spawn % places);
  const double radius = 0.4 * std::sqrt(index);
  return {1.6 * radius * std::cos(index * golden_angle), 0.7 * radius * std::sin(index * golden_angle), 0};
}

}  // namespace

void PoolSession::spawn(std::string_view row, std::size_t count) {
  const Library& library = *scene_.world().library();
  const std::string tween = inspect::data(library, inspect::Kind::effect, row)["tween"].text;
  Cast cast = tween.empty() ? empty_cast() : cast_tween(library, tween, Request("{}"));
  std::vector<Role> roles;
  for (Actor& actor : std::span(cast.actors).subspan(1)) {
    // The instances spawn all over the stage, so what they aim at must really be where it is drawn.
    actor.footing = Footing::absolute;
    roles.push_back({actor.role, scene_.admit(actor)});
  }
  for (std::size_t made = 0; made < count; ++made) {
    scene_.world().effects().spawn(row, {.position = place_of(spawns_++), .roles = roles});
  }
}

Json PoolSession::observe_pool(std::string_view name) const {
  const std::optional<PoolCounters> counters = scene_.world().effects().counters(name);
  if (!counters) return nullptr;
  const inspect::PoolInfo load = *inspect::pool(scene_.world(), name);
  return {{"live", counters->live},         {"lingering", load.lingering},
          {"free", counters->free},         {"created", counters->created},
          {"peak", counters->peak},         {"stolen", counters->stolen},
          {"rejected", counters->rejected}, {"live_in_group", load.live_in_group}};
}

Json PoolSession::step(const Data& data, const Request& request) {
  const Time dt = request.number("dt", 0, longest_step);
  const std::vector<std::string_view> watched = request.texts("pools");
  const std::size_t count = request.count("count", most_spawned_at_once);
  if (scene_.world().library() != data.library) scene_.reload(data);

  Effects& effects = scene_.world().effects();
  effects.prewarm(prewarmed_per_step);
  const std::vector<Effect> live = scene_.effects();
  if (live.empty()) spawns_ = 0;
  if (request.text("stop") == "all") {
    for (const Effect effect : live) effects.stop(effect);
  }
  for (const auto& [name, place] : request.places("move")) scene_.move(name, place);
  if (count > 0) spawn(request.text("spawn"), count);
  scene_.advance(dt, Deadline());
  log_.add(scene_.take_lines());

  Json frame = scene_.frame();
  frame["stage"] = scene_.cast().stage;
  frame["log"] = log_.news(request);
  const PrewarmProgress progress = effects.prewarm_progress();
  frame["prewarm"] = {{"done", progress.done}, {"total", progress.total}};
  Json& pools = frame["pools"] = Json::array();
  for (const std::string_view name : watched) pools.push_back(observe_pool(name));
  return frame;
}

}  // namespace kinecue::previewer
