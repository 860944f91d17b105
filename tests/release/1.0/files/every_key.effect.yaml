version: 1
name: Every key
seed: 7
parameters:
  power: {default: 1, min: 0, max: 3}
  pair: [1, 2]
  wind: [1, 2, 3]
  hue: "#ff000033"
emitters:
  - name: main
    enabled: false
    offset: [1, 2, 3]
    rotation: [10, 20, 30]
    scale: [2, 3, 4]
    space: local
    max_particles: 99
    duration: 5
    loop: true
    delay: 0.5
    prewarm: 0.25
    tick_rate: 120
    backend: cpu
    bounds: {min: [-1, -2, -3], max: [1, 2, 3]}
    priority: 2
    lod: {near: 5, far: 50, share: 0.5}
    offscreen: sleep
    emission:
      rate: [1, 2]
      rate_over_distance: $power
      bursts: [{time: 1, count: {pick: [2, 3]}, cycles: forever, interval: 2, probability: 0.5, name: pop}]
      spawners: []
    shape: {type: sphere, radius: 2, from: surface, direction: inward, spread: 10, arc: 90, plane: xy}
    start:
      lifetime: forever
      speed: [[0, 1, smooth], [0.5, [2, 3], step], [1, 4, linear]]
      size: {curve: [[0, 1], [3, 2]], over: power, scale: 2}
      velocity: {min: [1, 2, 3], max: [4, 5, 6]}
      velocity_jitter: [1, 2, 3]
      inherit_velocity: {param: power, scale: 0.5}
      stretch: $pair
      rotation: [1, 2, 3]
      spin: 45
      color: [0.25, 0.5, 0.75]
      alpha: 0.5
      custom: [1, [2, 3]]
    affectors:
      - {type: acceleration, enabled: false, value: $wind, space: local}
      - {type: drag, value: {curve: [[0, 1], [1, 2]], over: emitter}}
      - {type: limit_speed, value: 2, damping: 3}
      - {type: velocity_over_life, value: [1, 2, 3], speed_scale: 2, space: world}
      - {type: towards_point, point: [1, 2, 3], strength: 2, radius: 3, kill_radius: 0.5, space: world}
      - {type: away_from_point, point: [1, 2, 3], strength: 2, radius: 3, kill_radius: 0.5, space: world}
      - {type: orbit, center: [1, 2, 3], axis: [1, 0, 0], speed: 2, radial: 3, space: world}
      - {type: vortex, center: [1, 2, 3], axis: [1, 0, 0], strength: 2, space: world}
      - {type: turbulence, strength: 2, frequency: 3, octaves: 4, scroll_speed: 5, position_amount: 6, seed: 7}
      - {type: world_forces, strength: 2, wind_drag: 3}
      - {type: die_past_axis, axis: x, below: -1, above: 2, space: local}
      - type: collision
        colliders:
          - {type: plane, point: [1, 2, 3], normal: [1, 0, 0]}
          - {type: sphere, center: [1, 2, 3], radius: 2}
          - {type: box, center: [1, 2, 3], size: [4, 5, 6]}
          - {type: capsule, start: [1, 2, 3], end: [4, 5, 6], radius: 2}
        scene: true
        bounce: 0.25
        friction: 2
        radius: 3
        kill: true
        space: local
        depth: true
        thickness: 4
      - {type: fade_over_life, value: {curve: [[0, 0], [1, 1]], over: life}}
      - {type: scale_over_life, value: 2, x: 3, y: 4}
      - {type: color_over_life, value: $hue}
      - {type: color_over_speed, value: "#f00", range: [1, 2]}
      - {type: rotate_over_life, value: 2}
    sub_emitters:
      - {when: birth, emitter: child, count: 2, probability: 0.5, group: 3, inherit_velocity: 4, inherit_direction: true,
         inherit_color: true, inherit_size: true}
      - {when: death, emitter: child}
      - {when: collision, emitter: child}
      - {when: attached, emitter: child}
    render:
      texture: green.png
      blend: opaque
      alpha_cutoff: 0.25
      intensity: 2
      facing: fixed
      stretch_by_speed: 3
      normal: [1, 0, 0]
      up: [0, 0, 1]
      pivot: [1, 2]
      sort: none
      sort_bias: 4
      layer: 5
      frames: {grid: [2, 1], mode: fps, frame: 1, fps: 12, blend: true}
      ramp: [[0, "#000000"], [1, [1, 1, 1, 0.5]]]
      color_remap: {low: 0.25, high: 0.5}
      alpha_remap: {low: 0.5, high: 0.75}
      uv_scroll: [1, 2]
      dissolve: 0.5
      min_pixels: 6
      soft: 7
      near_fade: 8
      lit: true
      light: 9
      distortion: 10
      mesh: triangle.obj
      material:
        vertex: vertex.glsl
        fragment: "void fragment(Particle particle, inout Fragment pixel) {}"
        uniforms: {a: 1, b: [1, 2], c: [1, 2, 3], d: [1, 2, 3, 4], e: "#00ff00", f: green.png, g: $power}
    trail:
      {mode: ribbon, lifetime: 2, min_distance: 3, width: 4, color: "#0000ff", texture: "builtin:band", uv: tile, tile_length: 5,
       across: [1, 0, 0], space: local}
  - name: child
    emission: {bursts: [{}]}
    shape: {type: hemisphere, radius: 2, from: edge, direction: outward}
    render: {glow: true, facing: y_axis, sort: oldest_first, frames: {rects: [[0, 0, 1, 1]], mode: random}}
  - channel: overlay
    backend: gpu
    shape: {type: box, size: [1, 2, 3], direction: random}
    affectors: [{type: shader, file: process.glsl, uniforms: {a: 1}, motion: false}]
    render: {blend: additive, facing: stretched, sort: newest_first, frames: {mode: fixed, grid: [1, 1]}}
  - offscreen: stop
    shape: {type: cone, radius: 2, angle: 3, direction: [1, 0, 0]}
    affectors: [{type: shader, code: "void start(inout Particle p) {}"}]
    render: {blend: one_one, facing: direction}
  - {shape: {type: donut, radius: 2, tube_radius: 3}, render: {blend: multiply}}
  - {shape: {type: ellipse, radii: [2, 3], inner_radius: 0.5}, render: {blend: multiply_add}}
  - {shape: {type: cylinder, radius: 2, height: 3}, render: {blend: premultiplied}}
  - {shape: {type: line, start: [1, 2, 3], end: [4, 5, 6]}}
  - {shape: {type: mesh, file: triangle.obj}}
  - # The defaults, which can't change either.
    space: world
    channel: world
    backend: auto
    offscreen: simulate
    shape: {type: point, from: volume, direction: default, plane: none}
    affectors: [{type: die_past_axis, axis: y, below: 0}, {type: die_past_axis, axis: z, below: 0}]
    render: {blend: alpha, facing: camera, sort: depth, frames: {mode: over_life, grid: [1, 1]}}
    trail: {mode: per_particle, uv: stretch}
  - {file: part.emitter.yaml, name: part, enabled: false, offset: [1, 2, 3], rotation: [4, 5, 6], scale: 2,
     parameters: {size: 3, push: $wind}}
