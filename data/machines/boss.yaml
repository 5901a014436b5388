# The game sets `distance` (to the hero) and `facing`, sends `hit` {damage}, and walks the boss while it is in `chase`.
# It turns to the hero there and in `rest`.
# It hears `slam` {damage} when the boss hits the ground, and `strike` {damage} when a blow lands.
machines:
  boss:
    variables: {hp: 20, facing: 1, distance: 12, pace: 1, poise: 0}
    states:
      asleep: {play: breathe}
      fight:
        description: What it does, how angry it is and how well it stands are three separate questions.
        type: parallel
        states:
          moves:
            states:
              chase: {}
              swipe:
                play: {play: boss_swipe, with: {tilt: -25 * facing}, speed: pace}
              leap:
                play: {play: boss_leap, speed: pace}
              rest: {}
              dazed: {play: boss_sway}
          temper:
            states:
              calm: {}
              enraged: {spawn: aura, enter: [{set: {pace: 1.5}}, {spawn: shockwave, scale: 0.6}]}
          footing:
            states:
              steady: {enter: {set: {poise: 6}}}
              broken: {enter: {raise: stumble}}
      dead: {type: final, enter: [{play: burst_apart}, {spawn: burst, scale: 2}]}

    transitions:
      - from: any
        event: hit
        do:
          - set: {hp: hp - event.damage, poise: poise - event.damage}
          - play: hit_flash
      - {from: any, if: hp <= 0, to: dead}
      - {from: asleep, event: hit, to: fight}
      - {from: asleep, if: distance < 9, to: fight}

      - {from: chase, if: distance < 2, to: swipe}
      - {from: chase, after: (1.5 + random()) / pace, to: leap}
      - {from: swipe, event: claws, do: [{emit: strike, with: {damage: 1}}, {spawn: slash, attach: true, scale: 1.7}]}
      - {from: leap, event: impact, do: [{emit: slam, with: {damage: 2}}, {spawn: shockwave}]}
      - {from: [swipe, leap], event: [done.tween.boss_swipe, done.tween.boss_leap], to: rest}
      - {from: rest, after: 0.9 / pace, to: chase}
      - {from: moves, event: stumble, to: dazed}
      - {from: dazed, if: in(steady), to: chase}

      - {from: calm, if: hp <= 10, to: enraged}

      - {from: steady, if: poise <= 0, to: broken}
      - {from: broken, after: 1.5, to: steady}

tweens:
  boss_swipe:
    params: {tilt: -25}
    sequence:
      - {shake: {position.x: 0.05}, duration: 0.5}
      - parallel:
          - {punch: {angle: $tilt}, cycles: 0.5, duration: 0.3}
          - {emit: claws, delay: 0.1}

  boss_leap:
    on_stop: revert
    sequence:
      - {by: {lift: 2}, duration: 0.6, ease: cubic_out}
      - {by: {lift: -2}, duration: 0.15, ease: quad_in}
      - emit: impact
      - {punch: {scale: [0.3, -0.3]}, cycles: 1, duration: 0.3}

  boss_sway:
    repeat: forever
    punch: {angle: 8}
    cycles: 1
    duration: 0.75
