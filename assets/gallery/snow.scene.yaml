# A winter wood at nightfall.
version: 1
background: "#34445f"
ambient: "#6878a0"
fog_distance: 13
nodes:
  - {type: camera, position: [0, 1.4, 5], look_at: [0, 1.5, 0], field_of_view: 40}
  - {type: effect, file: ../effects/snow.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#c8d4e8"}
  - {type: light, kind: directional, rotation: [-35, 60, 0], color: "#c0d0ff", intensity: 0.25}
  - {type: mesh, mesh: "builtin:cone", position: [-3.4, 2.25, -3], scale: [1.71, 4.5, 1.71], color: "#28484c"}
  - {type: mesh, mesh: "builtin:cone", position: [3, 2.5, -4.5], scale: [1.9, 5, 1.9], color: "#28484c"}
  - {type: mesh, mesh: "builtin:cone", position: [-0.8, 2.5, -8], scale: [1.9, 5, 1.9], color: "#28484c"}
  - {type: mesh, mesh: "builtin:cone", position: [6.5, 2, -5], scale: [1.52, 4, 1.52], color: "#28484c"}
  - {type: mesh, mesh: "builtin:cone", position: [-7, 2.75, -6], scale: [2.09, 5.5, 2.09], color: "#28484c"}
  - {type: mesh, mesh: "builtin:sphere", position: [-3, -0.1, -2], scale: [4, 0.8, 2.8], color: "#c8d4e8"}
  - {type: mesh, mesh: "builtin:sphere", position: [3.5, -0.1, -3], scale: [5, 0.8, 3.5], color: "#c8d4e8"}
