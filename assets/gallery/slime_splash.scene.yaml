# Open ground by day.
version: 1
background: "#28344c"
ambient: "#58627c"
fog_distance: 24
nodes:
  - {type: camera, position: [0, 2.7, 3.9], look_at: [0, 0.3, 0], field_of_view: 40}
  - {type: effect, file: ../effects/slime_splash.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#68645c"}
  - {type: light, kind: directional, rotation: [-45, 40, 0], color: "#ffe8d0", intensity: 0.7, shadows: true, shadow_distance: 15}
