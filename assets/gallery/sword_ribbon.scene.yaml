# An enchanted sword that whirls by itself. Its parts are mesh particles, which turn as fast as the ribbon does.
version: 1
background: "#10141e"
ambient: "#384058"
fog_distance: 12
nodes:
  - {type: camera, position: [0.5, 2, 3.7], look_at: [0, 1.35, 0], field_of_view: 40}
  - {type: mesh, mesh: "builtin:plane", scale: [900, 1, 900], color: "#505460"}
  - {type: light, kind: directional, rotation: [-45, 30, 0], color: "#c0d0ff", intensity: 0.3, shadows: true, shadow_distance: 12}
  - type: group
    position: [0, 1.4, 0]
    rotation: [-52, 20, 0]
    children:
      - {type: effect, file: ../effects/sword_ribbon.effect.yaml}
      - type: effect
        effect:
          emitters:
            - &part
              name: blade
              prewarm: 1
              emission: {bursts: [{count: 1}]}
              start: &turning {lifetime: forever, size: 1, stretch: [0.09, 1.15], spin: [0, 0, 540], color: "#e0ecff"}
              render: {mesh: "builtin:cone", pivot: [0, -0.65], blend: opaque}
            - <<: *part
              name: guard
              start: {<<: *turning, stretch: [0.05, 0.3], rotation: [0, 0, 90], color: "#d0a040"}
              render: {mesh: "builtin:cylinder", pivot: [-3.4, 0], blend: opaque}
            - <<: *part
              name: grip
              start: {<<: *turning, stretch: [0.045, 0.3], color: "#704828"}
              render: {mesh: "builtin:cylinder", blend: opaque}
  - {type: mesh, mesh: "builtin:rock", position: [4.3, 0.32, 1.33], scale: [0.8, 1.6, 0.7],
     rotation: [0, 0, 0], color: "#606878"}
  - {type: mesh, mesh: "builtin:rock", position: [0.06, 0.32, 4.5], scale: [0.8, 1.6, 0.7],
     rotation: [0, 70, 0], color: "#606878"}
  - {type: mesh, mesh: "builtin:rock", position: [-4.26, 0.32, 1.45], scale: [0.8, 1.6, 0.7],
     rotation: [0, 140, 0], color: "#606878"}
  - {type: mesh, mesh: "builtin:rock", position: [-2.7, 0.32, -3.6], scale: [0.8, 1.6, 0.7],
     rotation: [0, 210, 0], color: "#606878"}
  - {type: mesh, mesh: "builtin:rock", position: [2.59, 0.32, -3.68], scale: [0.8, 1.6, 0.7],
     rotation: [0, 280, 0], color: "#606878"}
