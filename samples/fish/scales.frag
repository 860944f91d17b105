// A dark back, and silver flanks that flash when they mirror the sun.
uniform vec3 sun;
uniform float shine;

void fragment(Particle fish, inout Fragment pixel) {
    vec3 skin = mix(vec3(0.1, 0.24, 0.34), vec3(0.8, 0.9, 0.95), smoothstep(0.15, 0.5, pixel.uv.y));
    float flash = pow(max(dot(reflect(-pixel.toCamera, pixel.normal), normalize(sun)), 0.0), 10.0);
    pixel.color.rgb *= skin + shine * flash * smoothstep(0.1, 0.4, pixel.uv.y);
}
