# Tweens that effect rows play on their instances.
tweens:
  pulse: {to: {scale: 1.15}, duration: 0.4, ease: sine_in_out, repeat: forever, repeat_mode: yoyo}

  fx/expand:
    parallel:
      - {from: {scale: 0.2}, to: {scale: 2.6}, duration: 0.5, ease: cubic_out}
      - {to: {opacity: 0}, duration: 0.5, ease: quad_in}

  coin_collect:
    params: {destination: [0, 3, 0]}
    sequence:
      - {from: {scale: 0}, duration: 150ms, ease: back_out}
      - parallel:
          - {to: {position: $destination}, jump: {height: 1.5}, duration: 0.6, ease: quad_in}
          - {by: {angle: 720}, duration: 0.6}
      - emit: collected
      - spawn: sparkle
      - play: fade_out
