# A beam cuts into a wall.
version: 1
background: "#10141f"
ambient: "#343a54"
fog_distance: 24
nodes:
  - {type: camera, position: [4.2, 1.9, 0], look_at: [0, 1, -2.3], field_of_view: 40}
  - {type: effect, file: ../effects/laser.effect.yaml, position: [0, 1, 0]}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#505464"}
  - {type: light, kind: directional, rotation: [-45, 40, 0], color: "#b0c0ff", intensity: 0.25, shadows: true, shadow_distance: 16}
  - {type: mesh, mesh: "builtin:cube", position: [0, 1.25, -5.3], scale: [4, 2.5, 0.5], color: "#606470"}
