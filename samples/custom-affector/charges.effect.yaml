# `magnet` is the sample's own affector, so only the sample can load this file.
version: 1
name: Charges
emitters:
  - &positive
    name: positive
    offset: [0, 0.1, 0]
    emission: {rate: 150}
    shape: {type: cone, angle: 22, from: edge, spread: 1.5}
    start: &start {lifetime: [1.9, 2.3], speed: [6.8, 7.2], size: 0.06, color: "#40a0ff"}
    affectors:
      - &gravity {type: acceleration, value: [0, -8, 0]}
      - {type: magnet, field: [0, 3, 0], charge: 1}
      - &bounce {type: collision, scene: true, bounce: 0.4, friction: 0.3, radius: 0.02, colliders: [{type: plane}]}
      - &fade {type: fade_over_life, value: [[0, 0], [0.12, 1], [0.7, 0.8], [1, 0]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 12, light: 0.025}
    # Trails show the curl.
    trail: {lifetime: 0.25, width: 0.014, color: [[0, "#ffffff30"], [1, "#ffffff00"]]}

  - <<: *positive
    name: negative
    shape: {type: cone, angle: 33, from: edge, spread: 1.5}
    start: {<<: *start, speed: [5.2, 5.5], color: "#ff50a0"}
    affectors: [*gravity, {type: magnet, field: [0, 3, 0], charge: -1}, *bounce, *fade]
