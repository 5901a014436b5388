# Tweens for any character. Punches and shakes are offsets, so they ride on a body that the game is moving.
tweens:
  squash:
    description: On landing.
    if_playing: replace
    parallel:
      - {punch: {scale: [0.35, -0.35]}, cycles: 1, duration: 0.25}
      - {spawn: dust}

  stretch:
    description: On jumping.
    if_playing: replace
    punch: {scale: [-0.25, 0.3]}
    cycles: 1
    duration: 0.3

  hit_flash:
    parallel:
      - {from: {flash: 0.85}, to: {flash: 0}, duration: 0.16, ease: quad_out}
      - {punch: {scale: [-0.15, 0.15]}, cycles: 1.5, duration: 0.3}
      - {shake: {position.x: 0.06}, frequency: 40, duration: 0.15}

  burst_apart:
    parallel:
      - {from: {flash: 1}, to: {flash: 0, opacity: 0, scale: [1.7, 0.2]}, duration: 0.25, ease: quad_out}
      - {spawn: burst}

  blink:
    description: While invulnerable.
    if_playing: ignore
    on_stop: revert
    repeat: forever
    sequence: [{set: {opacity: 0.3}}, {wait: 80ms}, {set: {opacity: 1}}, {wait: 80ms}]

  camera_shake:
    description: Unscaled, so that it goes on through a hit-stop.
    params: {strength: [0.1, 0.07]}
    unscaled: true
    shake: {position: $strength}
    duration: 0.35

  hit_stop:
    description: All but freezes the game as a blow lands.
    unscaled: true
    if_playing: replace
    sequence:
      - {set: {game_speed: 0.05}}
      - {to: {game_speed: 1}, delay: 60ms, duration: 50ms, ease: quad_in}

  breathe: {punch: {scale: [-0.025, 0.035]}, cycles: 0.5, duration: 1.4, repeat: forever}
