# A turret blows up, and burns until it is repaired.
version: 1
name: Wreck
emitters:
  - {file: impact.effect.yaml, name: blast, scale: 2}

  - name: flames
    offset: [0, 1.3, 0]
    duration: 3.5
    max_particles: 24
    emission: {rate: 22}
    shape: {type: cone, radius: 0.6, angle: 8}
    start: {lifetime: [0.6, 0.9], speed: [1.5, 3], size: [1.2, 1.8], stretch: [1, 1.5], rotation: [-15, 15]}
    affectors:
      - {type: scale_over_life, value: [[0, 0.6], [0.3, 1], [1, 0.3]]}
      - {type: fade_over_life, value: [[0, 0], [0.2, 0.7], [1, 0]]}
    render: {texture: "builtin:flame", blend: additive, intensity: 3, light: 1}
