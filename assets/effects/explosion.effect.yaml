# A blast about 4 m across, on the ground at its origin. It plays once and finishes within 4 s: spawn it and forget it.
# Scale its node for a larger or smaller one, and set `dust` to the colour of the ground.
version: 1
name: Explosion
parameters:
  dust: "#a08c74"
emitters:
  # A few frames of glare. `sort_bias` keeps it in front of the fireball.
  - name: flash
    priority: 20
    offset: [0, 0.8, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.18, size: 8, rotation: [0, 90]}
    affectors:
      - {type: scale_over_life, value: [[0, 0.25, ease_out], [0.3, 1]]}
      - {type: color_over_life, value: [[0, "#c0d8ff"], [0.3, "#ffd8a0"], [1, "#ff601000"]]}
    render: {texture: "builtin:flare", blend: additive, intensity: 3, soft: 0.8, sort_bias: 3}

  # Has no size, and is there to light the ground, the smoke and the debris for as long as the fire burns.
  - name: firelight
    priority: 20
    offset: [0, 1.3, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 2, size: 0, color: "#ff9040"}
    affectors: [{type: fade_over_life, value: [[0, 1], [0.2, 0.4], [0.6, 0.08], [1, 0]]}]
    render: {light: 30}

  # Thrown out hard and braked hard. `color_remap` slides each puff down the ramp, so it cools from its thin parts in.
  # Noise that scrolls warps the puffs into one rolling mass, and then erodes them.
  - name: fireball
    priority: 20
    offset: [0, 0.6, 0]
    emission: {bursts: [{count: 7, cycles: 3, interval: 0.03}]}
    shape: {type: hemisphere, radius: 0.3}
    start: {lifetime: [1.1, 1.9], speed: [1, 7], size: [2.2, 3.1], rotation: [-50, 50], spin: [-40, 40]}
    affectors:
      - {type: drag, value: 6}
      - {type: acceleration, value: {min: [0, 1, 0], max: [0, 8, 0]}}
      - {type: scale_over_life, value: [[0, 0.2, [0.1, 0.9, 0.3, 0.9]], [1, 1.3]]}
    render:
      texture: builtin:smoke
      frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}
      ramp: [[0, "#18161600"], [0.2, "#301410c0"], [0.4, "#a82408"], [0.65, "#f86814"], [0.85, "#ffa840"], [1, "#ffe8b0"]]
      color_remap: {low: [[0, 0], [0.15, 0.2], [0.4, 0.5], [1, 0.9]], high: [[0, 0.6], [0.15, 1], [0.4, 1.3], [1, 2]]}
      layers: [{use: warp, tiling: [1.1, 1.1], amount: 0.13, offset: {min: [0, 0], max: [1, 1]}, scroll: [0, 0.5]}]
      dissolve: [[0.4, 0], [1, 0.95]]
      intensity: 5
      soft: 0.4
      sort_bias: 0.6

  # Tongues of fire that outrun the ball, and give it a jagged outline.
  - name: jets
    priority: 20
    offset: [0, 0.3, 0]
    emission: {bursts: [{count: 12, time: 0.02}]}
    shape: {type: cone, radius: 0.3, angle: 75}
    start: {lifetime: [0.25, 0.45], speed: [7, 13], size: [1.1, 1.7], stretch: [1, 1.6]}
    affectors: [{type: drag, value: 7}, {type: scale_over_life, value: [[0, 0.3, ease_out], [0.4, 1]]}]
    render:
      texture: builtin:flame
      frames: {mode: fps, fps: 60, frame: [0, 63]}
      facing: stretched
      blend: additive
      intensity: 3
      ramp: [[0, "#c0200800"], [0.3, "#f85010"], [0.7, "#ffa038"], [1, "#ffe8b0"]]
      dissolve: [[0.3, 0], [1, 1]]
      soft: 0.2
      sort_bias: 1

  # Swells behind the fire, and is what remains of it. Curves over `duration` make the later puffs a thin stem.
  - name: smoke
    priority: 10
    offset: [0, 0.3, 0]
    duration: 1.6
    emission: {rate: 8, bursts: [{time: 0.1, count: 24}]}
    shape: {type: hemisphere, radius: 0.6}
    start:
      lifetime: [[0, [2.4, 3.6]], [1, 2]]
      speed: [[0.1, [2, 6]], [0.2, 0.3]]
      size: [[0.1, [1.4, 2]], [1, 1]]
      rotation: [-40, 40]
      color: {min: "#605c5c", max: "#98928c"}
    affectors:
      - {type: drag, value: 3.5}
      - {type: acceleration, value: {min: [0, 0.8, 0], max: [0, 4, 0]}}
      - {type: scale_over_life, value: [[0, 0.6], [0.25, 1.1], [1, 1.6]]}
      - {type: fade_over_life, value: [[0, 0], [0.15, 0.9], [0.5, 0.7], [1, 0]]}
    render: {texture: "builtin:smoke", frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}, lit: true, soft: 0.5}

  # The shockwave is three things: a lens in the air, a ring on the ground, and the dust that it kicks up.
  - name: shockwave
    priority: 20
    offset: [0, 0.05, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.45, size: 4.5}
    affectors: [{type: scale_over_life, value: [[0, 0.1, [0.1, 0.7, 0.3, 1]], [1, 1]]}]
    render:
      facing: fixed
      blend: additive
      intensity: 1.5
      ring: {inner: 0.6, outer: 1, outer_height: 0.05, color: [[0, "#ff401000"], [0.8, "#ff904060"], [0.95, "#ffe0b0"], [1, "#80b0ff00"]]}
      layers: [{use: erode, tiling: [6, 0.25]}]
      dissolve: [[0.1, 0], [1, 1]]

  - name: lens
    priority: 10
    offset: [0, 0.6, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.35, size: 9}
    affectors:
      - {type: scale_over_life, value: [[0, 0.1], [0.35, 0.65], [1, 1]]}
      - {type: fade_over_life, value: [[0, 1], [0.5, 0.25], [1, 0]]}
    render: {texture: "builtin:ring", distortion: 0.1}

  - name: dust
    priority: 10
    offset: [0, 0.25, 0]
    emission: {bursts: [{count: 32}]}
    shape: {type: ellipse, radii: [0.5, 0.5], from: edge, direction: outward}
    start: {lifetime: [1.4, 2.4], speed: [7, 11], size: [0.9, 1.3], rotation: [-40, 40], color: $dust}
    affectors:
      - {type: drag, value: 4}
      - {type: scale_over_life, value: [[0, 0.3], [0.2, 1], [1, 1.6]]}
      - {type: fade_over_life, value: [[0, 0], [0.08, 0.5], [0.4, 0.25], [1, 0]]}
    render: {texture: "builtin:smoke", frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}, lit: true, soft: 0.4}

  - name: scorch
    priority: 10
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 3.8, size: 5, rotation: [0, 360], color: "#0c0806e0"}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.05, 1], [0.7, 1], [1, 0]]}]
    render: {texture: "builtin:scorch", facing: fixed, layer: -2, decal: {depth: 0.5}}

  # The crater burns on for a moment.
  - name: flames
    priority: 10
    delay: 0.5
    duration: 2
    emission: {rate: 12}
    shape: {type: ellipse, radii: [1.1, 1.1]}
    start: {lifetime: [0.7, 1.1], size: [[0.5, [0.9, 1.7]], [1, 0.5]]}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.25, 0.9], [0.6, 0.8], [1, 0]]}]
    render:
      {texture: "builtin:flame", frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}, pivot: [0, -0.4],
       intensity: 3, light: 0.4, soft: 0.1, sort_bias: 1,
       ramp: [[0, "#80180800"], [0.15, "#b8300a"], [0.5, "#f87820"], [1, "#ffd890"]]}

  # Faster than the fire, so they give the blast its spikes.
  - name: sparks
    priority: 10
    lod: {near: 30, far: 150, share: 0.25}
    offset: [0, 0.3, 0]
    emission: {bursts: [{count: 150}]}
    shape: {type: cone, angle: 70}
    start: {lifetime: [0.5, 2.4], speed: [6, 17], size: [0.012, 0.03]}
    affectors:
      - {type: acceleration, value: [0, -3, 0]}
      - {type: drag, value: 3}
      - {type: color_over_life, value: [[0, "#ffd090"], [0.5, "#ff8028"], [1, "#c0200000"]]}
    render: {blend: additive, intensity: 8, facing: stretched, stretch_by_speed: 0.05, min_pixels: 1.5}

  # Real meshes that tumble, bounce, and shrink away.
  - name: debris
    priority: 10
    lod: {near: 30, far: 150, share: 0.25}
    offset: [0, 0.2, 0]
    emission: {bursts: [{count: 24}]}
    shape: {type: cone, radius: 0.3, angle: 35}
    start:
      {lifetime: [2, 3], speed: [4, 9], size: [0.06, 0.2], color: "#584c44",
       spin: {min: [-200, -200, -200], max: [200, 200, 200]}}
    affectors:
      - {type: acceleration, value: [0, -12, 0]}
      - {type: drag, value: 0.6}
      - {type: collision, colliders: [{type: plane, point: [0, -0.16, 0]}], space: local, bounce: 0.3, friction: 1}
      - {type: scale_over_life, value: [[0.8, 1], [1, 0]]}
    render: {mesh: "builtin:rock", blend: opaque, lit: true}
