# A wet yard under a lamp.
version: 1
background: "#222c3c"
ambient: "#506080"
fog_distance: 11
nodes:
  - {type: camera, position: [0.5, 1.3, 4.6], look_at: [0, 0.85, 0], field_of_view: 40}
  - {type: effect, file: ../effects/rain.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#38404c"}
  - {type: light, kind: directional, rotation: [-40, -30, 0], color: "#90a8d0", intensity: 0.15, shadows: true, shadow_distance: 15}
  - {type: light, position: [-1.5, 2.1, -0.7], color: "#ffd098", intensity: 6}
  - {type: mesh, mesh: "builtin:cylinder", position: [-1.6, 1.1, -1.2], scale: [0.07, 2.2, 0.07], color: "#202428"}
  - {type: mesh, mesh: "builtin:sphere", position: [-1.6, 2.25, -1.2], scale: [0.26, 0.26, 0.26],
     color: "#ffffff", glow: "#ffe0b0"}
  - {type: mesh, mesh: "builtin:cone", position: [-1.6, 2.4, -1.2], scale: [0.5, 0.2, 0.5], color: "#202428"}
  - {type: mesh, mesh: "builtin:cube", position: [1.3, 0.35, -0.3], scale: [0.9, 0.7, 0.9], color: "#705840"}
  - {type: collider, collider: {type: box, center: [1.3, 0.35, -0.3], size: [0.9, 0.7, 0.9]}}
