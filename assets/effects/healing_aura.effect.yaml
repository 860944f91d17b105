# A circle draws itself under a figure, a column of light rises from it, and motes float up. It finishes within 3 s.
version: 1
name: Healing aura
emitters:
  - name: circle
    space: local
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 2.5, size: 2.3, spin: 35}
    affectors:
      - {type: scale_over_life, value: [[0, 0.6, ease_out], [0.16, 1]]}
      - {type: color_over_life, value: [[0, "#30c0ff"], [0.18, "#ffe890"], [0.4, "#70ff90"], [1, "#20c090"]]}
    render:
      texture: builtin:runes
      facing: fixed
      blend: additive
      intensity: [[0, 1], [0.18, 4], [0.4, 2], [1, 1.2]]
      layer: -1
      decal: {depth: 0.15}
      layers: [{use: erode}]
      dissolve: [[0, 1], [0.15, 0], [0.7, 0], [1, 1]]

  # The gradient fades it towards both rims and `fresnel` towards its outline, so it has no hard edge.
  - name: column
    space: local
    emission: {bursts: [{count: 1, time: 0.35}]}
    start: {lifetime: 2, size: 1}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.12, 1], [0.55, 0.75, ease_in_out], [1, 0]]}]
    render:
      facing: fixed
      blend: additive
      intensity: 2
      ring:
        inner: 0.84
        outer: [[0, 0.84], [1, 0.68]]
        outer_height: [[0, 0.2, ease_out], [0.25, 2.5], [1, 3]]
        color: [[0, "#fff0a000", smooth], [0.12, "#d8ff80b0"], [0.33, "#30e87860"], [0.65, "#10a0c020"], [1, "#2060ff00"]]
      fresnel: {center: "#ffffff", edge: "#ffffff00", power: 0.7}
      layers: [{use: mask, tiling: [6, 0.3], scroll: [0.1, 0.45], amount: 0.9}]

  - name: halos
    space: local
    emission: {bursts: [{count: 1, time: 0.4, cycles: 3, interval: 0.35}]}
    start: {lifetime: 1.1, size: 1, rotation: [0, 360], spin: 260, color: "#d0ffa0"}
    affectors:
      - {type: move_over_life, value: [[0, [0, 0.05, 0], ease_out], [1, [0, 2, 0]]]}
      - {type: scale_over_life, value: [[0, 1], [1, 0.6]]}
      - {type: fade_over_life, value: [[0, 0], [0.15, 1], [1, 0]]}
    render:
      texture: builtin:band
      facing: fixed
      blend: additive
      intensity: 3
      ring: {inner: 0.9, outer: 0.94, outer_height: 0.07, arc: 300, fade: [0.9, 0.1]}

  - name: motes
    space: local
    delay: 0.35
    duration: 1.4
    emission: {rate: 30, bursts: [{count: 14}]}
    shape: {type: ellipse, radii: [0.85, 0.85], inner_radius: 0.4, direction: [0, 1, 0]}
    start: {lifetime: [0.7, 1.2], speed: [0.8, 2.2], size: [0.1, 0.3], color: {pick: ["#fff0a0", "#80ffb0", "#70e0ff"]}}
    affectors:
      - {type: orbit, speed: 70}
      - {type: scale_over_life, value: [[0, 0, ease_out], [0.2, 1], [0.6, 0.6], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 3}

  - name: glow
    space: local
    offset: [0, 0.9, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 2.4, size: 0, color: "#90ffa0"}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.14, 0.15], [0.24, 1], [0.6, 0.6], [1, 0]]}]
    render: {light: 1.2}
