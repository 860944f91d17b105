# A winners' podium. The confetti is on the overlay, so the camera makes no difference to it.
version: 1
background: "#241c48"
ambient: "#585088"
fog_distance: 9
nodes:
  - {type: camera, position: [0, 1.5, 5], look_at: [0, 1.1, 0], field_of_view: 40}
  - {type: effect, file: ../effects/confetti.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#484070"}
  - {type: light, position: [0.5, 3, 2], color: "#ffe8c8", intensity: 7}
  - {type: mesh, mesh: "builtin:cube", position: [0, 0.45, 0], scale: [1, 0.9, 1], color: "#e8c050"}
  - {type: mesh, mesh: "builtin:cube", position: [-1, 0.3, 0], scale: [1, 0.6, 1], color: "#b8c0d0"}
  - {type: mesh, mesh: "builtin:cube", position: [1, 0.2, 0], scale: [1, 0.4, 1], color: "#c08050"}
