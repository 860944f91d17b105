emitters:
  - emission: {rate: 90, rate_over_distance: 4, bursts: [{count: 5, cycles: 3, interval: 0.05}]}
    start: {lifetime: [0.05, 0.2], speed: 9}
    affectors: [{type: collision, colliders: [{type: sphere, center: [0, 1, 0]}]}]
    sub_emitters: [{emitter: b, count: 2}, {when: attached, emitter: b}, {when: collision, emitter: b}]
    trail: {}
  - {name: b, duration: 0.1, emission: {rate: 30}, shape: {type: mesh, file: a.obj}}
