// Each star runs on an ellipse, and each ellipse is turned a little further than the one inside it. Where they crowd
// together there is a spiral arm, which stays while the stars pass through it.

uniform uint count = 1000000u;  // Stars beyond this count are removed.
uniform float inner;            // No orbit is smaller.
uniform float reach;            // Stars thin out by a factor of e over this distance.
uniform float height;
uniform float arms;    // The fraction of stars that keep to the arms.
uniform float lag;     // Angle of an arm's stars behind its ridge, in radians.
uniform float warmth;  // 1 makes the stars near the middle old and yellow.

const float turn = 6.2831853;

// Around 0, and mostly within 1.
float bell(int purpose) { return random(purpose) + random(purpose + 1) + random(purpose + 2) - 1.5; }

float orbitSize() { return inner - reach * log(mix(0.1, 1.0, random(0)) * mix(0.1, 1.0, random(1))); }

vec3 placeAt(float seconds) {
    float size = orbitSize();
    float freely = random(2) * turn + seconds * 0.5 / (size + 1.0);
    float inArm = floor(random(2) * 2.0) * turn / 2.0 + 0.75 + lag + bell(10) * 0.5 + 0.12 * sin(size * 5.0);
    float angle = random(3) < arms ? inArm : freely;
    float twist = -3.6 * log(size + 1.0) + seconds * 0.03;
    float squeeze = 1.0 - 0.25 * smoothstep(0.2, 1.6, size) * (1.0 - smoothstep(7.0, 14.0, size));
    vec2 onOrbit = vec2(cos(angle), sin(angle) * squeeze) * size * (1.0 + 0.07 * bell(20));
    vec2 inDisc = mat2(cos(twist), sin(twist), -sin(twist), cos(twist)) * onOrbit;
    float bulge = 1.0 + 6.0 * exp(-size * size * 0.4);
    return (transform * vec4(inDisc.x, bell(30) * height * bulge, -inDisc.y, 1)).xyz;
}

void start(inout Particle star) {
    star.position = placeAt(time);
    float youth = smoothstep(0.3, 4.5, orbitSize() + bell(40));
    star.color.rgb = mix(star.color.rgb, vec3(1.0, 0.8, 0.55), warmth * (1.0 - youth));
}

void process(inout Particle star) {
    star.position = placeAt(time);
    star.alive = star.index < count;
}
