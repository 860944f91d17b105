# A dry path, from close by.
version: 1
background: "#28344c"
ambient: "#58627c"
fog_distance: 24
nodes:
  - {type: camera, position: [1.1, 0.7, 0.5], look_at: [0, 0.12, 0.1], field_of_view: 40}
  - {type: effect, file: ../effects/footstep_dust.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#988068"}
  - {type: light, kind: directional, rotation: [-45, 40, 0], color: "#ffe8d0", intensity: 0.7, shadows: true, shadow_distance: 12}
