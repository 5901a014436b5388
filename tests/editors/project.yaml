# A name of each kind, for the schemas to offer.
properties: {glow: float}
eases: {snappy: {back_out: 2.5}}
res_types: {sprite: 2}
effect_groups: {impacts: {max_count: 8}}
effect_columns:
  on_hit: tween
  leaves: {type: effect, list: true}
  surface: {type: string, values: [wood, stone]}
  moods: {type: string, list: true, values: [calm, wild]}
host: {actions: [rumble]}
tweens:
  pop: {to: {scale: $size}, params: {size: 2}, tags: [ui], exclusive: body}
  fade: {to: {opacity: 0}, target: hand, roles: [hand]}
effects:
  - {id: spark, file_path: fx/spark}
  - {id: smoke, file_path: fx/smoke}
machines:
  latch:
    variables: {tries: 0}
    states: [stuck]
  door:
    states:
      closed: {enter: {send: knock, delay: 1, id: timer}}
      open: {use: latch}
    transitions:
      - {from: closed, event: [push, knock], to: open}
      - {from: open, event: "*", to: closed}
