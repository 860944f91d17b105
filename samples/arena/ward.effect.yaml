# Motes that rise from the model above this effect, wherever its skin is just now.
version: 1
name: Ward
emitters:
  - name: motes
    emission: {rate: 220}
    shape: {type: mesh, from: surface}
    start: {lifetime: [0.4, 0.8], speed: 0.3, size: [0.04, 0.1], color: {min: "#50b8ff", max: "#c090ff"}}
    affectors:
      - {type: acceleration, value: [0, 2.5, 0]}
      - {type: scale_over_life, value: [[0, 0], [0.2, 1], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 4}
