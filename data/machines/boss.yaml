# The game sets `distance` (to the hero) and `facing`, and walks the boss while it is in `chase`.
# It turns to the hero there and in `rest`.
# It hears `slam` when the boss hits the ground, and `hurt` {damage, from, left} when the boss has lost health.
machines:
  boss:
    roles: {foe: optional, others: list}
    events: {hit: [damage, from]}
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
              swipe: {use: melee, with: {windup: 0.5 / pace, lunge: 0.3, reach: 2}}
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
          - {emit: hurt, with: {damage: event.damage, from: event.from, left: hp}}
          - play: hit_flash
      - {from: any, if: hp <= 0, to: dead}
      - {from: asleep, event: hit, to: fight}
      - {from: asleep, if: distance < 9, to: fight}

      - {from: chase, if: distance < 2, to: swipe}
      - {from: chase, after: (1.5 + random()) / pace, to: leap}
      - {from: swipe, event: swung, do: {spawn: slash, attach: true, scale: 1.7}}
      - from: leap
        description: The quake hurts all who stand near, its own slimes too.
        event: impact
        do:
          - {send: quake, to: others, with: {damage: 2, from: self.position.x, radius: 2.7}}
          - emit: slam
          - spawn: shockwave
      - {from: [swipe, leap], event: [done.state.swipe, done.tween.boss_leap], to: rest}
      - {from: rest, after: 0.9 / pace, to: chase}
      - {from: moves, event: stumble, to: dazed}
      - {from: dazed, if: in(steady), to: chase}

      - {from: calm, if: hp <= 10, to: enraged}

      - {from: steady, if: poise <= 0, to: broken}
      - {from: broken, after: 1.5, to: steady}

tweens:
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
