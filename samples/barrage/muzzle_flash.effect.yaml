# One shot, along +Y.
version: 1
name: Muzzle flash
emitters:
  - name: flash
    max_particles: 1
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.12, size: [2, 2.8], rotation: [0, 90]}
    affectors:
      - {type: fade_over_life}
    render: {texture: "builtin:star", blend: additive, intensity: 10}

  - name: sparks
    max_particles: 6
    emission: {bursts: [{count: 6}]}
    shape: {type: cone, angle: 28}
    start: {lifetime: [0.15, 0.35], speed: [6, 14], size: 0.13}
    affectors:
      - {type: drag, value: 4}
      - {type: fade_over_life}
    render: {texture: "builtin:spark", blend: additive, intensity: 9, facing: stretched}

  - name: smoke
    max_particles: 1
    emission: {bursts: [{count: 1}]}
    shape: {type: cone, angle: 20}
    start: {lifetime: [0.8, 1.2], speed: [2, 4], size: 1, rotation: [0, 360], color: "#787878", alpha: 0.35}
    affectors:
      - {type: drag, value: 2.5}
      - {type: scale_over_life, value: [[0, 0.8], [1, 2.6]]}
      - {type: fade_over_life}
    render: {texture: "builtin:smoke"}
