# A puddle bubbles up, bursts into a cloud 3.5 m across that hangs for three seconds, and thins away.
version: 1
name: Poison cloud
emitters:
  - name: puddle
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 4.6, size: 2.6, rotation: [0, 360]}
    affectors:
      - {type: scale_over_life, value: [[0, 0.1, ease_out], [0.07, 0.4, ease_out], [0.11, 1]]}
      - {type: color_over_life, value: [[0.1, "#a0f020"], [0.5, "#48a018"], [1, "#381850"]]}
    render:
      texture: builtin:splash
      facing: fixed
      layer: -1
      decal: {depth: 0.4}
      layers: [{use: warp, amount: 0.015, scroll: [0.1, 0.15]}, {use: erode}]
      dissolve: [[0.7, 0], [1, 1]]

  # Noise warps each puff, so that the cloud writhes.
  - name: cloud
    delay: 0.3
    duration: 2.2
    offset: [0, 0.4, 0]
    emission: {rate: 7, bursts: [{count: 16}]}
    shape: {type: ellipse, radii: [0.5, 0.5], spread: 25}
    start: {lifetime: [1.7, 2.4], speed: [0.6, 3.2], size: [1.1, 1.7], rotation: [-40, 40], spin: [-20, 20]}
    affectors:
      - {type: drag, value: 2.6}
      - {type: acceleration, value: {min: [0, 0, 0], max: [0, 1.2, 0]}}
      - {type: scale_over_life, value: [[0, 0.3, ease_out], [0.3, 1], [1, 1.3]]}
      - {type: color_over_life, value: [[0, "#d0ff4000"], [0.08, "#b0e830c0"], [0.45, "#58902ca0"], [0.75, "#58387880"], [1, "#40206000"]]}
    render:
      texture: builtin:smoke
      frames: {mode: fps, fps: 14, frame: [0, 63], blend: true}
      soft: 0.35
      layers: [{use: warp, tiling: [0.6, 0.6], amount: 0.035, offset: {min: [0, 0], max: [1, 1]}, scroll: [0, 0.2]}]

  - name: bubbles
    duration: 3.2
    emission: {rate: 9}
    shape: {type: ellipse, radii: [1, 1], direction: [0, 1, 0]}
    start: {lifetime: [0.6, 1.3], speed: [0.5, 1.3], size: [0.08, 0.22], color: {pick: ["#c0ff50", "#c0ff50", "#d070ff"]}}
    affectors: [{type: scale_over_life, value: [[0, 0, ease_out], [0.3, 0.85], [0.92, 1], [1, 1.5]]}]
    sub_emitters: [{when: death, emitter: drops, count: 5, inherit_color: true}]
    render: {texture: "builtin:ring", blend: additive, intensity: 1.6, sort_bias: 0.8}

  - name: drops
    shape: {type: sphere, radius: 0.07, from: surface}
    start: {lifetime: [0.2, 0.4], speed: [0.5, 1], size: 0.035}
    affectors: [{type: acceleration, value: [0, -4, 0]}, {type: fade_over_life}]
    render: {blend: additive, intensity: 3, sort_bias: 0.8}

  - name: glow
    offset: [0, 0.6, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 4, size: 0, color: "#90f030"}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.1, 1], [0.6, 0.5], [1, 0]]}]
    render: {light: 0.8}
