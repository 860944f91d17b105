# Power streams into a point for 1.5 s, holds its breath, and bursts. Attach it to a hand or a weapon.
version: 1
name: Charge-up
emitters:
  - name: streams
    space: local
    duration: 1.05
    emission: {rate: [[0, 14], [1, 60]]}
    shape: {type: sphere, radius: [1, 1.5], from: surface, direction: inward}
    start: {lifetime: 0.6, speed: 1.5, size: [0.03, 0.06], color: {min: "#30a0ff", max: "#c050ff"}}
    affectors:
      - {type: towards_point, strength: 16, kill_radius: 0.14}
      - {type: home, target: [0, 0, 0], turn_rate: 900, space: local}
      - {type: orbit, axis: [0.3, 1, 0.4], speed: 130}
      - {type: fade_over_life, value: [[0, 0], [0.2, 1]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 4}
    trail: {lifetime: 0.14, space: local, outlives: true, min_distance: 0.02}

  - name: rings
    space: local
    emission: {bursts: [{count: 1, time: 0.1}, {count: 1, time: 0.5}, {count: 1, time: 0.8}, {count: 1, time: 1}]}
    start: {lifetime: 0.45, size: 1, rotation: [0, 360]}
    affectors:
      - {type: scale_over_life, value: [[0, 1.2, ease_in], [1, 0.1]]}
      - {type: fade_over_life, value: [[0, 0], [0.7, 0.7]]}
    render:
      blend: additive
      intensity: 1.5
      ring: {inner: 0.7, outer: 1.1, color: [[0, "#80e0ff00"], [0.1, "#80e0ff"], [0.3, "#6050ff70"], [1, "#a020ff00"]]}
      layers: [{use: mask, tiling: [4, 0.15]}]

  - name: core
    space: local
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 1.85, size: 1.5, spin: 120}
    affectors:
      - {type: scale_over_life, value: [[0, 0.05], [0.72, 1, ease_in], [0.8, 0.25, ease_out], [0.85, 2.6, ease_out], [1, 0.6]]}
      - {type: color_over_life, value: [[0, "#5060ff"], [0.72, "#90d8ff"], [0.82, "#fff0c0"], [1, "#ff803000"]]}
    render: {texture: "builtin:flare", blend: additive, intensity: 4, light: 2}

  - name: crackle
    space: local
    delay: 0.6
    duration: 0.8
    emission: {rate: [[0, 6], [1, 36]]}
    start: {lifetime: 0.1, size: 0.025, color: "#b0d0ff"}
    render:
      blend: additive
      intensity: 6
      beam: {to: {min: [-0.55, -0.55, -0.55], max: [0.55, 0.55, 0.55]}, segments: 8, jitter: 0.09, taper: 1, branches: 1}

  - name: wave
    space: local
    emission: {bursts: [{count: 1, time: 1.49}]}
    start: {lifetime: 0.45, size: 1}
    affectors: [{type: scale_over_life, value: [[0, 0.2, [0.1, 0.8, 0.2, 1]], [1, 1.7]]}]
    render:
      blend: additive
      intensity: 2
      ring: {inner: [[0, 0.3], [1, 0.85]], outer: 1, color: [[0, "#ff306000"], [0.8, "#ff9040a0"], [0.95, "#fff0c0"], [1, "#fff0c000"]]}
      layers: [{use: erode, tiling: [4, 0.2]}]
      dissolve: [[0.15, 0], [1, 1]]

  - name: burst
    emission: {bursts: [{count: 36, time: 1.49}]}
    shape: {type: sphere, radius: 0.1}
    start: {lifetime: [0.25, 0.55], speed: [4, 11], size: [0.04, 0.07]}
    affectors: [{type: drag, value: 6}, {type: color_over_life, value: [[0, "#fff0b0"], [0.5, "#ff9030"], [1, "#ff204000"]]}]
    render: {texture: "builtin:spark", blend: additive, intensity: 7, facing: stretched, stretch_by_speed: 0.05}
