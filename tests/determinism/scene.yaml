# Uses every ease, curve, property type and expression function. Changing it changes the pinned hash, and the snapshot
# fixture in tests/world/fixtures depends on it too.
properties: {fill: float, gold: int, uv: vec2, wind: vec3, rect: vec4, aim: quat, tint: color}

eases:
  swoop: {cubic_bezier: [0.3, -0.4, 0.2, 1.6]}

tweens:
  families:
    repeat: forever
    repeat_mode: yoyo
    sequence:
      - {to: {fill: 3.7}, duration: 0.31, ease: {power_in: 2.3}}
      - {to: {uv: [1.1, -4]}, duration: 0.29, ease: {power_out: 0.7}}
      - {to: {gold: 1999999999}, duration: 0.37, ease: {power_in_out: 4}}
      - {to: {wind: [0.1, 0.2, 0.3]}, duration: 0.23, ease: {back_in: 2.2}}
      - {to: {rect: [9, 8, 7, 6]}, duration: 0.41, ease: {back_out: 0.9}}
      - {to: {aim: [33, -71, 140]}, duration: 0.43, ease: {back_in_out: 3}}
      - {to: {tint: "#1a7f3c80"}, duration: 0.19, ease: {elastic_in: [1.4, 0.27]}}
      - {by: {fill: -1.3}, duration: 0.47, ease: {elastic_out: [2, 0.5]}}
      - {by: {aim: [10, 20, 30]}, duration: 0.53, ease: {elastic_in_out: 1.1}}
      - {by: {gold: -77}, duration: 0.17, ease: {steps: 7}}
      - {from: {uv: 5}, duration: 0.33, ease: {points: [[0, 0], [0.3, 1.2], [1, 1]]}}
      - {to: {wind.y: 12}, duration: 0.61, ease: {spring: 0.8}}
      - {to: {fill: 0.01}, duration: 0.27, ease: swoop}

  paths:
    params: {goal: [7, 1, -2]}
    repeat: forever
    sequence:
      - {to: {position: $goal}, bezier: [[0, 9, 0]], duration: 0.7, ease: sine_in_out}
      - {by: {position: [1, 1, 1]}, bezier: [[0, 2, 0], [3, -2, 1]], duration: 0.6, ease: circ_out}
      - emit: halfway
      - {to: {position: 0.3}, through: [[1, 2, 3], [-3, 2, 1]], duration: 0.9, ease: expo_in_out}
      - parallel:
          - {by: {position: [0.7, 0, 0]}, jump: {height: 1.3, count: 3}, duration: 0.8}
          - {punch: {scale: 0.3, orientation: [0, 0, 25]}, cycles: 2.5, duration: 0.7}
          - {shake: {position: 0.2, rotation: 9, orientation: 5}, frequency: 17, duration: 0.8}
          - {spawn: spark, offset: [0, 0.5, 0], attach: true}

  patrol:
    repeat: forever
    sequence: [{to: {scale: 2}, duration: 0.3, ease: bounce_out}, {to: {scale: 0.7}, duration: 0.45, ease: quint_in}]

  step: {by: {position.z: 0.1}, duration: 0.35, ease: cubic_out, if_playing: queue}
  flare: {to: {scale: 3, opacity: 0, angle: 200}, duration: 0.9, ease: quart_out}

effects:
  - {id: spark, file_path: fx/spark, duration: 0.9, tween: flare, inherit: [rotation, scale], linger: 0.3, repeat_count: 2}
  - {id: 7, file_path: fx/aura, loop: true, offset: [0, 1, 0], max_count: 2}

machines:
  sums:
    type: parallel
    variables: {x: 0.5, y: 2, odd: false}
    states:
      maths: {states: {think: {}, rest: {spawn: 7}}}
      legs: {play: paths, states: {last: {type: history}, stand: {}, walk: {enter: [{play: step}, {play: step}]}}}
    transitions:
      - from: think
        after: 0.1 + random() / 3
        to: rest
        do:
          - set: {x: "pow(abs(x) + 0.3, 0.37 * y) % 3 - random()", y: "clamp(floor(y * 7.3) / 5 - time_in(think), -2, 4)"}
          - {send: nudge, delay: 0.7, with: {by: "min(x, y) * max(x, 0.1)"}}
      - {from: rest, after: 0.21, to: think}
      - {from: maths, event: nudge, do: {set: {y: y + event.by, odd: not odd and in(walk) or x >= 1}}}
      - {from: stand, event: halfway, to: walk}
      - {from: walk, after: 1.3, to: stand}
