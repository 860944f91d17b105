# Farmland under a storm.
version: 1
background: "#66747c"
ambient: "#808890"
fog_distance: 70
nodes:
  - {type: camera, position: [0, 2.5, 21], look_at: [0, 6.2, 0], field_of_view: 40}
  - {type: effect, file: ../effects/tornado.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#686840"}
  - {type: light, kind: directional, rotation: [-30, 60, 0], color: "#fff0d0", intensity: 0.8}
  - {type: mesh, mesh: "builtin:cube", position: [-9, 0.9, -6], scale: [3, 1.8, 2.4], rotation: [0, 30, 0],
     color: "#884030"}
  - {type: mesh, mesh: "builtin:cone", position: [-9, 2.4, -6], scale: [4.4, 1.3, 4.4], color: "#484440"}
  - {type: mesh, mesh: "builtin:cone", position: [9, 2, -8], scale: [1.52, 4, 1.52], color: "#304830"}
  - {type: mesh, mesh: "builtin:cone", position: [12, 2.5, -12], scale: [1.9, 5, 1.9], color: "#304830"}
  - {type: mesh, mesh: "builtin:cone", position: [-14, 2.25, -12], scale: [1.71, 4.5, 1.71], color: "#304830"}
