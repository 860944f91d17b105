# A figure at the node leaves or arrives: hide or show it 0.9 s in, when the column snaps shut.
version: 1
name: Teleport
emitters:
  - name: circle
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 1.7, size: 2}
    affectors:
      - {type: rotate_over_life, value: [[0, 30, ease_in], [0.53, 520], [0.6, 20]]}
      - {type: scale_over_life, value: [[0, 0.2, ease_out], [0.2, 1], [0.48, 0.9], [0.56, 1.15]]}
      - {type: color_over_life, value: [[0, "#8030ff00"], [0.15, "#8040ff"], [0.53, "#a0f0ff"], [0.7, "#d040ff"]]}
    render:
      texture: builtin:runes
      facing: fixed
      blend: additive
      intensity: 2.5
      layer: -1
      decal: {depth: 0.15}
      layers: [{use: erode}]
      dissolve: [[0.6, 0], [1, 1]]

  # Unseen. It spins up, rises and shrinks, and takes the wisps along in its frame.
  - name: rotor
    emission: {bursts: [{count: 1, time: 0.1}]}
    start: {lifetime: 0.8, size: 1, alpha: 0}
    affectors:
      - {type: rotate_over_life, value: [[0, 300], [1, 1100]]}
      - {type: move_over_life, value: [[0, [0, 0.05, 0], ease_in], [1, [0, 2.4, 0]]]}
      - {type: scale_over_life, value: [[0, 1, ease_in], [1, 0.35]]}
    sub_emitters: [{when: birth, emitter: wisps, count: 3, dies_with_parent: true}]
    render: {facing: fixed}

  - name: wisps
    space: parent
    shape: {type: ellipse, radii: [0.85, 0.85], steps: 3, plane: xy}
    start: {lifetime: 1, size: 0.4, color: {curve: [[0, "#50d0ff"], [0.5, "#9070ff"], [1, "#ff60d0"]], over: step}}
    render: {texture: "builtin:star", blend: additive, intensity: 4}
    trail: {lifetime: 0.35, width: [[0, 0.09], [1, 0]], smoothing: 3, outlives: true}

  - name: column
    emission: {bursts: [{count: 1, time: 0.45}]}
    start: {lifetime: 0.62, size: 1}
    affectors:
      - {type: scale_over_life, x: &pinch [[0, 1], [0.65, 0.8, ease_in], [0.8, 0.12], [1, 0]], y: *pinch, z: [[0, 0.1, ease_out], [0.6, 1], [1, 2.4]]}
      - {type: fade_over_life, value: [[0, 0], [0.7, 1]]}
    render:
      facing: fixed
      blend: additive
      intensity: [[0, 1.5], [0.65, 2.5], [0.8, 9]]
      ring: {inner: 0.7, outer: 0.7, outer_height: 3, color: [[0, "#ffffff00"], [0.04, "#a0f0ff"], [0.4, "#6060ffa0"], [1, "#c020ff00"]]}
      fresnel: {center: "#ffffff", edge: "#ffffff00", power: 2}
      layers: [{use: mask, tiling: [5, 0.15], scroll: [0, 1], amount: 0.85}]

  - name: flash
    offset: [0, 1, 0]
    emission: {bursts: [{count: 1, time: 0.88}]}
    start: {lifetime: 0.3, size: 3.2, color: "#b0c8ff"}
    affectors: [{type: scale_over_life, value: [[0, 0.3, ease_out], [0.2, 1, ease_out], [1, 0]], x: [[0, 0.4], [1, 2.5]]}]
    render: {texture: "builtin:star", blend: additive, intensity: 4, light: 3}

  - name: dust
    offset: [0, 1, 0]
    emission: {bursts: [{count: 46, time: 0.9}]}
    shape: {type: cylinder, radius: 0.4, height: 1.8, direction: [0, 1, 0], spread: 8}
    start: {lifetime: [0.4, 1], speed: [0.5, 7], size: [0.03, 0.07], color: {min: "#50d0ff", max: "#ff60d0"}}
    affectors: [{type: drag, value: 3}, {type: fade_over_life}]
    render: {texture: "builtin:spark", blend: additive, intensity: 6, facing: stretched, stretch_by_speed: 0.08}
