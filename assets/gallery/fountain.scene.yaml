# A basin in a park at dusk.
version: 1
background: "#1c2c44"
ambient: "#485878"
fog_distance: 16
nodes:
  - {type: camera, position: [0.6, 2.1, 5.2], look_at: [0, 0.95, 0], field_of_view: 40}
  - {type: effect, file: ../effects/fountain.effect.yaml, position: [0, 0.15, 0]}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#38484c"}
  - {type: light, kind: directional, rotation: [-35, 50, 0], color: "#ffd8b0", intensity: 0.35, shadows: true, shadow_distance: 17}
  - {type: light, position: [0, 1.3, 0.7], color: "#a0d0ff", intensity: 1}
  - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.09, 0], scale: [3.7, 0.18, 3.7], color: "#8c8880"}
  - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.1, 0], scale: [3.3, 0.18, 3.3],
     color: "#14405c", glow: "#04141e"}
  - {type: mesh, mesh: "builtin:cone", position: [0, 0.5, 0], scale: [0.36, 0.8, 0.36], color: "#8c8880"}
  - {type: mesh, mesh: "builtin:sphere", position: [0, 0.84, 0], scale: [0.26, 0.16, 0.26], color: "#8c8880"}
  - &pine
    type: group
    position: [-6, 0, -7]
    scale: [4.5, 4.5, 4.5]
    children:
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.1, 0], scale: [0.06, 0.2, 0.06], color: "#403028"}
      - &tier {type: mesh, mesh: "builtin:cone", position: [0, 0.37, 0], scale: [0.52, 0.5, 0.52], color: "#284838"}
      - {<<: *tier, position: [0, 0.6, 0], scale: [0.39, 0.42, 0.39]}
      - {<<: *tier, position: [0, 0.82, 0], scale: [0.26, 0.36, 0.26]}
  - {<<: *pine, position: [5, 0, -8], scale: [5, 5, 5]}
  - {<<: *pine, position: [-3.5, 0, -11], scale: [5, 5, 5]}
  - {<<: *pine, position: [8, 0, -7], scale: [4, 4, 4]}
