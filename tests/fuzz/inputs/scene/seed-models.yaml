nodes:
  - {type: light, kind: spot, angle: 30, name: lamp, animate: {duration: 2, loop: true, position: [[0, [0, 0, 0], smooth], [1, [1, 2, 3]]], scale: 2}}
  - type: model
    name: hero
    file: a.gltf
    clip: walk
    children:
      - {type: effect, file: a.yaml, bone: hand, cues: [{clip: walk, time: 0, until: 1}], parameters: {wind: {node: lamp}}}
      - {type: collider, collider: {type: mesh}}
  - {type: mesh, name: rock, mesh: a.obj, tiling: [2, 2], shadows: false, unscaled_time: true}
  - {type: emitter, emit_from: rock, effect: {emission: {rate: 99}, shape: {type: mesh}}}
