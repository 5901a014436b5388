host: {actions: [shoot], guards: [sees], eases: [wobble]}
properties:
  gold: int
  shown: bool
  uv: vec2
  rect: vec4
tweens:
  slide: {params: {goal: 10}, to: {position.x: $goal}, duration: 1}
  走る: {to: {position.y: 1}, duration: 1}
  steps:
    sequence:
      - {by: {position.x: 1}, duration: 1}
      - {emit: middle, with: {a: 1, b: 2}}
      - {by: {position.x: 1}, duration: 1}
      - {emit: end, with: {c: 3}}
  pulse:
    sequence: [{by: {position.x: 1}, duration: 0.125}, {emit: beat, with: {a: 1, b: 2, c: 3, d: 4, e: 5}}]
    repeat: forever
  chase: {roles: [foe], params: {goal: 1}, to: {position.x: foe.position.x + $goal}, duration: 1}
  deal: {roles: {cards: list}, each: cards, do: {to: {opacity: 0}, duration: 1}}
  wobbly: {to: {position.x: 1}, duration: 1, ease: wobble}
  fly:
    roles: {foe: optional}
    params: {height: 1}
    sequence: [{by: {position.y: $height}, duration: 0.5}, {emit: impact}, {wait: 0.5}]
effect_groups:
  sparks: {max_count: 100}
effect_columns:
  sound: {type: string, default: none}
  serial: int
  hits: {type: time, list: true}
effects:
  - id: 60010010
    name: spark
    file_path: fx/spark
    group: sparks
    repeat_count: 2
    duration: 1
    linger: 0.5
    sound: zap
    serial: 9007199254740993
    hits: [0.25, 0.5]
  - {id: aura, file_path: fx/aura, loop: true}
  - {id: bolt, file_path: fx/bolt, tween: fly, max_count: 1}
  - {id: clip, file_path: fx/clip}
machines:
  enemy:
    roles: {foe: optional}
    variables: {hp: 3, angry: false}
    states: {idle: {}, firing: {enter: {call: shoot, with: {count: 3}}}, dead: {type: final}}
    transitions:
      - {from: any, event: hit, do: {set: {hp: hp - event.damage}}}
      - {from: any, event: taunt, do: {send: hit, to: foe, with: {damage: 1}}}
      - {from: idle, event: look, if: sees, to: firing}
      - {from: idle, event: look, do: {set: {hp: hp + event.distance}}}
      - {from: idle, event: fire, to: firing}
      - {from: firing, after: 0.5, to: idle}
      - {from: any, if: hp <= 0, to: dead}
  body:
    type: parallel
    states: {legs: {states: [stand, walk]}, arms: {states: [rest, swing]}}
  turret:
    states: {waiting: {}, firing: {enter: {call: shoot, with: {count: 1}}}}
    transitions:
      - {from: waiting, after: 0.125, if: sees, to: firing}
      - {from: firing, after: 0.125, to: waiting}
