# The game sets `distance` (to the hero) and `facing`, and walks the enemy while it is in `chase`.
# It turns to the hero there and in `rest`.
# It hears `hurt` {damage, from, left} when the enemy has lost health.
machines:
  enemy:
    roles: {foe: optional}
    events: {hit: [damage, from], quake: [damage, from, radius], see_player: []}
    variables: {hp: 3, facing: 1, distance: 7}
    states:
      idle: {play: breathe}
      combat:
        states:
          chase: {play: enemy_hop}
          attack: {use: melee}
          rest: {}
          stagger: {enter: {play: hit_flash}}
      dead: {type: final, enter: {play: burst_apart}}

    transitions:
      - from: any
        event: quake
        if: abs(self.position.x - event.from) < event.radius and self.position.y < 0.7
        do: {raise: hit, with: {damage: event.damage, from: event.from}}
      - from: any
        event: hit
        do:
          - set: {hp: hp - event.damage}
          - {emit: hurt, with: {damage: event.damage, from: event.from, left: hp}}
      - {from: any, event: hit, to: stagger, reenter: true}
      - {from: any, if: hp <= 0, to: dead}

      - {from: idle, event: see_player, to: combat}
      - {from: idle, if: distance < 6, to: combat}
      - {from: chase, if: distance < 1.2, to: attack}
      - {from: chase, if: distance > 9, to: idle}
      - {from: attack, event: done.state.attack, to: rest}
      - {from: rest, after: 0.5 + random() / 2, to: chase}
      - {from: stagger, after: 0.4, to: chase}

tweens:
  enemy_hop:
    repeat: forever
    on_stop: revert
    sequence:
      - {punch: {scale: [0.3, -0.3]}, cycles: 0.5, duration: 0.18}
      - {by: {lift: 0.3}, duration: 0.16, ease: quad_out, repeat: 2, repeat_mode: yoyo}
