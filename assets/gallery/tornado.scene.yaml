# Farmland under a storm.
version: 1
background: "#7c8888"
ambient: "#808890"
fog_distance: 70
nodes:
  - {type: camera, position: [0, 2.5, 20], look_at: [0, 6, 0], field_of_view: 40}
  - {type: effect, file: ../effects/tornado.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#686840"}
  - {type: light, kind: directional, rotation: [-30, 60, 0], color: "#fff0d0", intensity: 0.8, shadows: true, shadow_distance: 65}
  - {type: mesh, mesh: "builtin:cube", position: [-9, 0.9, -6], scale: [3, 1.8, 2.4],
     rotation: [0, 30, 0], color: "#884030"}
  - {type: mesh, mesh: "builtin:cone", position: [-9, 2.4, -6], scale: [4.4, 1.3, 4.4], color: "#484440"}
  - &pine
    type: group
    position: [9, 0, -8]
    scale: [4, 4, 4]
    children:
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.1, 0], scale: [0.06, 0.2, 0.06], color: "#403028"}
      - &tier {type: mesh, mesh: "builtin:cone", position: [0, 0.37, 0], scale: [0.52, 0.5, 0.52], color: "#304830"}
      - {<<: *tier, position: [0, 0.6, 0], scale: [0.39, 0.42, 0.39]}
      - {<<: *tier, position: [0, 0.82, 0], scale: [0.26, 0.36, 0.26]}
  - {<<: *pine, position: [12, 0, -12], scale: [5, 5, 5]}
  - {<<: *pine, position: [-14, 0, -12], scale: [4.5, 4.5, 4.5]}
