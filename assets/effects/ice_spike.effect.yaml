# Frost creeps over the ground, spikes of ice burst out of it, stand for a second, and shatter. About 2.5 m across.
version: 1
name: Ice spike
emitters:
  - name: frost
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 2.6, size: 3.6, rotation: [0, 360], color: "#b8e0ffb0"}
    affectors: [{type: scale_over_life, value: [[0, 0.2, ease_out], [0.14, 0.7, ease_out], [0.2, 1]]}]
    render:
      texture: builtin:scorch
      facing: fixed
      layer: -2
      decal: {depth: 0.4}
      layers: [{texture: "builtin:cells", use: mask, tiling: [2, 2], amount: 0.6}, {use: erode}]
      dissolve: [[0.6, 0], [1, 1]]

  - name: crack
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 1.9, size: 3.2, rotation: [0, 360]}
    affectors: [{type: color_over_life, value: [[0.1, "#6040ff"], [0.18, "#c0f4ff"], [0.5, "#2080ff"]]}]
    render:
      texture: builtin:crack
      facing: fixed
      blend: additive
      intensity: 2.5
      layer: -1
      decal: {depth: 0.4}
      dissolve: [[0, 1], [0.17, 0.1], [0.7, 0.2], [1, 1]]

  # A five-sided cone along the particle's way. The first stands upright, and each later one is shorter and leans more.
  - name: spikes
    delay: 0.3
    duration: 0.12
    emission: {rate: 125, bursts: [{count: 1}]}
    shape: {type: cone, radius: [[0, 0], [1, 0.45]], angle: [[0, 0], [0.1, 16], [1, 58]], steps: 5, spread: 12}
    start:
      lifetime: [1.15, 1.25]
      speed: 0.01
      size: [[0, 2.3], [0.1, [1.4, 1.9]], [1, [0.7, 1.1]]]
      rotation: [0, 360]
    affectors: [{type: scale_over_life, x: 1, y: 1, z: [[0, 0, [0.1, 1.3, 0.4, 1.1]], [0.12, 1]]}]
    sub_emitters: [{when: death, emitter: shards, count: 7, inherit_rotation: true}]
    render:
      facing: direction
      blend: opaque
      intensity: 1.15
      ring: {inner: 0.15, outer: 0, outer_height: 1, segments: 5, color: [[0, "#3040c0"], [0.35, "#48a8f0"], [0.8, "#c0f0ff"], [1, "#ffffff"]]}
      layers:
        - {texture: "builtin:cells", tiling: [1, 0.7], offset: {min: [0, 0], max: [1, 1]}, amount: 0.3}
        - {texture: "builtin:cells", use: erode}
      fresnel: {center: "#90b8e8", edge: "#ffffff", power: 1}
      dissolve: [[0.9, 0], [1, 0.9]]
      dissolve_edge: {width: 0.2, color: "#e0ffff", intensity: 3}

  - name: shards
    shape: {type: line, start: [0, 0, 0.15], end: [0, 0, 1.1], direction: random}
    start:
      lifetime: [0.5, 0.9]
      speed: [0.5, 2.2]
      size: [0.06, 0.16]
      stretch: [0.6, 1.5]
      rotation: {min: [0, 0, 0], max: [360, 360, 360]}
      spin: {min: [-400, -400, -400], max: [400, 400, 400]}
      color: {min: "#58a8f8", max: "#e0f8ff"}
    affectors: [{type: acceleration}, {type: scale_over_life, value: [[0.6, 1], [1, 0]]}]
    render: {mesh: "builtin:rock", blend: opaque, fresnel: {center: "#80a8e0", edge: "#ffffff", power: 1}}

  - name: mist
    emission: {bursts: [{count: 12, time: 0.3}]}
    shape: {type: ellipse, radii: [0.35, 0.35], steps: 12}
    offset: [0, 0.2, 0]
    start: {lifetime: [1, 1.6], speed: [2, 3.5], size: [0.7, 1.1], rotation: [0, 360], spin: [-40, 40], color: "#c8dcff60"}
    affectors:
      - {type: drag, value: 3}
      - {type: scale_over_life, value: [[0, 0.4, ease_out], [1, 1.4]]}
      - {type: fade_over_life, value: [[0, 0], [0.08, 1], [1, 0]]}
    render: {texture: "builtin:smoke", frames: {mode: random}, soft: 0.3}

  - name: glints
    delay: 0.3
    duration: 1.3
    offset: [0, 0.2, 0]
    emission: {rate: 16, bursts: [{count: 10}]}
    shape: {type: hemisphere, radius: 1.2}
    start: {lifetime: [0.25, 0.45], size: [0.2, 0.45], color: {pick: ["#c0f0ff", "#e0b8ff"]}}
    affectors: [{type: scale_over_life, value: [[0, 0, ease_out], [0.3, 1], [1, 0]]}]
    render: {texture: "builtin:star", blend: additive, intensity: 3, light: 0.1}
