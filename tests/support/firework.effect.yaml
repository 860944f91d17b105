version: 1
name: Firework
seed: 7
parameters:
  wind: [0, 0, 0]
emitters:
  - name: rocket
    max_particles: 8
    emission: {rate: 1}
    shape: {type: cone, angle: 8}
    start: {lifetime: [1.2, 1.6], speed: [11, 14], size: 0.15}
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
    sub_emitters:
      - {when: death, emitter: stars, count: 300, inherit_velocity: 0.2}
  - name: stars
    shape: {type: sphere, radius: 0.05}
    start:
      lifetime: [1, 2]
      speed: [3, 5]
      size: 0.08
      color: {pick: ["#ffd27a", "#ff5a3c"]}
    affectors:
      - {type: acceleration, value: $wind}
      - {type: drag, value: 1.5}
      - {type: fade_over_life, value: [[0, 1], [0.7, 1], [1, 0]]}
    render: {blend: additive, intensity: 4}
  - {file: smoke.effect.yaml, offset: [0, 0.2, 0], parameters: {wind: $wind}}
