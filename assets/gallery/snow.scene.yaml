# A winter wood at nightfall.
version: 1
background: "#34445f"
ambient: "#6878a0"
fog_distance: 13
nodes:
  - {type: camera, position: [0, 1.4, 5], look_at: [0, 1.5, 0], field_of_view: 40}
  - {type: effect, file: ../effects/snow.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#c8d4e8"}
  - {type: light, kind: directional, rotation: [-35, 60, 0], color: "#c0d0ff", intensity: 0.25, shadows: true, shadow_distance: 16}
  - &pine
    type: group
    position: [-3.4, 0, -3]
    scale: [4.5, 4.5, 4.5]
    children:
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.1, 0], scale: [0.06, 0.2, 0.06], color: "#403028"}
      - &tier {type: mesh, mesh: "builtin:cone", position: [0, 0.37, 0], scale: [0.52, 0.5, 0.52], color: "#28484c"}
      - {<<: *tier, position: [0, 0.6, 0], scale: [0.39, 0.42, 0.39]}
      - {<<: *tier, position: [0, 0.82, 0], scale: [0.26, 0.36, 0.26]}
  - {<<: *pine, position: [3, 0, -4.5], scale: [5, 5, 5]}
  - {<<: *pine, position: [-0.8, 0, -8], scale: [5, 5, 5]}
  - {<<: *pine, position: [6.5, 0, -5], scale: [4, 4, 4]}
  - {<<: *pine, position: [-7, 0, -6], scale: [5.5, 5.5, 5.5]}
  - {type: mesh, mesh: "builtin:sphere", position: [-3, -0.1, -2], scale: [4, 0.8, 2.8], color: "#c8d4e8"}
  - {type: mesh, mesh: "builtin:sphere", position: [3.5, -0.1, -3], scale: [5, 0.8, 3.5], color: "#c8d4e8"}
