#include "trails.h"

namespace mote::detail {
namespace {

/// Lowering the quality never leaves a trail fewer segments than this.
constexpr float fewestSteps = 4;

/// A tick adds one point, and a corner for each of up to four bounces.
std::size_t mostPointsPerTick(const EmitterProgram& program) { return (program.channels & maskOf(Hits)) != 0 ? 5 : 1; }

float stepsAt(float quality, float steps) { return std::max(steps * quality, std::min(steps, fewestSteps)); }

bool bendsTo(const TrailHistory& trail, glm::vec3 way) {
    if (trail.size() < 2) return true;
    const glm::vec3 before = trail[0].position() - trail[1].position();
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

TrailRecorder::TrailRecorder(const Emitter& emitter, std::size_t firstSlot, const ChannelTable& channels,
                             Bounds& bounds)
    : emitter_(emitter),
      firstSlot_(firstSlot),
      channels_(channels),
      bounds_(bounds),
      spacing_(emitter),
      spare_(emitter.storage.trailPoints() < emitter.program->render.trailPoints ? mostPointsPerTick(*emitter.program)
                                                                                 : 0) {}

void TrailRecorder::add(const TrailHistory& trail, TrailPlace place) const {
    trail.add(place);
    if (trail.lacksRoomFor(spare_, place.age - spacing_.lifetime)) emitter_.storage.askForLongerRings();
}

glm::vec3 TrailRecorder::placeAt(glm::vec3 inSim, float timeLeft) const {
    if (!emitter_.frame.isLocal || hasLocalTrails(emitter_)) return inSim;
    return emitter_.simToWorldAt(1 - timeLeft / emitter_.tickSeconds) * inSim;
}

void TrailRecorder::begin(std::size_t count, const float* seconds) const {
    for (std::size_t i = 0; i < count; i++) {
        const glm::vec3 place = placeAt(vectorsAt(channels_, PositionX)[i], seconds[i]);
        emitter_.storage.trail(firstSlot_ + i).add(TrailPlace::at(place, channels_[Age][i]));
        bounds_.add(place);
    }
}

void TrailRecorder::addCorner(std::size_t i, glm::vec3 inSim, float age, float timeLeft) const {
    const TrailHistory trail = emitter_.storage.trail(firstSlot_ + i);
    const glm::vec3 place = placeAt(inSim, timeLeft);
    if (trail.size() > 0) {
        if (!(glm::distance(trail.head().newest.position(), place) > spacing_.minDistance * TrailSpacing::cornerShare))
            return;
        bounds_.add(trail.head().newest.position());
    }
    add(trail, TrailPlace::at(place, age));
    bounds_.add(place);
}

void TrailRecorder::record(std::size_t count, const Pose& simToWorld) const {
    const bool goesToWorld = emitter_.frame.isLocal && !hasLocalTrails(emitter_);
    const VectorArray positions = vectorsAt(channels_, PositionX);
    const float* ages = channels_[Age];
    const TrailSpacing spacing = spacing_;
    const float leastSquare = spacing.minDistance * spacing.minDistance;
    const bool followsBends = spacing.stepsOnBends > spacing.steps;
    BoundsFinder added;
    for (std::size_t first = 0; first < count;) {
        const Storage::Trails trails = emitter_.storage.trailsFrom(firstSlot_ + first);
        const std::size_t end =
            std::min({count, first + blockSize, first + pageSize - (firstSlot_ + first) % pageSize});
        const auto placeOf = [&](std::size_t i) {
            TrailPlace place{positions.x[i], positions.y[i], positions.z[i], ages[i]};
            if (goesToWorld) transformInPlace(simToWorld, place.x, place.y, place.z);
            return place;
        };
        // Which trails are due can't be predicted, so they are listed without a branch. Their rings are then
        // prefetched.
        std::array<std::uint32_t, blockSize + 1> due;
        std::size_t dueCount = 0;
        for (std::size_t i = first; i < end; i++) {
            const TrailHead& head = trails.heads[i - first];
            const TrailPlace place = placeOf(i);
            const float x = place.x - head.newest.x;
            const float y = place.y - head.newest.y;
            const float z = place.z - head.newest.z;
            const auto isFar = static_cast<unsigned>(x * x + y * y + z * z > leastSquare);
            const auto isLate =
                static_cast<unsigned>((place.age - head.newest.age) * spacing.stepsOnBends >= spacing.lifetime);
            due[dueCount] = static_cast<std::uint32_t>(i);
            dueCount += (isFar & isLate) | static_cast<unsigned>(head.size == 0);
        }
        for (const std::size_t i : std::span(due).first(dueCount)) trails[i - first].prefetchNext();
        for (const std::size_t i : std::span(due).first(dueCount)) {
            const TrailHistory trail = trails[i - first];
            const TrailPlace place = placeOf(i);
            const TrailPlace& last = trail.head().newest;
            if (followsBends && (place.age - last.age) * spacing.steps < spacing.lifetime &&
                !bendsTo(trail, place.position() - last.position()))
                continue;
            if (trail.size() > 0) added.add(last.x, last.y, last.z);
            added.add(place.x, place.y, place.z);
            add(trail, place);
        }
        first = end;
    }
    bounds_.add(added.found());
}

std::size_t firstRingLength(const EmitterProgram& program) {
    return std::min<std::size_t>(program.render.trailPoints, 8);
}

void makeRoomForTrails(Emitter& emitter) {
    Storage& storage = emitter.storage;
    if (!storage.wantsLongerRings()) return;
    const std::size_t more = std::max({storage.trailPoints() / 4, mostPointsPerTick(*emitter.program), std::size_t{4}});
    storage.lengthenRings(std::min(storage.trailPoints() + more, emitter.program->render.trailPoints));
}

void measureTrails(Emitter& emitter) {
    emitter.trailBounds = {};
    for (std::size_t slot = 0; slot < emitter.storage.size() && emitter.storage.trailPoints() > 0; slot++) {
        const TrailHistory trail = emitter.storage.trail(slot);
        for (std::size_t back = 0; back < trail.size(); back++) emitter.trailBounds.newer.add(trail[back].position());
    }
}

void transformTrails(Emitter& emitter, const Pose& change) {
    if (emitter.onGpu) emitter.onGpu->edit().trails = change * emitter.onGpu->edits.trails;
    for (std::size_t slot = 0; slot < emitter.storage.size() && emitter.storage.trailPoints() > 0; slot++) {
        const TrailHistory trail = emitter.storage.trail(slot);
        for (std::size_t back = 0; back < trail.size(); back++)
            trail[back] = TrailPlace::at(bounded(change * trail[back].position()), trail[back].age);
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
