# A camp in a clearing, at night. The fire is at the origin, and the camera looks north, along -Z.
# `&name` marks a node or a list, `*name` repeats it, and `<<: *name` repeats a node with some keys changed.
version: 1
background: "#17233f"
ambient: "#38466a"
fog_distance: 26
nodes:
  - {type: camera, position: [0.9, 1.65, 6.2], look_at: [0, 1.45, 0], field_of_view: 44}
  - {type: light, name: moonlight, kind: directional, color: "#9db8f0", intensity: 0.3, position: [-9, 7, -6], look_at: [0, 0, 0], shadows: true, shadow_distance: 20}
  - {type: mesh, name: ground, mesh: "builtin:plane", color: "#50604c", scale: [400, 1, 400]}

  # The effect lights the camp by itself.
  - {type: effect, name: fire, file: ../effects/campfire.effect.yaml, scale: [1.3, 1.3, 1.3], parameters: {wind: [0.2, 0, -0.05]}}

  - type: group
    name: hearth
    children:
      - {type: mesh, name: ash, mesh: "builtin:rock", color: "#181210", scale: [1.3, 0.1, 1.3]}
      # A fifth of the hearth, turned five ways.
      - &fifth
        type: group
        children:
          - &stone {type: mesh, mesh: "builtin:rock", color: "#78746e", position: [0.72, 0.06, 0], scale: [0.27, 0.26, 0.36]}
          - {<<: *stone, position: [0.66, 0.04, 0.31], rotation: [20, 70, 0], scale: [0.3, 0.2, 0.25]}
          - {<<: *stone, position: [0.49, 0.05, 0.56], rotation: [90, 40, 0], scale: [0.27, 0.3, 0.22], color: "#686460"}
          - &coal {<<: *stone, color: "#201008", glow: "#b83408", position: [0.3, 0.05, 0.2], scale: [0.13, 0.09, 0.1]}
          - {<<: *coal, glow: "#681404", position: [0.42, 0.04, 0.19], rotation: [0, 50, 0]}
          - {<<: *coal, glow: "#f87018", position: [0.15, 0.06, 0.12], rotation: [40, 0, 0]}
          - {type: mesh, mesh: "builtin:cylinder", color: "#44382c", position: [0.3, 0.17, 0.05], rotation: [0, 0, 60], scale: [0.11, 0.6, 0.11]}
      - {<<: *fifth, rotation: [0, 70, 0]}
      - {<<: *fifth, rotation: [0, 146, 0], scale: [1, 1.15, 1]}
      - {<<: *fifth, rotation: [0, 215, 0]}
      - {<<: *fifth, rotation: [0, 289, 0], scale: [1, 0.85, 1]}

  # A log, with a paler one inside it for the cut ends.
  - &bench
    type: group
    name: bench
    position: [-2, 0.18, 0.35]
    rotation: [90, -14, 0]
    scale: [0.38, 1.7, 0.38]
    children:
      - {type: mesh, mesh: "builtin:cylinder", color: "#6c5c4c"}
      - {type: mesh, mesh: "builtin:cylinder", color: "#f0c890", scale: [0.82, 1.01, 0.82]}
  - {<<: *bench, position: [1.2, 0.17, -1.9], rotation: [90, 62, 0], scale: [0.36, 1.5, 0.36]}
  - {<<: *bench, name: stump, position: [1.85, 0.2, 0.5], rotation: [0, 0, 0], scale: [0.46, 0.4, 0.46]}
  - {<<: *bench, name: firewood, position: [2.6, 0.08, 0], rotation: [90, 28, 0], scale: &billet [0.17, 0.7, 0.17]}
  - {<<: *bench, name: firewood, position: [2.76, 0.08, -0.05], rotation: [90, 24, 0], scale: *billet}
  - {<<: *bench, name: firewood, position: [2.91, 0.08, -0.16], rotation: [90, 30, 0], scale: *billet}
  - {<<: *bench, name: firewood, position: [2.67, 0.225, -0.05], rotation: [90, 25, 0], scale: *billet}
  - {<<: *bench, name: firewood, position: [2.84, 0.225, -0.08], rotation: [90, 29, 0], scale: *billet}

  # A tent is a cube that stands on an edge, half in the ground. Its door is a smaller one, and faces +Z.
  - type: group
    name: tent
    position: [-3.1, 0, -3.1]
    rotation: [0, 30, 0]
    scale: [1.3, 1.75, 2.6]
    children:
      - &canvas {type: mesh, mesh: "builtin:cube", color: "#d89848", glow: "#602808", rotation: [0, 0, 45], scale: [1.414, 1.414, 1]}
      - &door
        type: group
        position: [0, 0, 0.5]
        scale: [0.42, 0.86, 0.01]
        children:
          - {<<: *canvas, color: "#000000", glow: "#ffc878"}
      - &frame
        type: group
        children:
          - &pole {type: mesh, mesh: "builtin:cylinder", color: "#584c40", position: [-0.44, 0.57, 0.51], rotation: [0, 0, -45], scale: [0.035, 1.62, 0.02]}
          - {<<: *pole, position: [0.44, 0.57, 0.51], rotation: [0, 0, 45]}
          - {<<: *pole, position: [0, 1.01, 0], rotation: [90, 0, 0], scale: [0.04, 1.14, 0.03]}
      - {type: light, name: lantern, color: "#ffb060", intensity: 0.6, position: [0, 0.4, 0.85]}
  - type: group
    name: tent
    position: [3.2, 0, -3.6]
    rotation: [0, -36, 0]
    scale: [1.2, 1.55, 2.4]
    children:
      - {<<: *canvas, color: "#60989c", glow: "#000000"}
      - <<: *door
        children:
          - {<<: *canvas, color: "#141c20", glow: "#000000"}
      - *frame

  - type: group
    name: pines
    children:
      - &pine
        type: group
        position: [-6.3, 0, -2.6]
        children:
          - {type: mesh, mesh: "builtin:cylinder", color: "#584c40", position: [0, 0.7, 0], scale: [0.32, 1.4, 0.32]}
          - &boughs {type: mesh, mesh: "builtin:cone", color: "#284834", position: [0, 2.2, 0], scale: [2.9, 2, 2.9]}
          - {<<: *boughs, position: [0, 3.1, 0], rotation: [3, 0, 2], scale: [2.35, 1.9, 2.35]}
          - {<<: *boughs, position: [0, 4, 0], rotation: [-2, 0, -3], scale: [1.75, 1.7, 1.75]}
          - {<<: *boughs, position: [0, 4.9, 0], rotation: [0, 0, 2], scale: [1.1, 1.6, 1.1]}
      - {<<: *pine, position: [6, 0, -2.2], rotation: [0, 80, 0], scale: [1.1, 1.2, 1.1]}
      # A grove, turned eight ways to ring the clearing.
      - &grove
        type: group
        children:
          - {<<: *pine, position: [2.5, 0, -11.5], scale: [0.9, 0.85, 0.9]}
          - {<<: *pine, position: [5.4, 0, -9.6], scale: [1, 1.1, 1]}
          - {<<: *pine, position: [-0.6, 0, -15], scale: [0.9, 0.8, 0.9]}
          - {<<: *pine, position: [7.5, 0, -15], scale: [1.2, 1.3, 1.2]}
          - {<<: *pine, position: [3.6, 0, -20], scale: [1.2, 1.15, 1.2]}
          - {<<: *pine, position: [-3.5, 0, -23], scale: [1.2, 1.1, 1.2]}
          - {<<: *pine, position: [10, 0, -25], scale: [1.5, 1.5, 1.5]}
          - {<<: *stone, position: [1, 0.15, -8.4], scale: [1.3, 0.9, 1]}
      - {<<: *grove, rotation: [0, 47, 0], scale: [1.05, 0.95, 1.05]}
      - {<<: *grove, rotation: [0, 86, 0], scale: [1, 1.2, 1]}
      - {<<: *grove, rotation: [0, 135, 0]}
      - {<<: *grove, rotation: [0, 182, 0], scale: [1.1, 1.1, 1.1]}
      - {<<: *grove, rotation: [0, 228, 0]}
      - {<<: *grove, rotation: [0, 270, 0], scale: [1, 1.2, 1]}
      - {<<: *grove, rotation: [0, 318, 0]}

  # An uneven scale spreads them along the edge of the wood without making them larger.
  - &fireflies
    type: effect
    name: fireflies
    file: ../effects/fireflies.effect.yaml
    parameters: {amount: 0.4}
    position: [-5.5, 0, -4]
    scale: [1.3, 0.75, 1.5]
  - {<<: *fireflies, position: [5.5, 0, -4.5]}

  # It moves whatever has a `world_forces` affector: here, the mist.
  - {type: force_field, name: breeze, field: {type: wind, direction: [1, 0, -0.2], strength: 0.35}}

  - type: emitter
    name: mist
    position: [0, 0.5, 0]
    effect:
      emitters:
        - prewarm: 20
          emission: {rate: 2}
          shape: {type: ellipse, radii: [17, 17], inner_radius: 0.55}
          start: {lifetime: [14, 20], size: [6, 9], stretch: [1, 0.35], color: "#7890c0"}
          affectors:
            - {type: world_forces}
            - {type: fade_over_life, value: [[0, 0, smooth], [0.5, 0.1, smooth], [1, 0]]}
          render: {texture: "builtin:smoke", soft: 1.5, near_fade: 4}

  # Particles that never die are a short way to scatter many small things.
  - type: effect
    name: undergrowth
    seed: 4
    effect:
      emitters:
        - name: pebbles
          emission: {bursts: [{count: 140}]}
          shape: {type: ellipse, radii: [6, 6], inner_radius: 0.17}
          start: {lifetime: forever, size: [0.04, 0.15], rotation: &any_way {min: [0, 0, 0], max: [360, 360, 360]}, color: "#706c64"}
          render: {mesh: "builtin:rock", blend: opaque, lit: true}
        - name: tufts
          emission: {bursts: [{count: 900}]}
          shape: {type: ellipse, radii: [8.5, 8.5], inner_radius: 0.3}
          start: {lifetime: 0.1, size: 0}
          sub_emitters:
            - {when: birth, emitter: blades, count: 5}
        - name: blades
          start:
            lifetime: forever
            size: [0.025, 0.05]
            stretch: [1, 8]
            rotation: {min: [-32, 0, -32], max: [32, 0, 32]}
            color: {min: "#587850", max: "#90a068"}
          render: {mesh: "builtin:cone", blend: opaque, lit: true}

  # Fog takes most of the light from this far away, which the intensities make up for.
  - type: effect
    name: sky
    seed: 2
    effect:
      emitters:
        - name: stars
          emission: {bursts: [{count: 1500}]}
          shape: {type: hemisphere, radius: 42, from: surface}
          start: {lifetime: forever, size: [0.06, 0.17], color: {min: "#b0c8ff", max: "#fff0d8"}, alpha: [0.15, 1]}
          render: {blend: additive, intensity: 14, min_pixels: 2}
        - &moon
          name: moon
          offset: [-15, 12.5, -34]
          emission: {bursts: [{count: 1}]}
          start: {lifetime: forever, size: 2, color: "#e0eaff"}
          render: {mesh: "builtin:sphere", blend: opaque, intensity: 16}
        - <<: *moon
          name: halo
          start: {lifetime: forever, size: 20, color: "#7898e0"}
          render: {blend: additive, intensity: 1.2}
