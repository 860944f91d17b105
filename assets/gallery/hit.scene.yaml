# A figure takes a blow.
version: 1
background: "#10141f"
ambient: "#343a54"
fog_distance: 24
nodes:
  - {type: camera, position: [0, 1.5, 3.4], look_at: [0, 1.1, 0], field_of_view: 40}
  - {type: effect, file: ../effects/hit.effect.yaml, position: [0, 1.1, 0.25]}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#505464"}
  - {type: light, kind: directional, rotation: [-45, 40, 0], color: "#b0c0ff", intensity: 0.25, shadows: true, shadow_distance: 12}
  - {type: mesh, mesh: "builtin:cone", position: [0, 0.7, 0], scale: [0.6, 1.4, 0.6], color: "#8088a0"}
  - {type: mesh, mesh: "builtin:sphere", position: [0, 1.45, 0], scale: [0.4, 0.4, 0.4], color: "#8088a0"}
