#include "screen.hpp"

#include "figures.hpp"
#include "hud.hpp"

namespace sample {
namespace {

void draw_ledge(Canvas& canvas, const View& view, const Ledge& ledge) {
  const Point left = view.project({ledge.left, ledge.height, 0});
  const Point half((ledge.right - ledge.left) * pixels_per_unit / 2, 9);
  const Color rock = rgb(0x1b1445);
  for (const float along : {0.35F, 0.8F, 1.2F, 1.62F}) {
    const Point root = left + Point(half.x * along, 14);
    canvas.triangle(root - Point(30, 0), root + Point(30, 0),
                    root + Point(4, 46 - 34 * (along - 1) * (along - 1) * 1.5F), rock);
  }
  canvas.box(left + half, half, 7, rgb(0x33246e), rock);
  canvas.box(left + Point(half.x, 1), {half.x - 5, 1.2F}, 1, rgb(0xffa9b5, 0.8F));
}

}  // namespace

const Canvas& Screen::draw(const Game& game) {
  const View view{game.world().targets().get<glm::vec3>(game.props().camera, "position")};
  const auto time = static_cast<float>(game.scene().clock);
  scenery_.draw(canvas_, view, time);
  for (const Ledge& ledge : ledges) draw_ledge(canvas_, view, ledge);

  game.effects().draw(canvas_, view, Layer::behind_actors);
  const auto& actors = game.scene().actors;
  for (auto actor = actors.rbegin(); actor != actors.rend(); ++actor) {
    if (actor->machine) draw_figure(canvas_, view, game.world(), *actor, time);
  }
  game.effects().draw(canvas_, view, Layer::before_actors);
  draw_hud(canvas_, view, game);
  return canvas_;
}

}  // namespace sample
