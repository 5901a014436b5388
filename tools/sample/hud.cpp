#include "hud.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "figures.hpp"
#include "font.hpp"

namespace sample {
namespace {

constexpr float middle = screen_width / 2.0F;
const Color paper = rgb(0xf4efff);
const Color muted = rgb(0xa99fd6);
const Color ink = rgb(0x0b0924);
const Color cyan = rgb(0x5ee7ff);
const Color gold = rgb(0xffd166);
const Color rose = rgb(0xff5f85);

void draw_label(Canvas& canvas, Point at, const std::string& text, float height, Color color) {
  canvas.box(at, {text_width(text, height) / 2 + height, height * 1.15F}, height * 1.15F, faded(ink, 0.72F * color.a));
  draw_text(canvas, at, text, {height, color, Align::center});
}

void draw_meter(Canvas& canvas, Point center, Point half, float share, Color color) {
  share = std::clamp(share, 0.0F, 1.0F);
  canvas.box(center, half, half.y, faded(paper, 0.16F * color.a));
  canvas.box(center - Point(half.x * (1 - share), 0), {half.x * share, half.y}, half.y, color);
}

void draw_heart(Canvas& canvas, Point at, float size, Color color) {
  for (const float side : {-1.0F, 1.0F}) {
    canvas.box(at + Point(side * size * 0.25F, 0), {size * 0.86F, size * 0.5F}, size, color, color, side * pi / 4);
  }
  canvas.triangle(at + Point(-size * 0.55F, size * 0.56F), at + Point(size * 0.55F, size * 0.56F),
                  at + Point(0, size * 1.05F), color);
}

std::string states_of(const kinecue::Machines& machines, kinecue::Machine machine) {
  std::string text;
  for (const kinecue::Name state : machines.current_states(machine))
    text += (text.empty() ? "" : " / ") + state.to_string();
  return text;
}

/// Beside each actor, the states that its machine is in.
void draw_states(Canvas& canvas, const View& view, const Game& game) {
  const kinecue::Machines& machines = game.world().machines();
  for (const Actor& actor : game.scene().actors) {
    if (!game.is_fighting(actor)) continue;
    const bool is_hero = actor.kind == Kind::hero;
    const float height = figure_height(actor.kind) + game.world().targets().get<float>(actor.target, "lift");
    // The hero's go under its feet, clear of those of whoever it is fighting.
    const Point at = view.project(actor.body.position + glm::vec3(0, is_hero ? -0.3F : height + 0.42F, 0));
    draw_label(canvas, at, states_of(machines, actor.machine), 9, is_hero ? cyan : rgb(0xffc2cf));
    const auto health = static_cast<float>(machines.get(actor.machine, "hp") / actor.full_hp);
    if (is_hero) continue;
    const Point half(actor.kind == Kind::boss ? 56 : 22, 2);
    canvas.box(at + Point(0, 18), half + 2.0F, 4, faded(ink, 0.72F));
    draw_meter(canvas, at + Point(0, 18), half, health, rose);
  }
}

void draw_damage(Canvas& canvas, const View& view, const Game& game) {
  const kinecue::Effects& effects = game.world().effects();
  const std::optional<kinecue::EffectRow> row = game.world().library()->effect("damage");
  for (const kinecue::Effect number : effects.instances()) {
    const std::optional<kinecue::Pose> pose = effects.pose(number);
    if (!row || effects.id(number) != row->id()) continue;
    const std::string text = std::to_string(game.world().targets().get<std::int32_t>(effects.target(number), "amount"));
    draw_text(canvas, view.project(pose->position), text,
              {24 * pose->scale.y, faded(pose->color, pose->opacity), Align::center});
  }
}

/// How a tween has left a piece of the display that rests at `home`.
struct Piece {
  Piece(const kinecue::Targets& targets, kinecue::Target target, Point home)
      : at(home + Point(targets.get<glm::vec3>(target, "position")) * Point(pixels_per_unit, -pixels_per_unit)),
        scale(targets.get<float>(target, "scale.y")),
        opacity(targets.get<float>(target, "opacity")) {}

  void box(Canvas& canvas, Point half, Color edge, Color top, Color bottom) const {
    canvas.box(at, (half + 2.0F) * scale, 20 * scale, faded(edge, opacity));
    canvas.box(at, half * scale, 18 * scale, faded(top, opacity), faded(bottom, opacity));
  }
  void text(Canvas& canvas, float y, const std::string& words, float height, Color color) const {
    draw_text(canvas, at + Point(0, y * scale), words, {height * scale, faded(color, opacity), Align::center});
  }

