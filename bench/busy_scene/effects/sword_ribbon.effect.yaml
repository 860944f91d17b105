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
  # The points drift towards the tip as the ribbon narrows, which makes a crescent.
  - name: arc
    tick_rate: 120
    emission: {rate: 120}
    start: {lifetime: 0.42, velocity: [0, 1.15, 0], size: 0, color: $color}
    render: {blend: additive, intensity: 1.2}
    trail:
      {mode: ribbon, across: [0, 1, 0], width: [[0, 1.2], [1, 0.1]],
       color: [[0, "#ffffff"], [0.35, "#c0a0ff80"], [1, "#ff40ff00"]]}

  # A thin, hot ribbon where the tip cuts.
  - name: edge
    tick_rate: 120
    emission: {rate: 120}
    shape: {type: line, start: [0, 0.45, 0], end: [0, 0.45, 0]}
    start: {lifetime: 0.46, size: 0, color: $color}
    render: {blend: additive, intensity: 10}
    trail: {mode: ribbon, across: [0, 1, 0], width: [[0, 0.09], [0.4, 0.05], [1, 0]]}

  # Speed lines: points fixed on the blade, each with a trail of its own.
  - name: lines
    space: local
    prewarm: 1
    tick_rate: 120
    emission: {bursts: [{count: 9}]}
    shape: {type: line, start: [0, 0.55, 0], end: [0, 1.2, 0]}
    start: {lifetime: forever, size: 0, color: $color, alpha: [0.3, 1]}
    affectors:
      - {type: orbit, axis: [0, 0, 1], speed: $spin}
    render: {blend: additive, intensity: 3, min_pixels: 2}
    trail: {lifetime: 0.25, width: [[0, 0.02], [1, 0]]}

  # Stars shaken off the blade, which hang where it has been.
  - name: glints
    tick_rate: 120
    emission: {rate: 40, rate_over_distance: 8}
    shape: {type: line, start: [0, -0.2, 0], end: [0, 0.6, 0]}
    start: {lifetime: [0.3, 0.7], velocity_jitter: 0.25, size: [0.05, 0.16], color: $color}
    affectors:
      - {type: scale_over_life, value: [[0, 1], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 10, light: 0.04}
