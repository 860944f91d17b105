// A wave runs from the nose, at +Z, to the tail, and grows on its way.
void vertex(Particle fish, inout Vertex point) {
    float back = 0.5 - point.position.z;
    float wave = fish.custom.x - back * 4.5;
    point.position.x += 0.16 * back * back * sin(wave);
    point.normal.z += point.normal.x * 0.16 * back * (2.0 * sin(wave) - 4.5 * back * cos(wave));
}
