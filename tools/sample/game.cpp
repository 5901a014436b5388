#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace sample {
namespace {

constexpr double frame_seconds = 1.0 / Game::frames_per_second;
constexpr float jump_speed = 10.4F;
/// How far the hero's sword reaches from the hero's middle, ahead and behind.
constexpr float reach_ahead = 1.35F;
constexpr float reach_behind = 0.4F;

struct Traits {
  kinecue::Name machine;
  float walk_speed;
  /// Half its width, and its height.
  glm::vec2 size;
  /// The speed at which a blow throws it back.
  float recoil;
};

Traits traits_of(const Actor& actor) {
  if (actor.kind == Kind::hero) return {"hero", 4.6F, {0.3F, 1}, 7};
  if (actor.kind == Kind::enemy) return {"enemy", 1.7F, {0.42F, 0.75F}, 4.5F};
  return {"boss", 0.9F, {0.95F, 2.1F}, 1.5F};
}

float sign(float value) { return value < 0 ? -1.0F : 1.0F; }

}  // namespace

Game::Game(std::shared_ptr<const kinecue::Library> library)
    : world_(std::move(library),
             {.backends = {{.res_type = 1, .backend = &effects_}, {.res_type = 2, .backend = &effects_}}}) {
  kinecue::Targets& targets = world_.targets();
  props_ = {targets.create(), targets.create(), {targets.create(), targets.create(), targets.create()}};
  for (kinecue::Target& heart : props_.hearts) heart = targets.create();
  // An actor's user value is its number from 1, which each of its events brings back.
  std::uint64_t number = 0;
  for (Actor& actor : scene_.actors) {
    actor.target = targets.create(++number);
    // Physics and tweens now move the same memory: a shake or a lunge rides on the moving body.
    targets.bind(actor.target, "position", &actor.body.position);
  }
  const auto& [first, second, third] = props_.cards;
  director_ = world_.machines().start("director", props_.panel,
                                      {.roles = {{"first", first}, {"second", second}, {"third", third}}});
  enter_arena(scene_.hero(), -1.5F);
  start_wave();
}

void Game::step(const Input& input) {
  if (input.rewind) {
    history_.go_back(scene_, world_, [this](const Input& held, const Input& pressed) {
      held_ = held;
      play_frame(pressed);
    });
  } else {
    if (is_paused()) {
      history_.interrupt();
    } else {
      history_.record(scene_, world_, held_, input);
    }
    play_frame(input);
  }
  held_ = input;
  notice_.frames_left = std::max(notice_.frames_left - 1, 0);
}

void Game::reload(const kinecue::LoadResult& saved) {
  if (saved) {
    world_.reload(saved.library);
    history_.interrupt();
    show("data reloaded", false);
    return;
  }
  for (const kinecue::Diagnostic& problem : saved.diagnostics) {
    if (problem.severity != kinecue::Severity::error) continue;
    const std::string& path = problem.location.file;
    const std::string file = path.substr(path.find_last_of("/\\") + 1);
    show(file + ':' + std::to_string(problem.location.line) + ": " + problem.message, true);
    return;
  }
}

std::span<const kinecue::Target> Game::hearts() const {
  const double count = std::clamp(std::ceil(scene_.hero().full_hp), 0.0, static_cast<double>(props_.hearts.size()));
  return std::span(props_.hearts).first(static_cast<std::size_t>(count));
}

bool Game::is_fighting(const Actor& actor) const {
  return world_.machines().is_alive(actor.machine) && !world_.machines().is_finished(actor.machine);
}

void Game::play_frame(const Input& input) {
  send_presses(input);
  // Hit-stop is an unscaled tween of the camera's `game_speed`, so designers tune it like any other.
  const float speed = is_paused() || shows_reward() ? 0 : world_.targets().get<float>(props_.camera, "game_speed");
  world_.set_time_scale(std::clamp(speed, 0.0F, 2.0F));
  const double dt = frame_seconds * world_.time_scale();
  scene_.clock += dt;
  if (dt > 0) move_actors(input, static_cast<float>(dt));

  world_.update(frame_seconds);
  for (const kinecue::Event& event : world_.events()) handle(event);
}

