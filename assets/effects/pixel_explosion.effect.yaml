# An explosion in pixel art, at 16 pixels to the metre, in the xy plane. Nothing turns or scales, and colours change in
# steps, so every pixel stays square and on the palette.
version: 1
name: Pixel explosion
sort_as_one: true
emitters:
  - name: smoke
    emission: {bursts: [{count: 5, time: 0.22}]}
    shape: {type: ellipse, radii: [0.6, 0.5], steps: 5, plane: xy}
    start: {lifetime: [0.6, 0.85], speed: 0.5, velocity: [0, 0.8, 0], size: 2}
    affectors: [{type: color_over_life, value: [[0, "#a83858", step], [0.25, "#684870", step], [0.6, "#484068"]]}]
    render: {texture: "builtin:pixel_puff", filter: nearest, frames: {}, sort: oldest_first}

  - name: fire
    emission: {bursts: [{count: 6, time: 0.14}]}
    shape: {type: ellipse, radii: [0.55, 0.5], steps: 6, plane: xy}
    start: {lifetime: [0.4, 0.55], speed: [0.8, 2], size: 2}
    affectors:
      - {type: drag, value: 3}
      - {type: color_over_life, value: [[0, "#ffffff", step], [0.14, "#ffe848", step], [0.36, "#ff9828", step], [0.62, "#e84030"]]}
    render: {texture: "builtin:pixel_puff", filter: nearest, frames: {}, sort: newest_first}

  - name: spark
    emission: {bursts: [{count: 1}]}
    start: {lifetime: 0.16, size: 1, color: "#c0f0ff"}
    render: {texture: "builtin:pixel_star", filter: nearest, frames: {}}

  - name: debris
    emission: {bursts: [{count: 18, time: 0.14}]}
    shape: {type: ellipse, radii: [0.3, 0.3], plane: xy}
    start: {lifetime: [0.4, 0.8], speed: [3, 7], velocity: [0, 1.5, 0], size: {pick: [0.0625, 0.0625, 0.125]}}
    affectors:
      - {type: drag, value: 2.5}
      - {type: acceleration, value: [0, -7, 0]}
      - {type: color_over_life, value: [[0, "#ffffff", step], [0.2, "#ffe848", step], [0.55, "#ff9828", step], [0.8, "#a83858"]]}
    render: {texture: "builtin:square", filter: nearest}
