version: 1
emitters:
  - emission: {bursts: [{count: 1}]}
    start: {lifetime: 9, velocity: [4, 0, 0]}
    affectors:
      - {type: acceleration, value: [0, -8, 0]}
      - {type: collision, scene: true, kill: true}
    trail: {lifetime: 0.2}
