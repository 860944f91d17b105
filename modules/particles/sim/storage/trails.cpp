#include "trails.h"

namespace mote::detail {
namespace {

/// At the lowest quality, a trail still has this many pieces.
constexpr float fewestSteps = 4;

float stepsAt(float quality, float steps) { return std::max(steps * quality, std::min(steps, fewestSteps)); }

bool bendsTo(const TrailHistory& trail, glm::vec3 way) {
    if (trail.size() < 2) return true;
    const glm::vec3 before = trail[0] - trail[1];
    return glm::dot(before, way) < TrailSpacing::bend * glm::length(before) * glm::length(way);
}

}  // namespace

bool hasLocalTrails(const Emitter& emitter) {
    const std::optional<TrailDef>& trail = emitter.program->definition->trail;
    return emitter.frame.isLocal && trail && trail->space == Space::Local;
}

TrailSpacing::TrailSpacing(const Emitter& emitter)
    : lifetime(emitter.program->render.trailLifetime),
      steps(stepsAt(emitter.trailQuality, emitter.program->render.trailSteps)),
      stepsOnBends(stepsAt(emitter.trailQuality, emitter.program->render.trailStepsOnBends)),
      minDistance(emitter.program->definition->trail
                      ? emitter.program->definition->trail->minDistance * emitter.frame.scale
                      : 0) {}

glm::vec3 TrailRecorder::placeAt(glm::vec3 inSim, float timeLeft) const {
    if (!emitter_.frame.isLocal || hasLocalTrails(emitter_)) return inSim;
    return emitter_.simToWorldAt(1 - timeLeft / emitter_.tickSeconds) * inSim;
}

void TrailRecorder::begin(std::size_t count, const float* seconds) const {
    for (std::size_t i = 0; i < count; i++) {
        const glm::vec3 place = placeAt(vectorsAt(channels_, PositionX)[i], seconds[i]);
        emitter_.storage.trail(firstSlot_ + i).add({place, channels_[Age][i]});
        bounds_.add(place);
    }
}

void TrailRecorder::addCorner(std::size_t i, glm::vec3 inSim, float age, float timeLeft) const {
    const TrailHistory trail = emitter_.storage.trail(firstSlot_ + i);
    const glm::vec3 place = placeAt(inSim, timeLeft);
    if (trail.size() > 0) {
        if (!(glm::distance(glm::vec3(trail.head().newest), place) > spacing_.minDistance * TrailSpacing::cornerShare))
            return;
        bounds_.add(glm::vec3(trail.head().newest));
    }
    trail.add({place, age});
    bounds_.add(place);
}

void TrailRecorder::record(std::size_t count, const Pose& simToWorld) const {
    const bool goesToWorld = emitter_.frame.isLocal && !hasLocalTrails(emitter_);
    const VectorArray positions = vectorsAt(channels_, PositionX);
    const float* ages = channels_[Age];
    const TrailSpacing spacing = spacing_;
    Bounds added;
    for (std::size_t i = 0; i < count;) {
        const Storage::Trails trails = emitter_.storage.trailsFrom(firstSlot_ + i);
        const std::size_t end = std::min(count, i + pageSize - (firstSlot_ + i) % pageSize);
        for (const std::size_t first = i; i < end; i++) {
            const TrailHistory trail = trails[i - first];
            const glm::vec3 place = goesToWorld ? simToWorld * positions[i] : positions[i];
            const glm::vec4 last = trail.head().newest;
            if (trail.size() > 0) {
                const glm::vec3 way = place - glm::vec3(last);
                const float elapsed = ages[i] - last.w;
                if (!(glm::dot(way, way) > spacing.minDistance * spacing.minDistance) ||
                    elapsed * spacing.stepsOnBends < spacing.lifetime ||
                    (elapsed * spacing.steps < spacing.lifetime && !bendsTo(trail, way)))
                    continue;
                added.add(glm::vec3(last));
            }
            trail.add({place, ages[i]});
            added.add(place);
        }
    }
    bounds_.add(added);
}

void measureTrails(Emitter& emitter) {
    emitter.trailBounds = {};
    for (std::size_t slot = 0; slot < emitter.storage.size() && emitter.storage.trailPoints() > 0; slot++) {
        const TrailHistory trail = emitter.storage.trail(slot);
        for (std::size_t back = 0; back < trail.size(); back++) emitter.trailBounds.newer.add(glm::vec3(trail[back]));
    }
}

void transformTrails(Emitter& emitter, const Pose& change) {
    if (emitter.onGpu) emitter.onGpu->edit().trails = change * emitter.onGpu->edits.trails;
    for (std::size_t slot = 0; slot < emitter.storage.size() && emitter.storage.trailPoints() > 0; slot++) {
        const TrailHistory trail = emitter.storage.trail(slot);
        for (std::size_t back = 0; back < trail.size(); back++)
            trail[back] = {bounded(change * glm::vec3(trail[back])), trail[back].w};
        if (trail.size() > 0) trail.head().newest = trail[0];
    }
    measureTrails(emitter);
}

void clearTrails(Emitter& emitter) {
    if (emitter.onGpu && emitter.storage.trailPoints() > 0) emitter.onGpu->edit().clearsTrails = true;
    for (std::size_t slot = 0; slot < emitter.storage.size() && emitter.storage.trailPoints() > 0; slot++)
        emitter.storage.trail(slot).clear();
    emitter.trailBounds = {};
}

}  // namespace mote::detail
