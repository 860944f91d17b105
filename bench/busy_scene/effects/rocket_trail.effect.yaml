# The exhaust of a missile whose nose points along +Y. Put the origin at the nozzle and move the node: the flame goes
# with it and the smoke stays behind. `throttle` at 0 cuts the engine.
version: 1
name: Rocket trail
parameters:
  throttle: {default: 1, min: 0, max: 1}
emitters:
  # `local`, so that it keeps its shape at any speed. Each tongue points the way it flies.
  - name: flame
    space: local
    prewarm: 1
    emission: {rate: {param: throttle, scale: 60}}
    shape: {type: point, direction: [0, -1, 0], spread: 2}
    start: {lifetime: [0.1, 0.16], speed: 2, size: [0.6, 0.8], stretch: {pick: [[1, 3.2], [-1, 2.6]]}}
    affectors:
      - {type: fade_over_life, value: [[0, 1], [0.5, 0.9], [1, 0]]}
    render:
      texture: builtin:flame
      frames: {mode: fps, fps: 90, frame: [0, 63]}
      ramp: [[0, "#a0200800"], [0.2, "#e04810"], [0.55, "#ff9030"], [1, "#ffe8c0"]]
      facing: stretched
      stretch_by_speed: 0
      pivot: [0, -0.36]
      intensity: 5
      sort_bias: 1.5

  # A flare at the nozzle, which also lights the missile and the smoke.
  - name: flare
    offset: [0, -0.35, 0]
    space: local
    emission: {rate: {param: throttle, scale: 30}}
    start: {lifetime: 0.07, size: [1.4, 1.9], color: "#ff9848"}
    render: {texture: "builtin:spark", blend: additive, intensity: 1, light: 1.5, sort_bias: 1.5}

  # `rate_over_distance` keeps the trail unbroken however fast it flies, and `rate` feeds it while it stands.
  - name: smoke
    offset: [0, -0.7, 0]
    prewarm: 3
    emission: {rate: {param: throttle, scale: 45}, rate_over_distance: {param: throttle, scale: 5}}
    shape: {type: point, direction: [0, -1, 0], spread: 5}
    start: {lifetime: [1.6, 2.4], speed: [5, 7], size: [0.9, 1.4], rotation: [-40, 40], spin: [-25, 25]}
    affectors:
      - {type: drag, value: 1}
      - {type: turbulence, strength: 0.7, frequency: 0.7, scroll_speed: 0.4}
      - {type: scale_over_life, value: [[0, 0.25], [0.1, 0.55], [1, 1.6]]}
      - {type: fade_over_life, value: [[0, 0], [0.06, 0.75], [0.5, 0.6], [1, 0]]}
    render:
      {texture: "builtin:smoke", frames: {mode: fps, fps: 24, frame: [0, 63], blend: true}, lit: true, soft: 0.4,
       intensity: 1.2}

  # Flecks of fuel, which keep half of the missile's speed.
  - name: sparks
    prewarm: 1
    emission: {rate: {param: throttle, scale: 70}}
    shape: {type: point, direction: [0, -1, 0], spread: 13}
    start: {lifetime: [0.2, 0.5], speed: [5, 10], inherit_velocity: 0.5, size: [0.015, 0.03], color: "#ffa040"}
    affectors: [{type: fade_over_life}]
    render: {blend: additive, intensity: 8, facing: stretched, stretch_by_speed: 0.02, min_pixels: 1.5, sort_bias: 1}
