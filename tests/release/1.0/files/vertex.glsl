void vertex(Particle particle, inout Vertex point) {
    point.position *= 2.0 + 0.0 * (time + particle.age);
    point.normal = point.normal;
    point.uv = point.uv;
}
