# Hills under a night sky.
version: 1
background: "#080c1c"
ambient: "#182038"
fog_distance: 150
nodes:
  - {type: camera, position: [0, 5, 43], look_at: [0, 15.5, 0], field_of_view: 40}
  - {type: effect, file: ../effects/fireworks.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#485060"}
  - {type: mesh, mesh: "builtin:rock", position: [-32, 0, -30], scale: [55, 14, 38.5], color: "#404858"}
  - {type: mesh, mesh: "builtin:rock", position: [25, 0, -40], scale: [70, 18, 49], color: "#404858"}
  - {type: mesh, mesh: "builtin:rock", position: [60, 0, -25], scale: [45, 12, 31.5], color: "#404858"}
