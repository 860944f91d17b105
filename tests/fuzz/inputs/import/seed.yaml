Scene: S
Nodes:
  - Name: fx
    Type: Effect
    Transform: {Position: [1, 0, 0], Rotation: [0, 0, 0, 1], Scale: [1, 2, 1]}
    emitters:
      - EmitterName: a
        ParticleData: {emissionRate: 9, emitterMode: 1, shape: 1, bursts: [{time: 0.5, count: 7}], colorKeys: [{time: 0, color: [1, 1, 1, 1]}], affectors: [{type: TowardsPoint, target: [9, 0, 0]}, {type: ScaleOverLife, endScale: 2}]}
