# A jet and a crown of water that fall back into a pool at y = 0. `pressure` sets their height.
version: 1
name: Fountain
parameters:
  pressure: {default: 1, min: 0, max: 2}
emitters:
  - name: jet
    offset: [0, 0.75, 0]
    prewarm: 2
    emission: {rate: 1100}
    shape: {type: cone, radius: 0.02, angle: 5.5}
    start:
      lifetime: 3
      speed: {curve: [[0, 0], [1, [4.6, 5.6]], [2, [6.5, 8]]], over: pressure}
      size: [0.012, 0.03]
      color: {min: "#8cc0f0", max: "#ffffff"}
      alpha: [0.3, 0.7]
    # An anchor, so that the crown falls in the same way.
    affectors: &falling
      - {type: acceleration, value: [0, -9.81, 0]}
      - {type: drag, value: 0.15}
      - {type: die_past_axis, axis: y, below: -0.75, space: local}
    sub_emitters: &landing
      - {when: death, emitter: splash, count: 2, probability: 0.5}
      - {when: death, emitter: mist, count: 1, probability: 0.012}
    render: &water {facing: stretched, stretch_by_speed: 0.02}

  - name: crown
    offset: [0, 0.75, 0]
    emission: {rate: 1500}
    shape: {type: cone, radius: 0.06, angle: 24, from: edge, spread: 1.5}
    start:
      lifetime: 3
      speed: {curve: [[0, 0], [1, [2.9, 3.1]], [2, [4.1, 4.4]]], over: pressure}
      size: [0.01, 0.022]
      color: {min: "#78b0e8", max: "#e8f4ff"}
      alpha: [0.25, 0.6]
    affectors: *falling
    sub_emitters: *landing
    render: *water

  - name: splash
    shape: {type: cone, angle: 45}
    start: {lifetime: [0.15, 0.3], speed: [0.7, 1.6], size: [0.01, 0.022], color: "#d8ecffb0"}
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
      - {type: fade_over_life, value: [[0.5, 1], [1, 0]]}

  - name: mist
    offset: [0, 0.25, 0]
    start: {lifetime: [1, 1.8], speed: [0.1, 0.25], size: [0.4, 0.6], rotation: [0, 360], color: "#a8ccf0"}
    affectors:
      - {type: scale_over_life, value: [[0, 0.7], [1, 1.6]]}
      - {type: fade_over_life, value: [[0, 0], [0.3, 0.035], [1, 0]]}
    render: {texture: "builtin:smoke"}