void Game::send_presses(const Input& input) {
  kinecue::Machines& machines = world_.machines();
  const bool jump = input.jump && !held_.jump;
  const bool attack = input.attack && !held_.attack;
  if (input.pause && !held_.pause) machines.send(director_, "pause");
  if (shows_reward()) {
    if (jump || attack) machines.send(director_, "confirm");
  } else if (!is_paused()) {
    if (jump) machines.send(scene_.hero().machine, "jump");
    if (attack) machines.send(scene_.hero().machine, "attack");
  }
}

void Game::move_actors(const Input& input, float dt) {
  for (Actor& actor : scene_.actors) {
    if (!actor.machine) continue;
    const float direction = is_fighting(actor) ? steer(actor, input) : 0;
    move_body(actor.body, direction * traits_of(actor).walk_speed, dt);
    // Effects that inherit its rotation turn round with it.
    world_.targets().set(actor.target, "rotation.y", actor.facing > 0 ? 0 : 180);
    if (actor.kind == Kind::hero) {
      world_.machines().set(actor.machine,
                            {{"facing", actor.facing}, {"grounded", actor.body.grounded}, {"moving", direction != 0}});
    } else {
      const glm::vec3 gap = scene_.hero().body.position - actor.body.position;
      const float distance = is_fighting(scene_.hero()) ? std::hypot(gap.x, gap.y) : 100;
      world_.machines().set(actor.machine, {{"facing", actor.facing}, {"distance", distance}});
    }
  }
}

/// Turns the actor, and returns the way that it wants to walk: -1, 0 or 1.
float Game::steer(Actor& actor, const Input& input) const {
  if (actor.kind == Kind::hero) {
    if (input.left == input.right) return 0;
    return actor.facing = input.left ? -1 : 1;
  }
  const bool chases = world_.machines().is_in(actor.machine, "chase");
  if (!chases && !world_.machines().is_in(actor.machine, "rest")) return 0;
  const float gap = scene_.hero().body.position.x - actor.body.position.x;
  actor.facing = sign(gap);
  const bool blocked = std::any_of(scene_.actors.begin(), scene_.actors.end(), [&](const Actor& other) {
    const float ahead = (other.body.position.x - actor.body.position.x) * actor.facing;
    return is_fighting(other) && ahead > 0 && ahead < traits_of(actor).size.x + traits_of(other).size.x + 0.2F;
  });
  return !chases || blocked || std::abs(gap) < 0.1F ? 0 : actor.facing;
}

void Game::handle(const kinecue::Event& event) {
  if (event.type == kinecue::EventType::error) show(std::string(event.message), true);
  if (event.type != kinecue::EventType::emitted) return;
  if (event.name == "next_wave") start_wave();
  if (event.user_value == 0) return;
  Actor& actor = scene_.actors.at(event.user_value - 1);
  if (event.name == "jump") actor.body.velocity.y = jump_speed;
  if (event.name == "strike") strike(actor, event.number("damage"));
  if (event.name == "launch") launch_missile(actor, event.number("damage"));
  // A missile reports on its foe, and says where it came down.
  if (event.name == "blast") hit(actor, event.position.x, event.number("damage"));
  if (event.name == "slam") world_.tweens().play("camera_shake", props_.camera);
  if (event.name == "hurt") show_hurt(actor, event);
}

void Game::strike(const Actor& attacker, double damage) {
  for (const Actor& victim : scene_.actors) {
    if (&victim == &attacker || !is_fighting(victim)) continue;
    const glm::vec3 gap = victim.body.position - attacker.body.position;
    const glm::vec2 size = traits_of(victim).size;
    const float along = gap.x * attacker.facing;
    if (along < reach_ahead + size.x && along > -reach_behind - size.x && gap.y < 0.7F && gap.y > -size.y)
      hit(victim, attacker.body.position.x, damage);
  }
}

