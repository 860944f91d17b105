# A twister about 13 m high, with its foot on the origin. It is `local`, so the game can walk it across the land.
# `dust` is the colour of what it has picked up.
version: 1
name: Tornado
parameters:
  dust: "#b0a08c"
emitters:
  # Puffs climb on circles that widen with age. They are drawn long in the way they go, which shows the spin.
  - name: funnel
    <<: &storm {space: local, prewarm: 5}
    emission: {rate: 110}
    shape: {type: ellipse, radii: [0.25, 0.25], from: edge}
    start: {lifetime: 4, velocity: [0, 3, 0], size: [0.8, 1.2], stretch: [1.7, 0.8], rotation: [0, 20], color: $dust}
    affectors:
      - {type: orbit, speed: [[0, 600], [1, 140]], radial: [[0, 0.08], [0.5, 0.3], [0.8, 1.1], [1, 3]]}
      # One slow, wide field shifts every emitter alike, and so bends the whole funnel.
      - &sway {type: turbulence, strength: 0, position_amount: [0.7, 0, 0.7], frequency: 0.11, scroll_speed: 0.25}
      - {type: scale_over_life, value: [[0, 0.6], [0.6, 1.2], [1, 2.8]]}
      - {type: color_over_life, value: [[0, {min: "#909090", max: "#ffffff"}], [1, {min: "#485060", max: "#9098a8"}]]}
      - {type: fade_over_life, value: [[0, 0], [0.03, 0.8], [0.85, 0.7], [1, 0]]}
    render: &puff
      {texture: "builtin:smoke", frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}, lit: true, soft: 0.5}

  # Unseen points just outside the funnel, whose trails wrap it in lines of wind.
  - name: gusts
    <<: *storm
    emission: {rate: 14}
    shape: {type: ellipse, radii: [0.9, 0.9], inner_radius: 0.8}
    start: {lifetime: 3.6, velocity: [0, 3, 0], size: 0, color: $dust}
    affectors:
      - {type: orbit, speed: [[0, 700], [1, 260]], radial: [[0, 0.15], [0.55, 0.5], [1, 1.8]]}
      - *sway
      - {type: fade_over_life, value: [[0, 0], [0.1, 0.4], [0.7, 0.3], [1, 0]]}
    render: {lit: true, intensity: 1.5}
    trail:
      {lifetime: 0.4, min_distance: 0.2, width: [[0, 0], [0.3, 0.14], [1, 0]], space: local,
       color: [[0, "#ffffff00"], [0.3, "#ffffff"], [1, "#ffffff00"]]}

  # The cloud that it throws out where it touches down.
  - name: skirt
    <<: *storm
    emission: {rate: 28}
    shape: {type: ellipse, radii: [0.7, 0.7], from: edge}
    start: {lifetime: [1.4, 2.2], speed: [0.3, 1.2], size: [1.3, 2], rotation: [-40, 40], color: $dust}
    affectors:
      - {type: orbit, speed: [[0, 260], [1, 60]], radial: [0.6, 1.4]}
      - *sway
      - {type: scale_over_life, value: [[0, 0.5], [1, 1.5]]}
      - {type: fade_over_life, value: [[0, 0], [0.2, 0.55], [1, 0]]}
    render: *puff

  # Planks: cubes, stretched and tumbling.
  - name: debris
    <<: *storm
    emission: {rate: 22}
    shape: {type: ellipse, radii: [1.3, 1.3], inner_radius: 0.6}
    start:
      {lifetime: [2, 3.5], speed: [1, 3], size: [0.04, 0.12], stretch: {min: [1, 1], max: [1, 6]}, color: "#504030",
       spin: {min: [-400, -400, -400], max: [400, 400, 400]}}
    affectors:
      - {type: orbit, speed: [[0, 320], [1, 130]], radial: [0.3, 0.9]}
      - *sway
      - {type: scale_over_life, value: [[0, 0], [0.1, 1], [0.85, 1], [1, 0]]}
    render: {mesh: "builtin:cube", blend: opaque, lit: true}
