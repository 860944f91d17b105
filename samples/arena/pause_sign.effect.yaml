# Two bars on the overlay, which pulse while the game stands still.
version: 1
name: Pause sign
emitters:
  - name: bars
    channel: overlay
    emission: {bursts: [{count: 2, cycles: forever, interval: 0.7}]}
    shape: {type: line, start: [-12, 0, 0], end: [12, 0, 0], steps: 2}
    start: {lifetime: 1.2, size: 14, stretch: [1, 3.2], color: "#d8ecff"}
    affectors: [{type: fade_over_life, value: [[0, 0], [0.1, 1], [1, 0]]}]
    render: {texture: "builtin:square"}
