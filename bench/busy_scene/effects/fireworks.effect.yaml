# An endless display, launched from a line on the ground and bursting about 18 m up. `shells` is launches a second.
version: 1
name: Fireworks
parameters:
  shells: {default: 2, min: 0, max: 4}
emitters:
  # Each shell draws a colour, which its stars inherit, and one `group`, which is its kind of burst.
  - name: shell
    prewarm: 5
    emission: {rate: $shells}
    shape: {type: line, start: [-13, 0, 0], end: [13, 0, 0], spread: 12}
    start:
      {lifetime: [1.2, 1.5], speed: [17, 25], size: 0,
       color: {pick: ["#ff3848", "#38a0ff", "#48ff78", "#d050ff", "#ff50a0"]}}
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
    sub_emitters:
      - {when: attached, emitter: tail}
      - {when: death, emitter: flash, count: 1, inherit_color: true}
      - {when: death, group: 1, emitter: peony, count: 160, inherit_color: true}
      - {when: death, group: 1, emitter: glitter, count: 90}
      - {when: death, group: 2, emitter: willow, count: 110}
      - {when: death, group: 3, emitter: peony, count: 200, inherit_color: true}

  # Sparks that a shell sheds on its way up.
  - name: tail
    emission: {rate: 110}
    start: {lifetime: [0.2, 0.7], velocity_jitter: 0.5, size: [0.08, 0.18], color: "#ffa850"}
    affectors: [{type: fade_over_life}]
    render: {blend: additive, intensity: 4, min_pixels: 1.5}

  # Lights the ground in the burst's colour.
  - name: flash
    start: {lifetime: 0.9, size: 16}
    affectors: [{type: fade_over_life, value: [[0, 1], [0.15, 0.25], [1, 0]]}]
    render: {texture: "builtin:spark", blend: additive, intensity: 0.8, light: 500}

  # One speed for all makes a crisp ball, and drag stops it where it should hang.
  - name: peony
    shape: {type: sphere, radius: 0.1}
    start: {lifetime: [1.5, 2], speed: [18, 19.5], size: 0.22}
    affectors:
      - {type: drag, value: 2.2}
      - {type: acceleration, value: [0, -2, 0]}
      - {type: fade_over_life, value: [[0, 0.2], [0.15, 1], [0.6, 0.9], [1, 0]]}
    render: {blend: additive, intensity: 5, min_pixels: 1.5}
    trail: {lifetime: 0.6, min_distance: 0.5, width: 0.08, color: [[0, "#ffffffa0"], [1, "#ffffff00"]]}

  # Long lives and long trails, which gravity bends into branches.
  - name: willow
    shape: {type: sphere, radius: 0.1}
    start: {lifetime: [2, 2.8], speed: [11, 16], size: 0.14, color: "#ffb860"}
    affectors:
      - {type: drag, value: 1.8}
      - {type: acceleration, value: [0, -3.5, 0]}
      - {type: fade_over_life, value: [[0, 0.2], [0.1, 1], [0.5, 0.8], [1, 0]]}
    render: {blend: additive, intensity: 3, min_pixels: 1.5}
    trail: {lifetime: 1.2, min_distance: 0.3, width: 0.06, color: [[0, "#ffffffc0"], [1, "#ff602000"]]}

  # A heart of stars that twinkle, each in its own time because their lives differ.
  - name: glitter
    shape: {type: sphere, radius: 0.1}
    start: {lifetime: [1, 2.2], speed: [4, 11], size: 0.5, color: "#ffe0a8"}
    affectors:
      - {type: drag, value: 2.2}
      - {type: acceleration, value: [0, -2, 0]}
      - {type: fade_over_life, value: [[0, 0.2], [0.4, 1], [0.5, 0], [0.6, 1], [0.7, 0], [0.8, 1], [1, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 5}
