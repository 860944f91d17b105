# One bolt between `from` and `to`, both measured from the node. It stays pinned to them while the game moves them. A
# faint leader feels its way first, then it strikes twice. It finishes within a second.
version: 1
name: Lightning
parameters:
  from: [0, 3.6, 0]
  to: [0, 0, 0]
emitters:
  - name: leader
    space: local
    offset: $from
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.1, size: 0.025, color: "#9060ff"}
    affectors: [{type: fade_over_life, value: [[0, 0.2], [1, 1]]}]
    render: {blend: additive, intensity: 3, min_pixels: 1.5, beam: {to: $to, space: effect, segments: 20, jitter: 0.4, taper: 0.8, branches: 2}}

  - name: bolt
    space: local
    offset: $from
    emission: {bursts: [{count: 1, time: 0.1}]}
    start: {lifetime: 0.42, size: 0.075}
    affectors:
      - {type: scale_over_life, value: [[0, 1.8, ease_out], [0.3, 0.5, step], [0.34, 1.4, ease_out], [1, 0.2]]}
      - {type: color_over_life, value: [[0.4, "#d8ecff"], [0.7, "#60a0ff"], [1, "#8030ff00"]]}
    render:
      blend: additive
      intensity: [[0, 12], [0.3, 3, step], [0.34, 10], [1, 2]]
      beam: {to: $to, space: effect, segments: 28, jitter: 0.36, jitter_rate: 7, taper: 0.3, branches: 4}

  # The threads and the glow around the bolt.
  - name: corona
    space: local
    offset: $from
    emission: {bursts: [{count: 1, time: 0.1, cycles: 3, interval: 0.075}]}
    start: {lifetime: 0.16, size: [0.7, 1], color: {min: "#3060ff", max: "#8040ff"}}
    affectors: [{type: fade_over_life}]
    render:
      texture: builtin:lightning
      blend: additive
      intensity: 2.5
      uv_scroll: {min: [-6, 0], max: [6, 0]}
      beam: {to: $to, space: effect, segments: 8, jitter: 0.14, jitter_rate: 0}
      layers: [{texture: "builtin:dot", use: mask, tiling: [1, 0.01], offset: [0, 0.5], amount: 0.8}]

  - name: source
    space: local
    offset: $from
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.45, size: 1, spin: 300, color: "#80a0ff"}
    affectors: [{type: scale_over_life, value: [[0, 0], [0.2, 0.45, step], [0.22, 1.2, ease_out], [1, 0]]}]
    render: {texture: "builtin:flare", blend: additive, intensity: 4}

  - name: strike
    space: local
    offset: $to
    emission: {bursts: [{count: 1, time: 0.1, cycles: 2, interval: 0.14}]}
    start: {lifetime: 0.22, size: 1.9, rotation: [0, 360]}
    affectors:
      - {type: scale_over_life, value: [[0, 1, ease_out], [1, 0.4]]}
      - {type: color_over_life, value: [[0, "#c0e0ff"], [0.5, "#5080ff"], [1, "#8030ff00"]]}
    render: {texture: "builtin:flare", blend: additive, intensity: 4, light: 3, depth_test: false}

  - name: sparks
    offset: $to
    emission: {bursts: [{count: 14, time: 0.1, cycles: 2, interval: 0.14}]}
    shape: {type: sphere, radius: 0.05}
    start: {lifetime: [0.25, 0.6], speed: [1.5, 5], velocity: [0, 1.5, 0], size: [0.025, 0.045]}
    affectors:
      - {type: drag, value: 2}
      - {type: acceleration}
      - {type: color_over_life, value: [[0, "#e0f0ff"], [0.4, "#ffd070"], [1, "#ff602000"]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 8, facing: stretched, stretch_by_speed: 0.03}
