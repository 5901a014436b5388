tweens:
  slide: {to: {position.x: 8}, duration: 1, ease: quad_in}
