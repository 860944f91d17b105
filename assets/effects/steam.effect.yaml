# A jet of steam from a pipe or a valve, along its node's +Y. However the node is turned, the cloud rises in the end.
# `pressure` takes it from a lazy wisp to a roar.
version: 1
name: Steam
parameters:
  pressure: {default: 1, min: 0.2, max: 2}
emitters:
  # Puffs stretched along their way make the fast, streaky part at the nozzle.
  - name: jet
    offscreen: sleep
    prewarm: 1
    emission: {rate: 70}
    shape: {type: cone, radius: 0.015, angle: 5}
    start: {lifetime: [0.25, 0.4], speed: {param: pressure, scale: 4.5}, size: 0.3}
    affectors:
      - {type: drag, value: 2}
      - {type: scale_over_life, value: [[0, 0.2], [1, 1.2]]}
      - {type: fade_over_life, value: [[0, 0], [0.12, 0.5], [1, 0]]}
    render:
      texture: builtin:smoke
      frames: {mode: random}
      facing: stretched
      stretch_by_speed: 0.08
      intensity: 3
      lit: true

  # Drag hands it over from the jet to the air. Steam evaporates where smoke would spread, so it fades early.
  - name: cloud
    offscreen: sleep
    prewarm: 3
    emission: {rate: 36}
    shape: {type: cone, radius: 0.02, angle: 10}
    start:
      {lifetime: [1.3, 2.2], speed: {param: pressure, scale: 4}, size: [0.7, 1.1], rotation: [-60, 60], spin: [-40, 40]}
    affectors:
      - {type: drag, value: [1.7, 2.4]}
      - {type: acceleration, value: [0, 1.2, 0]}
      - {type: turbulence, strength: 0.9, frequency: 1.2, scroll_speed: 0.6}
      - {type: scale_over_life, value: [[0, 0.05], [0.2, 0.55], [1, 1.4]]}
      - {type: fade_over_life, value: [[0, 0], [0.12, 0.32], [0.4, 0.13], [0.75, 0.03], [1, 0]]}
    render:
      texture: builtin:smoke
      frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}
      intensity: 2.6
      lit: true
      soft: 0.2

  # Hot air, which makes what is behind the jet swim.
  - name: shimmer
    priority: -10
    offscreen: sleep
    lod: {near: 10, far: 30, share: 0}
    prewarm: 1
    emission: {rate: 8}
    start: {lifetime: 0.5, speed: {param: pressure, scale: 2}, size: 0.5, rotation: [0, 360]}
    affectors:
      - {type: fade_over_life, value: [[0, 0], [0.4, 1], [1, 0]]}
    render: {texture: "builtin:smoke", distortion: 0.012}
