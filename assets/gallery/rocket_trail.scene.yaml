# A missile, held still as it climbs.
version: 1
background: "#385888"
ambient: "#8090b8"
fog_distance: 45
nodes:
  - {type: camera, position: [0, 5, 8], look_at: [0, 5.1, 0], field_of_view: 40}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#405868"}
  - {type: light, kind: directional, rotation: [-45, 30, 0], color: "#fff0e0", intensity: 0.8, shadows: true, shadow_distance: 26}
  - type: group
    position: [2, 6, 0]
    rotation: [0, 0, -65]
    children:
      - {type: effect, file: ../effects/rocket_trail.effect.yaml}
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.85, 0], scale: [0.3, 1.6, 0.3], color: "#e8e8e8"}
      - {type: mesh, mesh: "builtin:cone", position: [0, 1.93, 0], scale: [0.3, 0.56, 0.3], color: "#d03828"}
      - {type: mesh, mesh: "builtin:cone", position: [0, 0.12, 0], scale: [0.28, 0.3, 0.28], color: "#303030"}
      - {type: mesh, mesh: "builtin:cone", position: [0, 0.5, 0], scale: [0.9, 0.8, 0.04], color: "#d03828"}
      - {type: mesh, mesh: "builtin:cone", position: [0, 0.5, 0], scale: [0.04, 0.8, 0.9], color: "#d03828"}
