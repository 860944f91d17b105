# A ring of low stones at night.
version: 1
background: "#0c0e1e"
ambient: "#282c48"
fog_distance: 13
nodes:
  - {type: camera, position: [0, 2.7, 5], look_at: [0, 1.15, 0], field_of_view: 40}
  - {type: effect, file: ../effects/magic_spell.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#505468"}
  - {type: light, kind: directional, rotation: [-45, 50, 0], color: "#9098e0", intensity: 0.1, shadows: true, shadow_distance: 17}
  - {type: mesh, mesh: "builtin:rock", position: [3.6, 0.24, 0], scale: [0.8, 1.2, 0.7],
     rotation: [0, 0, 0], color: "#707488"}
  - {type: mesh, mesh: "builtin:rock", position: [1.8, 0.24, 3.12], scale: [0.8, 1.2, 0.7],
     rotation: [0, 70, 0], color: "#707488"}
  - {type: mesh, mesh: "builtin:rock", position: [-1.8, 0.24, 3.12], scale: [0.8, 1.2, 0.7],
     rotation: [0, 140, 0], color: "#707488"}
  - {type: mesh, mesh: "builtin:rock", position: [-3.6, 0.24, 0], scale: [0.8, 1.2, 0.7],
     rotation: [0, 210, 0], color: "#707488"}
  - {type: mesh, mesh: "builtin:rock", position: [-1.8, 0.24, -3.12], scale: [0.8, 1.2, 0.7],
     rotation: [0, 280, 0], color: "#707488"}
  - {type: mesh, mesh: "builtin:rock", position: [1.8, 0.24, -3.12], scale: [0.8, 1.2, 0.7],
     rotation: [0, 350, 0], color: "#707488"}
