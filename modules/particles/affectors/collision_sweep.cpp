#include "collision_sweep.h"

#include "collision_solid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision_sweep.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

struct Hit {
    F fraction;
    F depth;
    F3 normal;
};

// In the hit functions, `offset` is from the solid's centre to the start of the sweep, and `step` is the sweep.

HWY_INLINE Hit hitPlane(const Solid& plane, F3 offset, F3 step, F radius) {
    const F3 normal = splat(plane.axes[1]);
    const F before = dot(offset, normal) - radius;
    const F after = before + dot(step, normal);
    const F above = max(before, 0);
    return {select(after < 0, over(above, above - after), splat(2)), above - before, normal};
}

/// The point of a capsule's axis that is nearest to `offset`. For a sphere, its centre.
HWY_INLINE F3 spine(const Solid& capsule, F3 offset) {
    const F3 axis = splat(capsule.axes[1]);
    return axis * min(max(dot(offset, axis), -capsule.half.y), splat(capsule.half.y));
}

HWY_INLINE Hit hitRound(const Solid& solid, F3 offset, F3 step, F particleRadius) {
    const F radius = particleRadius + solid.radius;
    const F3 axis = splat(solid.axes[1]);
    F fraction = enterBall(offset - axis * solid.half.y, step, radius);
    F3 outward = offset;
    if (solid.type == Collider::Type::Capsule) {
        const F along = dot(offset, axis);
        const F stepAlong = dot(step, axis);
        const F side = enterBall(offset - axis * along, step - axis * stepAlong, radius);
        fraction = min(fraction, enterBall(offset + axis * solid.half.y, step, radius));
        fraction = min(fraction, select(abs(along + stepAlong * side) <= solid.half.y, side, splat(2)));
        outward = offset - spine(solid, offset);
    }
    const Mask inside = dot(outward, outward) <= radius * radius;
    fraction = select(inside, splat(0), fraction);
    if (!any(fraction <= 1)) return {fraction, fraction, axis};
    const F3 contact = offset + step * fraction;
    return {fraction, select(inside, radius - length(outward), splat(0)),
            unitOr(contact - spine(solid, contact), splat(solid.axes[0]))};
}

HWY_INLINE Hit hitBox(const Solid& box, F3 offset, F3 step, F radius) {
    F enter = splat(-forever);
    F leave = splat(forever);
    F depth = splat(forever);
    F3 entered = splat(glm::vec3(0));
    F3 nearest = entered;
    for (int i = 0; i < 3; i++) {
        const F3 axis = splat(box.axes[i]);
        const F half = radius + box.half[i];
        const F at = dot(offset, axis);
        const F stepAlongAxis = dot(step, axis);
        const F sign = select(stepAlongAxis < 0, -1, 1);
        const F first = over(-half - at * sign, abs(stepAlongAxis));
        entered = select(first > enter, axis * -sign, entered);
        enter = max(enter, first);
        leave = min(leave, over(half - at * sign, abs(stepAlongAxis)));
        nearest = select(half - abs(at) < depth, axis * select(at < 0, -1, 1), nearest);
        depth = min(depth, half - abs(at));
    }
    const Mask inside = depth > 0;
    const F fraction = select((enter <= leave) & !(enter < 0), enter, splat(2));
    return {select(inside, splat(0), fraction), max(depth, 0), select(inside, nearest, entered)};
}

HWY_NOINLINE void sweepVector(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t i,
                              std::size_t end) {
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    const Mask active = (load(hits.active, i) > 0) & lanesBefore(end, i);
    if (!any(active)) return;
    F3 from = load(context.sweep.position, i);
    F3 to = load(positions, i);
    F3 surfaceVelocity = splat(glm::vec3(0));
    if (solid.moves) {
        // The sweep is taken relative to the solid, as that stands at the end of the tick.
        surfaceVelocity = solid.velocity * from;
        const F timeLeft = load(context.sweep.timeLeft, i);
        from = from + surfaceVelocity * (load(context.sweep.seconds, i) + timeLeft);
        to = to + surfaceVelocity * timeLeft;
    }
    const F3 offset = from - splat(solid.center);
    const F radius = load(hits.radius, i);
    const Hit hit = solid.type == Collider::Type::Plane ? hitPlane(solid, offset, to - from, radius)
                    : solid.type == Collider::Type::Box ? hitBox(solid, offset, to - from, radius)
                                                        : hitRound(solid, offset, to - from, radius);
    const F known = load(hits.fraction, i);
    const Mask first = active & (hit.fraction <= 1) & (hit.fraction < known);
    if (!any(first)) return;
    store(hits.fraction, i, select(first, hit.fraction, known));
    store(hits.depth, i, select(first, hit.depth, load(hits.depth, i)));
    store(hits.normal, i, select(first, hit.normal, load(hits.normal, i)));
    store(hits.surfaceVelocity, i, select(first, surfaceVelocity, load(hits.surfaceVelocity, i)));
}

