# A gate between two standing stones.
version: 1
background: "#0e0c1c"
ambient: "#2c2c48"
fog_distance: 14
nodes:
  - {type: camera, position: [1.5, 1.5, 4.8], look_at: [0, 1.3, 0], field_of_view: 40}
  - {type: effect, file: ../effects/portal.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#585868"}
  - {type: light, kind: directional, rotation: [-45, 50, 0], color: "#8098e0", intensity: 0.12, shadows: true, shadow_distance: 16}
  - {type: mesh, mesh: "builtin:rock", position: [-2.1, 1, -0.2], scale: [1, 3.2, 1],
     rotation: [0, 20, -4], color: "#787888"}
  - {type: mesh, mesh: "builtin:rock", position: [2.1, 0.9, -0.2], scale: [1, 2.8, 1],
     rotation: [0, 130, 4], color: "#787888"}
  - {type: mesh, mesh: "builtin:rock", position: [-1.4, 0.07, 0.9], scale: [0.45, 0.29, 0.38],
     rotation: [0, 298, 0], color: "#787888"}
  - {type: mesh, mesh: "builtin:rock", position: [1.6, 0.05, 0.8], scale: [0.35, 0.23, 0.3],
     rotation: [0, 144, 0], color: "#787888"}
