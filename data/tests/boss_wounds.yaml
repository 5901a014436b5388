description: Blows wake the boss, break its footing, enrage it at half health, and kill it.
targets:
  giant: {}

script:
  - {start: boss, as: brain}
  - {send: hit, to: brain, with: {damage: 1, from: 2}}
  - expect: {brain.states: [chase, calm, steady], brain.variables.hp: 19, brain.variables.poise: 6}

  - {send: hit, to: brain, with: {damage: 6, from: 2}}
  - advance: 1.4
  - expect: {brain.states: [dazed, calm, broken]}
  - advance: 0.2
  - expect: {brain.states: [chase, calm, steady], brain.variables.poise: 6}
  - expect_no_events: [{effect_spawned: aura}]

  - {send: hit, to: brain, with: {damage: 3, from: 2}}
  - expect: {brain.states.enraged: true, brain.variables.pace: 1.5, pools.aura.live: 1}

  - {send: hit, to: brain, with: {damage: 10, from: 2}}
  - expect_events: [{emitted: hurt, with: {left: 0}}, {effect_spawned: burst}, {machine_finished: boss}]
  - expect: {brain.states: [dead], pools.aura.live: 0}
