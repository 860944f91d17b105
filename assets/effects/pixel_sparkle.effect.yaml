# A level-up in pixel art, at 16 pixels to the metre, in the xy plane: dots close in, and stars climb a spiral.
version: 1
name: Pixel sparkle
sort_as_one: true
emitters:
  - name: gather
    offset: [0, 1, 0]
    emission: {bursts: [{count: 12}]}
    shape: {type: ellipse, radii: [1.5, 1.5], steps: 12, plane: xy, direction: inward}
    start: {lifetime: 0.3, speed: 4.6, size: 0.125}
    affectors: [{type: color_over_life, value: [[0, "#4058d8", step], [0.35, "#48b8f8", step], [0.7, "#ffffff"]]}]
    render: {texture: "builtin:square", filter: nearest}

  - name: puff
    offset: [0, 1, 0]
    emission: {bursts: [{count: 1, time: 0.3}]}
    start: {lifetime: 0.35, size: 2}
    affectors: [{type: color_over_life, value: [[0, "#ffffff", step], [0.3, "#a0f0ff", step], [0.6, "#6888f8"]]}]
    render: {texture: "builtin:pixel_puff", filter: nearest, frames: {}}

  - name: stars
    delay: 0.3
    duration: 0.6
    emission: {rate: 23}
    shape:
      type: path
      points: [[0, 0.1, 0], [0.9, 0.5, 0], [-0.9, 1.2, 0], [0.8, 1.9, 0], [-0.5, 2.5, 0], [0, 2.9, 0]]
      steps: 14
    start:
      lifetime: 0.55
      size: 1
      color: {curve: [[0, "#48b8f8", step], [0.3, "#70f098", step], [0.55, "#ffe848", step], [0.8, "#ff88c0"]], over: step}
    sub_emitters: [{when: death, emitter: dust, count: 3, inherit_color: true}]
    render: {texture: "builtin:pixel_star", filter: nearest, frames: {}}

  - name: dust
    shape: {type: ellipse, radii: [0.3, 0.3], plane: xy}
    start: {lifetime: [0.25, 0.5], velocity: [0, -0.8, 0], size: 0.0625}
    render: {texture: "builtin:square", filter: nearest}
