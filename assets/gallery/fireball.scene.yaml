# A caster aims at a flight of stairs.
version: 1
background: "#28344c"
ambient: "#58627c"
fog_distance: 24
nodes:
  - {type: camera, position: [6.6, 4.2, 0.6], look_at: [0.6, 1.3, -3.4], field_of_view: 40}
  - {type: effect, file: ../effects/fireball.effect.yaml, position: [0, 1.2, 0],
     parameters: {target: [1.5, 0.55, -6]}}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#68645c"}
  - {type: light, kind: directional, rotation: [-45, 40, 0], color: "#ffe8d0", intensity: 0.7, shadows: true, shadow_distance: 25}
  - {type: mesh, mesh: "builtin:cone", position: [0.15, 0.7, 0.45], scale: [0.6, 1.4, 0.6], color: "#8070b0"}
  - {type: mesh, mesh: "builtin:sphere", position: [0.15, 1.45, 0.45], scale: [0.4, 0.4, 0.4], color: "#8070b0"}
  - {type: mesh, mesh: "builtin:cube", position: [1.5, 0.08, -7.5], scale: [5, 0.16, 5.2], color: "#a8a49c"}
  - {type: mesh, mesh: "builtin:cube", position: [1.5, 0.24, -7.75], scale: [5, 0.16, 4.7], color: "#a8a49c"}
  - {type: mesh, mesh: "builtin:cube", position: [1.5, 0.4, -8.0], scale: [5, 0.16, 4.2], color: "#a8a49c"}
  - {type: mesh, mesh: "builtin:cube", position: [1.5, 0.56, -8.25], scale: [5, 0.16, 3.7], color: "#a8a49c"}
  - {type: mesh, mesh: "builtin:cube", position: [1.5, 0.72, -8.5], scale: [5, 0.16, 3.2], color: "#a8a49c"}
  - {type: mesh, mesh: "builtin:cube", position: [1.5, 0.88, -8.75], scale: [5, 0.16, 2.7], color: "#a8a49c"}
