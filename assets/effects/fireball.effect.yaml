# Gathers in the caster's hand, leaves along -Z and upwards, and steers for `target`, a place in the world. Where it
# arrives or meets one of the game's colliders, it sets off the explosion and scorches what is below.
version: 1
name: Fireball
parameters:
  target: [2, 0.1, -7]
emitters:
  - name: gather
    space: local
    duration: 0.2
    emission: {rate: 110}
    shape: {type: sphere, radius: 0.6, from: surface, direction: inward}
    start: {lifetime: 0.2, speed: 3, size: [0.03, 0.06], color: "#ffa040"}
    affectors: [{type: fade_over_life, value: [[0, 0], [1, 1]]}]
    render: {texture: "builtin:spark", blend: additive, intensity: 6, facing: stretched, stretch_by_speed: 0.05}

  - name: kindle
    space: local
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.5, size: 1.3, spin: 250, color: "#ff8830"}
    affectors: [{type: scale_over_life, value: [[0, 0, ease_in], [0.7, 0.8], [0.74, 1.3, ease_out], [1, 0]]}]
    render: {texture: "builtin:flare", blend: additive, intensity: 3, light: 1}

  - name: ball
    max_particles: 4
    emission: {bursts: [{count: 1, time: 0.35}]}
    shape: {type: point, direction: [-0.5, 0.6, -0.6]}
    start: {lifetime: 4, speed: 9, size: 1.25, spin: 500, color: "#ffb060"}
    affectors:
      - {type: home, target: $target, turn_rate: [[0, 60], [0.12, 220], [0.4, 900]], space: world}
      - {type: towards_point, point: $target, strength: 0, kill_radius: 0.2, space: world}
      - {type: collision, scene: true, kill: true, radius: 0.1}
    sub_emitters:
      - {when: attached, emitter: flames}
      - {when: attached, emitter: embers}
      - {when: death, emitter: blast}
      - {when: death, emitter: scorch, count: 1}
      - {when: death, emitter: cinders, count: 1}
    render:
      texture: builtin:flare
      blend: additive
      intensity: 4
      light: 3
    trail:
      lifetime: 0.55
      outlives: true
      smoothing: 2
      texture: builtin:band
      width: [[0, 0.32], [1, 0.03]]
      color: [[0, "#ffffffa0"], [0.2, "#ff602070"], [0.6, "#c0104040"], [1, "#4010c000"]]

  - name: flames
    emission: {rate_over_distance: 12}
    shape: {type: sphere, radius: 0.07}
    start: {lifetime: [0.25, 0.45], speed: [0.2, 0.9], size: [0.5, 0.75], rotation: [0, 360], spin: [-200, 200]}
    affectors:
      - {type: acceleration, value: [0, 3, 0]}
      - {type: scale_over_life, value: [[0, 0.8], [0.2, 1], [1, 0.5]]}
    render:
      texture: builtin:smoke
      frames: {mode: random}
      blend: additive
      intensity: 2.2
      ramp: [[0, "#40081000"], [0.3, "#c02808a0"], [0.65, "#ff7818"], [1, "#ffc868"]]
      color_remap: {high: [[0, 0.9], [1, 3]]}
      layers: [{use: erode, tiling: [0.6, 0.6], offset: {min: [0, 0], max: [1, 1]}}]
      dissolve: [[0.1, 0], [1, 1]]

  - name: embers
    emission: {rate_over_distance: 6}
    shape: {type: sphere, radius: 0.15}
    start: {lifetime: [0.4, 0.9], speed: [0.3, 1.5], size: [0.03, 0.06]}
    affectors:
      - {type: drag, value: 2}
      - {type: acceleration, value: [0, -1.5, 0]}
      - {type: color_over_life, value: [[0, "#ffe090"], [0.5, "#ff7020"], [1, "#ff200000"]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 8}

  - {name: blast, file: explosion.effect.yaml, scale: 0.55}

  # Projected, so that it lies on stairs and rubble as it does on a floor.
  - name: scorch
    start: {lifetime: 6, size: 3.2, rotation: [0, 360], color: "#0c0806f0"}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.02, 1], [0.7, 1], [1, 0]]}]
    render: {texture: "builtin:scorch", facing: fixed, layer: -2, decal: {depth: 1}}

  - name: cinders
    start: {lifetime: 3.2, size: 2.2, rotation: [0, 360]}
    affectors: [{type: color_over_life, value: [[0, "#ffc060"], [0.4, "#ff5010"], [1, "#a01000"]]}]
    render:
      texture: builtin:crack
      facing: fixed
      blend: additive
      intensity: 3
      layer: -1
      decal: {depth: 1}
      dissolve: [[0, 0.1], [0.3, 0.3], [1, 1]]
