# A spell cast on whoever stands at the origin: a circle draws itself, wisps wind up from it, and at 1.5 s they meet and
# burst. It plays once and finishes within 4 s. `color` makes it frost, poison or healing.
version: 1
name: Magic spell
parameters:
  color: "#38b0ff"
emitters:
  # Two circles that turn against each other. `over: step` tells the first birth from the second.
  - name: circle
    priority: 20
    emission: {bursts: [{count: 1, cycles: 2, interval: 0.2}]}
    shape: {type: point, steps: 2}
    start:
      lifetime: 2.9
      size: {curve: [[0, 3.1], [1, 1.6]], over: step}
      spin: {curve: [[0, 25], [1, -70]], over: step}
      color: {curve: [[0, "#9050ff"], [1, "#ffb050"]], over: step}
    affectors: [{type: scale_over_life, value: [[0, 0.5, ease_out], [0.15, 1]]}]
    render:
      texture: builtin:runes
      facing: fixed
      blend: additive
      intensity: [[0, 1], [0.42, 2], [0.5, 5], [0.7, 1.5]]
      layer: -1
      decal: {depth: 0.15}
      layers: [{use: erode}]
      dissolve: [[0, 1], [0.14, 0], [0.65, 0], [1, 1]]

  # A curtain of light that stands on the circle, and is drawn in towards the heart.
  - name: curtain
    priority: 20
    emission: {bursts: [{count: 1, time: 0.2}]}
    start: {lifetime: 1.6, size: 1, spin: 90, color: $color}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.3, 0.7], [0.8, 1], [1, 0]]}]
    render:
      facing: fixed
      blend: additive
      intensity: 1.6
      ring:
        inner: 1.35
        outer: [[0, 1.45, ease_in], [0.8, 0.15]]
        outer_height: [[0, 0.2, ease_out], [0.8, 1.7]]
        color: [[0, "#ffffff00"], [0.05, "#ffffffa0"], [0.4, "#ff90ff38"], [1, "#ff40ff00"]]
      fresnel: {center: "#ffffff", edge: "#ffffff00", power: 2}
      layers: [{use: mask, tiling: [7, 0.2], scroll: [0, 0.6]}]

  # `orbit` with a negative `radial` winds them in as they rise. Each draws a trail and sheds glitter.
  - name: wisps
    priority: 20
    emission: {bursts: [{count: 3, time: 0.1}]}
    shape: {type: ellipse, radii: [1.2, 1.2], steps: 3}
    start:
      lifetime: 1.4
      velocity: [0, 1.2, 0]
      size: 0.55
      spin: 200
      color: {curve: [[0, "#40d0ff"], [0.5, "#ff60d0"], [1, "#ffc050"]], over: step}
    affectors:
      - {type: orbit, speed: [[0, 250], [1, 800]], radial: [[0, -0.1], [1, -1.65]]}
      - {type: fade_over_life, value: [[0, 0], [0.1, 1]]}
    sub_emitters: [{when: attached, emitter: glitter, inherit_color: true}]
    render: {texture: "builtin:flare", blend: additive, intensity: 3, light: 0.6}
    trail: {lifetime: 0.5, outlives: true, smoothing: 2, texture: "builtin:band", width: [[0, 0.14], [1, 0]]}

  - name: glitter
    priority: 10
    lod: {near: 20, far: 80, share: 0.2}
    emission: {rate: 40}
    start: {lifetime: [0.4, 0.9], velocity_jitter: 0.2, size: [0.03, 0.08]}
    affectors: [{type: scale_over_life, value: [[0, 1], [1, 0]]}]
    render: {texture: "builtin:spark", blend: additive, intensity: 7}

  # Swells as the wisps close in, shrinks for a breath, and flares.
  - name: heart
    priority: 20
    offset: [0, 1.7, 0]
    emission: {bursts: [{time: 0.9, count: 1}]}
    start: {lifetime: 1.4, size: 4, spin: 40}
    affectors:
      - {type: scale_over_life, value: [[0, 0], [0.35, 0.3, ease_in], [0.42, 0.1, ease_out], [0.48, 1, ease_out], [1, 0]]}
      - {type: color_over_life, value: [[0.3, "#8060ff"], [0.47, "#ffe8c0"], [0.7, "#ff60c0"]]}
    render: {texture: "builtin:flare", blend: additive, intensity: 3, light: 4}

  # The release: two tilted rings that fray as they spread, and motes that drag stops in the air.
  - name: waves
    priority: 20
    offset: [0, 1.7, 0]
    emission: {bursts: [{time: 1.5, count: 1, cycles: 2, interval: 0.08}]}
    shape: {type: point, steps: 2}
    start:
      lifetime: 0.9
      size: 2.1
      rotation: {curve: [[0, [10, 22, 0]], [1, [-5, -25, 90]]], over: step}
      spin: [0, 0, 120]
      color: $color
    affectors: [{type: scale_over_life, value: [[0, 0.1, [0.1, 0.8, 0.2, 1]], [1, 1]]}]
    render:
      facing: fixed
      blend: additive
      intensity: 3
      ring: {inner: 0.55, outer: 1, color: [[0, "#ff30ff00"], [0.7, "#ff80ff60"], [0.94, "#ffffff"], [1, "#ffffff00"]]}
      layers: [{texture: "builtin:fibres", use: erode, tiling: [2, 0.5]}]
      dissolve: [[0.1, 0], [1, 1]]
      dissolve_edge: {width: 0.08, color: "#ffb050"}

  - name: motes
    priority: 10
    lod: {near: 20, far: 80, share: 0.3}
    offset: [0, 1.7, 0]
    emission: {bursts: [{time: 1.5, count: 110}]}
    shape: {type: sphere, radius: 0.05}
    start: {lifetime: [0.9, 2], speed: [1.5, 7], size: [0.04, 0.11], color: {pick: ["#40d0ff", "#ff60d0", "#ffc050"]}}
    affectors:
      - {type: drag, value: 4}
      - {type: acceleration, value: [0, -0.8, 0]}
      - {type: orbit, speed: 50}
      - {type: scale_over_life, value: [[0.3, 1], [0.45, 0.4], [0.6, 1], [1, 0]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 7, facing: stretched, stretch_by_speed: 0.07}
