# An arc welder at work. Put the origin on the seam, with +Y out of the metal, and play it while the torch is on.
# Sparks bounce on the world's colliders, so give the floor one. `current` sets how many fly.
version: 1
name: Welding sparks
parameters:
  current: {default: 1, min: 0, max: 3}
emitters:
  # A new glare of another size every other frame or so: the flicker of the arc, and of its blue light on the room.
  - name: arc
    offset: [0, 0.04, 0]
    emission: {rate: 30}
    start: {lifetime: 0.07, size: [0.2, 0.55], rotation: [0, 90], color: "#90b8ff", alpha: [0.3, 1]}
    render: {texture: "builtin:star", blend: additive, intensity: 5, light: 0.35, soft: 0.03, sort_bias: 0.5}

  # A steady spray with sudden spits. Trails bend with the flight and the bounce, which stretched quads can't.
  - name: sparks
    lod: {near: 15, far: 60, share: 0.25}
    offset: [0, 0.02, 0]
    prewarm: 2
    emission:
      rate: {param: current, scale: 220}
      bursts: [{count: {param: current, scale: 35}, cycles: forever, interval: 0.17, probability: 0.4}]
    shape: {type: cone, angle: 70}
    start: {lifetime: [0.35, 1.2], speed: [0.8, 3.6], size: [0.005, 0.012]}
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
      - {type: drag, value: 0.9}
      - {type: collision, scene: true, bounce: [0.25, 0.55], friction: 0.3, radius: 0.005}
      - {type: color_over_life, value: [[0, "#ffe0b0"], [0.3, "#ffa040"], [0.8, "#f05010"], [1, "#80100000"]]}
    sub_emitters:
      - {when: collision, emitter: splinters, count: 4, probability: 0.12, inherit_direction: true}
    render: {blend: additive, intensity: 8, min_pixels: 1.5, light: 0.002}
    trail: {lifetime: 0.07, min_distance: 0.03, color: [[0, "#ffffff"], [1, "#ff804000"]]}

  # Some sparks shatter where they land.
  - name: splinters
    priority: -10
    lod: {near: 10, far: 30, share: 0}
    shape: {type: cone, angle: 75}
    start: {lifetime: [0.08, 0.2], speed: [0.6, 1.6], size: 0.005}
    affectors:
      - {type: color_over_life, value: [[0, "#ffe0b0"], [0.3, "#ffa040"], [0.8, "#f05010"], [1, "#80100000"]]}
    render: {blend: additive, intensity: 8, facing: stretched, min_pixels: 1.5}

  # `lit`, so that it flashes with the arc.
  - name: fumes
    priority: -10
    offscreen: sleep
    prewarm: 2
    emission: {rate: 12}
    shape: {type: cone, angle: 12}
    start: {lifetime: [1.2, 1.8], speed: [0.4, 0.6], size: 0.5, rotation: [0, 360], spin: [-40, 40], color: "#b0b4c0"}
    affectors:
      - {type: turbulence, strength: 0.3, frequency: 2, scroll_speed: 0.5}
      - {type: scale_over_life, value: [[0, 0.15], [1, 1.2]]}
      - {type: fade_over_life, value: [[0, 0], [0.2, 0.14], [1, 0]]}
    render: {texture: "builtin:smoke", lit: true, soft: 0.1}
