# A rifle's flash, along -Z from the muzzle. Attach it to the gun. Its smoke is gone within a second.
version: 1
name: Muzzle flash
emitters:
  # Three tongues that cross along the barrel, so that it reads from any side.
  - name: tongue
    space: local
    emission: {bursts: [{count: 3}]}
    shape: {type: point, steps: 3}
    start:
      lifetime: 0.09
      size: [0.42, 0.55]
      stretch: [0.8, 1.9]
      rotation: {curve: [[0, [0, 0, 0]], [1, [0, 120, 0]]], over: step}
    affectors: [{type: scale_over_life, value: [[0, 0.4, ease_out], [0.35, 1], [1, 1.1]]}]
    render:
      texture: builtin:flame
      frames: {mode: random}
      facing: fixed
      pivot: [0, -0.42]
      blend: additive
      intensity: 5
      ramp: [[0, "#ff300000"], [0.3, "#ff6010c0"], [0.65, "#ffb040"], [1, "#fff4d0"]]
      dissolve: [[0.4, 0], [1, 1]]

  # The gas that the muzzle brake lets out to the sides.
  - name: petals
    space: local
    rotation: [-90, 0, 0]
    emission: {bursts: [{count: 5}]}
    shape: {type: cone, radius: 0.02, angle: 62, steps: 5}
    start: {lifetime: 0.07, speed: [3, 4.5], size: 0.12, stretch: [1, 1.6], color: "#ffa048"}
    affectors: [{type: drag, value: 20}, {type: fade_over_life, value: [[0.5, 1], [1, 0]]}]
    render: {texture: "builtin:streak", blend: additive, intensity: 5, facing: stretched, stretch_by_speed: 0.06}

  - name: glare
    space: local
    offset: [0, 0, -0.08]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.1, size: 0.9, rotation: [0, 360]}
    affectors: [{type: color_over_life, value: [[0, "#90b0ff80"], [0.25, "#ffe0b0"], [1, "#ff602000"]]}]
    render: {texture: "builtin:flare", blend: additive, intensity: 3, light: 2.5}

  - name: sparks
    rotation: [-90, 0, 0]
    emission: {bursts: [{count: 10, time: 0.02}]}
    shape: {type: cone, angle: 16}
    start: {lifetime: [0.1, 0.3], speed: [5, 13], size: [0.012, 0.025], color: "#ffc060"}
    affectors: [{type: drag, value: 7}, {type: fade_over_life}]
    render: {texture: "builtin:spark", blend: additive, intensity: 9, facing: stretched, stretch_by_speed: 0.02, min_pixels: 1.5}

  - name: smoke
    rotation: [-90, 0, 0]
    emission: {bursts: [{count: 6, time: 0.03}]}
    shape: {type: cone, angle: 14}
    start: {lifetime: [0.5, 0.9], speed: [0.6, 4.5], size: [0.25, 0.4], rotation: [0, 360], spin: [-60, 60], color: "#a8b0c058"}
    affectors:
      - {type: drag, value: 6}
      - {type: acceleration, value: [0, 0.9, 0]}
      - {type: scale_over_life, value: [[0, 0.3, ease_out], [1, 1.4]]}
      - {type: fade_over_life, value: [[0, 0], [0.1, 1], [1, 0]]}
    render: {texture: "builtin:smoke", frames: {mode: random}}
