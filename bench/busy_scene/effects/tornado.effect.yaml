# A twister about 13 m high, with its foot on the origin. It is `local`, so the game can walk it across the land.
# `dust` is the colour of what it has picked up.
version: 1
name: Tornado
parameters:
  dust: "#b0a08c"
emitters:
  # Puffs climb on circles that widen with age. The circles' centre wanders as they climb, which bends the funnel.
  - name: funnel
    space: local
    prewarm: 5
    emission: {rate: 100}
    shape: {type: ellipse, radii: [0.3, 0.3], from: edge}
    start: {lifetime: 4, velocity: [0, 3, 0], size: [1, 1.4], stretch: [1.6, 0.8], rotation: [0, 20], color: $dust}
    affectors:
      - type: orbit
        center: [[0, [0, 0, 0], smooth], [0.3, [-0.7, 0, 0.3], smooth], [0.8, [0.9, 0, -0.3]], [1, [1, 0, 0]]]
        speed: [[0, 700], [1, 170]]
        radial: [[0, 0.1], [0.5, 0.35], [0.8, 1.1], [1, 2.6]]
      - {type: scale_over_life, value: [[0, 0.6], [0.6, 1.2], [1, 2.6]]}
      - {type: color_over_life, value: [[0, {min: "#909090", max: "#ffffff"}], [1, {min: "#607088", max: "#b0c0e0"}]]}
      - {type: fade_over_life, value: [[0, 0], [0.03, 0.8], [0.85, 0.7], [1, 0]]}
    render:
      {texture: "builtin:smoke", frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}, lit: true, soft: 0.5}

  # The slowly turning cloud that it hangs from.
  - name: cloud
    space: local
    prewarm: 5
    offset: [1, 12, 0]
    emission: {rate: 10}
    shape: {type: ellipse, radii: [5, 5], inner_radius: 0.3}
    start:
      {lifetime: [4, 5], size: [3.5, 5], stretch: [1.7, 0.75], color: {min: "#50545c", max: "#84868c"}}
    affectors:
      - {type: orbit, speed: 40, radial: 0.3}
      - {type: fade_over_life, value: [[0, 0], [0.25, 0.85], [0.7, 0.7], [1, 0]]}
    render:
      {texture: "builtin:smoke", frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}, lit: true, soft: 0.5}

  # Unseen points just outside the funnel, whose trails wrap it in lines of wind.
  - name: gusts
    space: local
    prewarm: 5
    emission: {rate: 12}
    shape: {type: ellipse, radii: [1.1, 1.1], inner_radius: 0.8}
    start: {lifetime: 4, velocity: [0, 3, 0], size: 0, color: $dust}
    affectors:
      - type: orbit
        center: [[0, [0, 0, 0], smooth], [0.3, [-0.7, 0, 0.3], smooth], [0.8, [0.9, 0, -0.3]], [1, [1, 0, 0]]]
        speed: [[0, 700], [1, 260]]
        radial: [[0, 0.15], [0.5, 0.5], [1, 2.4]]
      - {type: fade_over_life, value: [[0, 0], [0.1, 0.3], [0.6, 0.2], [0.85, 0]]}
    render: {lit: true, intensity: 1.6, sort_bias: 5} # Trails sort as one block, which would hide behind the puffs.
    trail:
      {lifetime: 0.4, min_distance: 0.2, width: [[0, 0], [0.3, 0.2], [1, 0]], space: local,
       color: [[0, "#ffffff00"], [0.3, "#ffffff"], [1, "#ffffff00"]]}

  # The dust that it throws out where it touches down.
  - name: skirt
    space: local
    prewarm: 5
    emission: {rate: 28}
    shape: {type: ellipse, radii: [0.7, 0.7], from: edge, direction: [0, 1, 0]}
    start: {lifetime: [1.4, 2.2], speed: [0.3, 1.5], size: [1.5, 2.4], rotation: [-40, 40], color: $dust}
    affectors:
      - {type: orbit, speed: [[0, 260], [1, 60]], radial: [0.7, 1.7]}
      - {type: scale_over_life, value: [[0, 0.5], [1, 1.5]]}
      - {type: fade_over_life, value: [[0, 0], [0.2, 0.55], [1, 0]]}
    render:
      {texture: "builtin:smoke", frames: {mode: fps, fps: 30, frame: [0, 63], blend: true}, lit: true, soft: 0.5}

  # Planks: cubes, stretched and tumbling.
  - name: debris
    space: local
    prewarm: 5
    emission: {rate: 26}
    shape: {type: ellipse, radii: [1.4, 1.4], inner_radius: 0.6, direction: [0, 1, 0]}
    start:
      {lifetime: [2, 3.5], speed: [1, 3], size: [0.05, 0.14], stretch: {min: [1, 1], max: [1, 6]}, color: "#504030",
       spin: {min: [-400, -400, -400], max: [400, 400, 400]}}
    affectors:
      - {type: orbit, speed: [[0, 320], [1, 130]], radial: [0.3, 0.9]}
      - {type: scale_over_life, value: [[0, 0], [0.1, 1], [0.85, 1], [1, 0]]}
    render: {mesh: "builtin:cube", blend: opaque, lit: true}
