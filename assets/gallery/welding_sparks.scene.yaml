# A beam on a block in a dark workshop.
version: 1
background: "#0c0e12"
ambient: "#282c38"
fog_distance: 8
nodes:
  - {type: camera, position: [0.7, 1.15, 2.4], look_at: [0.1, 0.6, 0], field_of_view: 40}
  - {type: effect, file: ../effects/welding_sparks.effect.yaml, position: [0.08, 0.7, 0], rotation: [0, 0, -20]}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#585858"}
  - {type: light, kind: directional, rotation: [-50, 40, 0], color: "#a0b0d0", intensity: 0.08, shadows: true, shadow_distance: 12}
  - {type: mesh, mesh: "builtin:cube", position: [-0.2, 0.3, 0], scale: [0.4, 0.6, 0.35], color: "#484c54"}
  - {type: mesh, mesh: "builtin:cube", position: [-0.3, 0.65, 0], scale: [0.9, 0.1, 0.16], color: "#686c74"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-0.06, 0.87, 0], scale: [0.01, 0.4, 0.01],
     rotation: [0, 0, 42], color: "#988870"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-0.26, 1.09, 0], scale: [0.05, 0.22, 0.05],
     rotation: [0, 0, 42], color: "#902818"}
  - {type: collider, collider: {type: box, center: [-0.3, 0.65, 0], size: [0.9, 0.1, 0.16]}}
  - {type: collider, collider: {type: box, center: [-0.2, 0.3, 0], size: [0.4, 0.6, 0.35]}}
  - {type: collider, collider: {type: plane}}
