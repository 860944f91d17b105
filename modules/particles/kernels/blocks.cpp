#include <mote/blocks.h>

#include <stdexcept>

#include "block_context.h"
#include "hash.h"

namespace mote {
namespace {

std::array<Numbers, 4> evaluate(const Block& block, const void* value) {
    const detail::ComponentProgram& component = *block.context->component;
    return block.context->sample(component.samplerOf(value));
}

Vectors evaluateVectors(const Block& block, const void* value) {
    const std::array<Numbers, 4> parts = evaluate(block, value);
    return {parts[0], parts[1], parts[2]};
}

/// Applies `poseOf(frame)` of each particle's own instance.
template <class PoseOf>
Vectors transformByInstance(const detail::BlockContext& context, const Vectors& points, PoseOf poseOf) {
    using detail::BlockInstance;
    if (detail::isUniform(points))
        return context.vectorPerInstance([&](const BlockInstance& own) { return poseOf(*own.frame) * points[0]; });
    const std::array<Numbers, 12> parts = context.perInstance<12>(
        [&](const BlockInstance& own) { return std::bit_cast<std::array<float, 12>>(poseOf(*own.frame)); });
    std::array<Vectors, 4> poses;
    for (std::size_t i = 0; i < poses.size(); i++) poses[i] = {parts[3 * i], parts[3 * i + 1], parts[3 * i + 2]};
    return detail::transform(context, poses, points);
}

}  // namespace

Numbers Block::read(const Value<float>& value) const { return evaluate(*this, &value)[0]; }
Vectors Block::read(const Value<glm::vec2>& value) const { return evaluateVectors(*this, &value); }
Vectors Block::read(const Value<glm::vec3>& value) const { return evaluateVectors(*this, &value); }
Vectors Block::read(const Value<Angles>& value) const { return evaluateVectors(*this, &value); }
Vectors Block::read(const Value<PerAxis>& value) const { return evaluateVectors(*this, &value); }

Colors Block::read(const Value<Color>& value) const {
    const std::array<Numbers, 4> parts = evaluate(*this, &value);
    return {parts[0], parts[1], parts[2], parts[3]};
}

const float* Block::random(unsigned purpose) const {
    return context->random(detail::combine(context->component->salt, purpose));
}

float* Block::channel(std::string_view name) const {
    for (const auto& named : context->component->channels) {
        if (named.name == name) return context->channels[named.channel];
    }
    throw std::logic_error("'" + std::string(context->component->type->name) + "' uses the channel '" +
                           std::string(name) + "', which its channels() doesn't list");
}

glm::vec3 ParticleBlock::point(glm::vec3 where, Space space) const { return context->poseOf(space) * where; }

Vectors ParticleBlock::point(const Value<glm::vec3>& value, Space space) const {
    if (context->isInParents && space == Space::Local)
        return fromOwnFrames(*context, read(value), detail::Quantity::Point);
    if (context->instances.empty() || (space == Space::World && !context->frame.isLocal))
        return detail::transform(*context, context->poseOf(space), read(value));
    if (space == Space::Local)
        return transformByInstance(*context, read(value),
                                   [](const detail::Frame& frame) { return frame.emitterToSim(); });
    return transformByInstance(*context, read(value),
                               [&](const detail::Frame& frame) { return context->poseOf(space, frame); });
}

glm::vec3 ParticleBlock::direction(glm::vec3 vector, Space space) const {
    return context->frame.turnFrom(space) * vector;
}

Vectors ParticleBlock::direction(const Value<glm::vec3>& value, Space space) const {
    if (context->isInParents && space == Space::Local)
        return fromOwnFrames(*context, read(value), detail::Quantity::Direction);
    if (context->instances.empty() || (space == Space::Local) == context->frame.isLocal)
        return detail::transform(*context, {context->frame.turnFrom(space)}, read(value));
    return transformByInstance(*context, read(value),
                               [space](const detail::Frame& frame) { return detail::Pose{frame.turnFrom(space)}; });
}

Vectors detail::displacementIn(const BlockContext& context, const Vectors& vectors, Space space) {
    if (context.isInParents && space == Space::Local) return fromOwnFrames(context, vectors, Quantity::Displacement);
    if (context.instances.empty()) return transform(context, Pose{context.poseOf(space).basis}, vectors);
    return transformByInstance(context, vectors,
                               [&](const Frame& frame) { return Pose{context.poseOf(space, frame).basis}; });
}

void ParticleBlock::kill(std::size_t i) const {
    if (i < count) context->dead[i / 64] |= std::uint64_t{1} << i % 64;
}

detail::Pose detail::BlockContext::poseOf(Space space, const Frame& emitterFrame) const {
    if (space == Space::Local) return emitterFrame.emitterToSim();
    return emitterFrame.worldToSim() * Pose{emitterFrame.fileAxes(), glm::vec3(-origin())};
}

void detail::BlockContext::killOnSweep(std::size_t i, float fraction) {
    const auto cut = [i, fraction](const VectorArray& from, const VectorArray& to) {
        to.set(i, from[i] + (to[i] - from[i]) * fraction);
        from.set(i, to[i]);
    };
    cut(sweep.position, vectorsAt(channels, PositionX));
    cut(sweep.velocity, vectorsAt(channels, VelocityX));
    const float unlived = std::exchange(sweep.seconds[i], 0.0F) * (1 - fraction);
    sweep.timeLeft[i] += unlived;
    channels[Age][i] -= unlived;
    dead[i / 64] |= std::uint64_t{1} << i % 64;
}

}  // namespace mote
