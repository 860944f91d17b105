# A campfire about a metre high. Set `wind` to lean it, and fire the burst `poke` for a shower of embers.
version: 1
name: Campfire
parameters:
  wind: [0.25, 0, 0]
emitters:
  # Large, faint puffs. They start lit by the fire and cool to grey.
  - name: smoke
    offset: [0, 0.85, 0]
    prewarm: 5
    emission: {rate: 11}
    shape: {type: cone, radius: 0.1, angle: 10}
    start: {lifetime: [3.5, 5], speed: [0.6, 0.9], size: [0.45, 0.65], rotation: [0, 360], spin: [-25, 25]}
    affectors:
      - {type: acceleration, value: $wind}
      - {type: acceleration, value: [0, 0.25, 0]}
      - {type: turbulence, strength: 0.35, frequency: 0.9, scroll_speed: 0.3}
      - {type: drag, value: 0.6}
      - {type: scale_over_life, value: [[0, 0.8], [1, 3.4]]}
      - {type: color_over_life, value: [[0, "#a8602c"], [0.2, "#60483c"], [0.5, "#44444c"], [1, "#343a48"]]}
      - {type: fade_over_life, value: [[0, 0, smooth], [0.15, 0.4], [1, 0]]}
    render: {texture: "builtin:smoke"}

  # Tongues that rise, draw together and shrink. Where many overlap, their light adds up to yellow.
  - name: flames
    offset: [0, 0.3, 0]
    prewarm: 1
    emission: {rate: 60}
    shape: {type: cone, radius: 0.22, angle: 5}
    start:
      lifetime: [0.55, 0.95]
      speed: [0.2, 0.5]
      size: [0.34, 0.52]
      stretch: {pick: [[1, 1.5], [-1, 1.5], [0.8, 1.7], [-0.8, 1.7]]} # A negative width mirrors the texture.
      rotation: [-12, 12]
      spin: [-20, 20]
    affectors:
      - {type: acceleration, value: [0, 1.7, 0]}
      - {type: acceleration, value: $wind}
      - {type: towards_point, point: [0, 0.7, 0], strength: 1.1}
      - {type: turbulence, strength: [1.1, 0.4, 1.1], frequency: 2, scroll_speed: 2}
      - {type: drag, value: 1}
      - {type: scale_over_life, value: [[0, 0.55, smooth], [0.3, 1], [1, 0.35]]}
      - {type: color_over_life, value: [[0, "#ffb858"], [0.3, "#ff8a28"], [0.65, "#f05010"], [1, "#a02008"]]}
      - {type: fade_over_life, value: [[0, 0], [0.2, 0.5], [0.6, 0.4], [1, 0]]}
    render: {texture: "builtin:flame", blend: additive, intensity: 2.2}

  # Sparks that the hot air carries up and tosses about.
  - name: embers
    offset: [0, 0.35, 0]
    prewarm: 3
    emission:
      rate: 26
      bursts:
        - {name: poke, count: [80, 120]}
    shape: {type: cone, radius: 0.22, angle: 22}
    start: {lifetime: [1, 2.8], speed: [0.7, 2], size: [0.02, 0.04]}
    affectors:
      - {type: acceleration, value: [0, 0.8, 0]}
      - {type: acceleration, value: $wind}
      - {type: turbulence, strength: 2.6, frequency: 1.4, octaves: 2, scroll_speed: 0.8}
      - {type: drag, value: 1.1}
      - {type: color_over_life, value: [[0, "#ffd890"], [0.4, "#ff8a30"], [1, "#d03008"]]}
      - {type: fade_over_life, value: [[0, 0], [0.05, 1], [0.6, [0.3, 1]], [1, 0]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 14, facing: stretched, stretch_by_speed: 0.04}
