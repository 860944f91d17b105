# A rocket in flight, which the game moves. It is white, so that the tint makes it a team's.
version: 1
name: Trail
emitters:
  # Brief and reborn all the time, so that it goes out soon after the effect is stopped.
  - name: head
    space: local
    max_particles: 4
    emission: {rate: 30}
    start: {lifetime: 0.06, size: [0.4, 0.55]}
    render: {texture: "builtin:spark", blend: additive, intensity: 20}

  # The particles are too small to see. They only mark the way for the ribbon.
  - name: streak
    max_particles: 32
    emission: {rate: 60}
    start: {lifetime: 0.45, size: 0}
    affectors:
      - {type: fade_over_life}
    render: {blend: additive, intensity: 3.5}
    trail: {mode: ribbon, width: [[0, 0.16], [1, 0.05]]}

  - name: sparks
    max_particles: 16
    emission: {rate_over_distance: 0.7}
    start: {lifetime: [0.4, 0.9], size: [0.1, 0.2], velocity_jitter: 0.7, inherit_velocity: 0.1}
    affectors:
      - {type: acceleration, value: [0, -2.5, 0]}
      - {type: fade_over_life}
    render: {texture: "builtin:spark", blend: additive, intensity: 7, min_pixels: 2}
