# The black column over a burning wreck, about 14 m high, to be seen from far off. Its origin is on the ground.
# `wind` bends it, and `soot` is its colour.
version: 1
name: Smoke pillar
parameters:
  wind: [0.45, 0, 0]
  soot: "#787472"
emitters:
  # Few, large and dense. The texture is lit from its top, so the puffs stay nearly upright.
  - name: smoke
    offscreen: sleep
    offset: [0, 1, 0]
    prewarm: 8
    emission: {rate: 13}
    shape: {type: cone, radius: 0.5, angle: 13}
    start: {lifetime: [6, 7.5], speed: [1.9, 2.6], size: [1.5, 2.3], rotation: [-35, 35], spin: [-7, 7], color: $soot}
    affectors:
      - {type: acceleration, value: $wind}
      - {type: turbulence, strength: 0.25, frequency: 0.25, scroll_speed: 0.15}
      - {type: drag, value: 0.1}
      - {type: scale_over_life, value: [[0, 0.7], [0.3, 1.5], [1, 3.2]]}
      - {type: color_over_life, value: [[0, "#686868"], [0.4, {min: "#909090", max: "#d0d0d0"}], [1, "#ffffff"]]}
      - {type: fade_over_life, value: [[0, 0], [0.05, 1], [0.55, 0.9, smooth], [1, 0]]}
    render:
      texture: builtin:smoke
      frames: {mode: fps, fps: 12, frame: [0, 63], blend: true}
      lit: true
      soft: 0.6

  # `sort_bias` keeps the fire in front of the smoke that it feeds, and `light` makes the underside of that glow.
  - name: fire
    offset: [0, 0.1, 0]
    prewarm: 2
    emission: {rate: 12}
    shape: {type: cone, radius: 0.9, angle: 0}
    start:
      {lifetime: [0.9, 1.4], speed: 0.4, size: [1.6, 2.6], stretch: {pick: [[1, 1.3], [-1, 1.3]]}, color: "#ffa860"}
    affectors:
      - {type: fade_over_life, value: [[0, 0, smooth], [0.25, 0.9], [0.6, 0.9, smooth], [1, 0]]}
    render:
      texture: builtin:flame
      frames: {mode: fps, fps: 28, frame: [0, 63], blend: true}
      ramp: [[0, "#80200800"], [0.15, "#b84018"], [0.5, "#f0a050"], [1, "#ffffff"]]
      pivot: [0, -0.4]
      intensity: 4
      light: 2.5
      soft: 0.3
      sort_bias: 1

  # `min_pixels` keeps them from flickering when they are smaller than a pixel.
  - name: embers
    priority: -10
    offscreen: sleep
    lod: {near: 40, far: 150, share: 0.2}
    offset: [0, 1, 0]
    prewarm: 3
    emission: {rate: 25}
    shape: {type: cone, radius: 0.8, angle: 20}
    start: {lifetime: [1.5, 3], speed: [2, 4], size: [0.04, 0.08], color: "#ff7020"}
    affectors:
      - {type: acceleration, value: $wind}
      - {type: turbulence, strength: 2, frequency: 0.6, scroll_speed: 0.5}
      - {type: drag, value: 0.4}
      - {type: fade_over_life}
    render: {blend: additive, intensity: 8, min_pixels: 2, sort_bias: 1}
