# A barrel, seen from the side.
version: 1
background: "#10141f"
ambient: "#343a54"
fog_distance: 24
nodes:
  - {type: camera, position: [1.5, 1.3, 0], look_at: [0, 1.02, -0.35], field_of_view: 40}
  - {type: effect, file: ../effects/muzzle_flash.effect.yaml, position: [0, 1, 0]}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#505464"}
  - {type: light, kind: directional, rotation: [-45, 40, 0], color: "#b0c0ff", intensity: 0.25, shadows: true, shadow_distance: 12}
  - {type: mesh, mesh: "builtin:cylinder", position: [0, 1, 0.4], scale: [0.04, 0.8, 0.04], rotation: [90, 0, 0]}
