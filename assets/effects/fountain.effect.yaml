# A jet and a crown of water that leave a nozzle 0.75 m up and fall into a pool at y = 0, about 3 m across.
# `pressure` sets their height: 0 turns the water off.
version: 1
name: Fountain
parameters:
  pressure: {default: 1, min: 0, max: 2}
emitters:
  # Drops are drawn longer the faster they go, so they join into a stream at the nozzle and part at the top.
  - name: jet
    offscreen: sleep
    lod: {near: 20, far: 100, share: 0.25}
    offset: [0, 0.75, 0]
    prewarm: 2
    emission: {rate: {curve: [[0, 0], [0.3, 1100]], over: pressure}}
    shape: {type: cone, radius: 0.02, angle: 4.5}
    start:
      lifetime: 3
      speed: {curve: [[0, 0], [1, [4.8, 5.8]], [2, [6.5, 8]]], over: pressure}
      size: [0.008, 0.022]
      color: {min: "#8cc8f0", max: "#ffffff"}
      alpha: [0.3, 0.8]
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
      - {type: turbulence, strength: 0.35, frequency: 2, scroll_speed: 3}
      - {type: die_past_axis, axis: y, below: -0.75, space: local}
    sub_emitters:
      - {when: death, emitter: splash, count: 2, probability: 0.4}
      - {when: death, emitter: ripple, count: 1, probability: 0.025}
      - {when: death, emitter: mist, count: 1, probability: 0.012}
    render: {facing: stretched, stretch_by_speed: 0.02, intensity: 1.3, min_pixels: 1.5}

  # Eight arcs. `pick` chooses among the nozzles' velocities, and `speed` adds the same upward push to all.
  - name: crown
    offscreen: sleep
    lod: {near: 20, far: 100, share: 0.25}
    offset: [0, 0.75, 0]
    emission: {rate: {curve: [[0, 0], [0.3, 1300]], over: pressure}}
    start:
      lifetime: 3
      velocity:
        pick: [[1.2, 0, 0.5], [0.5, 0, 1.2], [-0.5, 0, 1.2], [-1.2, 0, 0.5],
               [-1.2, 0, -0.5], [-0.5, 0, -1.2], [0.5, 0, -1.2], [1.2, 0, -0.5]]
      speed: {curve: [[0, 0], [1, 3.5], [2, 4.6]], over: pressure}
      velocity_jitter: 0.045
      size: [0.008, 0.022]
      color: {min: "#78b8e8", max: "#f0f8ff"}
      alpha: [0.3, 0.7]
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
      - {type: turbulence, strength: 0.35, frequency: 2, scroll_speed: 3}
      - {type: die_past_axis, axis: y, below: -0.75, space: local}
    sub_emitters:
      - {when: death, emitter: splash, count: 2, probability: 0.4}
      - {when: death, emitter: ripple, count: 1, probability: 0.025}
      - {when: death, emitter: mist, count: 1, probability: 0.012}
    render: {facing: stretched, stretch_by_speed: 0.02, intensity: 1.3, min_pixels: 1.5}

  # Each of the rest is set off by a share of the drops that land.
  - name: splash
    priority: -10
    lod: {near: 15, far: 50, share: 0}
    shape: {type: cone, angle: 40}
    start: {lifetime: [0.15, 0.32], speed: [0.7, 1.7], size: [0.01, 0.024], color: "#e8f4ffc0"}
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
    render: {min_pixels: 1.5}

  # `fixed` lays the rings flat on the water.
  - name: ripple
    priority: -10
    lod: {near: 15, far: 50, share: 0}
    offset: [0, 0.07, 0]
    start: {lifetime: [0.7, 1.1], size: [0.4, 0.7], color: "#c0e4ff"}
    affectors:
      - {type: scale_over_life, value: [[0, 0.15], [0.4, 0.65], [1, 1]]}
      - {type: fade_over_life, value: [[0, 0.22], [1, 0]]}
    render: {texture: "builtin:ring", facing: fixed}

  # `soft` keeps it from cutting a line into the pool.
  - name: mist
    priority: -10
    offset: [0, 0.12, 0]
    start: {lifetime: [0.8, 1.4], speed: [0.05, 0.2], size: [0.3, 0.5], rotation: [0, 360], color: "#d0e8ff"}
    affectors:
      - {type: scale_over_life, value: [[0, 0.6], [1, 1.6]]}
      - {type: fade_over_life, value: [[0, 0], [0.2, 0.06], [1, 0]]}
    render: {texture: "builtin:smoke", soft: 0.2}
