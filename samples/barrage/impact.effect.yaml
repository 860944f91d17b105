# A rocket hits the ground.
version: 1
name: Impact
emitters:
  - name: flash
    offset: [0, 0.9, 0]
    max_particles: 1
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.22, size: [2.4, 3.2]}
    affectors:
      - {type: fade_over_life}
    render: {texture: "builtin:spark", blend: additive, intensity: 24}

  # Only 16 lights count, so a glow that lies on the ground stands in for one.
  - name: glow
    offset: [0, 0.04, 0]
    max_particles: 1
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.7, size: 7}
    affectors:
      - {type: fade_over_life, value: [[0, 1], [0.3, 0.3], [1, 0]]}
    render: {blend: additive, intensity: 0.5, facing: fixed}

  - name: ring
    offset: [0, 0.06, 0]
    max_particles: 1
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.4, size: 4.4}
    affectors:
      - {type: scale_over_life, value: [[0, 0.15], [0.35, 0.7], [1, 1]]}
      - {type: fade_over_life}
    render: {texture: "builtin:ring", blend: additive, intensity: 1.2, facing: fixed}

  - name: sparks
    max_particles: 18
    emission: {bursts: [{count: 18}]}
    shape: {type: cone, angle: 55}
    start: {lifetime: [0.4, 1], speed: [5, 15], size: [0.07, 0.13]}
    affectors:
      - {type: acceleration, value: [0, -14, 0]}
      - {type: drag, value: 1.5}
      - {type: fade_over_life}
    render: {texture: "builtin:spark", blend: additive, intensity: 20, facing: stretched, stretch_by_speed: 0.08}

  - name: smoke
    offset: [0, 0.8, 0]
    max_particles: 2
    emission: {bursts: [{count: 2}]}
    shape: {type: cone, radius: 0.3, angle: 30}
    start: {lifetime: [1.2, 1.8], speed: [1, 3], size: [1.3, 1.8], rotation: [0, 360], spin: [-30, 30]}
    affectors:
      - {type: drag, value: 1.2}
      - {type: scale_over_life, value: [[0, 0.6], [0.2, 1.3], [1, 2]]}
      - {type: color_over_life, value: [[0, "#ffffff"], [0.25, "#787878"], [1, "#404040"]]}
      - {type: fade_over_life, value: [[0, 0.6], [1, 0]]}
    render: {texture: "builtin:smoke"}
