# A broken pipe in a boiler room.
version: 1
background: "#161c22"
ambient: "#485460"
fog_distance: 12
nodes:
  - {type: camera, position: [0.3, 1.4, 3.6], look_at: [0.1, 1.45, 0], field_of_view: 40}
  - {type: effect, file: ../effects/steam.effect.yaml, position: [-0.92, 0.9, 0], rotation: [0, 0, -72]}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#484c50"}
  - {type: light, kind: directional, rotation: [-50, 30, 0], color: "#e0ecff", intensity: 0.7, shadows: true, shadow_distance: 12}
  - {type: light, position: [-1.6, 1.6, 1], color: "#ffa860", intensity: 1.2}
  - {type: mesh, mesh: "builtin:cylinder", position: [-1.3, 1.6, 0], scale: [0.3, 3.2, 0.3], color: "#885838"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-1.3, 0.4, 0], scale: [0.4, 0.08, 0.4], color: "#605850"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-1.3, 1.3, 0], scale: [0.4, 0.08, 0.4], color: "#605850"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-1.12, 0.83, 0], scale: [0.11, 0.4, 0.11],
     rotation: [0, 0, -72], color: "#885838"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-0.94, 0.89, 0], scale: [0.17, 0.04, 0.17],
     rotation: [0, 0, -72], color: "#605850"}
  - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.25, -2.5], scale: [0.4, 12, 0.4],
     rotation: [0, 0, 90], color: "#405058"}
