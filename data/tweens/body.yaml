# Tweens for any character. Punches and shakes are offsets, so they ride on a body that the game is moving.
tweens:
  squash:
    description: On landing.
    if_playing: replace
    parallel:
      - {punch: {scale: [0.35, -0.35]}, cycles: 1, duration: 0.25}
      - {spawn: dust, offset: [0, -0.5, 0]}

  stretch:
    description: On jumping.
    if_playing: replace
    punch: {scale: [-0.25, 0.3]}
    cycles: 1
    duration: 0.3

  hit_flash:
    parallel:
      - {from: {color: "#ff4040"}, duration: 0.2, ease: quad_in}
      - {shake: {position: [0.06, 0.02]}, frequency: 40, duration: 0.15}

  knockback:
    params: {push: [-1, 0, 0]}
    by: {position: $push}
    jump: {height: 0.3}
    duration: 0.3
    ease: snappy

  blink:
    description: While invulnerable.
    if_playing: ignore
    on_stop: revert
    repeat: forever
    sequence: [{set: {opacity: 0.3}}, {wait: 80ms}, {set: {opacity: 1}}, {wait: 80ms}]

  camera_shake:
    description: Unscaled, so that it goes on through a hit-stop.
    params: {strength: [0.2, 0.15]}
    unscaled: true
    shake: {position: $strength}
    duration: 0.35
