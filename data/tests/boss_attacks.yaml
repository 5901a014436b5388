description: The boss wakes as the hero nears, swipes from close by, and leaps from further off.
targets:
  giant: {}
  knight: {position: [1.5, 0, 0]}

script:
  - {start: hero, target: knight, as: player}
  - {start: boss, target: giant, as: brain, roles: {foe: knight, others: [knight]}}
  - advance: 2
  - expect: {brain.states: [asleep]}
  - {set: brain, values: {distance: 8}}
  - expect: {brain.states: [chase, calm, steady]}
  - save: awake

  - {set: brain, values: {distance: 1.5}}
  - advance: 0.55
  - expect: {brain.states.swipe/strike: true, player.variables.hp: 5}
  - advance: 0.5
  - expect_events:
      - {state_entered: swipe/wind}
      - {emitted: hurt, target: knight, with: {damage: 1}}
      - {state_entered: rest}
  - expect: {giant.position.x: 0}

  # The leap comes after 1.5 to 2.5 s, and lands 0.75 s later.
  - restore: awake
  - advance: 1.49
  - expect_no_events: [{state_entered: leap}]
  - advance: 3
  - expect_events:
      - {state_entered: leap}
      - {emitted: slam}
      - {emitted: hurt, target: knight, with: {damage: 2}}
      - {state_entered: rest}
      - {state_entered: chase}
  - expect: {player.variables.hp: 3, pools.shockwave.peak: 1}
