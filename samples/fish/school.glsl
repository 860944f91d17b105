// Each fish keeps a place in a slowly turning funnel. Waves that neighbours share bend it, and all give way to the hunter.

uniform vec3 hunter;

const float turn = 6.2831853;

vec3 placeAt(float seconds) {
    float level = random(0), depth = random(1) + random(2) - 1.0;
    float radius = mix(1.5, 3.6, level * level) + 0.9 * sin(level * turn / 2.0) + depth * (0.5 + 0.7 * sin(level * turn / 2.0));
    float angle = random(3) * turn + seconds * (1.1 + 0.15 * random(4)) / radius;
    // The fish bunch up, and thin out again.
    angle += 0.3 * sin(2.0 * angle - level * 5.0 + seconds * 0.2);
    vec3 place = vec3(cos(angle) * radius, 1.0 + level * 5.5, -sin(angle) * radius);
    place += 0.45 * sin(place.yzx * vec3(0.8, 0.7, 0.6) + seconds * vec3(0.31, 0.23, 0.27));
    place += 0.03 * sin(seconds * vec3(1.3, 1.7, 1.1) + random(5) * turn);
    place = (transform * vec4(place, 1)).xyz;

    vec3 away = place - hunter;
    return place + away * 1.5 * exp(-0.3 * dot(away, away)) / sqrt(dot(away, away) + 0.05);
}

void start(inout Particle fish) { fish.position = placeAt(time); }

void process(inout Particle fish) {
    vec3 place = placeAt(time);
    // The phase of its tail, which beats faster as it swims faster.
    fish.custom.x = mod(fish.custom.x + 5.0 * dt + 7.0 * distance(place, fish.position), turn);
    fish.position = place;
}
