# A million stars in a disc 20 m across. One shader places all four emitters, each with its own uniforms.
version: 1
name: Galaxy
parameters:
  stars: {default: 1000000, min: 0, max: 1000000}
emitters:
  - name: stars
    max_particles: 1000000
    emission: {bursts: [{count: $stars}]}
    start:
      lifetime: forever
      size: {pick: [0.02, 0.02, 0.02, 0.02, 0.025, 0.025, 0.03, 0.045]}
      color: {pick: ["#88a8ff", "#a8c0ff", "#d0dcff", "#7898ff", "#ffe8d0"]}
      alpha: {pick: [0.12, 0.16, 0.2, 0.25, 0.3, 0.35, 0.4, 1]}
    affectors:
      - {type: shader, file: orbit.glsl, motion: false, uniforms: {count: $stars, inner: 0, reach: 2.3, height: 0.1, arms: 0.22, lag: 0.15, warmth: 1}}
    render: {blend: additive, intensity: 0.42, min_pixels: 2}

  # The light of all the stars that are too faint to draw.
  - name: glow
    emission: {bursts: [{count: 1000}]}
    start: {lifetime: forever, size: [1.2, 2.6], color: "#5070ff", alpha: 0.05}
    affectors:
      - {type: shader, file: orbit.glsl, motion: false, uniforms: {inner: 0, reach: 1.8, height: 0.05, arms: 0.5, warmth: 1}}
    render: {blend: additive, intensity: 0.35}

  # It covers what is behind it, so it is sorted in among the stars, one by one.
  - name: dust
    max_particles: 9000
    emission: {bursts: [{count: 9000}]}
    start: {lifetime: forever, size: [0.1, 0.45], rotation: [0, 360], color: "#2a1006", alpha: [0.1, 0.6]}
    affectors:
      - {type: shader, file: orbit.glsl, motion: false, uniforms: {inner: 0.7, reach: 1.7, height: 0.05, arms: 0.7, lag: -0.75}}
    render: {texture: "builtin:smoke", frames: {mode: random}}

  - name: nebulae
    emission: {bursts: [{count: 900}]}
    start: {lifetime: forever, size: {pick: [0.06, 0.08, 0.1, 0.14, 0.26]}, color: {pick: ["#ff4a80", "#ff6a9a", "#80b0ff"]}, alpha: [0.2, 1]}
    affectors:
      - {type: shader, file: orbit.glsl, motion: false, uniforms: {inner: 2, reach: 1.5, height: 0.03, arms: 0.9, lag: 0.05}}
    render: {texture: "builtin:spark", blend: additive, intensity: 3}
