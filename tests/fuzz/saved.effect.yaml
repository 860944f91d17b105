# What the world of the fuzz target `world` plays: something of each kind of state.
version: 1
parameters: {place: [0, 0.3, 0]}
emitters:
  - name: rocket
    offset: $place
    offscreen: sleep
    duration: 0.5
    loop: true
    emission: {rate: 8, rate_over_distance: 1, bursts: [{count: 1, time: 0.1}]}
    shape: {type: mesh}
    start: {lifetime: 0.4, speed: 1}
    affectors:
      - {type: world_forces}
      - {type: acceleration}
      - {type: collision, scene: true}
      - {type: color_over_life, value: [[0, "#fff"], [1, "#f000"]]}
    sub_emitters: [{when: attached, emitter: halo}, {when: death, emitter: sparks}]
    trail: {lifetime: 0.1}
  - {name: halo, space: parent, emission: {rate: 5}, start: {lifetime: 0.2}, render: {texture: "builtin:smoke", frames: {mode: over_life}}}
  - {name: sparks, duration: 0.3, emission: {rate: 9}, start: {lifetime: 0.2}, trail: {mode: ribbon}}