  Point at;
  float scale;
  float opacity;
};

void draw_status(Canvas& canvas, const Game& game) {
  const Actor& hero = game.scene().hero();
  const double hp = game.world().machines().get(hero.machine, "hp");
  draw_text(canvas, {36, 44}, "kinecue", {22, paper});
  draw_text(canvas, {200, 49}, "wave " + std::to_string(game.scene().wave), {12, gold});
  for (int index = 0; const kinecue::Target target : game.hearts()) {
    const Piece heart(game.world().targets(), target, {48 + 31 * index, 86});
    const Color color = index++ < hp ? rose : rgb(0x3a2f6b);
    if (heart.scale > 0) draw_heart(canvas, heart.at, 13 * heart.scale, faded(color, heart.opacity));
  }
}

/// A pip for each instance of each pool, lit while it is live.
void draw_pools(Canvas& canvas, const Game& game) {
  constexpr std::size_t most_rows = 11;
  constexpr std::uint32_t most_pips = 12;
  constexpr float left = screen_width - 268;
  std::vector<kinecue::EffectRow> rows = game.world().library()->effects();
  std::erase_if(rows, [](const kinecue::EffectRow& row) { return find_look(row.file_path()) == nullptr; });
  const std::size_t count = std::min(rows.size(), most_rows);

  const float half_height = 24 + 9.5F * static_cast<float>(count);
  canvas.box({left + 112, 24 + half_height}, {130, half_height}, 12, faded(ink, 0.5F));
  draw_text(canvas, {left, 44}, "effect pools", {9, gold});
  for (std::size_t index = 0; index < count; ++index) {
    const kinecue::EffectRow& row = rows[index];
    const kinecue::PoolCounters pool = game.world().effects().counters(row.id()).value_or(kinecue::PoolCounters());
    const float y = 68 + 19 * static_cast<float>(index);
    draw_text(canvas, {left, y}, (row.name().empty() ? row.id().text() : row.name()).substr(0, 10),
              {9, pool.live > 0 ? paper : muted});
    for (std::uint32_t pip = 0; pip < std::min(pool.live + pool.free, most_pips); ++pip) {
      const Point at(left + 100 + 11 * static_cast<float>(pip), y);
      if (pip < pool.live) canvas.glow(at, Point(14), faded(cyan, 0.5F));
      canvas.box(at, {3.5F, 5}, 2, pip < pool.live ? cyan : faded(paper, 0.16F));
    }
  }
}

void draw_controls(Canvas& canvas, const Game& game) {
  constexpr std::array<std::pair<const char*, const char*>, 5> controls{
      {{"< >", "move"}, {"space", "jump"}, {"x", "attack"}, {"r", "rewind"}, {"p", "pause"}}};
  Point at(36, screen_height - 40);
  for (const auto& [key, action] : controls) {
    const float width = text_width(key, 10) + 20;
    canvas.box(at + Point(width / 2, 0), {width / 2, 13}, 6, faded(paper, 0.13F));
    draw_text(canvas, at + Point(10, 0), key, {10, paper});
    draw_text(canvas, at + Point(width + 10, 0), action, {10, muted});
    at.x += width + text_width(action, 10) + 36;
  }
  draw_text(canvas, {screen_width - 36, at.y}, "save a file in data/ to change the game as it runs",
            {10, muted, Align::right});

  const float share = static_cast<float>(game.history().size()) / History::capacity;
  draw_meter(canvas, {middle, screen_height - 76}, {middle - 36, 1.5F}, share,
             faded(cyan, game.is_rewinding() ? 1 : 0.45F));
}

void draw_reward(Canvas& canvas, const Game& game) {
  const kinecue::Targets& targets = game.world().targets();
  const Piece panel(targets, game.props().panel, {middle, 330});
  canvas.wash(faded(ink, 0.55F * panel.opacity));
  panel.box(canvas, {330, 190}, rgb(0x6b56c9), rgb(0x2b2066), rgb(0x16113d));
  panel.text(canvas, -132, "wave " + std::to_string(game.scene().wave) + " cleared", 28, paper);
  panel.text(canvas, 150, "press x for the next", 11, muted);

  const std::array<std::pair<const char*, Color>, 3> faces{{{"hits", cyan}, {"defeated", rose}, {"gold", gold}}};
  for (std::size_t index = 0; index < faces.size(); ++index) {
    const auto& [caption, color] = faces[index];
    const kinecue::Target target = game.props().cards[index];
    const Piece card(targets, target, panel.at + Point(200 * (static_cast<float>(index) - 1), 14));
    card.box(canvas, {84, 96}, color, rgb(0x372a7d), rgb(0x1d1650));
    canvas.glow(card.at - Point(0, 16), Point(100 * card.scale), faded(color, 0.25F * card.opacity));
    card.text(canvas, -16, std::to_string(targets.get<std::int32_t>(target, "amount")), 42, color);
    card.text(canvas, 54, caption, 13, paper);
  }
}

void draw_banner(Canvas& canvas, const Game& game) {
  if (game.is_rewinding()) {
    canvas.wash(rgb(0x0a4a7a, 0.3F));
    draw_label(canvas, {middle, 190}, "<< rewinding", 22, cyan);
  } else if (game.is_paused()) {
    canvas.wash(faded(ink, 0.5F));
    draw_label(canvas, {middle, 190}, "paused", 22, paper);
  } else if (!game.is_fighting(game.scene().hero())) {
    draw_label(canvas, {middle, 190}, "hold r to take it back", 22, rose);
  }
  const Notice& notice = game.notice();
  const float opacity = std::min(static_cast<float>(notice.frames_left) / 20, 1.0F);
  if (opacity > 0)
    draw_label(canvas, {middle, 250}, notice.text.substr(0, 110), 11, faded(notice.is_error ? rose : cyan, opacity));
}

}  // namespace

void draw_hud(Canvas& canvas, const View& view, const Game& game) {
  draw_states(canvas, view, game);
  draw_damage(canvas, view, game);
  if (game.shows_reward()) draw_reward(canvas, game);
  draw_banner(canvas, game);
  draw_status(canvas, game);
  draw_pools(canvas, game);
  draw_controls(canvas, game);
}

}  // namespace sample
