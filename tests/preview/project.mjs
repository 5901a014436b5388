// A small project, with something of each kind.

export const tweens = `
properties: {glow: float}
tweens:
  slide:
    description: Across the room.
    params: {far: 8}
    sequence:
      - {to: {position.x: $far}, duration: 1, ease: quad_in}
      - emit: arrived
      - {to: {glow: 4, opacity: 0}, duration: 1}
  spin: {by: {angle: 360}, duration: 0.25}
`;

export const machines = `
host: {guards: [has_key]}
machines:
  door:
    variables: {hp: 3, oiled: false}
    states:
      shut: {states: {locked: {}, unlocked: {}}}
      open: {play: slide}
      broken: {type: final}
    transitions:
      - {from: locked, event: turn, if: has_key, to: unlocked}
      - {from: unlocked, event: push, if: oiled, to: open}
      - {from: shut, event: kick, do: {set: {hp: hp - event.force}}}
      - {from: shut, if: hp <= 0, to: broken}
`;

export const effects = `
effect_groups: {hits: {max_count: 20}}
effects:
  - {id: 1, name: spark, file_path: fx/spark, repeat_count: 2, max_count: 4, loop: true, group: hits}
  - {id: 2, name: smoke, file_path: fx/smoke, repeat_count: 3, max_count: 5, overflow: reject, loop: true, group: hits}
`;

export const project = {'tweens.yaml': tweens, 'machines.yaml': machines, 'effects.yaml': effects};
