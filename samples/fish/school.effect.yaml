# The sample puts a fish, made in code, in the place of each cone.
version: 1
name: School
emitters:
  - name: fish
    max_particles: 8192
    emission: {bursts: [{count: 8192}]}
    start: {lifetime: forever, size: [0.2, 0.3], custom: [[0, 6.28]], color: {min: "#c8dce6", max: "#ffffff"}}
    affectors:
      - {type: shader, file: school.glsl, motion: false, uniforms: {hunter: [0, 100, 0]}}
    render: &swimmer
      mesh: builtin:cone
      facing: direction
      blend: opaque
      lit: true
      material: {vertex: swim.vert, fragment: scales.frag, uniforms: {sun: [-0.5, 0.8, -0.2], shine: 1.2}}

  # It follows the same uniform that the others flee from.
  - name: hunter
    emission: {bursts: [{count: 1}]}
    start: {lifetime: forever, size: 2.3, custom: [0], color: "#7890a0"}
    affectors:
      - type: shader
        motion: false
        uniforms: {hunter: [0, 100, 0]}
        code: |
          uniform vec3 hunter;
          void process(inout Particle p) {
              p.position = mix(hunter, p.position, p.age == 0.0 ? 0.0 : exp(-10.0 * dt));
              p.custom.x = mod(p.custom.x + 4.0 * dt, 6.2831853);
          }
    render: *swimmer

  - name: sunbeams
    offset: [0, 8, -3]
    prewarm: 12
    emission: {rate: 3}
    shape: {type: box, size: [24, 0, 12]}
    start: {lifetime: [8, 12], size: [0.6, 2.2], stretch: [1, 12], color: "#a0e8ff", velocity_jitter: [0.1, 0, 0]}
    affectors:
      - {type: fade_over_life, value: [[0, 0, smooth], [0.5, 0.4, smooth], [1, 0]]}
    render: {facing: y_axis, up: [-0.3, 1, 0], blend: additive, intensity: 0.35, near_fade: 6}

  - name: plankton
    offset: [0, 4, 3]
    prewarm: 8
    emission: {rate: 120}
    shape: {type: box, size: [20, 9, 18]}
    start: {lifetime: [5, 8], size: [0.015, 0.04], color: "#c0f0ff"}
    affectors:
      - {type: turbulence, strength: 0.1}
      - {type: drag}
      - {type: fade_over_life, value: [[0, 0], [0.5, 0.7], [1, 0]]}
    render: {blend: additive, min_pixels: 2, near_fade: 2}
