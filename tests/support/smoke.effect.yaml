version: 1
parameters:
  wind: [0, 0, 0]
emitters:
  - name: puffs
    emission: {rate: 10}
    start: {lifetime: 2, speed: [0.5, 1]}
    affectors:
      - {type: acceleration, value: $wind}
