# A blob swells and bursts on the ground at its origin. Its drops leave stains, which dry within 3 s. For blood, set `hue` to
# "#b01010" and `shade` to "#500818".
version: 1
name: Slime splash
parameters:
  hue: "#88e020"
  shade: "#108878"
emitters:
  - name: blob
    offset: [0, 0.22, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.18, size: 0.5, color: $hue}
    affectors: [{type: scale_over_life, value: [[0, 0.7], [1, 1.1]], x: [[0, 0.8, ease_in], [1, 1.5]], y: [[0, 1.3, ease_in], [1, 0.55]]}]
    render: {mesh: "builtin:sphere", blend: opaque, lit: true, intensity: 1.8, fresnel: {center: "#ffffff", edge: "#207890", power: 1.5}}

  # A cone that opens, and tears from its rim down.
  - name: crown
    emission: {bursts: [{count: 1, time: 0.16}]}
    start: {lifetime: 0.45, size: 1, rotation: [0, 360], color: $hue}
    render:
      facing: fixed
      ring:
        inner: [[0, 0.25, ease_out], [1, 0.5]]
        outer: [[0, 0.35, ease_out], [1, 1.15]]
        outer_height: [[0, 0.1, ease_out], [0.5, 0.95, ease_in], [1, 0.55]]
        color: [[0, "#308890"], [0.7, "#e0f0d0"], [1, "#ffffff"]]
      layers:
        - {texture: "builtin:cells", use: erode, tiling: [2, 0.3], amount: 0.75}
        - {texture: "builtin:band", use: erode, tiling: [1, 0.5], wrap: clamp}
      dissolve: [[0, 0.02, ease_in], [1, 0.9]]
      dissolve_edge: {width: 0.06, color: "#f0ffb0c0"}

  - name: drops
    offset: [0, 0.2, 0]
    emission: {bursts: [{count: 40, time: 0.17}]}
    shape: {type: cone, radius: 0.25, angle: 48}
    start: {lifetime: 2, speed: [2, 4.6], size: [0.04, 0.11], color: $hue}
    affectors: [{type: acceleration}, {type: die_past_axis, below: -0.2, space: local}]
    sub_emitters: [{when: death, emitter: stains, count: 1, inherit_size: true}]
    render:
      mesh: builtin:sphere
      blend: opaque
      lit: true
      intensity: 1.8
      facing: stretched
      stretch_by_speed: 0.03
      fresnel: {center: "#ffffff", edge: "#207890", power: 1.5}

  - name: puddle
    emission: {bursts: [{count: 1, time: 0.16}]}
    start: {lifetime: 2.8, size: 3.2, rotation: [0, 360], color: $shade}
    affectors: [{type: scale_over_life, value: [[0, 0.3, ease_out], [0.07, 0.95], [1, 1]]}]
    render: {texture: "builtin:splash", facing: fixed, layer: -2, decal: {depth: 0.3}, layers: [{use: erode}], dissolve: [[0.6, 0], [1, 1]]}

  - name: stains
    start: {lifetime: [1.4, 2], size: [4, 6], rotation: [0, 360], color: $hue}
    affectors: [{type: scale_over_life, value: [[0, 0.3, ease_out], [0.08, 1]]}]
    render: {texture: "builtin:splash", facing: fixed, layer: -1, decal: {depth: 0.2}, dissolve: [[0.5, 0], [1, 1]], intensity: 0.7}
