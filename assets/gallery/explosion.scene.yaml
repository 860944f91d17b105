# Open ground, late in the day.
version: 1
background: "#28344c"
ambient: "#505a78"
fog_distance: 26
nodes:
  - {type: camera, position: [1, 2.4, 8], look_at: [0, 1.9, 0], field_of_view: 40}
  - {type: effect, file: ../effects/explosion.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#58544c"}
  - {type: light, kind: directional, rotation: [-35, 55, 0], color: "#ffe0c0", intensity: 0.7, shadows: true, shadow_distance: 26}
  - {type: mesh, mesh: "builtin:rock", position: [-4.5, 0.21, -2], scale: [1.4, 0.91, 1.19],
     rotation: [0, 325, 0], color: "#706860"}
  - {type: mesh, mesh: "builtin:rock", position: [5, 0.3, -4], scale: [2, 1.3, 1.7],
     rotation: [0, 190, 0], color: "#706860"}
  - {type: mesh, mesh: "builtin:rock", position: [3.6, 0.09, 1], scale: [0.6, 0.39, 0.51],
     rotation: [0, 292, 0], color: "#706860"}
  - {type: mesh, mesh: "builtin:rock", position: [-8, 0.45, -9], scale: [3, 1.95, 2.55],
     rotation: [0, 160, 0], color: "#706860"}
