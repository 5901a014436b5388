description: The hero runs and jumps, also just after a ledge and just before the ground.
targets:
  hero: {}

script:
  - {start: hero, as: brain}
  - expect: {brain.states: [idle, released, sheathed, vulnerable]}
  - {set: brain, values: {moving: true}}
  - advance: 120ms
  - expect: {brain.states.run: true, hero.lift: 0.07}
  - {set: brain, values: {moving: false}}
  - expect: {brain.states.idle: true, hero.lift: 0}

  # A jump still counts for 100 ms after a ledge.
  - {set: brain, values: {grounded: false}}
  - save: ledge
  - advance: 90ms
  - {send: jump, to: brain}
  - expect_events: [{state_entered: coyote}, {state_entered: takeoff}, {emitted: jump}]
  - advance: 50ms
  - expect: {brain.states.air: true}

  - restore: ledge
  - {set: brain, values: {grounded: true}}
  - expect: {brain.states.ground: true}

  # After that it is too late, and the press is forgotten.
  - restore: ledge
  - advance: 110ms
  - {send: jump, to: brain}
  - advance: 130ms
  - {set: brain, values: {grounded: true}}
  - expect_no_events: [{emitted: jump}]

  # A press just before the ground waits for it.
  - {set: brain, values: {grounded: false}}
  - advance: 0.5
  - {send: jump, to: brain}
  - advance: 100ms
  - {set: brain, values: {grounded: true}}
  - expect_events: [{state_entered: ground}, {emitted: jump}]
