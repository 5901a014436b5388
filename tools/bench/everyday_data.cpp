// The finite tweens of data/tweens, written for Tweeny. Three of them also spawn an effect, which only Kinecue pays
// for.
#include "bench/everyday_peer.hpp"

namespace kinecue::bench {
namespace {

using glm::vec3;

/// The values of a Tweeny tween share one length, so one that ends sooner gets an easing that does.
template <class Easing>
auto sooner(float share, Easing ease) {
  return [=](float part, float from, float to) { return ease.run(std::min(part / share, 1.0F), from, to); };
}

/// `{spring: 0.6}`
struct Wobble {
  static float response(float part) {
    return 1 - std::exp(-9 * part) * (std::cos(turns * part) + 9 / turns * std::sin(turns * part));
  }
  static float run(float part, float from, float to) {
    static const float rest = 1 - response(1);
    return from + (to - from) * (response(part) + part * rest);
  }

  /// The damped frequency, 22.5 * sqrt(1 - 0.4 * 0.4).
  static constexpr float turns = 20.621591F;
};

/// A tween that starts from what it finds would have nothing left to do the second time, so the game reuses the sprite.
void reset_and_play(Tweens& tweens, Name name, const Target* targets, Actor actor) {
  *actor.sprite = {};
  actor.extras->rotation.z = 0;
  tweens.play(name, *targets);
}

TweenShape squeeze(Name name, int frames, float x, float y) {
  return {name, frames, peer(progress(frames / 60.0), [x, y](float part, Actor actor, int) {
            actor.sprite->scale = 1.0F + vec3(x, y, 0) * punch(part, 1);
          })};
}

TweenShape hit_flash() {
  const auto start = [](auto...) {
    const auto flash = sooner(0.16F / 0.3F, easing::quadraticOut);
    return std::move(tweeny::from(0.0F, 0.85F).to(1.0F, 0.0F).during(units(0.3)).via(easing::linear, flash));
  };
  const auto show = [](const auto& values, Actor actor, int) {
    float& x = actor.sprite->position.x;
    x = values[0] < 0.5F ? 0.06F * shake(2 * values[0], 6, &x) : 0;
    actor.sprite->scale = 1.0F + vec3(-0.15, 0.15, 0) * punch(values[0], 1.5F);
    actor.extras->flash = values[1];
  };
  return {
      .tween = "hit_flash", .frames = 18, .make_peer = peer(start, show), .binds_extras = true, .shake = {0.06, 0, 0}};
}

TweenShape burst_apart() {
  const auto show = [](float part, Actor actor, int) {
    actor.extras->flash = actor.sprite->opacity = 1 - part;
    actor.sprite->scale = 1.0F + vec3(0.7, -0.8, 0) * part;
  };
  return {"burst_apart", 15, peer(progress(0.25, easing::quadraticOut), show), reset_and_play, 1, true};
}

TweenShape hit_stop() {
  const auto start = [](auto...) {
    return std::move(
        tweeny::from(0.05F).to(0.05F).during(units(0.06)).to(1.0F).during(units(0.05)).via(easing::quadraticIn));
  };
  const auto show = [](float speed, Actor actor, int) { actor.extras->game_speed = speed; };
  return {.tween = "hit_stop", .frames = 7, .make_peer = peer(start, show), .binds_extras = true};
}

constexpr auto show_size_and_opacity = [](const auto& values, Actor actor, int) {
  actor.sprite->scale = vec3(values[0]);
  actor.sprite->opacity = values[1];
};

TweenShape expand() {
  const auto start = [](auto...) {
    return std::move(
        tweeny::from(0.2F, 1.0F).to(2.6F, 0.0F).during(units(0.5)).via(easing::cubicOut, easing::quadraticIn));
  };
  return {"fx/expand", 30, peer(start, show_size_and_opacity), reset_and_play};
}

TweenShape coin_collect() {
  const auto start = [](auto...) {
    auto tween = tweeny::from(0.0F, 1.0F, 0.0F, 0.0F);
    tween.to(1.0F, 1.0F, 0.0F, 0.0F).during(units(0.15)).via(easing::backOut);
    tween.to(1.0F, 1.0F, 1.0F, 720.0F).during(units(0.6));
    tween.via(easing::linear, easing::linear, easing::quadraticIn, easing::linear);
    tween.to(1.0F, 0.0F, 1.0F, 720.0F).during(units(0.3)).via(easing::quadraticIn);
    return tween;
  };
  const auto show = [](const auto& values, Actor actor, int age) {
    *actor.sprite = {{0, 3 * values[2] + 6 * values[2] * (1 - values[2]), 0}, vec3(values[0]), values[1]};
    actor.extras->rotation.z = values[3];
    if (age == 45) ++actor.extras->heard;
  };
  return {"coin_collect", 63, peer(start, show), reset_and_play, 1, true};
}

tweeny::tween<float, float> pop_in() {
  return std::move(
      tweeny::from(0.0F, 0.0F).to(1.0F, 1.0F).during(units(0.3)).via(overshoot, sooner(0.5F, easing::linear)));
}

tweeny::tween<float, float, float> reward_card(float total) {
  auto tween = tweeny::from(0.0F, 0.0F, 0.0F);
  tween.to(1.0F, 1.0F, total).during(units(0.9));
  tween.via(sooner(0.6F / 0.9F, Wobble()), sooner(0.1F / 0.9F, easing::linear), easing::cubicOut);
  return tween;
}

constexpr auto show_card = [](const auto& values, Actor actor, int) {
  *actor.sprite = {{0, 0.8F * (values[0] - 1), 0}, vec3(values[0]), values[1]};
  actor.extras->amount = static_cast<std::int32_t>(std::lround(values[2]));
};

/// Its parts overlap, so each is a tween of its own.
struct Popup {
  const Popup& seek(int time, bool suppresses_callbacks) {
    panel.seek(time, suppresses_callbacks);
    for (int card = 0; card < 3; ++card) cards[card].seek(time - units(0.2) - card * units(0.14), suppresses_callbacks);
    return *this;
  }

