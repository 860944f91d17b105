# A flat view, as in a 2D game.
version: 1
background: "#1c1830"
nodes:
  - {type: camera, position: [0, 1.45, 7], look_at: [0, 1.45, 0], field_of_view: 35}
  - {type: effect, file: ../effects/pixel_sparkle.effect.yaml}
