#include "collision_sweep.h"
#include "triangle_tree.h"

// Sweeps against a mesh go particle by particle, since each takes its own path through the tree. `hitMesh` in
// collision.glsl is the GPU version.
namespace mote::detail {
namespace {

struct MeshHit {
    float fraction = 2;
    float depth = 0;
    glm::vec3 normal{0};
};

/// The corners are relative to the start of the sweep.
void hitTriangle(glm::vec3 a, glm::vec3 b, glm::vec3 c, glm::vec3 step, float radius, MeshHit& first) {
    const glm::vec3 across = glm::cross(b - a, c - a);
    const float area = glm::length(across);
    if (!(area > 0)) return;
    const glm::vec3 normal = across / (glm::dot(a, across) > 0 ? -area : area);
    const float height = -glm::dot(a, normal);
    const float fall = -glm::dot(step, normal);
    if (height - fall >= radius) return;
    const float fraction = height > radius ? (height - radius) / fall : 0;
    // The triangle counts as slightly larger, so that nothing slips through between two triangles.
    const auto isAbove = [&](glm::vec3 point) {
        return std::min({glm::dot(glm::cross(b - a, point - a), across), glm::dot(glm::cross(c - b, point - b), across),
                         glm::dot(glm::cross(a - c, point - c), across)}) >= -1e-4F * area * area;
    };
    // A particle may come round an edge without having been above the face, and must stop before it goes through.
    if (fraction < first.fraction && (isAbove(step * fraction) || (fall > height && isAbove(step * (height / fall)))))
        first = {fraction, std::max(radius - height, 0.0F), normal};
}

}  // namespace

glm::mat3 towardsMesh(const Solid& solid) {
    const glm::mat3 turn = turnOf(solid.axes);
    glm::mat3 axes = solid.axes;
    for (int i = 0; i < 3; i++) {
        if (glm::length(axes[i]) < 1e-6F) axes[i] = turn[i] * 1e-6F;
    }
    return glm::inverse(axes);
}

void sweepMesh(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t begin,
               std::size_t end) {
    if (solid.triangles == nullptr) return;
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    const glm::mat3 toMesh = towardsMesh(solid);
    const glm::vec3 perRadius = glm::abs(toMesh[0]) + glm::abs(toMesh[1]) + glm::abs(toMesh[2]);
    for (std::size_t i = begin; i < end; i++) {
        if (!(hits.active[i] > 0)) continue;
        // The sweep is taken relative to the solid, as that stands at the end of the tick.
        const glm::vec3 surface = solid.moves ? solid.velocity * context.sweep.position[i] : glm::vec3(0);
        const float timeLeft = context.sweep.timeLeft[i];
        const glm::vec3 from =
            context.sweep.position[i] + surface * (context.sweep.seconds[i] + timeLeft) - solid.center;
        const glm::vec3 to = positions[i] + surface * timeLeft - solid.center;
        const float radius = std::max(hits.radius[i], thinnestMeshGap);
        const glm::vec3 start = toMesh * from;
        const glm::vec3 finish = toMesh * to;
        MeshHit first{hits.fraction[i]};
        solid.triangles->forEachNear(
            {glm::min(start, finish) - perRadius * radius, glm::max(start, finish) + perRadius * radius},
            [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
                hitTriangle(solid.axes * a - from, solid.axes * b - from, solid.axes * c - from, to - from, radius,
                            first);
            });
        if (!(first.fraction <= 1 && first.fraction < hits.fraction[i])) continue;
        hits.fraction[i] = first.fraction;
        hits.depth[i] = first.depth;
        hits.normal.set(i, first.normal);
        hits.surfaceVelocity.set(i, surface);
    }
}

}  // namespace mote::detail
