version: 1
nodes:
  - {type: light, kind: directional, shadows: true, shadow_distance: 20}
  - {type: light, kind: spot, angle: 30, softness: 0.5}
  - {type: mesh, mesh: "builtin:plane", texture: ../../1.0/files/green.png, tiling: [2, 2], shadows: false}
  - type: group
    name: mark
    unscaled_time: true
    animate: {duration: 2, loop: true, delay: 0.5, position: [[0, [0, 0, 0]], [1, [2, 0, 0]]], rotation: [[0, [0, 0, 0]], [1, [0, 360, 0]]], scale: [[0, 1], [1, 2]]}
  - type: model
    name: figure
    file: figure.gltf
    clip: wave
    children:
      - {type: collider, collider: {type: mesh}}
      - type: effect
        bone: hand
        cues: [{clip: wave, time: 0.2, until: 0.8}]
        emit_from: figure
        parameters: {target: {node: mark}}
        effect:
          parameters: {target: [0, 0, 0]}
          emitters:
            - {emission: {rate: 10}, shape: {type: mesh}, affectors: [{type: towards_point, point: $target}]}
