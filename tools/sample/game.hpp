// The game: it tells the machines what happens, and acts on what they emit. How anything moves, and when, is in data/.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>

#include <kinecue/kinecue.hpp>

#include "effect_painter.hpp"
#include "history.hpp"
#include "input.hpp"
#include "scene.hpp"

namespace sample {

/// A message for the top of the screen.
struct Notice {
  std::string text;
  bool is_error = false;
  int frames_left = 0;
};

/// The targets that are not actors.
struct Props {
  kinecue::Target camera;
  /// The reward popup, and the cards on it.
  kinecue::Target panel;
  std::array<kinecue::Target, 3> cards;
  /// The first few show the hero's health.
  std::array<kinecue::Target, 20> hearts{};
};

class Game {
 public:
  static constexpr int frames_per_second = 60;

  explicit Game(std::shared_ptr<const kinecue::Library> library);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  /// Plays one frame, or takes one back while `rewind` is held.
  void step(const Input& input);
  /// Takes what a watcher found. With errors it shows the first, and goes on with the data that it has.
  void reload(const kinecue::LoadResult& saved);

  const kinecue::World& world() const { return world_; }
  const Scene& scene() const { return scene_; }
  const Props& props() const { return props_; }
  const EffectPainter& effects() const { return effects_; }
  const History& history() const { return history_; }
  const Notice& notice() const { return notice_; }
  /// One for each point of the hero's full health.
  std::span<const kinecue::Target> hearts() const;
  bool is_rewinding() const { return held_.rewind; }
  bool is_paused() const { return world_.machines().is_in(director_, "paused"); }
  bool shows_reward() const { return world_.machines().is_in(director_, "reward"); }
  /// Whether it is in the arena and not dead.
  bool is_fighting(const Actor& actor) const;

 private:
  void play_frame(const Input& input);
  void send_presses(const Input& input);
  void move_actors(const Input& input, float dt);
  float steer(Actor& actor, const Input& input) const;
  void handle(const kinecue::Event& event);
  void strike(const Actor& attacker, double damage);
  void launch_missile(const Actor& attacker, double damage);
  void hit(const Actor& victim, float from, double damage);
  void show_hurt(Actor& victim, const kinecue::Event& hurt);
  void start_wave();
  void deal_hearts();
  void enter_arena(Actor& actor, float x);
  void show(std::string text, bool is_error);

  Scene scene_;
  EffectPainter effects_{scene_.clock};
  kinecue::World world_;
  Props props_;
  kinecue::Machine director_;
  History history_;
  Input held_;
  Notice notice_;
};

}  // namespace sample
