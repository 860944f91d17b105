# Sets the model above this effect alight for a few seconds. The flames stay on its skin as it reels and falls.
version: 1
name: Burning
emitters:
  - name: flames
    duration: 3
    emission: {rate: [[0, 110], [0.6, 80], [1, 10]]}
    shape: {type: mesh, from: surface}
    start: {lifetime: [0.3, 0.6], speed: 0.2, size: [0.25, 0.5], rotation: [-25, 25]}
    affectors:
      - {type: acceleration, value: [0, 4.5, 0]}
      - {type: scale_over_life, value: [[0, 0.4], [0.25, 1], [1, 0.4]]}
      - {type: color_over_life, value: [[0, "#ffc860"], [0.4, "#ff6818c0"], [1, "#a0180800"]]}
    render: {texture: "builtin:flame", blend: additive, intensity: 1.8, light: 0.12}
