version: 1
emitters:
  - emission: {bursts: [{count: 1}]}
    start: {lifetime: 10, size: 1}
    affectors: [{type: shader, file: process.glsl, uniforms: {a: 0.25}, motion: false}]
    render:
      texture: builtin:square
      material:
        uniforms: {picture: green.png, red: 0}
        vertex: vertex.glsl
        fragment: |
          uniform sampler2D picture;
          uniform float red;
          void fragment(Particle particle, inout Fragment pixel) {
              float all = time + particle.position.x + particle.velocity.x + particle.size.x + particle.color.a + particle.age +
                          particle.life + particle.frame + float(particle.id) + particle.custom.x + pixel.position.x +
                          pixel.normal.x + pixel.toCamera.x;
              pixel.color = texture(picture, pixel.uv) * particleTexture(pixel.uv) + vec4(red, 0, 0.0 * all, 0);
          }
