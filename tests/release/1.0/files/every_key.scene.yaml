version: 1
background: "#0000ff"
ambient: "#00ff00"
fog_distance: 50
nodes:
  - {type: camera, name: other, projection: orthographic, height: 4, mask: 2}
  - {type: camera, name: camera, main: true, position: [0, 0, 5], look_at: [0, 0, 0], projection: perspective,
     field_of_view: 60, near: 0.5, far: 500}
  - type: group
    name: group
    position: [1, 2, 3]
    rotation: [0, 90, 0]
    scale: [2, 2, 2]
    children:
      - {type: mesh, name: mesh, position: [1, 0, 0], mesh: triangle.obj, color: "#ff0000", glow: "#00ff00", visible: false, mask: 4}
  - {type: light, name: sun, kind: directional, color: "#ff0000", intensity: 3}
  - {type: light, kind: point}
  - {type: effect, name: effect, file: part.emitter.yaml, seed: 9, parameters: {size: 3}, tint: "#ff0000", time_scale: 2,
     rate_scale: 3, mask: 1}
  - {type: emitter, name: emitter, play: false, effect: {emission: {rate: 5}}}
  - {type: collider, name: collider, collider: {type: sphere, radius: 2}}
  - {type: force_field, name: field, field: {type: vortex, direction: [0, 1, 0], strength: 2, radius: 3}}
  - {type: force_field, field: {type: wind}}
  - {type: force_field, field: {type: push}}
  - {type: force_field, field: {type: attractor}}