void Game::launch_missile(const Actor& attacker, double damage) {
  const auto gap_to = [&](const Actor& foe) { return std::abs(foe.body.position.x - attacker.body.position.x); };
  const Actor* nearest = nullptr;
  for (const Actor& foe : scene_.actors) {
    if (foe.kind != Kind::hero && is_fighting(foe) && (nearest == nullptr || gap_to(foe) < gap_to(*nearest)))
      nearest = &foe;
  }
  if (nearest == nullptr) return;
  world_.effects().spawn(
      "missile",
      {.position = attacker.body.position, .with = {{"damage", damage}}, .roles = {{"foe", nearest->target}}});
}

// Whether a blow hurts is the machine's decision. If it does, the machine emits `hurt`, as it does for its foes' blows.
void Game::hit(const Actor& victim, float from, double damage) {
  world_.machines().send(victim.machine, "hit", {{"damage", damage}, {"from", from}});
}

void Game::show_hurt(Actor& victim, const kinecue::Event& hurt) {
  const Traits traits = traits_of(victim);
  const float away = sign(victim.body.position.x - static_cast<float>(hurt.number("from")));
  victim.body.velocity = glm::vec2(away, 0.5F) * traits.recoil;
  world_.effects().spawn("hit_spark",
                         {.position = victim.body.position + glm::vec3(-away * traits.size.x / 2, 0.55F, 0)});
  world_.effects().spawn("damage", {.position = victim.body.position + glm::vec3(0, traits.size.y, 0),
                                    .with = {{"damage", hurt.number("damage")}}});
  world_.tweens().play("hit_stop", props_.camera);
  world_.tweens().play("camera_shake", props_.camera);
  if (victim.kind == Kind::hero) return;

  ++scene_.hits;
  if (hurt.number("left") > 0) return;
  ++scene_.defeated;
  world_.tweens().play("coin_burst", victim.target,
                       {.with = {{"worth", victim.full_hp}}, .roles = {{"collector", scene_.hero().target}}});
  if (scene_.defeated == scene_.foes) {
    world_.machines().send(
        director_, "wave_cleared",
        {{"hits", static_cast<double>(scene_.hits)}, {"defeated", static_cast<double>(scene_.defeated)}});
  }
}

void Game::start_wave() {
  ++scene_.wave;
  scene_.hits = scene_.defeated = scene_.foes = 0;
  world_.machines().set(scene_.hero().machine, "hp", scene_.hero().full_hp);
  deal_hearts();
  const float far_side = -sign(scene_.hero().body.position.x);
  enter_arena(scene_.actors[1], 3.2F * far_side);
  enter_arena(scene_.actors[2], -6.2F * far_side);
  if (scene_.wave > 2) enter_arena(scene_.actors[3], 6.4F * far_side);
  if (scene_.wave % 2 == 0) enter_arena(scene_.actors[4], 5.2F * far_side);
}

void Game::deal_hearts() {
  std::vector<kinecue::Role> members;
  for (const kinecue::Target heart : hearts()) members.push_back({"hearts", heart});
  world_.tweens().play("deal_hearts", props_.panel, {.roles = members});
}

void Game::enter_arena(Actor& actor, float x) {
  world_.machines().stop(actor.machine);
  world_.tweens().stop({.target = actor.target});
  world_.targets().set(actor.target, "position", {x, 0, 0});
  for (const kinecue::Name property : {"scale", "color", "opacity"}) world_.targets().set(actor.target, property, 1);
  actor.body.velocity = {};
  actor.facing = -sign(x);
  std::vector<kinecue::Role> roles;
  if (actor.kind != Kind::hero) {
    ++scene_.foes;
    roles.push_back({"foe", scene_.hero().target});
  }
  for (const Actor& other : scene_.actors) {
    if (actor.kind == Kind::boss && &other != &actor) roles.push_back({"others", other.target});
  }
  actor.machine = world_.machines().start(traits_of(actor).machine, actor.target, {.roles = roles});
  actor.full_hp = world_.machines().get(actor.machine, "hp");
  world_.tweens().play("pop_in", actor.target);
}

void Game::show(std::string text, bool is_error) {
  notice_ = {std::move(text), is_error, (is_error ? 8 : 2) * frames_per_second};
}

}  // namespace sample
