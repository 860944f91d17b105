// The GPU version of collision.cpp and its sweeps. Each solid is eight constants, and a mesh has more after those.

struct Solid {
    int type;  // Plane, sphere, box, capsule, mesh.
    vec3 center;
    mat3 axes;
    vec3 halves;
    float radius;
    mat3 turning;  // The solid's velocity at a point is `turning * point + sliding`.
    vec3 sliding;
    int more;  // How many constants follow.
};

struct Hit {
    float fraction;
    float depth;
    vec3 normal;
    vec3 surface;
};

Solid solidAt(int at) {
    vec4 c[8];
    for (int k = 0; k < 8; k++) c[k] = constant(at + k);
    return Solid(int(c[0].w), c[0].xyz, mat3(c[1].xyz, c[2].xyz, c[3].xyz), vec3(c[1].w, c[2].w, c[3].w), c[7].w,
                 mat3(c[4].xyz, c[5].xyz, c[6].xyz), c[7].xyz, int(c[4].w));
}

// In the hit functions, `offset` is from the solid's centre to the start of the sweep, and `way` is the sweep.

Hit hitPlane(vec3 normal, vec3 offset, vec3 way, float radius) {
    float before = dot(offset, normal) - radius;
    float after = before + dot(way, normal);
    float above = max(before, 0.0);
    return Hit(after < 0.0 ? over(above, above - after) : 2.0, above - before, normal, vec3(0));
}

vec3 spine(Solid solid, vec3 offset) { return solid.axes[1] * clamp(dot(offset, solid.axes[1]), -solid.halves.y, solid.halves.y); }

Hit hitRound(Solid solid, vec3 offset, vec3 way, float radius) {
    radius += solid.radius;
    vec3 axis = solid.axes[1];
    float fraction = enterBall(offset - axis * solid.halves.y, way, radius);
    if (solid.type == 3) {
        float along = dot(offset, axis);
        float wayAlong = dot(way, axis);
        float side = enterBall(offset - axis * along, way - axis * wayAlong, radius);
        fraction = min(fraction, enterBall(offset + axis * solid.halves.y, way, radius));
        if (abs(along + wayAlong * side) <= solid.halves.y) fraction = min(fraction, side);
    }
    vec3 outward = offset - spine(solid, offset);
    bool inside = dot(outward, outward) <= radius * radius;
    if (inside) fraction = 0.0;
    vec3 contact = offset + way * fraction;
    return Hit(fraction, inside ? radius - length(outward) : 0.0,
               unitOr(contact - spine(solid, contact), solid.axes[0]), vec3(0));
}

Hit hitBox(Solid box, vec3 offset, vec3 way, float radius) {
    float enter = -3e38, leave = 3e38, depth = 3e38;
    vec3 entered = vec3(0), nearest = vec3(0);
    for (int k = 0; k < 3; k++) {
        float reach = radius + box.halves[k];
        float at = dot(offset, box.axes[k]);
        float wayAlongAxis = dot(way, box.axes[k]);
        float heading = wayAlongAxis < 0.0 ? -1.0 : 1.0;
        float first = over(-reach - at * heading, abs(wayAlongAxis));
        if (first > enter) entered = box.axes[k] * -heading;
        enter = max(enter, first);
        leave = min(leave, over(reach - at * heading, abs(wayAlongAxis)));
        if (reach - abs(at) < depth) nearest = box.axes[k] * (at < 0.0 ? -1.0 : 1.0);
        depth = min(depth, reach - abs(at));
    }
    if (depth > 0.0) return Hit(0.0, depth, nearest, vec3(0));
    return Hit(enter <= leave && enter >= 0.0 ? enter : 2.0, 0.0, entered, vec3(0));
}

bool isAboveTriangle(vec3 a, vec3 b, vec3 c, vec3 across, vec3 point) {
    return min(min(dot(cross(b - a, point - a), across), dot(cross(c - b, point - b), across)),
               dot(cross(a - c, point - c), across)) >= -1e-4 * dot(across, across);
}

void hitTriangle(vec3 a, vec3 b, vec3 c, vec3 way, float radius, inout Hit first) {
    vec3 across = cross(b - a, c - a);
    float area = length(across);
    if (!(area > 0.0)) return;
    vec3 normal = across / (dot(a, across) > 0.0 ? -area : area);
    float height = -dot(a, normal), fall = -dot(way, normal);
    if (height - fall >= radius) return;
    float fraction = height > radius ? (height - radius) / fall : 0.0;
    if (fraction < first.fraction && (isAboveTriangle(a, b, c, across, way * fraction) ||
                                (fall > height && isAboveTriangle(a, b, c, across, way * (height / fall)))))
        first = Hit(fraction, max(radius - height, 0.0), normal, vec3(0));
}

