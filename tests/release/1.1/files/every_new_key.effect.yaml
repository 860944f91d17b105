version: 1
sort_as_one: true
parameters:
  place: [0, 1, 0]
  turn: [0, 30, 0]
emitters:
  - name: smoke
    offscreen: sleep
    emission: {rate: 10}
    render: {half_resolution: true}
  - name: hub
    offset: $place
    rotation: $turn
    emission: {rate: 5}
    shape: {type: path, points: [[0, 0, 0], $place, [1, 0, 0]], closed: true, steps: 4}
    start: {size: {curve: [[0, 0.5], [1, 1]], over: step}, speed: 1, rotation: [10, 20, 30], stretch: [1, 2, 3]}
    affectors:
      - {type: move_over_life, value: [[0, [0, 0, 0], ease_in], [0.5, [0, 1, 0], ease_out], [1, [1, 1, 0]]], space: world}
      - {type: follow_path, points: [[0, 0, 0], [1, 0, 0], [0, 0, 1]], closed: true, progress: [[0, 0, ease_in_out], [1, 2]]}
      - {type: home, target: $place, turn_rate: 90}
      - {type: scale_over_life, value: {curve: [[0, 1, [0.1, 0.7, 0.3, 1]], [5, 2]], over: speed}, z: 2}
    sub_emitters:
      - {when: birth, emitter: bolt, dies_with_parent: true}
      - {when: death, emitter: mark, count: 1, inherit_rotation: true}
    render:
      facing: fixed
      intensity: [[0, 2], [1, 1]]
      ring: {inner: 0.1, outer: 1, inner_height: -0.1, outer_height: 0.2, arc: 200, segments: 12, color: [[0, "#f00"], [1, "#00f"]], fade: [0.1, 0.2], start: 30, middle: 0.7}
      swivel: true
      uv_offset: [0.5, 0]
      layers:
        - {texture: "builtin:fibres", use: erode, tiling: [2, 1], offset: [0.1, 0], scroll: [1, 0], amount: 0.9, wrap: mirror}
        - {use: warp, amount: 0.1}
        - {use: mask, wrap: repeat}
      dissolve: 0.3
      dissolve_edge: {width: 0.2, color: "#f80", intensity: 2}
      fresnel: {center: "#fff8", edge: "#0ff", power: 3}
    trail: {smoothing: 2, outlives: true, surface: false, across: [0, 1, 0], swivel: true}
  - name: bolt
    space: parent
    follow: [position, scale]
    emission: {bursts: [{count: 1}]}
    render:
      blend: subtract
      depth_test: false
      filter: nearest
      wrap: clamp
      uv_tiling: [2, 1]
      beam: {to: $place, space: effect, segments: 8, jitter: 0.1, jitter_rate: 5, bow: 0.2, taper: 0.5, branches: 2}
  - name: mark
    render: {facing: fixed, decal: {depth: 0.3}}
  - name: cage
    emission: {rate: 3}
    sub_emitters: [{when: birth, emitter: links, count: 1}, {when: death, emitter: puff}]
    render: {mesh: "builtin:cube", sides: both, layers: [{use: add}]}
  - {name: links, space: parent, ignore_rotation: true, ignore_scale: true, trail: {mode: ribbon, split: false}}
  - {name: outside, emission: {rate: 1}, render: {mesh: "builtin:cube", sides: front}}
  - {name: inside, emission: {rate: 1}, render: {mesh: "builtin:cube", sides: back}}
  - {name: puff, file: puff.emitter.yaml, delay: 0.25}
