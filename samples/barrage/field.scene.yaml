# The battlefield at dusk. The game adds the turrets.
version: 1
background: "#1c2440"
ambient: "#404a6c"
fog_distance: 85
nodes:
  - {type: camera, position: [0, 12, 37], look_at: [0, 4.6, 0], field_of_view: 46, near: 0.5}
  - {type: light, kind: directional, color: "#a8b8f0", intensity: 0.3, rotation: [-35, -60, 0]}
  - {type: mesh, mesh: "builtin:plane", color: "#565a66", scale: [1000, 1, 1000]}

  # Each team's lamps light its side.
  - {type: light, color: "#ff7a38", intensity: 40, position: [-15, 7, 0]}
  - {type: light, color: "#48a8ff", intensity: 40, position: [15, 7, 0]}

  # Mesh particles that never die are a short way to scatter scenery.
  - type: effect
    seed: 3
    effect:
      emitters:
        - name: stones
          emission: {bursts: [{count: 260}]}
          shape: {type: ellipse, radii: [60, 50]}
          start:
            lifetime: forever
            size: [0.2, 1]
            rotation: {min: [0, 0, 0], max: [360, 360, 360]}
            color: "#686c78"
          render: &rock {mesh: "builtin:rock", blend: opaque, lit: true}
        - name: hills
          offset: [0, -2, 0]
          emission: {bursts: [{count: 70}]}
          shape: {type: ellipse, radii: [115, 115], inner_radius: 0.65}
          start:
            lifetime: forever
            size: [14, 30]
            rotation: {min: [0, 0, 0], max: [360, 360, 360]}
            color: "#282c38"
          render: *rock
