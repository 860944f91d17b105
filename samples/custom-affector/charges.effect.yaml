# `magnet` is the sample's own affector, so only the sample can load this file.
version: 1
name: Charges
emitters:
  - name: sparks
    offset: [0, 0.1, 0]
    emission: {rate: 700}
    shape: {type: cone, angle: 24, from: edge, spread: 3}
    start: {lifetime: [1.8, 2.4], speed: [6, 7], size: 0.04}
    affectors:
      - {type: acceleration, value: [0, -8, 0]}
      - {type: magnet, field: [0, 3, 0], charge: {pick: [-1, 1]}}
      - type: collision
        scene: true
        bounce: 0.4
        friction: 0.3
        colliders:
          - {type: plane}
      - {type: color_over_life, value: [[0, "#c8f0ff"], [0.5, "#4090ff"], [1, "#8030ff00"]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 6, facing: stretched}
