# A celebration over the whole screen. It is on the overlay, so its units are pixels from the top left, with +Y down.
# It is laid out for 1280 x 720: scale the node for another size. Stop it when the cheering is over.
version: 1
name: Confetti
parameters:
  amount: {default: 1, min: 0, max: 3}
emitters:
  # Paper that falls at a steady speed. A height that swings through zero makes a flat quad seem to flip.
  - name: shower
    channel: overlay
    offset: [640, -20, 0]
    prewarm: 6
    emission: {rate: {param: amount, scale: 40}}
    shape: {type: box, size: [1280, 0, 0], direction: [0, 1, 0]}
    start:
      lifetime: [4.5, 6]
      speed: [110, 190]
      size: [9, 15]
      stretch: [1, 1.6]
      rotation: [0, 360]
      spin: [-200, 200]
      color: {pick: ["#ff4070", "#ffc828", "#28d0a0", "#38a0ff", "#b070ff", "#fff4e8"]}
    affectors:
      - {type: turbulence, strength: 0, position_amount: [25, 8, 0], frequency: 0.008, scroll_speed: 0.7}
      - type: scale_over_life
        y: [[0, 1], [0.08, -1], [0.17, 1], [0.25, -1], [0.33, 1], [0.42, -1], [0.5, 1], [0.58, -1], [0.67, 1],
            [0.75, -1], [0.83, 1], [0.92, -1], [1, 1]]
      - {type: fade_over_life, value: [[0.9, 1], [1, 0]]}
    render: {texture: "builtin:square"}

  # A cannon in each lower corner. Drag and gravity settle every piece to its own falling speed.
  - name: left
    channel: overlay
    offset: [0, 720, 0]
    emission: {bursts: [{count: {param: amount, scale: 90}, cycles: forever, interval: 1.5}]}
    shape: {type: point, plane: xy, direction: [0.7, -1, 0], spread: 18}
    start:
      lifetime: [3, 4]
      speed: [900, 2800]
      size: [9, 15]
      stretch: [1, 1.6]
      rotation: [0, 360]
      spin: [-200, 200]
      color: {pick: ["#ff4070", "#ffc828", "#28d0a0", "#38a0ff", "#b070ff", "#fff4e8"]}
    affectors:
      - {type: drag, value: [2.4, 3.2]}
      - {type: acceleration, value: [0, 480, 0]}
      - {type: turbulence, strength: 0, position_amount: [25, 8, 0], frequency: 0.008, scroll_speed: 0.7}
      - type: scale_over_life
        y: [[0, 1], [0.08, -1], [0.17, 1], [0.25, -1], [0.33, 1], [0.42, -1], [0.5, 1], [0.58, -1], [0.67, 1],
            [0.75, -1], [0.83, 1], [0.92, -1], [1, 1]]
      - {type: fade_over_life, value: [[0.9, 1], [1, 0]]}
    render: {texture: "builtin:square"}

  # The same, mirrored.
  - name: right
    channel: overlay
    offset: [1280, 720, 0]
    scale: [-1, 1, 1]
    emission: {bursts: [{count: {param: amount, scale: 90}, cycles: forever, interval: 1.5}]}
    shape: {type: point, plane: xy, direction: [0.7, -1, 0], spread: 18}
    start:
      lifetime: [3, 4]
      speed: [900, 2800]
      size: [9, 15]
      stretch: [1, 1.6]
      rotation: [0, 360]
      spin: [-200, 200]
      color: {pick: ["#ff4070", "#ffc828", "#28d0a0", "#38a0ff", "#b070ff", "#fff4e8"]}
    affectors:
      - {type: drag, value: [2.4, 3.2]}
      - {type: acceleration, value: [0, 480, 0]}
      - {type: turbulence, strength: 0, position_amount: [25, 8, 0], frequency: 0.008, scroll_speed: 0.7}
      - type: scale_over_life
        y: [[0, 1], [0.08, -1], [0.17, 1], [0.25, -1], [0.33, 1], [0.42, -1], [0.5, 1], [0.58, -1], [0.67, 1],
            [0.75, -1], [0.83, 1], [0.92, -1], [1, 1]]
      - {type: fade_over_life, value: [[0.9, 1], [1, 0]]}
    render: {texture: "builtin:square"}

  # Streamers are trails behind points that wriggle as they fall.
  - name: streamers
    channel: overlay
    offset: [640, -20, 0]
    prewarm: 6
    emission: {rate: {param: amount, scale: 2.5}}
    shape: {type: box, size: [1280, 0, 0], direction: [0, 1, 0], spread: 12, plane: xy}
    start:
      lifetime: [4.5, 6]
      speed: [160, 210]
      size: 0
      color: {pick: ["#ff4070", "#ffc828", "#28d0a0", "#38a0ff", "#b070ff", "#fff4e8"]}
    affectors:
      - {type: turbulence, strength: 0, position_amount: [16, 5, 0], frequency: 0.022}
      - {type: fade_over_life, value: [[0.9, 1], [1, 0]]}
    trail: {lifetime: 0.8, min_distance: 3, width: [[0, 6], [0.5, 5], [1, 2]], color: "#fff", texture: "builtin:square"}
