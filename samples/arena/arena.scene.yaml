# The arena. The game finds its nodes by name, and takes each save of this file, or of one that it names, as it runs.
version: 1
background: "#2a3050"
ambient: "#505c80"
fog_distance: 34
nodes:
  - {type: camera, name: camera, position: [0, 6, 11], look_at: [0, 1, 1.5], field_of_view: 38}
  - {type: light, kind: directional, rotation: [-33, -52, 0], color: "#ffd8b0", intensity: 0.9, shadows: true, shadow_distance: 24}

  - type: model
    name: knight
    file: models/knight.glb
    clip: idle
    position: [0, 0, 3]
    children:
      - {type: group, name: blade, bone: sword, position: [0, 0, -1.15]}
      - {type: effect, file: ../../assets/effects/footstep_dust.effect.yaml, position: [-0.13, 0, -0.1], cues: [{clip: run, time: 0.17}]}
      - {type: effect, file: ../../assets/effects/footstep_dust.effect.yaml, position: [0.13, 0, -0.1], cues: [{clip: run, time: 0.47}]}
      - {type: effect, file: ../../assets/effects/slash.effect.yaml, position: [0, 1.12, -0.1], scale: 1.15, cues: [{clip: swing, time: 0.08}]}
      - {type: effect, file: ../../assets/effects/shield.effect.yaml, scale: 1.1, cues: [{clip: guard, time: 0}]}
      - {type: effect, file: ward.effect.yaml, cues: [{clip: guard, time: 0, until: 0.9}, {clip: smite, time: 0, until: 0.5}]}
      - type: effect
        name: fireball
        file: ../../assets/effects/fireball.effect.yaml
        position: [-0.4, 1.25, -0.5]
        parameters: {target: {node: aim}}
        cues: [{clip: hurl, time: 0.05}]

  # The game keeps this at the dummy that the knight is after.
  - {type: group, name: aim}
  - type: effect
    name: lightning
    file: ../../assets/effects/lightning.effect.yaml
    play: false
    parameters: {from: {node: blade}, to: {node: aim}}
  - {type: effect, name: hit, file: ../../assets/effects/hit.effect.yaml, play: false}
  - {type: effect, name: pause sign, file: pause_sign.effect.yaml, position: [60, 60, 0], play: false, unscaled_time: true}

  - type: group
    name: dummies
    children:
      - &dummy
        type: model
        file: models/dummy.glb
        clip: idle
        position: [-4.2, 0, -1.2]
        rotation: [0, -130, 0]
        children:
          - {type: collider, collider: {type: capsule, start: [0, 0.6, 0], end: [0, 1.5, 0], radius: 0.32}}
          - {type: effect, name: burning, file: burning.effect.yaml, play: false}
          - {type: effect, file: straw.effect.yaml, bone: body, position: [0, 0.3, 0], cues: [{clip: hit, time: 0}, {clip: fall, time: 0}]}
      - {<<: *dummy, position: [4.4, 0, -0.6], rotation: [0, 125, 0]}
      - {<<: *dummy, position: [1.6, 0, -3.4], rotation: [0, 165, 0]}
      - {<<: *dummy, position: [-5, 0, 3.6], rotation: [0, -100, 0]}

  - type: model
    file: models/floor.glb
    children: [{type: collider, collider: {type: mesh}}]
  - {type: mesh, mesh: "builtin:plane", position: [0, -0.02, 0], scale: 400, color: "#3c5240", shadows: false}

  - type: group
    name: shrine
    position: [-1.4, 0, -7.2]
    children:
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.1, 0], scale: [3.4, 0.2, 3.4], color: "#8c8884"}
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.3, 0], scale: [2.5, 0.2, 2.5], color: "#9c968e"}
      - {type: mesh, mesh: "builtin:cylinder", position: [0, 0.5, 0], scale: [1.6, 0.2, 1.6], color: "#8c8884"}
      - type: model
        file: models/crystal.glb
        animate:
          duration: 5
          loop: true
          position: [[0, [0, 1.7, 0], smooth], [0.5, [0, 2, 0], smooth], [1, [0, 1.7, 0]]]
          rotation: [[0, [0, 0, 0]], [1, [0, 360, 0]]]
      - {type: light, kind: spot, position: [0, 4.5, 0], rotation: [-90, 0, 0], angle: 55, softness: 0.6, color: "#50b8ff", intensity: 16}

  - type: group
    name: braziers
    children:
      - &brazier
        type: model
        file: models/brazier.glb
        position: [-5.6, 0, -5.6]
        children: [{type: effect, file: ../../assets/effects/campfire.effect.yaml, position: [0, 0.92, 0], scale: 0.95}]
      - {<<: *brazier, position: [3.6, 0, -7.2]}
      - {<<: *brazier, position: [8, 0, 1.2]}
      - {<<: *brazier, position: [-8, 0, 0.8]}

  - type: group
    name: scenery
    children:
      - {type: model, file: models/pillar.glb, position: [9.6, 0, -0.8], rotation: [0, -85, 0]}
      - {type: model, file: models/pillar.glb, position: [7.9, 0, -5.5], rotation: [0, -55, 0]}
      - {type: model, file: models/pillar.glb, position: [4.1, 0, -8.7], rotation: [0, -25, 0]}
      - {type: model, file: models/pillar.glb, position: [-0.8, 0, -9.6], rotation: [0, 5, 0]}
      - {type: model, file: models/pillar.glb, position: [-5.5, 0, -7.9], rotation: [0, 35, 0]}
      - {type: model, file: models/pillar.glb, position: [-8.7, 0, -4.1], rotation: [0, 65, 0]}
      - {type: model, file: models/pillar.glb, position: [-9.6, 0, 0.3], rotation: [0, 92, 0]}
      - {type: model, file: models/pine.glb, position: [14.2, 0, 2.3], scale: 0.9}
      - {type: model, file: models/pine.glb, position: [17.7, 0, 0.8], scale: 1.3}
      - {type: model, file: models/pine.glb, position: [13.1, 0, -3], scale: 1.2}
      - {type: model, file: models/pine.glb, position: [15.8, 0, -7.2], scale: 1}
      - {type: model, file: models/pine.glb, position: [11.1, 0, -7.9], scale: 1.3}
      - {type: model, file: models/pine.glb, position: [11.3, 0, -13.9], scale: 1.2}
      - {type: model, file: models/pine.glb, position: [6.8, 0, -11.6], scale: 0.9}
      - {type: model, file: models/pine.glb, position: [6.1, 0, -16.1], scale: 1.1}
      - {type: model, file: models/pine.glb, position: [1.7, 0, -14.2], scale: 1.2}
      - {type: model, file: models/pine.glb, position: [-1.9, 0, -16.8], scale: 0.9}
      - {type: model, file: models/pine.glb, position: [-3.8, 0, -12.6], scale: 1.2}
      - {type: model, file: models/pine.glb, position: [-9.5, 0, -14.7], scale: 1}
      - {type: model, file: models/pine.glb, position: [-9.9, 0, -10.1], scale: 1.3}
      - {type: model, file: models/pine.glb, position: [-14.7, 0, -9.8], scale: 1.3}
      - {type: model, file: models/pine.glb, position: [-13.1, 0, -6.1], scale: 1.4}
      - {type: model, file: models/pine.glb, position: [-17.1, 0, -4.3], scale: 1.3}
      - {type: mesh, mesh: "builtin:rock", position: [7.2, 0.2, -4.6], scale: 0.7, color: "#868280"}
      - {type: mesh, mesh: "builtin:rock", position: [6.6, 0.1, -5.3], scale: 0.4, color: "#868280"}
      - {type: mesh, mesh: "builtin:rock", position: [-7.6, 0.1, -3.2], scale: 0.55, color: "#868280"}
      - {type: mesh, mesh: "builtin:rock", position: [11, 0.4, 4], scale: 1.5, color: "#868280"}
      - {type: mesh, mesh: "builtin:rock", position: [-11.2, 0.3, 4.4], scale: 1.3, color: "#868280"}
