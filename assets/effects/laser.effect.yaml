# A beam from the node to `target`, a place in the world, which the game may move. It charges for 0.35 s, burns for a
# second, and dies away.
version: 1
name: Laser
parameters:
  target: [0, 1, -5]
emitters:
  # A hair of light shows where it will strike.
  - name: aim
    space: local
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.37, size: 0.025, color: "#ff3060"}
    affectors: [{type: fade_over_life, value: [[0, 0, ease_in], [1, 1]]}]
    render: {blend: additive, intensity: 3, min_pixels: 1.5, beam: {to: $target, space: world, segments: 1}}

  - name: sheath
    space: local
    emission: {bursts: [{count: 1, time: 0.35}]}
    start: {lifetime: 1.25, size: 0.5}
    affectors:
      - {type: scale_over_life, value: [[0, 0.2, [0.2, 2.2, 0.5, 1]], [0.14, 1], [0.75, 0.9], [1, 1.3]]}
      - {type: color_over_life, value: [[0, "#ff60a0"], [0.2, "#ff1848"], [0.8, "#ff1848"], [1, "#6020ff"]]}
    render:
      blend: additive
      intensity: 3
      beam: {to: $target, space: world, segments: 1}
      layers:
        - {texture: "builtin:fibres", use: mask, tiling: [1.5, 0.5], scroll: [5, 0.2], amount: 0.75}
        - {texture: "builtin:fibres", use: erode, tiling: [2, 0.6], scroll: [2, 0]}
      dissolve: [[0.75, 0], [1, 1]]

  - name: core
    space: local
    emission: {bursts: [{count: 1, time: 0.35}]}
    start: {lifetime: 1.08, size: 0.12, color: "#ffe8e0"}
    affectors: [{type: scale_over_life, value: [[0, 2.2, ease_out], [0.15, 1], [0.85, 1, ease_in], [1, 0]]}]
    render: {blend: additive, intensity: 6, beam: {to: $target, space: world, segments: 1}}

  - name: arcs
    space: local
    delay: 0.38
    duration: 0.9
    emission: {rate: 14}
    start: {lifetime: 0.14, size: 0.03, color: "#a070ff"}
    affectors: [{type: fade_over_life}]
    render: {blend: additive, intensity: 5, beam: {to: $target, space: world, segments: 32, jitter: 0.26, jitter_rate: 24}}

  - name: lens
    space: local
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 1.5, size: 1.3, spin: 200, color: "#ff5878"}
    affectors: [{type: scale_over_life, value: [[0, 0, ease_in], [0.2, 0.5], [0.23, 0.3, ease_out], [0.26, 1.5, ease_out], [0.4, 1], [0.85, 1], [1, 0]]}]
    render: {texture: "builtin:flare", blend: additive, intensity: 4, light: 1}

  # Unseen, it keeps to the target, and carries what happens there.
  - name: spot
    emission: {bursts: [{count: 1, time: 0.35}]}
    start: {lifetime: 1, size: 0}
    affectors: [{type: follow_path, points: [$target, $target], space: world}]
    sub_emitters: [{when: attached, emitter: glare}, {when: attached, emitter: sparks}]

  - name: glare
    emission: {rate: 24}
    start: {lifetime: 0.12, size: [1, 1.7], rotation: [0, 360], color: "#ff8860"}
    affectors: [{type: fade_over_life}]
    render: {texture: "builtin:flare", blend: additive, intensity: 3, light: 0.6, soft: 0.1}

  - name: sparks
    emission: {rate: 90}
    shape: {type: sphere, radius: 0.05}
    start: {lifetime: [0.2, 0.6], speed: [1.5, 5], size: [0.02, 0.045]}
    affectors:
      - {type: drag, value: 2}
      - {type: acceleration}
      - {type: color_over_life, value: [[0, "#fff0b0"], [0.5, "#ff9030"], [1, "#ff204000"]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 8, facing: stretched, stretch_by_speed: 0.03}
