# A coin dips, leaps with a spin, and pops into stars. Spawn it where the game removes its own coin.
version: 1
name: Coin pick-up
emitters:
  - name: coin
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.5, size: 0.42, stretch: [1, 0.14, 1], rotation: [90, 0, 0], color: "#ffc020"}
    affectors:
      - {type: move_over_life, value: [[0, [0, 0, 0], ease_out], [0.16, [0, -0.1, 0], ease_out], [0.85, [0, 0.8, 0]]]}
      - {type: rotate_over_life, value: [[0.1, [0, 0, 0]], [0.3, [0, 1900, 0]], [1, [0, 700, 0]]]}
      - {type: scale_over_life, value: [[0.8, 1, ease_in], [1, 0.2]]}
    sub_emitters:
      - {when: birth, emitter: stamp, count: 2, dies_with_parent: true}
      - {when: attached, emitter: glitter}
      - {when: death, emitter: flash, count: 1}
      - {when: death, emitter: ring, count: 1}
      - {when: death, emitter: stars, count: 8}
    render: {mesh: "builtin:cylinder", blend: opaque, intensity: 1.4, fresnel: {center: "#ffffff", edge: "#c05810", power: 1}}

  # One on each face. `space: parent` turns and shrinks them with the coin.
  - name: stamp
    space: parent
    shape: {type: line, start: [0, -0.08, 0], end: [0, 0.08, 0], steps: 2}
    start: {lifetime: 1, size: 1, color: "#c06008"}
    render: {facing: fixed, ring: {inner: 0.16, outer: 0.4, segments: 16, color: [[0, "#ffffff"], [0.25, "#ffffff00"], [0.75, "#ffffff00"], [1, "#ffffff"]]}}

  - name: glitter
    emission: {rate: 26}
    shape: {type: sphere, radius: 0.2}
    start: {lifetime: [0.25, 0.5], velocity: [0, -0.3, 0], size: [0.08, 0.18], color: "#ffd870"}
    affectors: [{type: scale_over_life, value: [[0, 0, ease_out], [0.2, 1], [1, 0]]}]
    render: {texture: "builtin:star", blend: additive, intensity: 3}

  - name: flash
    start: {lifetime: 0.22, size: 1.5, spin: 150, color: "#ffe8a0"}
    affectors: [{type: scale_over_life, value: [[0, 0.3, ease_out], [0.25, 1, ease_in], [1, 0]]}]
    render: {texture: "builtin:star", blend: additive, intensity: 3, light: 0.5}

  - name: ring
    start: {lifetime: 0.3, size: 1}
    affectors: [{type: color_over_life, value: [[0, "#fff0b0"], [1, "#ff50b0"]]}]
    render:
      texture: builtin:band
      blend: additive
      intensity: 2
      ring: {inner: [[0, 0, ease_out], [1, 0.5]], outer: [[0, 0.2, ease_out], [1, 0.5]]}

  - name: stars
    shape: {type: ellipse, radii: [0.08, 0.08], steps: 8, plane: xy}
    start:
      lifetime: [0.45, 0.6]
      speed: 3.6
      size: [0.24, 0.34]
      spin: [-200, 200]
      color: {curve: [[0, "#ffd040"], [0.35, "#ff70a0"], [0.7, "#60e0ff"], [1, "#ffe890"]], over: step}
    affectors:
      - {type: drag, value: 6}
      - {type: acceleration, value: [0, -2, 0]}
      - {type: scale_over_life, value: [[0.4, 1], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 3}