// From `start` on, the constants are the matrix into the mesh's own space, and then the items of its TriangleTree.
Hit hitMesh(Solid mesh, int start, vec3 offset, vec3 way, float radius) {
    Hit first = Hit(2.0, 0.0, vec3(0), vec3(0));
    if (mesh.more == 0) return first;
    radius = max(radius, 1e-3);
    mat3 toMesh = mat3(constant(start).xyz, constant(start + 1).xyz, constant(start + 2).xyz);
    vec3 from = toMesh * offset, to = toMesh * (offset + way);
    vec3 reach = (abs(toMesh[0]) + abs(toMesh[1]) + abs(toMesh[2])) * radius;
    int trianglesLeft = 0;
    for (int at = start + 3; at < start + mesh.more;) {
        vec4 one = constant(at), two = constant(at + 1);
        if (trianglesLeft > 0) {
            hitTriangle(mesh.axes * one.xyz - offset, mesh.axes * two.xyz - offset, mesh.axes * constant(at + 2).xyz - offset, way, radius, first);
            trianglesLeft--;
            at += 3;
        } else if (all(lessThanEqual(min(from, to) - reach, two.xyz)) && all(greaterThanEqual(max(from, to) + reach, one.xyz))) {
            trianglesLeft = int(two.w);
            at += 2;
        } else {
            at = start + 3 + int(one.w);
        }
    }
    return first;
}

// The depth buffer's surface at the end of the sweep counts as a plane, if the sweep ends at most `thickness` behind
// it.
Hit hitDepth(float radius, float thickness) {
    vec3 point, normal;
    if (!surfaceBehind(p.position, point, normal)) return Hit(2.0, 0.0, vec3(0), vec3(0));
    Hit hit = hitPlane(normal, sweepFrom - point, p.position - sweepFrom, radius);
    if (hit.depth > thickness || distance(point, p.position) > thickness + radius + distance(sweepFrom, p.position))
        hit.fraction = 2.0;
    return hit;
}

Hit firstHit(float radius, float thickness) {
    Hit first = Hit(2.0, 0.0, vec3(0), vec3(0));
    if (thickness > 0.0) first = hitDepth(radius, thickness);
    for (int at = 0; at < constantCount();) {
        Solid solid = solidAt(at);
        vec3 surface = solid.turning * sweepFrom + solid.sliding;
        vec3 from = sweepFrom + surface * (sweepSeconds + timeLeft);
        vec3 way = p.position + surface * timeLeft - from;
        Hit hit;
        if (solid.type == 0) {
            hit = hitPlane(solid.axes[1], from - solid.center, way, radius);
        } else if (solid.type == 2) {
            hit = hitBox(solid, from - solid.center, way, radius);
        } else if (solid.type == 4) {
            hit = hitMesh(solid, at + 8, from - solid.center, way, radius);
        } else {
            hit = hitRound(solid, from - solid.center, way, radius);
        }
        at += 8 + solid.more;
        hit.surface = surface;
        if (hit.fraction <= 1.0 && hit.fraction < first.fraction) first = hit;
    }
    return first;
}

vec3 rub(vec3 relative, vec3 normal, float loss) {
    vec3 sliding = relative - normal * dot(relative, normal);
    float speed = length(sliding);
    return relative - sliding * over(min(loss, speed), speed);
}

void collide(float bounce, float friction, float radius, bool kills, float thickness) {
    const float skin = 1e-4;
    if (sweepSeconds <= 0.0) return;
    for (int bounces = 1; bounces <= 4; bounces++) {
        Hit hit = firstHit(radius, thickness);
        if (hit.fraction > 1.0) return;
        vec3 normal = hit.normal, before = sweepVelocity, after = p.velocity;
        vec3 impact = before + (after - before) * hit.fraction;
        float approach = max(-dot(impact - hit.surface, normal), 0.0);
        float pushedInTwoTicks = abs(dot(after - before, normal)) / max(sweepSeconds, 1e-6) * (2.0 * tick.seconds);
        bool resting = approach <= pushedInTwoTicks + 1e-3;
        float fall = pushedInTwoTicks * (tick.seconds / 4.0);
        float lift = resting && fall > 1e-6 ? min(fall * 0.25, skin) : skin;
        vec3 contact = sweepFrom + (p.position - sweepFrom) * hit.fraction + normal * (hit.depth + lift);
        float push = approach * (resting ? 1.0 : (approach > 1e6 ? min(bounce, 1.0) : bounce) + 1.0);
        vec3 rebound = rub(impact - hit.surface + normal * push, normal, friction * push);
        vec3 unheld = rebound + (after - impact);
        float support = resting ? max(-dot(unheld, normal), 0.0) : 0.0;
        vec3 last = rub(unheld + normal * support, normal, friction * support);

        sweepFrom = contact;
        sweepVelocity = kills ? impact : hit.surface + rebound;
        sweepSeconds *= 1.0 - hit.fraction;
        p.position = contact + (bounces == 4 ? hit.surface : hit.surface + (rebound + last) * 0.5) * sweepSeconds;
        p.velocity = hit.surface + last;
        if (kills || !resting) noteImpact(impact, hit.surface + rebound, normal);
        if (kills) {
            killOnSweep(0.0);
            return;
        }
    }
}
