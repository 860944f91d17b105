# Snowfall on a patch 12 m square, from 6 m up. Keep its node on the ground under the camera.
# `amount` thickens it, and `wind` carries it along.
version: 1
name: Snow
parameters:
  amount: {default: 1, min: 0, max: 2}
  wind: [0.3, 0, 0]
emitters:
  # Specks give the depth. They are born throughout the air, so a camera that moves on never waits for them to fall.
  - name: specks
    priority: -10
    offscreen: sleep
    lod: {near: 25, far: 100, share: 0.1}
    offset: [0, 3.5, 0]
    max_particles: 8000
    prewarm: 5
    emission: {rate: {param: amount, scale: 900}}
    shape: {type: box, size: [12, 6, 12], direction: [0, -1, 0]}
    start: {lifetime: [3, 5], speed: [0.6, 1.1], size: [0.015, 0.04], color: "#e8f0ff", alpha: [0.5, 1]}
    affectors:
      - {type: velocity_over_life, value: $wind, space: world}
      - {type: turbulence, strength: 0, position_amount: [0.25, 0.05, 0.25], frequency: 0.6, scroll_speed: 0.3}
      - {type: die_past_axis, axis: y, below: -3.5, space: local}
      - {type: fade_over_life, value: [[0, 0], [0.15, 1], [0.85, 1], [1, 0]]}
    render: {min_pixels: 2, near_fade: 2, intensity: 1.5}

  # Clumps that tumble. Noise warps each into a shape of its own.
  - name: clumps
    priority: -10
    offscreen: sleep
    lod: {near: 20, far: 50, share: 0}
    offset: [0, 3.5, 0]
    prewarm: 5
    emission: {rate: {param: amount, scale: 170}}
    shape: {type: box, size: [12, 6, 12], direction: [0, -1, 0]}
    start:
      {lifetime: [3, 5], speed: [0.5, 0.8], size: [0.06, 0.13], rotation: [0, 360], spin: [-140, 140],
       stretch: {min: [0.6, 1], max: [1, 1]}, color: {min: "#c0d8ff", max: "#fff4e8"}}
    affectors:
      - {type: velocity_over_life, value: $wind, space: world}
      - {type: turbulence, strength: 0, position_amount: [0.25, 0.05, 0.25], frequency: 0.6, scroll_speed: 0.3}
      - {type: die_past_axis, axis: y, below: -3.5, space: local}
      - {type: fade_over_life, value: [[0, 0], [0.15, 1], [0.85, 1], [1, 0]]}
    render:
      near_fade: 1.5
      intensity: 1.4
      layers: [{use: warp, tiling: [0.7, 0.7], amount: 0.3, offset: {min: [0, 0], max: [1, 1]}}]

  # Powder that blows along the ground. `soft` melts it into the drifts.
  - name: powder
    priority: -10
    offscreen: sleep
    offset: [0, 0.35, 0]
    prewarm: 5
    emission: {rate: {param: amount, scale: 5}}
    shape: {type: box, size: [9, 0, 9]}
    start: {lifetime: [3, 5], velocity: {param: wind, scale: 2}, size: [1, 1.5], stretch: [2.5, 1], color: "#c0d4ff"}
    affectors:
      - {type: fade_over_life, value: [[0, 0, smooth], [0.5, 0.06, smooth], [1, 0]]}
    render: {texture: "builtin:smoke", frames: {frame: [0, 63], blend: true}, soft: 1, near_fade: 3}
