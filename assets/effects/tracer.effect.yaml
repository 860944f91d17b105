# A round that flies from the muzzle to `target`, a place in the world, and strikes sparks there.
version: 1
name: Tracer
parameters:
  target: [0, 1, -7]
emitters:
  - name: round
    max_particles: 8
    emission: {bursts: [{count: 1}]}
    shape: {type: point, direction: [0, 0, -1]}
    start: {lifetime: 3, speed: 32, size: 0.1, color: "#ffe0a0"}
    affectors:
      - {type: home, target: $target, turn_rate: 100000, space: world}
      - {type: towards_point, point: $target, strength: 0, kill_radius: 0.1, space: world}
    sub_emitters:
      - {when: death, emitter: flash, count: 1}
      - {when: death, emitter: sparks, count: 16, inherit_velocity: -0.09}
      - {when: attached, emitter: haze}
    render: {texture: "builtin:spark", blend: additive, intensity: 7, facing: stretched, stretch_by_speed: 0.012, min_pixels: 2}
    trail:
      lifetime: 0.13
      outlives: true
      width: [[0, 0.07], [1, 0.015]]
      color: [[0, "#ffffff"], [0.25, "#ff9030c0"], [1, "#ff104000"]]

  # The air that it has torn hangs a moment longer.
  - name: haze
    emission: {rate_over_distance: 3}
    start: {lifetime: 0.7, size: 0, velocity_jitter: 0.12}
    render: {layers: [{use: mask, tiling: [5, 0.3], amount: 0.8}]}
    trail: {mode: ribbon, width: [[0, 0.04], [1, 0.14]], color: "#a0b4d040", smoothing: 2}
    affectors: [{type: fade_over_life}]

  - name: flash
    start: {lifetime: 0.14, size: 1.1, rotation: [0, 360], color: "#ffc080"}
    affectors: [{type: scale_over_life, value: [[0, 1, ease_out], [1, 0.2]]}]
    render: {texture: "builtin:flare", blend: additive, intensity: 4, light: 1, sort_bias: 0.5}

  - name: sparks
    shape: {type: sphere, radius: 0.03}
    start: {lifetime: [0.2, 0.5], speed: [1, 4], size: [0.02, 0.04]}
    affectors:
      - {type: drag, value: 2}
      - {type: acceleration}
      - {type: color_over_life, value: [[0, "#fff0b0"], [0.5, "#ff9030"], [1, "#ff300000"]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 8, facing: stretched, stretch_by_speed: 0.03}
