uniform float a;

void start(inout Particle p) { p.custom.x = a + 0.0 * random(0); }

void process(inout Particle p) {
    float all = dt + time + life + scale + transform[3].x + p.velocity.x + p.age + p.lifetime + p.size + p.stretch.x +
                p.color.a + p.rotation.z + p.spin.z + p.orientation.w + float(p.id);
    p.position = vec3(p.custom.x, float(p.index), 0.0 * all);
    p.alive = true;
}
