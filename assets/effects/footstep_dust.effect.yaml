# What a foot kicks up, for a figure that walks towards -Z. Spawn one at each step, and set `dust` to the ground's colour.
version: 1
name: Footstep dust
parameters:
  dust: "#d0b088"
emitters:
  - name: print
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 1.4, size: 0.26, stretch: [0.7, 1.4], color: "#28181490"}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.04, 1], [0.5, 0.8], [1, 0]]}]
    render: {texture: "builtin:scorch", facing: fixed, layer: -1, decal: {depth: 0.15}}

  # Warm where it is thick, and the colour of the sky's light as it thins.
  - name: puffs
    offset: [0, 0.05, 0]
    emission: {bursts: [{count: 11, time: 0.03}]}
    shape: {type: ellipse, radii: [0.05, 0.09], steps: 11, spread: 15}
    start: {lifetime: [0.5, 0.9], speed: [0.3, 1.1], velocity: [0, 0.3, 0.6], size: [0.28, 0.46], rotation: [-40, 40], spin: [-70, 70], color: $dust}
    affectors:
      - {type: drag, value: 5}
      - {type: acceleration, value: [0, 0.5, 0]}
      - {type: scale_over_life, value: [[0, 0.25, ease_out], [1, 1.3]]}
      - {type: color_over_life, value: [[0, "#ffe8d000"], [0.08, "#fff0e090"], [1, "#b0c8ff00"]]}
    render:
      texture: builtin:smoke
      frames: {mode: random}
      soft: 0.05
      layers: [{use: erode, tiling: [0.5, 0.5], offset: {min: [0, 0], max: [1, 1]}}]
      dissolve: [[0.2, 0], [1, 0.7]]

  - name: grit
    emission: {bursts: [{count: 7, time: 0.03}]}
    shape: {type: cone, radius: 0.06, angle: 35}
    start: {lifetime: [0.3, 0.45], speed: [1, 1.9], velocity: [0, 0, 0.8], size: [0.01, 0.022], color: {min: "#685040", max: "#a09890"}}
    affectors: [{type: acceleration}]
    render: {mesh: "builtin:rock", blend: opaque, lit: true}
