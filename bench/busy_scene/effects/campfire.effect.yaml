# A campfire about a metre high, with its origin on the ground. It lights its surroundings by itself.
# Set `wind` to lean it, and fire the burst `poke` for a shower of embers.
version: 1
name: Campfire
parameters:
  wind: [0.25, 0, 0]
emitters:
  # The flipbook does the licking, so a few slow quads are enough. The ramp turns its alpha, which is heat, into colour.
  - name: flames
    offset: [0, 0.05, 0]
    prewarm: 1
    emission: {rate: 18}
    shape: {type: cone, radius: 0.22, angle: 0}
    start:
      lifetime: [0.7, 1]
      speed: 0.25
      size: [0.5, 0.9]
      stretch: {pick: [[1, 1.3], [-1, 1.3], [0.9, 1.6], [-0.9, 1.6]]} # A negative width mirrors the texture.
    affectors:
      - {type: acceleration, value: {param: wind, scale: 0.4}}
      - {type: towards_point, point: [0, 0.6, 0], strength: 0.45}
      - {type: drag, value: 1.2}
      - {type: scale_over_life, y: [[0, 0.65], [1, 1.1]], x: [[0, 1], [1, 0.75]]}
      - {type: fade_over_life, value: [[0, 0, smooth], [0.25, 0.9], [0.6, 0.85, smooth], [1, 0]]}
    render:
      texture: builtin:flame
      frames: {mode: fps, fps: 40, frame: [0, 63], blend: true}
      ramp: [[0, "#80180800"], [0.15, "#b8300a"], [0.4, "#f0641a"], [0.7, "#ff9c38"], [1, "#ffd890"]]
      intensity: 3
      facing: stretched # Along its velocity, so each tongue leans inwards and with the wind.
      pivot: [0, -0.4]
      soft: 0.1
      sort_bias: 0.3

  # One light would be still. A few that come and go in different places flicker, and double as the halo.
  - name: glow
    offset: [0, 0.5, 0]
    prewarm: 1
    emission: {rate: 12}
    shape: {type: sphere, radius: 0.12}
    start: {lifetime: [0.25, 0.45], size: 1.5, color: "#ff9448", alpha: [0.4, 1]}
    affectors:
      - {type: fade_over_life, value: [[0, 0], [0.4, 1], [1, 0]]}
    render: {blend: additive, intensity: 0.025, light: 1.3, soft: 0.5}

  # Thin and `lit`, so that the fire warms it from below.
  - name: smoke
    offset: [0, 0.9, 0]
    prewarm: 4
    emission: {rate: 8}
    shape: {type: cone, radius: 0.1, angle: 10}
    start: {lifetime: [1.8, 2.5], speed: [0.7, 0.9], size: 0.5, rotation: [0, 360], spin: [-25, 25], color: "#78808c"}
    affectors:
      - {type: acceleration, value: $wind}
      - {type: turbulence, strength: 0.3, frequency: 0.9, scroll_speed: 0.3}
      - {type: drag, value: 0.3}
      - {type: scale_over_life, value: [[0, 0.8], [1, 2.8]]}
      - {type: fade_over_life, value: [[0, 0, smooth], [0.25, 0.16], [1, 0]]}
    render: {texture: "builtin:smoke", frames: {mode: fps, fps: 15, frame: [0, 63], blend: true}, lit: true}

  # Sparks that the hot air carries up and tosses about.
  - name: embers
    offset: [0, 0.35, 0]
    prewarm: 3
    emission: {rate: 22, bursts: [{name: poke, count: [80, 120]}]}
    shape: {type: cone, radius: 0.22, angle: 20}
    start: {lifetime: [0.8, 2], speed: [0.7, 1.8], size: [0.012, 0.028]}
    affectors:
      - {type: acceleration, value: [0, 0.8, 0]}
      - {type: acceleration, value: $wind}
      - {type: turbulence, strength: 2, frequency: 1.4, octaves: 2, scroll_speed: 0.8}
      - {type: drag, value: 1.2}
      - {type: color_over_life, value: [[0, "#ffc070"], [0.4, "#ff8028"], [1, "#d03008"]]}
      - {type: fade_over_life, value: [[0, 0], [0.05, 1], [0.6, [0.3, 1]], [1, 0]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 16, facing: stretched, min_pixels: 3}

  # Wavering air above the flames.
  - name: haze
    offset: [0, 0.9, 0]
    prewarm: 1
    emission: {rate: 4}
    start: {lifetime: 1, speed: 0.9, size: 0.8, rotation: [0, 360]}
    affectors:
      - {type: fade_over_life, value: [[0, 0], [0.3, 1], [1, 0]]}
    render: {texture: "builtin:smoke", distortion: 0.01}
