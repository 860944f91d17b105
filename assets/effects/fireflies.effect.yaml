# Fireflies over a clearing about 6 m across, with the origin on the ground. Fade `amount` in at dusk.
version: 1
name: Fireflies
parameters:
  amount: {default: 1, min: 0, max: 3}
emitters:
  # Turbulence steers them, a weak pull keeps them from straying, and each lights the grass below it.
  - name: flies
    priority: -10
    lod: {near: 20, far: 80, share: 0.3}
    offset: [0, 0.9, 0]
    prewarm: 6
    emission: {rate: {param: amount, scale: 16}}
    shape: {type: cylinder, radius: 3, height: 1.4, direction: random}
    start: {lifetime: 6, speed: 0.3, size: [0.08, 0.14], color: {min: "#a8ff38", max: "#ffd840"}}
    affectors:
      - {type: turbulence, strength: [1, 0.5, 1], frequency: 1.1, scroll_speed: 0.5}
      - {type: towards_point, strength: 0.04}
      - {type: drag, value: 1.2}
      - {type: collision, colliders: [{type: plane, point: [0, -0.75, 0]}], space: local}
      # Three blinks in a life, which is as long as its halo's.
      - type: fade_over_life
        value: [[0, 0, smooth], [0.15, 1, smooth], [0.32, 0.03, smooth], [0.5, 1, smooth], [0.68, 0.03, smooth],
                [0.85, 1, smooth], [1, 0]]
    sub_emitters: [{when: birth, emitter: halos, count: 1, dies_with_parent: true}]
    render: {texture: "builtin:spark", blend: additive, intensity: 9, light: 0.05, min_pixels: 4, near_fade: 2.5}

  # The glow in the damp air around each, which swells with every blink.
  - name: halos
    priority: -10
    space: parent
    start: {lifetime: 6, size: 5, color: {min: "#20c060", max: "#c0a020"}}
    affectors:
      - type: fade_over_life
        value: [[0.05, 0, smooth], [0.15, 0.3, smooth], [0.28, 0], [0.38, 0, smooth], [0.5, 0.3, smooth], [0.63, 0],
                [0.73, 0, smooth], [0.85, 0.3, smooth], [0.97, 0]]
    render: {texture: "builtin:spark", blend: additive, soft: 0.2, near_fade: 2.5}

  # Tiny and steady: more of them, as it seems, further off.
  - name: specks
    priority: -10
    offscreen: sleep
    lod: {near: 15, far: 50, share: 0}
    offset: [0, 1.1, 0]
    prewarm: 6
    emission: {rate: {param: amount, scale: 30}}
    shape: {type: cylinder, radius: 3.5, height: 2, direction: random}
    start: {lifetime: [3, 6], speed: 0.08, size: [0.012, 0.022], color: {min: "#b0f070", max: "#60c0ff"}}
    affectors:
      - {type: fade_over_life, value: [[0, 0, smooth], [0.5, 1, smooth], [1, 0]]}
    render: {blend: additive, intensity: 2, min_pixels: 2}
