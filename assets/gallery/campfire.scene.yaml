# A camp in the woods at night.
version: 1
background: "#101a30"
ambient: "#283454"
fog_distance: 14
nodes:
  - {type: camera, position: [0.4, 1.2, 3.1], look_at: [0, 0.8, 0], field_of_view: 40}
  - {type: effect, file: ../effects/campfire.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#484840"}
  - {type: light, kind: directional, rotation: [-50, 60, 0], color: "#8fa8e0", intensity: 0.08, shadows: true, shadow_distance: 12}
  - {type: mesh, mesh: "builtin:cylinder", position: [-0.18, 0.11, -0.18], scale: [0.13, 0.46, 0.13],
     rotation: [70, 45, 0], color: "#38241a", glow: "#200600"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-0.2, 0.11, 0.14], scale: [0.13, 0.46, 0.13],
     rotation: [70, 125, 0], color: "#38241a", glow: "#200600"}
  - {type: mesh, mesh: "builtin:cylinder", position: [0.14, 0.11, 0.2], scale: [0.13, 0.46, 0.13],
     rotation: [70, 215, 0], color: "#38241a", glow: "#200600"}
  - {type: mesh, mesh: "builtin:cylinder", position: [0.2, 0.11, -0.14], scale: [0.13, 0.46, 0.13],
     rotation: [70, 305, 0], color: "#38241a", glow: "#200600"}
  - {type: mesh, mesh: "builtin:rock", position: [0.6, 0.04, 0], scale: [0.29, 0.19, 0.25],
     rotation: [0, 42, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [0.46, 0.05, 0.39], scale: [0.32, 0.21, 0.27],
     rotation: [0, 47, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [0.1, 0.05, 0.59], scale: [0.3, 0.2, 0.26],
     rotation: [0, 30, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [-0.3, 0.05, 0.52], scale: [0.32, 0.21, 0.28],
     rotation: [0, 0, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [-0.56, 0.05, 0.21], scale: [0.33, 0.21, 0.28],
     rotation: [0, 329, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [-0.56, 0.04, -0.2], scale: [0.28, 0.18, 0.23],
     rotation: [0, 313, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [-0.3, 0.04, -0.52], scale: [0.27, 0.18, 0.23],
     rotation: [0, 319, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [0.1, 0.05, -0.59], scale: [0.35, 0.22, 0.29],
     rotation: [0, 344, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [0.46, 0.04, -0.39], scale: [0.29, 0.19, 0.25],
     rotation: [0, 16, 0], color: "#686460"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-1.7, 0.17, -1], scale: [0.34, 1.6, 0.34],
     rotation: [90, -35, 0], color: "#584030"}
  - &pine
    type: group
    position: [-5, 0, -8]
    scale: [4, 4, 4]
    children:
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.1, 0], scale: [0.06, 0.2, 0.06], color: "#403028"}
      - &tier {type: mesh, mesh: "builtin:cone", position: [0, 0.37, 0], scale: [0.52, 0.5, 0.52], color: "#203828"}
      - {<<: *tier, position: [0, 0.6, 0], scale: [0.39, 0.42, 0.39]}
      - {<<: *tier, position: [0, 0.82, 0], scale: [0.26, 0.36, 0.26]}
  - {<<: *pine, position: [4.5, 0, -7], scale: [3.5, 3.5, 3.5]}
  - {<<: *pine, position: [-2.5, 0, -12], scale: [4, 4, 4]}
  - {<<: *pine, position: [8, 0, -10], scale: [5, 5, 5]}
