# A clearing on a summer night.
version: 1
background: "#0a161e"
ambient: "#20343c"
fog_distance: 10
nodes:
  - {type: camera, position: [0, 1.1, 4.6], look_at: [0, 0.95, 0], field_of_view: 40}
  - {type: effect, file: ../effects/fireflies.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#486040"}
  - {type: light, kind: directional, rotation: [-50, 60, 0], color: "#80b0d0", intensity: 0.08, shadows: true, shadow_distance: 15}
  - {type: mesh, mesh: "builtin:cylinder", position: [-2.4, 4, -1.5], scale: [0.5, 8, 0.5], color: "#585040"}
  - {type: mesh, mesh: "builtin:cylinder", position: [2.8, 4, -2.5], scale: [0.6, 8, 0.6], color: "#585040"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-0.6, 4, -5], scale: [0.45, 8, 0.45], color: "#585040"}
  - {type: mesh, mesh: "builtin:cylinder", position: [5, 4, -5], scale: [0.5, 8, 0.5], color: "#585040"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-5.5, 4, -4.5], scale: [0.6, 8, 0.6], color: "#585040"}
  - {type: mesh, mesh: "builtin:rock", position: [1.1, 0.1, 0.3], scale: [0.7, 0.45, 0.59],
     rotation: [0, 89, 0], color: "#687860"}
  - {type: mesh, mesh: "builtin:rock", position: [-1.4, 0.07, 0.8], scale: [0.45, 0.29, 0.38],
     rotation: [0, 294, 0], color: "#687860"}
  - {type: mesh, mesh: "builtin:rock", position: [0.2, 0.14, -2], scale: [0.9, 0.59, 0.77],
     rotation: [0, 294, 0], color: "#687860"}
