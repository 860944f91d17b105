version: 1
emitters:
  - emission: {bursts: [{count: 1}]}
    start: {lifetime: 10, size: 1}
    affectors:
      - type: shader
        code: "void process(inout Particle p) { moteFrame = 2.0; }"
    render:
      lit: true
      frames: {grid: [2, 2], mode: fixed}
      material:
        vertex: |
          void vertex(Particle particle, inout Vertex point) {
              point.position += 0.001 * (moteToCamera + moteCameraPosition());
          }
