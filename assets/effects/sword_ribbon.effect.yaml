# The arc behind a blade that runs along +Y, from the hand at the origin to a tip at 1.3 m.
# On a sword that the game swings, set `spin` to 0. Otherwise it whirls about Z by itself, as a spin attack.
version: 1
name: Sword ribbon
parameters:
  spin: {default: 540, min: -1080, max: 1080} # Degrees a second.
  color: "#40a8ff"
emitters:
  # An unseen point in the middle of the blade. Its velocity never moves it, but points along the blade for the children.
  - name: blade
    space: local
    prewarm: 1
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
      - {when: attached, emitter: glints, inherit_direction: true}

  # One ribbon through points left in the air. `across` lays it in the plane of the swing, not facing the camera.
  - name: arc
    emission: {rate: 120}
    start: {lifetime: 0.42, size: 0, color: $color}
    trail: {mode: ribbon, width: 1, across: [0, 1, 0], texture: "builtin:square"}
    render:
      blend: additive
      intensity: 4
      material:
        # uv.x runs back from the blade and uv.y in from its tip: a hot edge, and streaks that taper to a crescent.
        fragment: |
          void fragment(Particle particle, inout Fragment pixel) {
              float back = pixel.uv.x, inward = pixel.uv.y;
              float body = smoothstep(0.0, 1.0, 1.0 - inward / (1.02 - back));
              float streaks = 0.7 + 0.3 * sin(inward * 47.0) * sin(inward * 19.0 + back * 3.0);
              float edge = exp(-inward * 25.0 / (1.02 - back));
              pixel.color.rgb = mix(pixel.color.rgb, vec3(1), edge);
              pixel.color.a *= (body * body * streaks * 0.6 + edge) * smoothstep(0.0, 0.02, inward);
          }

  # Stars shaken off the blade, which hang where it has been.
  - name: glints
    emission: {rate: 40, rate_over_distance: 8}
    shape: {type: line, start: [0, -0.2, 0], end: [0, 0.55, 0]}
    start: {lifetime: [0.3, 0.7], velocity_jitter: 0.25, size: [0.05, 0.16], color: $color}
    affectors:
      - {type: scale_over_life, value: [[0, 1], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 12, light: 0.04}
