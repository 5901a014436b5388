effects:
  - id: 60010010
    name: hit_spark
    file_path: fx/hit_spark
    repeat_count: 8
    duration: 0.4
    group: impacts
    sound: hit

  - id: 60010020
    name: slash
    description: Attached to the attacker, it flips when they turn around.
    file_path: fx/slash
    res_type: sprite
    repeat_count: 4
    duration: 0.2
    tween: fx/sweep
    inherit: scale
    on_parent_lost: end
    sound: swish

  - id: 60010030
    name: shockwave
    file_path: fx/shockwave
    res_type: sprite
    repeat_count: 2
    max_count: 4
    duration: 0.5
    tween: fx/expand
    group: impacts
    priority: 5
    sound: thud

  - id: 60010040
    name: burst
    file_path: fx/burst
    repeat_count: 4
    duration: 0.6
    linger: 0.3
    group: impacts
    priority: 10
    sound: boom

  - id: 60010050
    name: aura
    file_path: fx/aura
    repeat_count: 2
    duration: 1
    loop: true
    linger: 0.3
    tween: pulse
    on_parent_lost: end
