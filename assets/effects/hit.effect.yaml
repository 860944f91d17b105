# A blow that lands: about 1.5 m across, and over in half a second. It faces the camera, so it needs no turning.
version: 1
name: Hit
sort_as_one: true
parameters:
  hue: "#ff7a20"
emitters:
  # A dark pinch for two frames makes the flash seem brighter.
  - name: pinch
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.2, size: 1.9, rotation: [0, 360], color: "#30104080"}
    affectors:
      - {type: scale_over_life, value: [[0, 0.9, ease_in], [0.25, 0.45, ease_out], [1, 1.2]]}
      - {type: fade_over_life, value: [[0, 0], [0.25, 1], [1, 0]]}
    render: {texture: "builtin:flare"}

  - name: wave
    emission: {bursts: [{count: 1, time: 0.05}]}
    start: {lifetime: 0.3, size: 1, rotation: [0, 360]}
    render:
      blend: additive
      intensity: 2
      ring:
        inner: [[0, 0.02, [0.2, 0.6, 0.3, 1]], [1, 0.72]]
        outer: [[0, 0.2, [0.1, 0.8, 0.2, 1]], [1, 0.8]]
        color: [[0, "#6030ff00"], [0.7, "#ff4080a0"], [0.93, "#ffd8a0"], [1, "#ffd8a000"]]
      layers: [{use: erode, tiling: [3, 0.25]}]
      dissolve: [[0.2, 0], [1, 1]]

  - name: spikes
    emission: {bursts: [{count: 9, time: 0.05}]}
    shape: {type: sphere, radius: 0.12, steps: 9, spread: 25}
    start: {lifetime: [0.12, 0.2], speed: [7, 13], size: [0.12, 0.22], stretch: [1, 2.2], color: $hue}
    affectors: [{type: drag, value: 14}, {type: scale_over_life, x: [[0, 1], [1, 0]]}]
    render: {texture: "builtin:streak", blend: additive, intensity: 5, facing: stretched, stretch_by_speed: 0.07}

  - name: flash
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.22, size: 2, rotation: [0, 360]}
    affectors:
      - {type: scale_over_life, value: [[0, 0.1], [0.2, 0.2, ease_out], [0.35, 1, ease_out], [1, 0.35]]}
      - {type: color_over_life, value: [[0.35, "#fff4d8"], [0.6, "#ffa040"], [1, "#ff301000"]]}
    render: {texture: "builtin:flare", blend: additive, intensity: 5, light: 1.5, depth_test: false}

  - name: sparks
    emission: {bursts: [{count: 22, time: 0.05}]}
    shape: {type: sphere, radius: 0.08}
    start: {lifetime: [0.25, 0.55], speed: [2, 8], size: [0.025, 0.05]}
    affectors:
      - {type: drag, value: 5}
      - {type: acceleration, value: [0, -5, 0]}
      - {type: color_over_life, value: [[0, "#fff0b0"], [0.5, "#ff9030"], [1, "#ff204000"]]}
    render: {texture: "builtin:spark", blend: additive, intensity: 7, facing: stretched, stretch_by_speed: 0.035}
