# A wreck on a plain.
version: 1
background: "#94a8c0"
ambient: "#8890a4"
fog_distance: 90
nodes:
  - {type: camera, position: [3, 3, 22.5], look_at: [2, 7, 0], field_of_view: 40}
  - {type: effect, file: ../effects/smoke_pillar.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#80745c"}
  - {type: light, kind: directional, rotation: [-40, 55, 0], color: "#fff0d8", intensity: 0.9, shadows: true, shadow_distance: 73}
  - {type: mesh, mesh: "builtin:cube", position: [0, 0.45, 0], scale: [3.8, 0.6, 1.9],
     rotation: [0, 15, 4], color: "#383430"}
  - {type: mesh, mesh: "builtin:cube", position: [-1.5, 1, 0.4], scale: [1, 1, 1.8],
     rotation: [0, 15, 4], color: "#383430"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-1.2, 0.35, 0.32], scale: [0.8, 2.2, 0.8],
     rotation: [90, 15, 0], color: "#181818"}
  - {type: mesh, mesh: "builtin:cylinder", position: [1.2, 0.35, -0.32], scale: [0.8, 2.2, 0.8],
     rotation: [90, 15, 0], color: "#181818"}
  - {type: mesh, mesh: "builtin:rock", position: [-8, 0.38, -3], scale: [2.5, 1.62, 2.12],
     rotation: [0, 40, 0], color: "#787068"}
  - {type: mesh, mesh: "builtin:rock", position: [10, 0.6, -8], scale: [4, 2.6, 3.4],
     rotation: [0, 20, 0], color: "#787068"}
  - {type: mesh, mesh: "builtin:rock", position: [-22, 1.5, -30], scale: [10, 6.5, 8.5],
     rotation: [0, 140, 0], color: "#787068"}
