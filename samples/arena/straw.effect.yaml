# What a blow knocks out of a dummy. The stalks are opaque, so they cast shadows, and they land on the floor's mesh.
version: 1
name: Straw
emitters:
  - name: stalks
    emission: {bursts: [{count: 26}]}
    shape: {type: sphere, radius: 0.25}
    start:
      lifetime: [1.6, 2.6]
      speed: [1.5, 4]
      velocity: [0, 2, 0]
      size: [0.7, 1.2]
      stretch: [0.025, 0.24, 0.025]
      rotation: {min: [0, 0, 0], max: [360, 360, 360]}
      spin: {min: [-500, -500, -500], max: [500, 500, 500]}
      color: {min: "#d8a848", max: "#f8e088"}
    affectors:
      - {type: acceleration, value: [0, -9, 0]}
      - {type: drag, value: 1.5}
      - {type: collision, scene: true, bounce: 0.2, friction: 1, radius: 0.04}
      - {type: scale_over_life, value: [[0.3, 1], [0.6, 0]]}
    render: {mesh: "builtin:cube", blend: opaque, lit: true}
