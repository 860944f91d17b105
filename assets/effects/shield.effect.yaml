# A bubble of 2.4 m around a figure that stands at the node. It snaps up, holds for two seconds, and burns away.
version: 1
name: Shield
emitters:
  - name: gather
    space: local
    offset: [0, 0.03, 0]
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 2.9, size: 1}
    affectors:
      - {type: scale_over_life, value: [[0, 2.2, ease_in], [0.08, 0.5, ease_out], [0.14, 1]]}
      - {type: fade_over_life, value: [[0, 0], [0.07, 1], [0.75, 0.6], [1, 0]]}
    render:
      facing: fixed
      blend: additive
      intensity: 2
      ring: {inner: 0.45, outer: 0.95, color: [[0, "#6030ff00"], [0.75, "#3070ff60"], [0.86, "#a0f0ff"], [1, "#30a0ff00"]]}

  # `fresnel` leaves the middle clear, so the figure shows.
  - name: bubble
    space: local
    offset: [0, 0.85, 0]
    emission: {bursts: [{count: 1, time: 0.22}]}
    start: {lifetime: 2.6, size: 2.4}
    affectors: [{type: scale_over_life, value: [[0, 0.3, [0.2, 1.5, 0.5, 1]], [0.12, 1]]}]
    render:
      mesh: builtin:sphere
      blend: additive
      intensity: [[0, 6], [0.15, 2.2]]
      fresnel: {center: "#5030ff04", edge: "#50d0ff", power: 3.2}
      layers: [{use: erode, tiling: [2, 1]}]
      dissolve: [[0.78, 0], [1, 1]]
      dissolve_edge: {width: 0.1, color: "#ff70e0", intensity: 4}

  # Only the walls of the cells are left after `dissolve`, and a band of noise climbs over them.
  - name: lattice
    space: local
    offset: [0, 0.85, 0]
    emission: {bursts: [{count: 1, time: 0.22}]}
    start: {lifetime: 2.3, size: 2.42, spin: [0, 14, 0]}
    affectors:
      - {type: scale_over_life, value: [[0, 0.3, [0.2, 1.5, 0.5, 1]], [0.136, 1]]}
      - {type: fade_over_life, value: [[0.8, 1], [1, 0]]}
    render:
      mesh: builtin:sphere
      texture: builtin:cells
      uv_tiling: [4, 2]
      blend: additive
      intensity: 2
      dissolve: [[0, 0.1], [0.15, 0.5]]
      fresnel: {center: "#40c0ff60", edge: "#c090ff", power: 1}
      layers: [{use: mask, tiling: [1, 1], scroll: [0, 0.35]}]

  - name: flash
    space: local
    offset: [0, 0.85, 0]
    emission: {bursts: [{count: 1, time: 0.2}]}
    start: {lifetime: 2.6, size: 3.4, color: "#70b0ff"}
    affectors:
      - {type: scale_over_life, value: [[0, 1, ease_out], [0.1, 0]]}
      - {type: fade_over_life, value: [[0, 1], [0.1, 0.35], [0.8, 0.35], [1, 0]]}
    render: {texture: "builtin:flare", blend: additive, intensity: 3, light: 3}

  - name: flakes
    delay: 2.3
    duration: 0.45
    offset: [0, 0.85, 0]
    emission: {rate: 110}
    shape: {type: sphere, radius: 1.2, from: surface}
    start: {lifetime: [0.3, 0.6], speed: [0.1, 0.6], velocity: [0, 0.4, 0], size: [0.04, 0.1], color: {min: "#ff70e0", max: "#70c0ff"}}
    affectors: [{type: fade_over_life}]
    render: {texture: "builtin:spark", blend: additive, intensity: 5}
