# The game sets `grounded`, `moving` and `facing`, and sends `jump` and `attack`. Foes send `hit` and `quake`.
# It hears `jump` when the hero leaves the ground, `strike` {damage} when a blow lands, `launch` {damage} when a
# missile is to fly, and `hurt` {damage, from, left} when the hero has lost health.
machines:
  hero:
    events: {jump: [], attack: [], hit: [damage, from], quake: [damage, from, radius]}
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
              sheathed: {enter: {play: hero_ready}}
              slash:
                enter: {set: {chained: false}}
                play: {play: hero_swing, with: {tilt: -14 * facing, start: 130, end: -35}}
              backslash:
                enter: {set: {chained: false}}
                play: {play: hero_swing, with: {tilt: 10 * facing, start: -60, end: 65}, speed: 1.2}
              finisher:
                play: {play: hero_spin, with: {tilt: -22 * facing, lunge: 0.3 * facing}}
          health:
            states:
              vulnerable: {}
              shielded: {play: blink, enter: {play: hit_flash}}
      dead: {type: final, enter: {play: burst_apart}}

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
      - {from: [slash, backslash], event: blade, do: [{emit: strike, with: {damage: 1}}, {spawn: slash, attach: true}]}
      - {from: slash, event: done.tween.hero_swing, if: chained, to: backslash}
      - {from: backslash, event: done.tween.hero_swing, if: chained, to: finisher}
      - from: finisher
        event: blade
        do:
          - {emit: strike, with: {damage: 3}}
          - {emit: launch, with: {damage: 2}}
          - {spawn: slash, attach: true, scale: 1.4}
      - {from: [slash, backslash, finisher], event: [done.tween.hero_swing, done.tween.hero_spin], to: sheathed}

      - from: any
        event: quake
        if: abs(self.position.x - event.from) < event.radius and self.position.y < 0.7
        do: {raise: hit, with: {damage: event.damage, from: event.from}}
      - from: vulnerable
        event: hit
        to: shielded
        do:
          - set: {hp: hp - event.damage}
          - {emit: hurt, with: {damage: event.damage, from: event.from, left: hp}}
      - {from: shielded, after: 1, to: vulnerable}

tweens:
  hero_run:
    repeat: forever
    on_stop: revert
    sequence:
      - {by: {lift: 0.07}, duration: 0.12, ease: sine_out}
      - {by: {lift: -0.07}, duration: 0.12, ease: sine_in}

  hero_ready: {to: {sword: 50}, duration: 0.25, ease: back_out}

  hero_swing:
    params: {tilt: -14, start: 130, end: -35}
    parallel:
      - {from: {sword: $start}, to: {sword: $end}, duration: 0.2, ease: snappy}
      - {punch: {angle: $tilt}, cycles: 0.5, duration: 0.26}
      - {emit: blade, delay: 50ms}

  hero_spin:
    params: {tilt: -22, lunge: 0.3}
    parallel:
      - {from: {sword: 470}, to: {sword: -25}, duration: 0.3, ease: cubic_out}
      - {by: {position.x: $lunge}, duration: 0.2, ease: quad_out}
      - {punch: {angle: $tilt, lift: 0.35}, cycles: 0.5, duration: 0.42}
      - {emit: blade, delay: 130ms}
