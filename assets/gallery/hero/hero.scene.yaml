# The picture at the top of the README: a camp, a gate and a fountain, under fireworks.
version: 1
background: "#141e3c"
ambient: "#384674"
fog_distance: 38
nodes:
  - {type: camera, position: [0, 1.4, 9.2], look_at: [0, 2, 0], field_of_view: 35}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#484c50"}
  - {type: light, kind: directional, rotation: [-50, 60, 0], color: "#8fa8e0", intensity: 0.12}
  - {type: effect, file: ../../effects/portal.effect.yaml, position: [0, 0, -0.3], scale: [1.15, 1.15, 1.15]}
  - {type: mesh, mesh: "builtin:rock", position: [-2.15, 1, -0.9], scale: [0.9, 3, 0.9],
     rotation: [0, 20, -4], color: "#787888"}
  - {type: mesh, mesh: "builtin:rock", position: [2.15, 0.9, -0.9], scale: [0.9, 2.6, 0.9],
     rotation: [0, 130, 4], color: "#787888"}
  - {type: effect, file: ../../effects/fireworks.effect.yaml, position: [-9, 1, -14], scale: [0.3, 0.3, 0.3], seed: 11,
     parameters: {shells: 1}}
  - {type: effect, file: ../../effects/fireworks.effect.yaml, position: [9.5, 1, -14], scale: [0.3, 0.3, 0.3], seed: 5,
     parameters: {shells: 1}}
  - {type: effect, file: ../../effects/fireflies.effect.yaml, position: [-5, 0, -1.5], parameters: {amount: 0.3}}
  - {type: effect, file: ../../effects/fountain.effect.yaml, position: [4.6, 0.15, -0.2]}
  - {type: light, position: [4.4, 1.2, 0.6], color: "#80c0ff", intensity: 1.5}
  - {type: mesh, mesh: "builtin:cylinder", position: [4.6, 0.09, -0.2], scale: [3.7, 0.18, 3.7], color: "#8c8880"}
  - {type: mesh, mesh: "builtin:cylinder", position: [4.6, 0.1, -0.2], scale: [3.3, 0.18, 3.3],
     color: "#14405c", glow: "#04141e"}
  - {type: mesh, mesh: "builtin:cone", position: [4.6, 0.5, -0.2], scale: [0.36, 0.8, 0.36], color: "#8c8880"}
  - {type: mesh, mesh: "builtin:sphere", position: [4.6, 0.84, -0.2], scale: [0.26, 0.16, 0.26], color: "#8c8880"}
  - type: group
    position: [-3.9, 0, 1.6]
    scale: [1.25, 1.25, 1.25]
    children:
      - {type: effect, file: ../../effects/campfire.effect.yaml}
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
  - &pine
    type: group
    position: [-10, 0, -4]
    scale: [4.5, 4.5, 4.5]
    children:
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.1, 0], scale: [0.06, 0.2, 0.06], color: "#403028"}
      - &tier {type: mesh, mesh: "builtin:cone", position: [0, 0.37, 0], scale: [0.52, 0.5, 0.52], color: "#203838"}
      - {<<: *tier, position: [0, 0.6, 0], scale: [0.39, 0.42, 0.39]}
      - {<<: *tier, position: [0, 0.82, 0], scale: [0.26, 0.36, 0.26]}
  - {<<: *pine, position: [-8.5, 0, -9], scale: [3.5, 3.5, 3.5]}
  - {<<: *pine, position: [-14, 0, -10], scale: [4.5, 4.5, 4.5]}
  - {<<: *pine, position: [11, 0, -5], scale: [4.2, 4.2, 4.2]}
  - {<<: *pine, position: [14, 0, -10], scale: [4, 4, 4]}
  - {<<: *pine, position: [6, 0, -11], scale: [3, 3, 3]}
