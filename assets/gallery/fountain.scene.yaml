# A basin in a park at dusk.
version: 1
background: "#1c2c44"
ambient: "#485878"
fog_distance: 16
nodes:
  - {type: camera, position: [0.6, 2.1, 4.7], look_at: [0, 1.1, 0], field_of_view: 40}
  - {type: effect, file: ../effects/fountain.effect.yaml, position: [0, 0.15, 0]}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#404c48"}
  - {type: light, kind: directional, rotation: [-35, 50, 0], color: "#ffd8b0", intensity: 0.35}
  - {type: light, position: [0, 1.3, 0.7], color: "#a0d0ff", intensity: 1}
  - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.09, 0], scale: [3.7, 0.18, 3.7], color: "#8c8880"}
  - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.1, 0], scale: [3.3, 0.18, 3.3],
     color: "#14405c", glow: "#04141e"}
  - {type: mesh, mesh: "builtin:cone", position: [0, 0.5, 0], scale: [0.36, 0.8, 0.36], color: "#8c8880"}
  - {type: mesh, mesh: "builtin:sphere", position: [0, 0.84, 0], scale: [0.26, 0.16, 0.26], color: "#8c8880"}
  - {type: mesh, mesh: "builtin:cone", position: [-6, 2.25, -7], scale: [1.71, 4.5, 1.71], color: "#284838"}
  - {type: mesh, mesh: "builtin:cone", position: [5, 2.5, -8], scale: [1.9, 5, 1.9], color: "#284838"}
  - {type: mesh, mesh: "builtin:cone", position: [-3.5, 2.5, -11], scale: [1.9, 5, 1.9], color: "#284838"}
  - {type: mesh, mesh: "builtin:cone", position: [8, 2, -7], scale: [1.52, 4, 1.52], color: "#284838"}
