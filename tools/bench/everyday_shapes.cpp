// One tween of each everyday shape: its data, how a game plays it, and the same written for Tweeny.
#include "bench/everyday_peer.hpp"

namespace kinecue::bench {
namespace {

using glm::vec3;

constexpr std::string_view shape_data = R"(
properties: {amount: int, flash: float, game_speed: {type: float, default: 1}}
tweens:
  pop: {from: {scale: 0, opacity: 0}, to: {scale: 1, opacity: 1}, duration: 0.3, ease: back_out}
  damage:
    params: {top: [0, 2, 0]}
    sequence:
      - set: {position: [0, 0, 0], scale: 0.5, opacity: 1}
      - {to: {position: $top, scale: {value: 1.5, ease: back_out}}, duration: 0.2, ease: quad_out}
      - wait: 0.3
      - {to: {scale: 1, opacity: 0}, duration: 0.3, ease: quad_in}
  toss:
    parallel:
      - {from: {position: [0, 0, 0]}, to: {position: [4, 0, 1]}, jump: {height: 2}, duration: 0.6}
      - {from: {scale: 1}, to: {scale: 0.5}, duration: 0.6, ease: sine_in_out}
  enter: {from: {position.y: -1, opacity: 0}, delay: 0.1, duration: 0.4, ease: cubic_out}
  toast: {from: {position.x: -2, opacity: 0}, to: {position.x: 0, opacity: 1}, duration: 0.4, ease: quad_out,
          tags: [ui]}
  strike:
    sequence:
      - {to: {position.x: 1, scale: 1.2}, duration: 0.15, ease: quad_in}
      - emit: hit
      - {to: {position.x: 0, scale: 1}, duration: 0.35, ease: quad_out}
  press: {from: {scale: 0.8, opacity: 0.5}, to: {scale: 1, opacity: 1}, duration: 0.3, ease: quad_out,
          if_playing: replace}
  throb: {to: {scale: 1.3, opacity: 0.5}, duration: 0.25, ease: sine_in_out, repeat: 2, repeat_mode: yoyo}
  bump: {punch: {scale: [0.3, -0.2, 0.1]}, duration: 0.4}
  rattle: {shake: {position: [0.2, 0.1]}, duration: 0.4}
  swoop: {from: {position: [0, 0, 0]}, to: {position: [4, 0, 1]}, bezier: [[1, 2, 0], [3, 2, 1]],
          duration: 0.6, ease: quad_in_out}
  weave: {from: {position: [0, 0, 0]}, to: {position: [3, 0, 0]}, through: [[1, 1, 0], [2, -1, 1]], duration: 0.8}
  hand_over:
    roles: [taker]
    parallel:
      - {from: {opacity: 1}, to: {opacity: 0}, duration: 0.4, ease: quad_in}
      - {from: {scale: 0}, to: {scale: 1}, duration: 0.4, ease: back_out, target: taker}
  nudge: {by: {position: [0.5, 0.25, 0]}, duration: 0.4, ease: quad_out}
  spring_up: {from: {scale: 0, opacity: 0}, to: {scale: 1, opacity: 1}, duration: 0.3, ease: {back_out: 2.5}}
  count_up: {params: {total: 100}, from: {amount: 0}, to: {amount: $total}, duration: 0.8, ease: cubic_out}
)";

constexpr auto show_scale_and_opacity = [](const auto& values, Actor actor, int) {
  actor.sprite->scale = vec3(values[0]);
  actor.sprite->opacity = values[1];
};

template <class Easing>
MakePeer scale_and_fade_in(float scale, float opacity, Easing ease) {
  return peer(
      [=](auto...) { return std::move(tweeny::from(scale, opacity).to(1.0F, 1.0F).during(units(0.3)).via(ease)); },
      show_scale_and_opacity);
}

TweenShape damage() {
  const auto start = [](auto...) {
    // clang-format off
    return std::move(tweeny::from(0.0F, 0.5F, 1.0F)
        .to(3.0F, 1.5F, 1.0F).during(units(0.2)).via(easing::quadraticOut, easing::backOut, easing::linear)
        .to(3.0F, 1.5F, 1.0F).during(units(0.3))
        .to(3.0F, 1.0F, 0.0F).during(units(0.3)).via(easing::quadraticIn));
    // clang-format on
  };
  const auto show = [](const auto& values, Actor actor, int) {
    *actor.sprite = {{0, values[0], 0}, vec3(values[1]), values[2]};
  };
  return {"damage", 48, peer(start, show), [](Tweens& tweens, Name name, const Target* targets, Actor) {
            tweens.play(name, *targets, {.with = {{"top", {0, 3, 0}}}});
          }};
}

TweenShape toss() {
  const auto start = [](auto...) {
    return std::move(
        tweeny::from(0.0F, 1.0F).to(1.0F, 0.5F).during(units(0.6)).via(easing::linear, easing::sinusoidalInOut));
  };
  return {"toss", 36, peer(start, [](const auto& values, Actor actor, int) {
            actor.sprite->position = {4 * values[0], 8 * values[0] * (1 - values[0]), values[0]};
            actor.sprite->scale = vec3(values[1]);
          })};
}

TweenShape delayed_from() {
  const auto start = [](auto...) {
    auto tween = tweeny::from(-1.0F, 0.0F);
    tween.to(-1.0F, 0.0F).during(units(0.1)).to(0.0F, 1.0F).during(units(0.4)).via(easing::cubicOut);
    return tween;
  };
  return {"enter", 30, peer(start, [](const auto& values, Actor actor, int) {
            actor.sprite->position.y = values[0];
            actor.sprite->opacity = values[1];
          })};
}

TweenShape tagged_with_callback() {
  const auto start = [](Actor actor, auto ended) {
    if constexpr (std::is_pointer_v<decltype(ended)>) ++actor.extras->heard;
    return std::move(tweeny::from(-2.0F, 0.0F).to(0.0F, 1.0F).during(units(0.4)).via(easing::quadraticOut));
  };
  const auto show = [](const auto& values, Actor actor, int) {
    actor.sprite->position.x = values[0];
    actor.sprite->opacity = values[1];
  };
  return {"toast", 24, peer(start, show), [](Tweens& tweens, Name name, const Target* targets, Actor actor) {
            tweens.play(name, *targets, {.tags = {"hud"}, .on_complete = [actor] { ++actor.extras->heard; }});
          }};
}

TweenShape emitting() {
  const auto start = [](auto...) {
    auto tween = tweeny::from(0.0F, 1.0F);
    tween.to(1.0F, 1.2F).during(units(0.15)).via(easing::quadraticIn);
    tween.to(0.0F, 1.0F).during(units(0.35)).via(easing::quadraticOut);
    return tween;
  };
  return {"strike", 30, peer(start, [](const auto& values, Actor actor, int age) {
            actor.sprite->position.x = values[0];
            actor.sprite->scale = vec3(values[1]);
            if (age == 9) ++actor.extras->heard;
          })};
}

TweenShape yoyo() {
  const auto start = [](auto...) {
    auto tween = tweeny::from(1.0F, 1.0F);
    tween.to(1.3F, 0.5F).during(units(0.25)).via(easing::sinusoidalInOut);
    tween.to(1.0F, 1.0F).during(units(0.25)).via(easing::sinusoidalInOut);
    return tween;
  };
  return {"throb", 30, peer(start, show_scale_and_opacity)};
}

TweenShape punching() {
  return {"bump", 24, peer(progress(0.4), [](float part, Actor actor, int) {
            actor.sprite->scale = 1.0F + vec3(0.3, -0.2, 0.1) * punch(part, 3);
          })};
}

TweenShape bezier() {
  return {"swoop", 36, peer(progress(0.6, easing::quadraticInOut), [](float part, Actor actor, int) {
            const float left = 1 - part;
            actor.sprite->position =
                3 * left * part * (left * vec3(1, 2, 0) + part * vec3(3, 2, 1)) + part * part * part * vec3(4, 0, 1);
          })};
}

TweenShape through() {
  static constexpr std::array<vec3, 6> points = {{{0, 0, 0}, {0, 0, 0}, {1, 1, 0}, {2, -1, 1}, {3, 0, 0}, {3, 0, 0}}};
  return {"weave", 48, peer(progress(0.8), [](float part, Actor actor, int) {
            const int span = std::min(static_cast<int>(3 * part), 2);
            const float u = 3 * part - static_cast<float>(span);
            const vec3* p = points.data() + span;
            const vec3 cubic = 3.0F * (p[1] - p[2]) + p[3] - p[0];
            const vec3 square = 2.0F * p[0] - 5.0F * p[1] + 4.0F * p[2] - p[3];
            actor.sprite->position = p[1] + 0.5F * u * (p[2] - p[0] + u * (square + u * cubic));
          })};
}

TweenShape with_role() {
  const auto start = [](auto...) {
    return std::move(
        tweeny::from(1.0F, 0.0F).to(0.0F, 1.0F).during(units(0.4)).via(easing::quadraticIn, easing::backOut));
  };
  const auto show = [](const auto& values, Actor actor, int) {
    actor.sprite[0].opacity = values[0];
    actor.sprite[1].scale = vec3(values[1]);
  };
  const auto play = [](Tweens& tweens, Name name, const Target* targets, Actor) {
    tweens.play(name, targets[0], {.roles = {{"taker", targets[1]}}});
  };
  return {"hand_over", 24, peer(start, show), play, 2};
}

TweenShape moving_by() {
  const auto start = [](Actor, auto ended) {
    std::array<float, 2> at{};
    if constexpr (std::is_pointer_v<decltype(ended)>) at = ended->seek(1.0F, true);
    return std::move(
        tweeny::from(at[0], at[1]).to(at[0] + 0.5F, at[1] + 0.25F).during(units(0.4)).via(easing::quadraticOut));
  };
  return {"nudge", 24, peer(start, [](const auto& values, Actor actor, int) {
            actor.sprite->position = {values[0], values[1], 0};
          })};
}

TweenShape counter() {
  const auto start = [](auto...) {
    return std::move(tweeny::from(0).to(250).during(units(0.8)).via(easing::cubicOut));
  };
  const auto play = [](Tweens& tweens, Name name, const Target* targets, Actor) {
    tweens.play(name, *targets, {.with = {{"total", 250}}});
  };
  return {"count_up", 48, peer(start, [](int value, Actor actor, int) { actor.extras->amount = value; }),
          play,       1,  true};
}

}  // namespace

