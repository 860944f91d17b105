# A sword's cut, about 1.5 m around the attacker, from +X over the front (-Z) to -X. Spawn it at shoulder height, and
# roll its node for a diagonal or an upward cut. It finishes within a second.
version: 1
name: Slash
parameters:
  edge: "#ffb040"
emitters:
  # The blade catches the light just before it moves.
  - name: glint
    offset: [1.35, 0, 0.45]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.14, size: 0.8, spin: 400, color: "#d8f0ff"}
    affectors: [{type: scale_over_life, value: [[0, 0, ease_out], [0.6, 1, ease_in], [1, 0]]}]
    render: {texture: "builtin:star", blend: additive, intensity: 3}

  # The arc grows, which wipes the slash in. Then fibres erode it, with a burning rim.
  - name: cut
    delay: 0.1
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.45, size: 1, rotation: -25}
    affectors:
      - {type: rotate_over_life, value: [[0, 160], [1, 20]]}
      - {type: scale_over_life, value: [[0, 0.92, ease_out], [1, 1.06]]}
    render:
      texture: builtin:slash
      facing: fixed
      blend: additive
      intensity: [[0, 4], [0.35, 2.2], [1, 1.4]]
      ring:
        inner: 0.55
        outer: 1.6
        inner_height: -0.12
        arc: [[0, 10, [0.1, 0.7, 0.3, 1]], [0.3, 205], [1, 210]]
        color: [[0, "#5020e0"], [0.55, "#2078ff"], [0.82, "#90e0ff"], [0.93, "#ffffff"]]
      layers: [{texture: "builtin:fibres", use: erode, tiling: [0.7, 0.8], offset: {min: [0, 0], max: [1, 1]}, scroll: [0.5, 0]}]
      dissolve: [[0.25, 0], [1, 1]]
      dissolve_edge: {width: 0.12, color: "#ff9830", intensity: 1.6}

  # A dark twin underneath keeps the cut readable by day.
  - name: shadow
    delay: 0.1
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.32, size: 0.97, rotation: -32, color: "#180848"}
    affectors: [{type: rotate_over_life, value: [[0, 160], [1, 20]]}, {type: fade_over_life, value: [[0.3, 0.8], [1, 0]]}]
    render:
      texture: builtin:slash
      facing: fixed
      sort_bias: -0.5
      ring: {inner: 0.4, outer: 1.6, inner_height: -0.14, arc: [[0, 10, [0.1, 0.7, 0.3, 1]], [0.42, 205]]}

  # Thrown off the tip, one after the other along the arc.
  - name: sparks
    delay: 0.11
    duration: 0.1
    emission: {rate: 240}
    shape: {type: ellipse, radii: [1.5, 1.5], arc: 185, steps: 24, spread: 25}
    start: {lifetime: [0.2, 0.55], speed: [0.5, 3.5], size: [0.03, 0.06], color: $edge}
    affectors:
      - {type: drag, value: 4}
      - {type: orbit, speed: [[0, 220], [0.5, 0]]}
      - {type: acceleration, value: [0, -2, 0]}
      - {type: scale_over_life, value: [[0.5, 1], [1, 0]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 6, facing: stretched, stretch_by_speed: 0.04}