  tweeny::tween<float, float> panel = pop_in();
  std::array<tweeny::tween<float, float, float>, 3> cards = {reward_card(6), reward_card(2), reward_card(250)};
};

TweenShape reward_popup() {
  const auto start = [](Actor actor, auto ended) {
    if constexpr (std::is_pointer_v<decltype(ended)>) ++actor.extras->heard;
    return Popup();
  };
  const auto show = [](const Popup& popup, Actor actor, int age) {
    show_size_and_opacity(popup.panel.peek(), actor, age);
    for (const auto& card : popup.cards) show_card(card.peek(), {++actor.sprite, ++actor.extras}, age);
  };
  const auto play = [](Tweens& tweens, Name name, const Target* targets, Actor) {
    tweens.play(name, targets[0], {.roles = {{"first", targets[1]}, {"second", targets[2]}, {"third", targets[3]}}});
  };
  return {"reward_popup", 83, peer(start, show), play, 4, true};
}

TweenShape fade_out() {
  const auto show = [](float part, Actor actor, int) { actor.sprite->opacity = 1 - part; };
  return {"fade_out", 18, peer(progress(0.3, easing::quadraticIn), show), reset_and_play};
}

}  // namespace

EverydayWorkload sample_data_mix() {
  const TweenShape card = {.tween = "reward_card",
                           .frames = 54,
                           .make_peer = peer([](auto...) { return reward_card(100); }, show_card),
                           .binds_extras = true};
  const TweenShape panel = {"pop_in", 18, peer([](auto...) { return pop_in(); }, show_size_and_opacity)};
  return {"data_mix",
          2,
          load(KINECUE_DATA_DIR).library,
          {squeeze("squash", 15, 0.35F, -0.35F), squeeze("stretch", 18, -0.25F, 0.3F), hit_flash(), burst_apart(),
           shaking<7>("camera_shake", 21, 0.35, {0.1, 0.07, 0}), hit_stop(), expand(), coin_collect(), panel, card,
           reward_popup(), fade_out()}};
}

}  // namespace kinecue::bench
