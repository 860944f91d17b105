nodes:
  - {type: camera, look_at: [0, 1, -3]}
  - {type: mesh, mesh: a.obj, children: [{type: effect, file: a.yaml, parameters: {wind: [1, 0, 0]}}]}
  - {type: emitter, effect: {emission: {rate: 5}}}
