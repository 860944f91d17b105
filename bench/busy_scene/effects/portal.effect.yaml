# An upright gate 2.4 m across that stands on its origin and faces +Z. `color` tells one pair of gates from another.
# All of it is `local`, so it moves and turns with its node: scale that up from nothing to open it.
version: 1
name: Portal
parameters:
  color: "#9048ff"
emitters:
  # The material winds the smoke texture into a tunnel. Each quad lasts one round of that animation and hands over to
  # the next, so the effect finishes when it is stopped.
  - name: tunnel
    offset: [0, 1.35, 0]
    space: local
    prewarm: 2
    delay: 0.01 # On the very edge of a tick, the old quad would go a frame before the new one comes.
    emission: {rate: 0.5}
    start: {lifetime: 2, size: 2.4, color: $color}
    render:
      texture: builtin:smoke
      frames: {mode: fps, fps: 32, blend: true}
      facing: fixed
      normal: [0, 0, 1]
      intensity: 2
      light: 4
      sort_bias: -1.5
      material:
        uniforms: {crest: "#48c8ff"}
        fragment: |
          uniform vec3 crest;
          void fragment(Particle particle, inout Fragment pixel) {
              vec2 place = pixel.uv * 2.0 - 1.0;
              float radius = length(place);
              float angle = 3.0 * atan(place.y, place.x) + 7.0 * log(radius + 0.02) - particle.age * radians(360.0);
              vec2 way = vec2(cos(angle), sin(angle));
              float arms = smoothstep(0.5, 1.0, particleTexture(0.5 + way * 0.17 + place * 0.1).r);
              vec3 color = mix(particle.color.rgb * (0.18 + 0.6 * arms), crest, pow(arms, 5.0) * 0.55);
              pixel.color = vec4(color * smoothstep(0.0, 0.9, radius), smoothstep(1.0, 0.93, radius));
          }

  # A clean line to hold the shape together.
  - name: rim
    offset: [0, 1.35, 0]
    space: local
    prewarm: 2
    delay: 0.01
    emission: {rate: 0.5}
    start: {lifetime: 2, size: 2.85, color: $color}
    render: {texture: "builtin:ring", facing: fixed, normal: [0, 0, 1], blend: additive, intensity: 2.5, soft: 0.1}

  # Puffs that circle the rim while `dissolve` eats them into shreds.
  - name: wisps
    offset: [0, 1.35, 0]
    space: local
    prewarm: 2
    emission: {rate: 70}
    shape: {type: ellipse, radii: [1.18, 1.18], from: edge, plane: xy, direction: outward}
    start: {lifetime: [0.7, 1.2], size: [0.3, 0.55], rotation: [0, 360], spin: 90, color: $color}
    affectors:
      - {type: orbit, axis: [0, 0, 1], speed: 60, radial: 0.25}
      - {type: fade_over_life, value: [[0, 0], [0.25, 0.4], [1, 0]]}
    render: {texture: "builtin:smoke", dissolve: [[0, 0.2], [1, 0.9]], blend: additive, intensity: 1.5, soft: 0.2}

  # Trails on exact circles draw the spin.
  - name: streaks
    offset: [0, 1.35, 0]
    space: local
    prewarm: 2
    emission: {rate: 60}
    shape: {type: ellipse, radii: [1.18, 1.18], from: edge, plane: xy, direction: outward}
    start: {lifetime: [0.5, 1], size: 0.035, velocity_jitter: 0.08, color: {min: "#60d0ff", max: "#e0b0ff"}}
    affectors:
      - {type: orbit, axis: [0, 0, 1], speed: [120, 240], radial: [-0.15, 0.35]}
      - {type: fade_over_life, value: [[0, 0], [0.2, 1], [1, 0]]}
    render: {blend: additive, intensity: 5, min_pixels: 1.5}
    trail: {lifetime: 0.2, width: [[0, 0.018], [1, 0]], space: local}

  # Dust from both sides, drawn in to show that this is a way through.
  - name: motes
    offset: [0, 1.35, 0]
    space: local
    prewarm: 2
    emission: {rate: 45}
    shape: {type: sphere, radius: 1.4, from: surface}
    start: {lifetime: 2, size: [0.04, 0.11], color: "#a0d8ff"}
    affectors:
      - {type: towards_point, strength: 1.2, kill_radius: 0.1}
      - {type: orbit, axis: [0, 0, 1], speed: [[0, 30], [1, 240]]}
      - {type: fade_over_life, value: [[0, 0], [0.3, 1], [0.75, 0]]}
    render: {texture: "builtin:star", blend: additive, intensity: 6}
