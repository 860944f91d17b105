#include "trails.h"

namespace mote::detail {

bool hasLocalTrails(const Emitter& emitter) {
    const std::optional<TrailDef>& trail = emitter.program->definition->trail;
    return emitter.frame.isLocal && trail && trail->space == Space::Local;
}

void recordTrails(const Emitter& emitter, std::size_t firstSlot, const ChannelTable& channels, std::size_t count,
                  const Pose& simToWorld) {
    const std::optional<TrailDef>& trail = emitter.program->definition->trail;
    if (!trail || emitter.storage.rowLength() == 0) return;
    const Pose toTrail = hasLocalTrails(emitter) ? Pose{} : simToWorld;
    const VectorArray positions = vectorsAt(channels, PositionX);
    for (std::size_t i = 0; i < count; i++) {
        TrailHistory(emitter.storage.row(firstSlot + i))
            .record(toTrail * positions[i], channels[Age][i], emitter.program->render.trailLifetime,
                    trail->minDistance * emitter.frame.scale);
    }
}

void beginTrails(const Emitter& emitter, std::size_t firstSlot, const ChannelTable& channels, std::size_t count,
                 const float* seconds) {
    for (std::size_t i = 0; i < count && emitter.storage.rowLength() > 0; i++)
        recordTrails(emitter, firstSlot + i, channels.from(i), 1,
                     emitter.simToWorldAt(1 - seconds[i] / emitter.tickSeconds));
}

void transformTrails(Emitter& emitter, const Pose& change) {
    if (emitter.onGpu) emitter.onGpu->edit().trails = change * emitter.onGpu->edits.trails;
    for (std::size_t slot = 0; slot < emitter.storage.size() && emitter.storage.rowLength() > 0; slot++) {
        const TrailHistory history(emitter.storage.row(slot));
        for (std::size_t i = 0; i < history.size(); i++)
            history[i] = {bounded(change * glm::vec3(history[i])), history[i].w};
    }
}

void clearTrails(Emitter& emitter) {
    if (emitter.onGpu && emitter.storage.rowLength() > 0) emitter.onGpu->edit().clearsTrails = true;
    for (std::size_t slot = 0; slot < emitter.storage.size() && emitter.storage.rowLength() > 0; slot++)
        TrailHistory(emitter.storage.row(slot)).clear();
}

}  // namespace mote::detail
