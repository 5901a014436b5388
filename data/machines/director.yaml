# The game sends `pause`, `confirm` and `wave_cleared` {hits, defeated}, and stands still in `paused` and `reward`.
# It hears `next_wave`. The machine's target is the reward panel, and its roles are the cards.
machines:
  director:
    unscaled: true
    roles: [first, second, third]
    variables: {hits: 0, defeated: 0}
    states:
      playing:
        states:
          fight: {}
          cleared: {}
          as_before: {type: history}
      paused: {}
      reward:
        play: {play: reward_popup, with: {hits: hits, defeated: defeated, gold: 100 * defeated + 5 * hits}}

    transitions:
      - {from: playing, event: pause, to: paused}
      - {from: paused, event: pause, to: as_before}
      - {from: fight, event: wave_cleared, to: cleared, do: {set: {hits: event.hits, defeated: event.defeated}}}
      - {from: cleared, after: 1.2, to: reward}
      - {from: reward, event: confirm, if: time_in(reward) > 0.9, to: fight, do: {emit: next_wave}}
