# Sub-machines, cooldowns and sends between machines. A fixture depends on it, so it must not change.
tweens:
  lunge: {roles: [foe], sequence: [{to: {position.y: foe.position.x / 3}, duration: 0.23}, {emit: landed}]}
  fly: {sequence: [{emit: launched}, {by: {position.y: 2}, duration: 0.4}, {emit: impact}]}
effects:
  - {id: bolt, file_path: fx/bolt, tween: fly}
machines:
  melee:
    roles: {foe: one, crowd: list}
    variables: {windup: 0.1, hp: 0}
    states: {wind: {}, strike: {play: lunge}, over: {type: final}}
    transitions:
      - {from: wind, after: windup, to: strike}
      - from: strike
        event: landed
        to: over
        do:
          - {send: hit, to: foe, with: {damage: "distance(self.position, foe.position)"}}
          - {send: hit, to: crowd, delay: 0.9, with: {damage: 0.1}}
  fighter:
    roles: {foe: one, crowd: list}
    events: {hit: [damage]}
    variables: {hp: 100}
    states: {idle: {}, attack: {use: melee, with: {windup: "random(0.05, 0.2)"}}}
    transitions:
      - {from: any, event: hit, do: [{set: {hp: hp - event.damage}}, {spawn: bolt, count: 2, offset: [index, hp]}]}
      - {from: idle, cooldown: 0.7, to: attack}
      - {from: attack, event: done.state.attack, to: idle}
