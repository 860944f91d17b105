version: 1
name: Geyser
seed: 3
emitters:
  - name: steam
    emission: {rate: 50}
    shape: {type: cone, angle: 16, radius: 0.1}
    start: {lifetime: [2, 3], speed: [1.6, 2.6], size: [0.5, 0.8], rotation: [0, 360], color: "#8fa3c4"}
    affectors:
      - {type: drag, value: 0.45}
      - {type: scale_over_life, value: [[0, 0.5], [1, 2.6]]}
      - {type: fade_over_life, value: [[0, 0], [0.15, 0.5], [1, 0]]}
    render: {texture: "builtin:smoke"}
  - name: embers
    emission: {rate: 900}
    shape: {type: cone, angle: 24}
    start: {lifetime: [1.2, 1.8], speed: [4, 6.5], size: [0.03, 0.07], color: {min: "#ff7a2e", max: "#ffd98a"}}
    affectors:
      - {type: acceleration, value: [0, -6.5, 0]}
      - {type: fade_over_life}
    render: {blend: additive, intensity: 2}
