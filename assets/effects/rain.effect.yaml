# Rain on a patch 10 m square, from 6 m up. Keep its node on the ground under the camera: drops that are
# already falling stay where they are. `amount` runs from drizzle to downpour, and `wind` slants it.
version: 1
name: Rain
parameters:
  amount: {default: 1, min: 0, max: 2}
  wind: [1.5, 0, 0]
emitters:
  # Born at full speed and drawn as motion blur. With `scene`, roofs and other colliders stop them too.
  - name: drops
    priority: -10
    offscreen: sleep
    lod: {near: 25, far: 100, share: 0.1}
    offset: [0, 6, 0]
    prewarm: 1.5
    emission: {rate: {param: amount, scale: 2600}}
    shape: {type: box, size: [10, 0, 10], direction: [0, -1, 0], spread: 1}
    start: {lifetime: 1, speed: [9, 12], velocity: $wind, size: [0.014, 0.028], color: "#c0d4ec", alpha: [0.3, 1]}
    affectors:
      - {type: collision, colliders: [{type: plane, point: [0, -6, 0]}], space: local, scene: true, kill: true}
      - {type: fade_over_life, value: [[0, 0], [0.15, 1]]}
    sub_emitters:
      - {when: collision, emitter: splash, count: 5, probability: 0.3, inherit_direction: true}
      - {when: collision, emitter: ripple, count: 1, probability: 0.25, inherit_direction: true}
    render:
      {texture: "builtin:streak", facing: stretched, stretch_by_speed: 0.04, intensity: 1.5, min_pixels: 3.5,
       near_fade: 3}

  # `inherit_direction` aims these along the normal of what was hit.
  - name: splash
    priority: -20
    lod: {near: 20, far: 40, share: 0}
    shape: {type: cone, angle: 28, radius: 0.01, from: edge}
    start: {lifetime: [0.15, 0.28], speed: [1.1, 1.9], size: [0.008, 0.016], color: "#d0e0f4c0"}
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
    render: {facing: stretched, stretch_by_speed: 0.02, min_pixels: 1.5}

  # Rings that lie on the surface, a little above it so that they don't flicker.
  - name: ripple
    priority: -20
    lod: {near: 20, far: 40, share: 0}
    offset: [0, 0.01, 0]
    start: {lifetime: [0.4, 0.6], size: [0.2, 0.4], color: "#c0d4ec"}
    affectors:
      - {type: scale_over_life, value: [[0, 0.1], [0.4, 0.65], [1, 1]]}
      - {type: fade_over_life, value: [[0, 0.5], [0.5, 0.14], [1, 0]]}
    render: {texture: "builtin:ring", facing: fixed}