std::vector<EverydayWorkload> single_shapes() {
  const std::shared_ptr<const Library> library = load({Buffer{"shapes.yaml", shape_data}}).library;
  return {
      {"pop", 3, library, {{"pop", 18, scale_and_fade_in(0, 0, easing::backOut)}}},
      {"damage", 3, library, {damage()}},
      {"toss", 3, library, {toss()}},
      {"delayed_from", 2, library, {delayed_from()}},
      {"tags_and_callback", 2, library, {tagged_with_callback()}},
      {"emit", 2, library, {emitting()}},
      {"replace", 2, library, {{"press", 18, scale_and_fade_in(0.8F, 0.5F, easing::quadraticOut)}}},
      {"yoyo", 2, library, {yoyo()}},
      {"punch", 2, library, {punching()}},
      {"shake", 2, library, {shaking<8>("rattle", 24, 0.4, {0.2, 0.1, 0})}},
      {"bezier", 2, library, {bezier()}},
      {"through", 2, library, {through()}},
      {"roles", 2, library, {with_role()}},
      {"by", 2, library, {moving_by()}},
      {"ease_with_argument", 2, library, {{"spring_up", 18, scale_and_fade_in(0, 0, overshoot)}}},
      {"int_counter", 2, library, {counter()}},
  };
}

}  // namespace kinecue::bench
