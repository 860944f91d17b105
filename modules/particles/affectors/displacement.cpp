#include "affector_fields.h"
#include "path_line.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "displacement.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

// The affectors that set where a particle is, rather than how fast it goes. Each remembers how far it has displaced a
// particle, in the affector's own space, and adds the change in that displacement to the motion.
HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void takeRest(std::size_t count, Vectors wanted, VectorArray done, VectorArray rest) {
    for (std::size_t i = 0; i < count; i += lanes) {
        store(rest, i, load(wanted, i) - load(done, i));
        store(done, i, load(wanted, i));
    }
}

/// Adds the motion that covers `ways` within the tick. A particle that dies within the tick has less time for that.
void coverWay(const ParticleBlock& particles, Vectors ways) {
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F seconds = min(load(particles.dt, i), load(particles.lifetime, i) - load(particles.age, i));
        add(particles.motion, i, load(ways, i) * select(seconds > 0, over(splat(1), seconds), splat(0)));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(takeRest);
HWY_EXPORT(coverWay);

namespace {

std::vector<std::string> displacementChannels() { return {".x", ".y", ".z"}; }

/// The change from the last displacement to `wanted`, in the simulation's space. The world's axes have no scale of
/// their own, so with `scales` a displacement in world space is multiplied by the emitter's scale.
Vectors wayTo(const ParticleBlock& particles, const Vectors& wanted, Space space, bool scales) {
    const detail::BlockContext& context = *particles.context;
    const VectorArray rest = context.scratch.takeVectors();
    MOTE_KERNEL(context, takeRest)
    (particles.count, wanted, {particles.channel(".x"), particles.channel(".y"), particles.channel(".z")}, rest);
    if (scales && space == Space::World) {
        for (float* part : {rest.x, rest.y, rest.z}) detail::multiply(context, part, context.scale);
    }
    return detail::displacementIn(context, rest, space);
}

/// A copy of the block's context in which curves over life are read at the end of the step.
detail::BlockContext atEndOfStep(const ParticleBlock& particles) {
    detail::BlockContext context = *particles.context;
    context.lifeArray = context.scratch.take();
    context.leadFraction = 1;
    context.knowsLife = false;
    return context;
}

}  // namespace

void MoveOverLife::describe(Fields& fields) {
    fields.add("value", value).unit("m").help("How far the particle is from where it would otherwise be.");
    detail::describeSpace(fields, space);
}

std::vector<std::string> MoveOverLife::channels() const { return displacementChannels(); }

void MoveOverLife::init(ParticleBlock& particles) const {
    detail::addProduct(*particles.context, particles.position, wayTo(particles, particles.read(value), space, true),
                       1.0F);
}

void MoveOverLife::steer(ParticleBlock& particles) const {
    detail::BlockContext atEnd = atEndOfStep(particles);
    const Vectors wanted = Block{particles.count, particles.id, &atEnd}.read(value);
    MOTE_KERNEL(atEnd, coverWay)(particles, wayTo(particles, wanted, space, true));
}

Glsl MoveOverLife::glsl() const {
    return {.init = R"(
        vec3 wanted = self.value;
        int space = self.space;
        p.position += mat3(poseOf(space)) * wanted * (space == spaceWorld ? scale : 1.0);
        channel(".x") = wanted.x; channel(".y") = wanted.y; channel(".z") = wanted.z;
    )",
            .steer = R"(
        float ownLife = life;
        life = (p.age + dt) / p.lifetime;
        vec3 wanted = self.value;
        life = ownLife;
        int space = self.space;
        moteCoverWay(mat3(poseOf(space)) * (wanted - vec3(channel(".x"), channel(".y"), channel(".z"))) * (space == spaceWorld ? scale : 1.0));
        channel(".x") = wanted.x; channel(".y") = wanted.y; channel(".z") = wanted.z;
    )",
            .writes = Writes::Nothing};
}

void FollowPath::describe(Fields& fields) {
    detail::describePath(fields, points, closed);
    fields.add("progress", progress)
        .between(-1e4, 1e4)
        .help(
            "How far along the path a particle is, as a fraction of its length. On a closed path, 2 is twice around.");
    detail::describeSpace(fields, space);
}

std::vector<std::string> FollowPath::channels() const { return displacementChannels(); }

void FollowPath::init(ParticleBlock& particles) const {
    const detail::BlockContext& context = *particles.context;
    const VectorArray wanted = detail::placesOnPath(context, points, closed, particles.read(progress)).position;
    detail::addProduct(context, particles.position, wayTo(particles, wanted, space, false), 1.0F);
    if (space == Space::Local) return;
    // In world space, the path starts from the world's origin instead of the emitter's.
    const Vectors worldOrigin = context.vectorPerInstance(
        [&](const detail::BlockInstance& own) { return context.poseOf(Space::World, *own.frame).origin; });
    const Vectors ownOrigin = context.isInParents ? detail::fromOwnFrames(context, {}, detail::Quantity::Point)
                                                  : context.vectorPerInstance([](const detail::BlockInstance& own) {
                                                        return own.frame->emitterToSim().origin;
                                                    });
    detail::addProduct(context, particles.position, worldOrigin, 1.0F);
    detail::addProduct(context, particles.position, ownOrigin, -1.0F);
}

void FollowPath::steer(ParticleBlock& particles) const {
    detail::BlockContext atEnd = atEndOfStep(particles);
    const Numbers fractions = Block{particles.count, particles.id, &atEnd}.read(progress);
    const VectorArray wanted = detail::placesOnPath(atEnd, points, closed, fractions).position;
    MOTE_KERNEL(atEnd, coverWay)(particles, wayTo(particles, wanted, space, false));
}

Glsl FollowPath::glsl() const {
    return {.functions = detail::pathGlsl,
            .init = R"(
        vec3 way, wanted = moteOnPath(self.progress, self.closed, way);
        p.position += point(wanted, self.space) - point(vec3(0), spaceLocal);
        channel(".x") = wanted.x; channel(".y") = wanted.y; channel(".z") = wanted.z;
    )",
            .steer = R"(
        float ownLife = life;
        life = (p.age + dt) / p.lifetime;
        vec3 way, wanted = moteOnPath(self.progress, self.closed, way);
        life = ownLife;
        moteCoverWay(mat3(poseOf(self.space)) * (wanted - vec3(channel(".x"), channel(".y"), channel(".z"))));
        channel(".x") = wanted.x; channel(".y") = wanted.y; channel(".z") = wanted.z;
    )",
            .writes = Writes::Nothing};
}

void FollowPath::constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const {
    const detail::PathLine line(*particles.context, particles.context->inputs, points, closed);
    list.insert(list.end(), line.nodes().begin(), line.nodes().end());
}

}  // namespace mote
#endif
