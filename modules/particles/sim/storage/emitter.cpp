#include "emitter.h"

#include <mote/shapes.h>

#include "hash.h"
#include "heap.h"
#include "trails.h"

namespace mote::detail {
namespace {

/// Rotating leaves rounding noise in a stretch, which must not be applied to the particles over and over.
bool isNearly(const glm::mat3& a, const glm::mat3& b) {
    bool nearly = true;
    for (int axis = 0; axis < 3; axis++)
        nearly = nearly && glm::length(a[axis] - b[axis]) <= 1e-5F * glm::length(a[axis]);
    return nearly;
}

}  // namespace

void Emitter::reset(const EmitterProgram& emitterProgram, const SampleInputs& instance, int rate,
                    const Pose& instancePose, Up up) {
    Emitter fresh(storage.memory());
    fresh.mesh = std::move(mesh);
    fresh.textureOverrides = std::move(textureOverrides);
    fresh.asked = asked;
    *this = std::move(fresh);
    program = &emitterProgram;
    storage.reset(program->channels | (textureOverrides.textures.empty() ? 0 : maskOf(TextureIndex)),
                  firstRingLength(*program));
    placement = program->isPlacedByParameters ? program->placementUnder(instance.parameters) : program->placement;
    seed = combine(instance.seed, program->nameHash);
    // Equal instances that were thinned in step would all give birth in the same ticks.
    lodThinner.carry = budgetThinner.carry = 0.01 + 0.98 * random01(0, seed);
    setTickRate(rate);
    frame.isZUp = up == Up::Z && !program->isOverlay();
    frame = frameUnder(instancePose);
    previous = frame.pose;
}

void Emitter::setTickRate(int rate) {
    schedule.changeTickRate(tickRate, rate);
    for (SubEmitterInstance& subInstance : subInstances) subInstance.schedule.changeTickRate(tickRate, rate);
    // The expiry times of the GPU's particles were counted in ticks of the old rate.
    if (onGpu && rate != tickRate) {
        onGpu->recent.add(load(), 0, RecentBirths::never);
        onGpu->edit().tickRates = {tickRate, rate};
    }
    ticks = ticks * rate / tickRate;
    tickRate = rate;
    tickSeconds = 1 / static_cast<float>(rate);
    knowsLinear = false;
}

void Emitter::moveTo(const Pose& instancePose) {
    previous = frame.pose;
    const Pose pose = poseUnder(instancePose);
    if (pose.basis == frame.pose.basis) {
        frame.pose = pose;
        return;
    }
    const glm::mat3 stretch = frame.stretch;
    frame = Frame::of(pose, frame.isLocal, frame.isZUp);
    knowsLinear = false;
    if (isNearly(stretch, frame.stretch)) {
        frame.stretch = stretch;
    } else {
        const Pose change{glm::mat3(glm::dmat3(frame.stretch) * glm::inverse(glm::dmat3(stretch)))};
        transformParticles(change);
        if (hasLocalTrails(*this)) transformTrails(*this, change);
    }
}

void Emitter::jumpTo(const Pose& instancePose) {
    moveTo(instancePose);
    for (SubEmitterInstance& subInstance : subInstances) {
        if (subInstance.followsLocal) subInstance.origin.to += frame.pose.origin - previous.origin;
    }
    if (onGpu && frame.isLocal && previous != frame.pose)
        onGpu->edit().carrierShift += frame.pose.origin - previous.origin;
    if (previous != frame.pose && !frame.isLocal) ribbon++;
    if (previous != frame.pose && frame.isLocal && !hasLocalTrails(*this)) clearTrails(*this);
    previous = frame.pose;
    isDisplaced = false;
}

void Emitter::transformParticles(const Pose& change) {
    if (onGpu) onGpu->edit().particles = change * onGpu->edits.particles;
    storage.forEachPage([&](const ChannelTable& channels, std::size_t count, std::size_t) {
        if (program->parentChannels) {
            const VectorArray anchors = vectorsAt(channels, *program->parentChannels + AnchorX);
            for (std::size_t i = 0; i < count; i++) anchors.set(i, bounded(change * anchors[i]));
        }
        const VectorArray positions = vectorsAt(channels, PositionX);
        const VectorArray velocities = vectorsAt(channels, VelocityX);
        for (std::size_t i = 0; i < count; i++) {
            positions.set(i, bounded(change * positions[i]));
            velocities.set(i, bounded(change.basis * velocities[i]));
        }
    });
}

void Emitter::shift(glm::vec3 by) {
    frame.pose.origin += by;
    previous.origin += by;
    if (program->isOverlay()) return;
    if (!frame.isLocal) transformParticles({.origin = by});
    if (!hasLocalTrails(*this)) transformTrails(*this, {.origin = by});
    for (SubEmitterInstance& subInstance : subInstances) {
        subInstance.origin.from += by;
        subInstance.origin.to += by;
    }
    if (!onGpu) return;
    onGpu->edit().subInstanceShift += by;
    onGpu->edit().carrierShift += by;
    if (onGpu->bounds) onGpu->bounds = Box{onGpu->bounds->min + by, onGpu->bounds->max + by};
    for (Light& light : onGpu->lights) light.position += by;
}

void Emitter::noteDeaths(std::size_t count, float ages) {
    const auto deaths = static_cast<float>(count);
    if (deaths == 0) return;
    constexpr float memory = 16;  // Deaths.
    meanLife = meanLife == 0 ? ages / deaths : (meanLife * memory + ages) / (memory + deaths);
}

void Emitter::clear() {
    storage.clear();
    release(subInstances);
    if (onGpu) onGpu->clear();
}

void Emitter::clearSubInstances() {
    release(subInstances);
    if (onGpu) onGpu->clearSubInstances();
}

void Emitter::dropCopy() {
    if (!onGpu || !std::exchange(onGpu->hasCopy, false)) return;
    storage.clear();
    release(subInstances);
}

std::size_t Emitter::gpuLoad(const GpuEmitter& known) const {
    const std::uint64_t most = known.alive + known.granted - known.confirmed;
    if (program->isChild()) return most;
    return std::min(
        {most, known.recent.total(), known.goneByEviction ? known.granted - *known.goneByEviction : most,
         std::max<std::uint64_t>(known.alive, static_cast<std::uint64_t>(program->definition->maxParticles))});
}

std::shared_ptr<const MeshSampler> Emitter::meshToEmitFrom() const {
    const auto* shape = program->definition->shape.as<MeshShape>();
    if (shape == nullptr) return nullptr;
    return mesh ? mesh : shape->sampler;
}

Pose Emitter::simToWorldAt(float moment) const {
    if (!frame.isLocal || previous == frame.pose) return frame.simToWorld();
    return mixPoses({previous.basis == frame.pose.basis ? frame.turn : turnOf(previous.basis), previous.origin},
                    frame.simToWorld(), moment);
}

}  // namespace mote::detail
