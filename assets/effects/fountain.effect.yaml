# A jet and a crown of water that leave a nozzle 0.75 m up and fall into a pool at its origin, about 3 m across.
# `pressure` sets their height: 0 turns the water off.
version: 1
name: Fountain
parameters:
  pressure: {default: 1, min: 0, max: 2}
emitters:
  # Unbroken water: a ribbon through points that fly as the drops do, and that noise tears apart on the way down.
  - name: streams
    offscreen: sleep
    offset: [0, 0.75, 0]
    prewarm: 1
    emission: {bursts: [{count: 8}]}
    shape: {type: cone, radius: 0.03, angle: 20, steps: 8}
    start: {lifetime: forever, speed: 1, size: 0}
    affectors: [{type: velocity_over_life, speed_scale: 0}]
    space: local
    sub_emitters: [{when: attached, emitter: stream, inherit_direction: true}]

  - name: stream
    emission: {rate: {curve: [[0, 0], [0.3, 30]], over: pressure}}
    start: {lifetime: 0.95, speed: {curve: [[0, 0], [1, 3.75], [2, 4.8]], over: pressure}, size: 0, velocity_jitter: 0.015}
    affectors: [{type: acceleration, value: [0, -9.81, 0]}, {type: die_past_axis, axis: y, below: 0, space: local}]
    render:
      intensity: 1.3
      fresnel: {center: "#70c0e870", edge: "#ffffff", power: 1}
      layers: [{use: erode, tiling: [5, 0.35], scroll: [-5, 0]}]
      dissolve: [[0.2, 0], [1, 0.75]]
    trail: {mode: ribbon, width: [[0, 0.03], [1, 0.075]], smoothing: 1}

  # The white water of the jet, which drops alone are too thin for.
  - name: foam
    offscreen: sleep
    lod: {near: 20, far: 100, share: 0.4}
    offset: [0, 0.75, 0]
    prewarm: 2
    emission: {rate: {curve: [[0, 0], [0.3, 70]], over: pressure}}
    shape: {type: cone, angle: 3}
    start:
      lifetime: 1
      speed: {curve: [[0, 0], [1, [4.9, 5.6]], [2, [6.6, 7.8]]], over: pressure}
      size: [0.3, 0.42]
      rotation: [0, 360]
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
      - {type: scale_over_life, value: [[0, 0.2], [0.5, 0.75], [1, 1.1]]}
      - {type: color_over_life, value: [[0, "#90d0f0d0"], [0.45, "#ffffff90"], [1, "#c0e8ff00"]]}
    render: {texture: "builtin:smoke", frames: {mode: random}, intensity: 1.6}

  # Fine drops, drawn longer the faster they go.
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
      size: [0.004, 0.013]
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
    render: {facing: stretched, stretch_by_speed: 0.035, intensity: 1.3, min_pixels: 1.5}

  # What the eight streams break up into.
  - name: crown
    offscreen: sleep
    lod: {near: 20, far: 100, share: 0.25}
    offset: [0, 0.75, 0]
    emission: {rate: {curve: [[0, 0], [0.3, 800]], over: pressure}}
    shape: {type: cone, radius: 0.03, angle: 20, steps: 8}
    start:
      lifetime: 3
      speed: {curve: [[0, 0], [1, 3.75], [2, 4.8]], over: pressure}
      velocity_jitter: 0.07
      size: [0.004, 0.013]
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
    render: {facing: stretched, stretch_by_speed: 0.035, intensity: 1.3, min_pixels: 1.5}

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
    start: {lifetime: [0.7, 1.1], size: [0.4, 0.7], color: {min: "#c0e4ff", max: "#80ffe0"}}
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