/// Most particles are nowhere near the solid, so a cheap test skips them before the exact sweep.
void sweepSolid(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t begin,
                std::size_t end) {
    const VectorArray starts = context.sweep.position;
    const VectorArray ends = vectorsAt(context.channels, PositionX);
    const Numbers radii = hits.radius;
    const F3 center = splat(solid.center);
    const F3 normal = splat(solid.axes[1]);
    const bool isPlane = solid.type == Collider::Type::Plane;
    const bool moves = solid.moves;
    const float reach = solid.radius + glm::length(solid.half);
    for (std::size_t i = begin; i < end; i += lanes) {
        const F3 from = load(starts, i);
        const F3 offset = from - center;
        const F3 step = load(ends, i) - from;
        const F radius = load(radii, i);
        const F ball = radius * 2 + reach;  // A box's corners grow by up to the root of 3 times the radius.
        // (ball + step)² is at most 9/8 ball² + 9 step².
        const Mask isNear = isPlane ? dot(offset, normal) - radius + dot(step, normal) < 0
                                    : dot(offset, offset) < ball * ball * 1.13F + dot(step, step) * 9.1F + tiny;
        if (moves || any(isNear)) sweepVector(context, solid, hits, i, end);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(sweepSolid);

namespace detail {
namespace {

/// An uneven scale stretches a box; spheres and capsules stay round, and take its smallest axis.
Solid place(const Collider& collider, const Pose& pose) {
    Solid solid{.type = collider.type, .center = pose * collider.center};
    const bool isUpright = pose.basis == glm::mat3(1);
    if (collider.type == Collider::Type::Mesh) {
        solid = {
            .type = collider.type, .center = pose.origin, .axes = pose.basis, .triangles = collider.triangles.get()};
    } else if (collider.type == Collider::Type::Plane && isUpright) {
        solid.axes[1] = unitOr(collider.normal, {0, 1, 0});
    } else if (collider.type == Collider::Type::Plane) {
        const glm::mat3 flat = turnYTo(unitOr(collider.normal, {0, 1, 0}));
        const glm::vec3 turned = turnOf(pose.basis) * flat[1];
        const glm::vec3 normal = unitOr(glm::cross(pose.basis * flat[2], pose.basis * flat[0]), turned);
        solid.axes[1] = glm::dot(normal, turned) < 0 ? -normal : normal;
    } else if (collider.type == Collider::Type::Box) {
        solid.axes = turnOf(pose.basis);
        for (int i = 0; i < 3; i++) solid.half[i] = glm::length(pose.basis[i]) * collider.size[i] / 2;
    } else {
        solid.radius = collider.radius * (isUpright ? 1 : smallestScale(pose.basis));
    }
    if (collider.type == Collider::Type::Capsule) {
        const glm::vec3 span = pose.basis * (collider.end - collider.start);
        solid.center = pose * ((collider.start + collider.end) / 2.0F);
        solid.axes = turnYTo(unitOr(span, {0, 1, 0}));
        solid.half.y = glm::length(span) / 2;
    }
    return solid;
}

}  // namespace

Solid solidOf(const Collider& collider, const Pose& from, const Pose& to, float seconds) {
    Solid solid = place(collider, to);
    solid.moves = from != to;
    if (solid.moves) {
        const Pose motion = Pose{turnOf(to.basis), to.origin} * Pose{turnOf(from.basis), from.origin}.rigidInverse();
        const glm::mat3 spin = from.basis == to.basis ? glm::mat3(0) : (motion.basis - glm::mat3(1)) / seconds;
        solid.velocity = {spin, (to.origin - from.origin) / seconds - spin * from.origin};
    }
    return solid;
}

void findHits(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t begin,
              std::size_t end) {
    if (solid.type == Collider::Type::Mesh) return sweepMesh(context, solid, hits, begin, end);
    MOTE_KERNEL(context, sweepSolid)(context, solid, hits, begin, end);
}

void sweepHost(const BlockContext& context, const FirstHits& hits) {
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    std::array<Ray, blockSize> rays;
    std::array<RayHit, blockSize> results;
    std::array<std::size_t, blockSize> owners{};
    std::size_t count = 0;
    context.forEachInstance([&](const BlockInstance& instance) {
        const Pose toWorld = instance.frame->simToWorld();
        for (std::size_t i = instance.begin; i < instance.end; i++) {
            if (hits.active[i] == 0 || context.sweep.position[i] == positions[i]) continue;
            owners[count] = i;
            rays[count++] = {toWorld * context.sweep.position[i], toWorld * positions[i], hits.radius[i]};
        }
    });
    if (count == 0) return;
    context.surroundings.rayCaster(std::span(rays).first(count), std::span(results).first(count));

    for (std::size_t ray = 0; ray < count; ray++) {
        const std::size_t i = owners[ray];
        const RayHit& result = results[ray];
        if (!(result.fraction >= 0 && result.fraction <= 1 && result.fraction < hits.fraction[i]) ||
            !isUsable(result.normal))
            continue;
        hits.fraction[i] = result.fraction;
        hits.depth[i] = 0;
        const Frame& frame =
            context.instances.empty() ? context.frame : *context.instances[context.instanceOfLane[i]].frame;
        hits.normal.set(i, frame.worldToSim().basis * unitOr(result.normal, {0, 1, 0}));
        hits.surfaceVelocity.set(i, glm::vec3(0));
    }
}

}  // namespace detail

}  // namespace mote
#endif
