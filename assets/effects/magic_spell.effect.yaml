# A spell cast on whoever stands at the origin: a circle opens, wisps wind up from it, and at 1.5 s they burst into
# stars. It plays once and finishes within 4 s. `color` makes it frost, poison or healing.
version: 1
name: Magic spell
parameters:
  color: "#38b0ff"
emitters:
  # Two rings flat on the ground: the second burst comes later, when the curve over the emitter gives a smaller size.
  - name: circle
    priority: 20
    offset: [0, 0.02, 0]
    duration: 0.3
    emission: {bursts: [{count: 1, cycles: 2, interval: 0.15}]}
    start: {lifetime: 3, size: [[0, 3], [0.5, 2.1]], color: $color}
    affectors:
      - {type: scale_over_life, value: [[0, 0.2], [0.05, 0.85], [0.12, 1]]}
      - {type: fade_over_life, value: [[0, 0], [0.1, 1], [0.7, 1], [1, 0]]}
    render: {texture: "builtin:ring", facing: fixed, blend: additive, intensity: 2.5, alpha_remap: {low: 0.75}}

  # A snowflake, large and flat, passes for a sigil. `alpha_remap` sharpens it, as it thins the rings.
  - name: sigil
    priority: 20
    offset: [0, 0.02, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 3, size: 1.8, spin: 30, color: $color}
    affectors:
      - {type: fade_over_life, value: [[0, 0], [0.1, 1], [0.7, 1], [1, 0]]}
    render: {texture: "builtin:flake", facing: fixed, blend: additive, intensity: 1.5, alpha_remap: {low: 0.4}}

  # Shafts that stand on the circle: `y_axis` keeps them upright, and `pivot` puts their foot on the ground.
  - name: shafts
    priority: 10
    duration: 2
    emission: {rate: 45}
    shape: {type: ellipse, radii: [1.2, 1.2], from: edge}
    start: {lifetime: [0.5, 0.9], size: [0.15, 0.35], stretch: [1, -6], color: $color}
    affectors:
      - {type: fade_over_life, value: [[0, 0], [0.3, 0.5], [1, 0]]}
    render: {texture: "builtin:streak", facing: y_axis, pivot: [0, 0.3], blend: additive, soft: 0.15}

  # `orbit` with a negative `radial` winds them in as they rise. Each draws a trail and sheds glitter.
  - name: wisps
    priority: 20
    delay: 0.1
    duration: 0.03
    emission: {rate: 100}
    shape: # A point that moves while the three are born, to space them evenly.
      type: line
      start: [[0, [1.2, 0, 0]], [0.33, [-0.6, 0, 1.04]], [0.67, [-0.6, 0, -1.04]]]
      end: [[0, [1.2, 0, 0]], [0.33, [-0.6, 0, 1.04]], [0.67, [-0.6, 0, -1.04]]]
    start: {lifetime: 1.4, velocity: [0, 1.2, 0], size: 0.3, color: $color}
    affectors:
      - {type: orbit, speed: [[0, 250], [1, 800]], radial: [[0, -0.1], [1, -1.65]]}
      - {type: fade_over_life, value: [[0, 0], [0.1, 1], [0.9, 1], [1, 0]]}
    sub_emitters: [{when: attached, emitter: glitter}]
    render: {texture: "builtin:spark", blend: additive, intensity: 10, light: 0.6}
    trail: {lifetime: 0.8, width: [[0, 0.06], [1, 0]], color: [[0, "#ffffffc0"], [1, "#ff50ff00"]]}

  - name: glitter
    priority: 10
    lod: {near: 20, far: 80, share: 0.2}
    emission: {rate: 55}
    start: {lifetime: [0.5, 1.1], velocity_jitter: 0.15, size: [0.05, 0.14], color: "#b890ff"}
    affectors: [{type: scale_over_life, value: [[0, 1], [1, 0]]}]
    render: {texture: "builtin:star", blend: additive, intensity: 7}

  # Swells as the wisps close in, flares when they meet, and lingers.
  - name: heart
    priority: 20
    offset: [0, 1.7, 0]
    emission: {bursts: [{time: 1, count: 1}]}
    start: {lifetime: 1.6, size: 3.5, spin: 15, color: $color}
    affectors:
      - {type: scale_over_life, value: [[0, 0], [0.29, 0.2], [0.33, 1], [0.5, 0.5], [1, 0]]}
      - {type: fade_over_life, value: [[0, 0], [0.33, 1], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 2.5, alpha_remap: {low: 0.02}, light: 5}

  # The release: a level ring, and stars that drag stops in the air.
  - name: wave
    priority: 20
    offset: [0, 1.7, 0]
    emission: {bursts: [{time: 1.5, count: 1}]}
    start: {lifetime: 0.7, size: 4, color: $color}
    affectors:
      - {type: scale_over_life, value: [[0, 0.1], [0.3, 0.7], [1, 1]]}
      - {type: fade_over_life, value: [[0, 1], [0.4, 0.25], [1, 0]]}
    render: {texture: "builtin:ring", facing: fixed, blend: additive, intensity: 3, alpha_remap: {low: 0.05}}

  - name: stars
    priority: 10
    lod: {near: 20, far: 80, share: 0.3}
    offset: [0, 1.7, 0]
    emission: {bursts: [{time: 1.5, count: 140}]}
    shape: {type: sphere, radius: 0.05}
    start: {lifetime: [0.9, 2], speed: [2, 5.5], size: [0.06, 0.22], color: $color}
    affectors:
      - {type: drag, value: 3.5}
      - {type: acceleration, value: [0, -0.8, 0]}
      - {type: orbit, speed: 50}
      - {type: scale_over_life, value: [[0.5, 1], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 7}
    trail: {lifetime: 0.5, width: 0.016, color: [[0, "#ffffff48"], [1, "#ff60ff00"]]}
