# The arc behind a blade that runs along +Y, from the hand at the origin to a tip at 1.3 m.
# On a sword that the game swings, set `spin` to 0. Otherwise it whirls about Z by itself, as a spin attack.
# Its points live for ever, so clear the effect to put it away.
version: 1
name: Sword ribbon
parameters:
  spin: {default: 540, min: -1080, max: 1080} # Degrees a second.
  color: "#40a8ff"
emitters:
  # An unseen point in mid-blade. Its velocity never moves it, but points along the blade for the children to inherit.
  - name: blade
    priority: 20
    space: local
    prewarm: 1
    tick_rate: 120
    emission: {bursts: [{count: 1}]}
    shape: {type: line, start: [0, 0.8, 0], end: [0, 0.8, 0]}
    start: {lifetime: forever, speed: 1, size: 0}
    affectors:
      - {type: drag, value: 200}
      - {type: away_from_point, strength: 60}
      - {type: velocity_over_life, speed_scale: 0}
      - {type: orbit, axis: [0, 0, 1], speed: $spin}
    sub_emitters:
      - {when: attached, emitter: arc, inherit_direction: true}
      - {when: attached, emitter: edge, inherit_direction: true}
      - {when: attached, emitter: glints, inherit_direction: true}

  # One ribbon through points left in the air. `across` lays it in the plane of the swing, not facing the camera.
  # The points drift towards the tip as the ribbon narrows, which makes a crescent, and fibres eat it from behind.
  - name: arc
    priority: 20
    tick_rate: 120
    emission: {rate: 120}
    start: {lifetime: 0.42, velocity: [0, 1.15, 0], size: 0, color: $color}
    render:
      blend: additive
      intensity: 1.8
      layers: [{texture: "builtin:fibres", use: erode, tiling: [0.8, 0.9], scroll: [1.2, 0]}]
      dissolve: [[0.1, 0], [1, 0.95]]
      dissolve_edge: {width: 0.1, color: "#ff60d0", intensity: 1.5}
    trail:
      mode: ribbon
      across: [0, 1, 0]
      smoothing: 1
      width: [[0, 1.2], [1, 0.35]]
      color: [[0, "#ffffff"], [0.35, "#c0a0ffc0"], [1, "#ff40ff60"]]

  # A thin, hot ribbon where the tip cuts.
  - name: edge
    priority: 20
    tick_rate: 120
    emission: {rate: 120}
    shape: {type: line, start: [0, 0.45, 0], end: [0, 0.45, 0]}
    start: {lifetime: 0.46, size: 0, color: $color}
    render: {blend: additive, intensity: 10}
    trail: {mode: ribbon, across: [0, 1, 0], width: [[0, 0.09], [0.4, 0.05], [1, 0]]}

  # Stars shaken off the blade, which hang where it has been.
  - name: glints
    priority: 10
    lod: {near: 15, far: 60, share: 0.2}
    tick_rate: 120
    emission: {rate: 40, rate_over_distance: 8}
    shape: {type: line, start: [0, -0.2, 0], end: [0, 0.6, 0]}
    start: {lifetime: [0.3, 0.7], velocity_jitter: 0.25, size: [0.05, 0.16], color: {pick: ["#ffc060", "#80d0ff"]}}
    affectors:
      - {type: scale_over_life, value: [[0, 1], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 10, light: 0.04}
