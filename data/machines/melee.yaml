# One blow, which the enemy and the boss both use. If it lands, it sends `hit` {damage, from} to the foe's machine.
machines:
  melee:
    roles: {foe: optional}
    variables: {facing: 1, windup: 0.35, lunge: 0.6, reach: 1.05}
    states:
      wind: {play: {play: melee_wind, with: {time: windup}}}
      strike: {play: {play: melee_lunge, with: {way: lunge * facing}}}
      over: {type: final}

    transitions:
      - {from: wind, event: done.tween.melee_wind, to: strike}
      - from: strike
        event: furthest
        do:
          - raise: swung
          - if: >-
              alive(foe) and distance(self.position, foe.position) < reach and
              (foe.position.x - self.position.x) * facing > -0.8
            then: {send: hit, to: foe, with: {damage: 1, from: self.position.x}}
      - {from: strike, event: done.tween.melee_lunge, to: over}
      - {from: any, event: [stopped.tween.melee_wind, stopped.tween.melee_lunge], to: over}

tweens:
  melee_wind:
    params: {time: 0.35}
    punch: {scale: [-0.2, 0.2]}
    cycles: 0.5
    duration: $time

  melee_lunge:
    params: {way: 0.6}
    on_stop: revert
    sequence:
      - {by: {position.x: $way}, duration: 0.1, ease: quad_in}
      - emit: furthest
      - {by: {position.x: -$way}, duration: 0.25, ease: quad_out}
