# A camp in the woods at night.
version: 1
background: "#0c1220"
ambient: "#283048"
fog_distance: 14
nodes:
  - {type: camera, position: [0.4, 1.25, 3.1], look_at: [0, 0.8, 0], field_of_view: 40}
  - {type: effect, file: ../effects/campfire.effect.yaml}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#585040"}
  - {type: light, kind: directional, rotation: [-50, 60, 0], color: "#8fa8e0", intensity: 0.08}
  - {type: mesh, mesh: "builtin:cylinder", position: [-0.06, 0.15, -0.16], scale: [0.11, 0.62, 0.11], rotation: [64, 20, 0],
     color: "#38241a", glow: "#280800"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-0.16, 0.15, 0.06], scale: [0.11, 0.62, 0.11], rotation: [64, 110, 0],
     color: "#38241a", glow: "#280800"}
  - {type: mesh, mesh: "builtin:cylinder", position: [0.06, 0.15, 0.16], scale: [0.11, 0.62, 0.11], rotation: [64, 200, 0],
     color: "#38241a", glow: "#280800"}
  - {type: mesh, mesh: "builtin:cylinder", position: [0.16, 0.15, -0.06], scale: [0.11, 0.62, 0.11], rotation: [64, 290, 0],
     color: "#38241a", glow: "#280800"}
  - {type: mesh, mesh: "builtin:rock", position: [0.6, 0.04, 0], scale: [0.29, 0.19, 0.25], rotation: [0, 42, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [0.46, 0.05, 0.39], scale: [0.32, 0.21, 0.27], rotation: [0, 47, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [0.1, 0.05, 0.59], scale: [0.3, 0.2, 0.26], rotation: [0, 30, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [-0.3, 0.05, 0.52], scale: [0.32, 0.21, 0.28], rotation: [0, 0, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [-0.56, 0.05, 0.21], scale: [0.33, 0.21, 0.28], rotation: [0, 329, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [-0.56, 0.04, -0.2], scale: [0.28, 0.18, 0.23], rotation: [0, 313, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [-0.3, 0.04, -0.52], scale: [0.27, 0.18, 0.23], rotation: [0, 319, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [0.1, 0.05, -0.59], scale: [0.35, 0.22, 0.29], rotation: [0, 344, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:rock", position: [0.46, 0.04, -0.39], scale: [0.29, 0.19, 0.25], rotation: [0, 16, 0],
     color: "#686460"}
  - {type: mesh, mesh: "builtin:cylinder", position: [-1.7, 0.17, -1], scale: [0.34, 1.6, 0.34], rotation: [90, -35, 0],
     color: "#584030"}
  - {type: mesh, mesh: "builtin:cone", position: [-5, 3, -8], scale: [2.28, 6, 2.28], color: "#203828"}
  - {type: mesh, mesh: "builtin:cone", position: [4.5, 2.5, -7], scale: [1.9, 5, 1.9], color: "#203828"}
  - {type: mesh, mesh: "builtin:cone", position: [-1.5, 3.5, -12], scale: [2.66, 7, 2.66], color: "#203828"}
  - {type: mesh, mesh: "builtin:cone", position: [8, 3.5, -10], scale: [2.66, 7, 2.66], color: "#203828"}
