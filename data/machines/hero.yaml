# The game sets `grounded`, `moving` and `facing`, and sends `jump`, `attack` and `hit` {damage}.
# It hears `jump` when the hero leaves the ground, and `strike` {damage} when a blow lands.
machines:
  hero:
    variables: {hp: 5, facing: 1, grounded: true, moving: false, chained: false}
    states:
      alive:
        type: parallel
        states:
          legs:
            states:
              ground:
                states:
                  idle: {play: breathe}
                  run: {play: hero_run}
              coyote: {description: "Just off a ledge, where a jump still counts."}
              takeoff:
                description: Gives the game time to lift the hero before `grounded` is believed again.
                enter: [{emit: jump}, {play: stretch}]
              air: {}
          jump_button:
            states:
              released: {}
              buffered: {description: A press that waits a moment for the ground.}
          sword:
            states:
              sheathed: {}
              slash:
                enter: {set: {chained: false}}
                play: {play: hero_swing, with: {tilt: -18 * facing}}
              backslash:
                enter: {set: {chained: false}}
                play: {play: hero_swing, with: {tilt: 18 * facing}, speed: 1.2}
              finisher:
                play: {play: hero_spin, with: {turn: -360 * facing}}
          health:
            states:
              vulnerable: {}
              shielded: {play: blink, enter: [{play: hit_flash}, {spawn: hit_spark}]}
      dead: {type: final, enter: [{play: fade_out}, {spawn: burst}]}

    transitions:
      - {from: any, if: hp <= 0, to: dead}

      - {from: idle, if: moving, to: run}
      - {from: run, if: not moving, to: idle}
      - {from: [ground, coyote], if: in(buffered), to: takeoff}
      - {from: ground, if: not grounded, to: coyote}
      - {from: coyote, if: grounded, to: ground}
      - {from: coyote, after: 100ms, to: air}
      - {from: takeoff, after: 50ms, to: air}
      - {from: air, if: grounded, to: ground, do: {play: squash}}

      - {from: [released, buffered], event: jump, to: buffered}
      - {from: buffered, if: in(takeoff), to: released}
      - {from: buffered, after: 120ms, to: released}

      # An attack during a swing chains the next one.
      - {from: sheathed, event: attack, to: slash}
      - {from: [slash, backslash], event: attack, do: {set: {chained: true}}}
      - {from: [slash, backslash], event: blade, do: [{emit: strike, with: {damage: 1}}, {spawn: slash}]}
      - {from: slash, event: done.tween.hero_swing, if: chained, to: backslash}
      - {from: backslash, event: done.tween.hero_swing, if: chained, to: finisher}
      - {from: finisher, event: blade, do: [{emit: strike, with: {damage: 3}}, {spawn: slash, scale: 1.6}]}
      - {from: [slash, backslash, finisher], event: [done.tween.hero_swing, done.tween.hero_spin], to: sheathed}

      - {from: vulnerable, event: hit, to: shielded, do: {set: {hp: hp - event.damage}}}
      - {from: shielded, after: 1, to: vulnerable}

tweens:
  hero_run:
    repeat: forever
    on_stop: revert
    sequence:
      - {by: {position.y: 0.08}, duration: 0.12, ease: sine_out}
      - {by: {position.y: -0.08}, duration: 0.12, ease: sine_in}

  hero_swing:
    params: {tilt: -18}
    parallel:
      - {punch: {angle: $tilt}, cycles: 0.5, duration: 0.3}
      - {emit: blade, delay: 80ms}

  hero_spin:
    params: {turn: -360}
    on_stop: revert
    sequence:
      - parallel:
          - {from: {angle: 0}, to: {angle: $turn}, duration: 0.45, ease: cubic_out}
          - {emit: blade, delay: 150ms}
      - set: {angle: 0}
