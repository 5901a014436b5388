# The game sets `distance` (to the hero) and `facing`, sends `hit` {damage}, and walks the enemy while it is in `chase`.
# It turns to the hero there and in `rest`.
# It hears `strike` {damage} when a bite lands.
machines:
  enemy:
    variables: {hp: 3, facing: 1, distance: 7}
    states:
      idle: {play: breathe}
      combat:
        states:
          chase: {play: enemy_hop}
          attack:
            play: {play: enemy_bite, with: {reach: 0.6 * facing, recoil: -0.6 * facing}}
          rest: {}
          stagger: {enter: {play: hit_flash}}
      dead: {type: final, enter: {play: burst_apart}}

    transitions:
      - {from: any, event: hit, do: {set: {hp: hp - event.damage}}}
      - {from: any, event: hit, to: stagger, reenter: true}
      - {from: any, if: hp <= 0, to: dead}

      - {from: idle, event: see_player, to: combat}
      - {from: idle, if: distance < 6, to: combat}
      - {from: chase, if: distance < 1.2, to: attack}
      - {from: chase, if: distance > 9, to: idle}
      - {from: attack, event: jaws, do: {emit: strike, with: {damage: 1}}}
      - {from: attack, event: done.tween.enemy_bite, to: rest}
      - {from: rest, after: 0.5 + random() / 2, to: chase}
      - {from: stagger, after: 0.4, to: chase}

tweens:
  enemy_hop:
    repeat: forever
    on_stop: revert
    sequence:
      - {punch: {scale: [0.3, -0.3]}, cycles: 0.5, duration: 0.18}
      - {by: {lift: 0.3}, duration: 0.16, ease: quad_out, repeat: 2, repeat_mode: yoyo}

  enemy_bite:
    params: {reach: 0.6, recoil: -0.6}
    on_stop: revert
    sequence:
      - {punch: {scale: [-0.2, 0.2]}, cycles: 0.5, duration: 0.35}
      - {by: {position.x: $reach}, duration: 0.1, ease: quad_in}
      - emit: jaws
      - {by: {position.x: $recoil}, duration: 0.25, ease: quad_out}
