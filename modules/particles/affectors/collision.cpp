#include "affector_fields.h"
#include "collision_response.h"
#include "effect_limits.h"
#include "triangle_tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Particles are put this far outside what they hit, so that rounding doesn't leave them inside.
constexpr float skin = 1e-4F;
/// Above this speed a bounce adds no speed, or a particle between two solids would overflow a float.
constexpr float fastestGain = 1e6F;

/// Coulomb friction: the sliding speed falls by `loss`, which is the friction times the normal impulse.
HWY_INLINE F3 rub(F3 relative, F3 normal, F loss) {
    const F3 sliding = relative - normal * dot(relative, normal);
    const F speed = length(sliding);
    return relative - sliding * over(min(loss, speed), speed);
}

/// Ends each sweep that hit at its contact, and starts a new one there for the rest of the time. True if any hit.
bool respond(const BlockContext& context, const FirstHits& hits, Response& response) {
    const Sweep& sweep = context.sweep;
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    response.struck = {};
    bool anyHit = false;
    const float* fractions = hits.fraction;
    float* active = response.active;
    for (std::size_t i = 0, count = context.count; i < count; i += lanes) {
        const F fraction = load(fractions, i);
        const Mask hit = fraction <= 1;
        store(active, i, select(hit, 1, 0));
        const std::uint64_t hitBits = bitsOf(hit, i, count);
        if (hitBits == 0) continue;
        anyHit = true;

        const F3 normal = load(hits.normal, i);
        const F3 surface = load(hits.surfaceVelocity, i);
        const F3 before = load(sweep.velocity, i);
        const F3 after = load(velocities, i);
        const F seconds = load(sweep.seconds, i);
        const F rest = seconds * (1 - fraction);
        const F3 impact = mix(before, after, fraction);

        // A particle that approaches no faster than forces accelerate it in two ticks is resting on the surface.
        const F approach = max(-dot(impact - surface, normal), 0);
        const F pushedInTwoTicks =
            over(abs(dot(after - before, normal)), max(seconds, 1e-6F)) * (2 * context.tickSeconds);
        const Mask resting = approach <= pushedInTwoTicks + 1e-3F;
        // A resting particle is lifted by less than it falls in a tick, or it would hop when ticks are short.
        const F fall = pushedInTwoTicks * (context.tickSeconds / 4);
        const F lift = select(resting & (fall > 1e-6F), min(fall * 0.25F, splat(skin)), splat(skin));
        const F3 contact =
            mix(load(sweep.position, i), load(positions, i), fraction) + normal * (load(hits.depth, i) + lift);
        const F friction = load(response.friction, i);
        const F bounce = min(load(response.bounce, i), select(approach > fastestGain, 1, forever));
        const F push = approach * (select(resting, splat(0), bounce) + 1);
        const F3 rebound = rub(impact - surface + normal * push, normal, friction * push);
        const F3 free = rebound + (after - impact);
        const F support = select(resting, max(-dot(free, normal), 0), splat(0));
        const F3 last = rub(free + normal * support, normal, friction * support);
        // A particle that is still hitting things after the last round is wedged, and goes with the surface.
        const F3 travel = response.isLastRound ? surface : surface + (rebound + last) * 0.5F;

        response.struck[i / 64] |= (response.kills ? hitBits : bitsOf(hit & !resting, i, count)) << i % 64;
        store(response.impactVelocity, i, impact);
        store(response.rebound, i, surface + rebound);
        store(sweep.position, i, select(hit, contact, load(sweep.position, i)));
        store(sweep.velocity, i, select(hit, response.kills ? impact : surface + rebound, before));
        store(sweep.seconds, i, select(hit, rest, seconds));
        store(positions, i, select(hit, contact + travel * rest, load(positions, i)));
        store(velocities, i, select(hit, surface + last, after));
    }
    return anyHit;
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(respond);

namespace detail {
namespace {

/// Enough for a corner of three walls.
constexpr int maxBouncesPerTick = 4;

template <class Visit>
void forEachOwnSolid(const Collision& collision, const BlockContext& context, const Frame& frame, Visit visit) {
    if (collision.colliders.empty()) return;
    const Pose own = context.poseOf(collision.space, frame);
    for (const Collider& collider : collision.colliders) visit(solidOf(collider, own, own, context.tickSeconds));
}

Solid sceneSolid(const BlockContext& context, const BlockInstance& instance, const Placed<Collider>& placed) {
    const Pose toSim = instance.frame->worldToSim();
    return solidOf(placed.thing, toSim * mixPoses(placed.from, placed.to, instance.tickStart),
                   toSim * mixPoses(placed.from, placed.to, instance.tickEnd), context.tickSeconds);
}

/// A box in world space, outside of which the sweeps of `row` can hit nothing.
Bounds reachOfSweeps(const BlockContext& context, const BlockInstance& row, const FirstHits& hits) {
    Bounds bounds = boundsOf(context, context.sweep.position, row.begin, row.end);
    bounds.add(boundsOf(context, vectorsAt(context.channels, PositionX), row.begin, row.end));
    const Numbers radii = hits.radius;
    const float radius =
        radii.each != nullptr ? *std::max_element(radii.each + row.begin, radii.each + row.end) : radii.all;
    // A box's corners grow by up to the root of 3 times the radius, and a rotating solid's reach doubles that.
    bounds = bounds.grownBy(4 * radius);
    return context.frame.isLocal ? transformed(row.frame->simToWorld(), bounds) : bounds;
}

/// Calls `sweep(row)` for each row: a range of particles of neighbouring instances that meet the same solids. Rows with
/// nothing left to sweep are skipped.
template <class AreAlike, class SweepRow>
void forEachRow(const BlockContext& context, const FirstHits& hits, AreAlike areAlike, SweepRow sweep) {
    BlockInstance row = context.firstInstance();
    const auto finish = [&] {
        if (std::any_of(hits.active + row.begin, hits.active + row.end, [](float active) { return active > 0; }))
            sweep(row);
    };
    for (std::size_t n = 1; n < context.instances.size(); n++) {
        if (areAlike(row, context.instances[n])) {
            row.end = context.instances[n].end;
        } else {
            finish();
            row = context.instances[n];
        }
    }
    finish();
}

void sweepScene(const BlockContext& context, const FirstHits& hits) {
    const PlacedSet<Collider>& colliders = context.surroundings.colliders;
    const auto shareSolids = [&](const BlockInstance& a, const BlockInstance& b) {
        return !colliders.needsBroadPhase() && !context.frame.isLocal && a.tickStart == b.tickStart &&
               a.tickEnd == b.tickEnd;
    };
    // An emitter in slow motion spans several world ticks at once, and a moving solid's bounds cover only one.
    const auto isCovered = [&](const BlockInstance& row) { return !colliders.hasMovers || row.tickStart >= 0; };
    if (colliders.needsBroadPhase() && !context.frame.isLocal && !context.instances.empty() &&
        std::all_of(context.instances.begin(), context.instances.end(), isCovered) &&
        !colliders.tree.overlapsAny(reachOfSweeps(context, {.end = static_cast<std::uint32_t>(context.count)}, hits)))
        return;
    forEachRow(context, hits, shareSolids, [&](const BlockInstance& row) {
        const auto sweep = [&](const Placed<Collider>& placed) {
            findHits(context, sceneSolid(context, row, placed), hits, row.begin, row.end);
        };
        if (colliders.needsBroadPhase() && isCovered(row))
            return colliders.forEachNear(reachOfSweeps(context, row, hits), sweep);
        std::for_each(colliders.all.begin(), colliders.all.end(), sweep);
    });
}

void sweepAll(const Collision& collision, const BlockContext& context, const FirstHits& hits) {
    fill(context, hits.fraction, 2.0F);
    const bool isLocal = context.frame.isLocal;
    const auto shareOwnSolids = [&](const BlockInstance& a, const BlockInstance& b) {
        return collision.space == Space::Local ? a.frame->emitterToSim() == b.frame->emitterToSim() : !isLocal;
    };
    if (!collision.colliders.empty()) {
        forEachRow(context, hits, shareOwnSolids, [&](const BlockInstance& row) {
            forEachOwnSolid(collision, context, *row.frame,
                            [&](const Solid& solid) { findHits(context, solid, hits, row.begin, row.end); });
        });
    }
    if (!collision.scene) return;
    if (!context.surroundings.colliders.all.empty()) sweepScene(context, hits);
    const Surroundings& around = context.surroundings;
    if (around.rayCaster && (!context.isBetweenTicks || around.castsRaysBetweenTicks)) sweepHost(context, hits);
}

void noteImpacts(BlockContext& context, const FirstHits& hits, const Response& response) {
    float* counts = context.channels[Hits];
    for (std::size_t word = 0; word < response.struck.size(); word++) {
        forEachBit(response.struck[word], word * 64, [&](std::size_t i) {
            const auto occurrence =
                static_cast<std::uint32_t>(counts != nullptr ? std::clamp(counts[i]++, 0.0F, 1e9F) : 0);
            if (context.contacts != nullptr) {
                context.contacts->push_back({static_cast<std::uint32_t>(i), occurrence,
                                             context.sweep.seconds[i] + context.sweep.timeLeft[i],
                                             context.sweep.position[i], response.impactVelocity[i], response.rebound[i],
                                             hits.normal[i], static_cast<std::uint32_t>(context.contacts->size())});
            }
            if (response.kills) context.killOnSweep(i, 0);
        });
    }
}

}  // namespace
}  // namespace detail

void Collision::describe(Fields& fields) {
    fields.add("colliders", colliders)
        .startsAs("[{type: plane}]")
        .help("Colliders that only this emitter's particles hit.");
    fields.add("scene", scene).help("Particles also hit the world's colliders, and the host's physics.");
    fields.add("bounce", bounce)
        .between(0, 2)
        .help("Restitution: the fraction of the speed into the surface that comes back out.");
    fields.add("friction", friction)
        .between(0, 100)
        .help("The coefficient of sliding friction. Ice is 0.05, rubber 1.");
    fields.add("radius", radius).unit("m").atLeast(0).help("How far particles keep from the surface.");
    fields.add("kill", kill).help("Particles die where they hit.");
    detail::describeSpace(fields, space);
    fields.add("depth", depth)
        .advanced()
        .help("Particles also hit what the camera sees, by the depth buffer. Only on the GPU.");
    fields.add("thickness", thickness)
        .advanced()
        .unit("m")
        .above(0)
        .help("With `depth`: how thick the surfaces in the depth buffer are taken to be.");
    fields.require(scene || depth || !colliders.empty(), "colliders",
                   "collision needs 'colliders', `scene: true` or `depth: true`");
    fields.require(colliders.size() <= limits::listLength, "colliders", "more than 256 colliders");
}

Status Collision::prepare(const Files& files) {
    for (Collider& collider : colliders) {
        if (collider.type == Collider::Type::Mesh && collider.file.path.empty() && !collider.triangles)
            return Diagnostic{.message = "a mesh collider needs a 'file'"};
        if (Status read = collider.prepare(files); !read) return read;
    }
    return {};
}

std::vector<std::string> Collision::channels() const {
    if (kill) return {};
    return {"hits"};
}

void Collision::constrain(ParticleBlock& particles) const {
    detail::BlockContext& context = *particles.context;
    detail::Scratch& scratch = context.scratch;
    detail::Response response{particles.read(bounce), particles.read(friction), kill, false, scratch.take(), {},
                              scratch.takeVectors(),  scratch.takeVectors()};
    const Numbers ownRadii = particles.read(radius);
    Numbers radii = ownRadii.all * context.scale.all;
    if (ownRadii.each != nullptr || context.scale.each != nullptr) {
        float* scaled = scratch.take();
        detail::fill(context, scaled, ownRadii);
        detail::multiply(context, scaled, context.scale);
        radii = scaled;
    }
    const detail::FirstHits hits{response.active,      radii, scratch.take(), scratch.take(), scratch.takeVectors(),
                                 scratch.takeVectors()};

    detail::fill(context, response.active, context.sweep.seconds);
    for (int round = 1; round <= detail::maxBouncesPerTick; round++) {
        response.isLastRound = round == detail::maxBouncesPerTick;
        detail::sweepAll(*this, context, hits);
        if (!MOTE_KERNEL(context, respond)(context, hits, response)) break;
        detail::noteImpacts(context, hits, response);
        if (kill) break;
    }
}

void Collision::constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const {
    const auto add = [&list](const detail::Solid& solid) {
        list.emplace_back(solid.center, static_cast<float>(solid.type));
        for (int i = 0; i < 3; i++) list.emplace_back(solid.axes[i], solid.half[i]);
        const std::span<const glm::vec4> tree =
            solid.triangles != nullptr ? solid.triangles->items() : std::span<const glm::vec4>();
        for (int i = 0; i < 3; i++) list.emplace_back(solid.velocity.basis[i], tree.empty() ? 0 : 3 + tree.size());
        list.emplace_back(solid.velocity.origin, solid.radius);
        for (int i = 0; i < 3 && !tree.empty(); i++) list.emplace_back(detail::towardsMesh(solid)[i], 0);
        list.insert(list.end(), tree.begin(), tree.end());
    };
    const detail::BlockContext& context = *particles.context;
    detail::forEachOwnSolid(*this, context, context.frame, add);
    if (!scene) return;
    for (const detail::Placed<Collider>& placed : context.surroundings.colliders.all)
        add(detail::sceneSolid(context, context.firstInstance(), placed));
}

Glsl Collision::glsl() const {
    constexpr std::string_view functions =
#include "collision.glsl.inc"
        ;
    return {.functions = functions,
            .constrain =
                "collide(self.bounce, self.friction, self.radius * scale, self.kill, self.depth ? self.thickness * "
                "scale : 0.0);",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
