// The game's effect backend. Where an engine would load a particle system, it picks a function that paints one.
#pragma once

#include <optional>
#include <vector>

#include <kinecue/effect_backend.hpp>

#include "canvas.hpp"
#include "effect_looks.hpp"
#include "view.hpp"

namespace sample {

class EffectPainter final : public kinecue::EffectBackend {
 public:
  /// `clock` is the game's scaled time in seconds. Ages are read off it, so they freeze and rewind with the game.
  explicit EffectPainter(const double& clock) : clock_(clock) {}

  std::optional<Object> create(const kinecue::EffectRow& row) override;
  void start(Object object, const kinecue::Pose& pose, kinecue::Time age) override;
  void move(Object object, const kinecue::Pose& pose) override { sprites_[object].pose = pose; }
  void stop(Object object) override { sprites_[object].visible = false; }
  void destroy(Object object) override;
  kinecue::Time length(Object object) override { return sprites_[object].look->seconds; }

  void draw(Canvas& canvas, const View& view, Layer layer) const;
  int visible_count() const;

 private:
  struct Sprite {
    const Look* look = nullptr;
    kinecue::Pose pose;
    double born = 0;
    bool visible = false;
  };

  const double& clock_;
  std::vector<Sprite> sprites_;
  std::vector<Object> unused_;
};

}  // namespace sample
