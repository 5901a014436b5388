description: The hero chains three blows, is shielded after a hit, and dies at no health.
targets:
  hero: {}

script:
  - {start: hero, as: brain}
  - {send: attack, to: brain}
  - advance: 1
  - expect_events: [{emitted: strike, with: {damage: 1}}, {effect_spawned: slash}, {state_entered: sheathed}]
  - expect_no_events: [{state_entered: backslash}]

  - {send: attack, to: brain}
  - advance: 0.1
  - {send: attack, to: brain}
  - advance: 0.2
  - {send: attack, to: brain}
  - advance: 1
  - expect_events:
      - {emitted: strike, with: {damage: 1}}
      - {emitted: strike, with: {damage: 1}}
      - {emitted: strike, with: {damage: 3}}
      - {emitted: launch, with: {damage: 2}}
  - expect: {hero.position.x: 0.3, brain.states.sheathed: true}

  - {send: hit, to: brain, with: {damage: 2, from: 1}}
  - advance: 0.9
  - {send: hit, to: brain, with: {damage: 2, from: 1}}
  - expect: {brain.variables.hp: 3, brain.states.shielded: true}
  - expect_events: [{emitted: hurt, with: {damage: 2, left: 3}}]

  # A quake reaches only a hero who is near it and on the ground.
  - advance: 0.2
  - {send: quake, to: brain, with: {damage: 3, from: 9, radius: 2}}
  - {write: hero, values: {position.y: 1}}
  - {send: quake, to: brain, with: {damage: 3, from: 1, radius: 2}}
  - expect_no_events: [{emitted: hurt}]
  - {write: hero, values: {position.y: 0}}
  - {send: quake, to: brain, with: {damage: 3, from: 1, radius: 2}}
  - expect_events: [{emitted: hurt, with: {left: 0}}, {machine_finished: hero}]
  - expect: {brain.states: [dead]}
