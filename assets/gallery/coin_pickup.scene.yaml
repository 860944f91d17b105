# Open ground at night.
version: 1
background: "#10141f"
ambient: "#343a54"
fog_distance: 24
nodes:
  - {type: camera, position: [0, 1.4, 3.2], look_at: [0, 1.05, 0], field_of_view: 40}
  - {type: effect, file: ../effects/coin_pickup.effect.yaml, position: [0, 0.5, 0]}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#505464"}
  - {type: light, kind: directional, rotation: [-45, 40, 0], color: "#b0c0ff", intensity: 0.25, shadows: true, shadow_distance: 12}
