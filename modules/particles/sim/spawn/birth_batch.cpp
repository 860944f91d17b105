#include "birth_batch.h"

#include <cstring>

#include "advance.h"
#include "observe.h"

namespace mote::detail {

bool mayJoinBatch(const SpawnRequest& request, const TickInfo& tick) {
    const Emitter& emitter = *request.task.emitter;
    const EmitterProgram& program = *emitter.program;
    return request.granted <= 64 && program.isPlain && reportedFor(tick, request.task) == 0 &&
           emitter.storage.channels().mask == program.channels && (!program.emitsFromMesh || !emitter.mesh) &&
           (request.emitterVelocity == glm::vec3(0) || program.start.inheritVelocity.isConstant(0));
}

bool areAlike(const SpawnRequest& a, const SpawnRequest& b) {
    const Emitter& one = *a.task.emitter;
    const Emitter& other = *b.task.emitter;
    if (one.program != other.program || one.frame.scale != other.frame.scale) return false;
    if (one.program->usesParameters && a.task.instance->parameters != b.task.instance->parameters) return false;
    if (one.frame.isLocal && one.frame.stretch != other.frame.stretch) return false;
    return (!one.frame.isLocal && !one.program->pushesLocally) || one.frame.turn == other.frame.turn;
}

void addBatch(Workspace& workspace, const TickInfo& tick, std::span<const SpawnRequest* const> batch,
              std::span<const SpawnBatch> batches) {
    const Task& head = batch.front()->task;
    const Scratch::Scope scope(workspace.scratch);
    std::array<std::uint64_t, blockSize / 64> dead{};
    BlockContext context = contextFor(workspace, tick.surroundings, *head.instance, *head.emitter, head.emitter->frame);
    context.channels = workspace.blankBlock(head.emitter->program->channels);
    context.dead = dead.data();
    advanceBlock(context, workspace, tick, head, giveBirthTogether(context, batch, batches));

    const ChannelTable& source = context.channels;
    const std::size_t channelCount = countOf(source.mask);
    std::size_t place = 0;
    for (const SpawnRequest* request : batch) {
        Emitter& emitter = *request->task.emitter;
        const ChannelTable target = emitter.storage.channels().from(request->firstSlot);
        std::uint64_t stillborn = 0;
        for (std::size_t i = 0; i < request->granted; i++, place++) {
            for (std::size_t channel = 0; channel < channelCount; channel++)
                std::memcpy(target.first + channel * target.stride + i, source.first + channel * source.stride + place,
                            sizeof(float));
            stillborn |= (dead[place / 64] >> place % 64 & 1U) << i;
        }
        if (stillborn != 0) emitter.removeDead(request->firstSlot, &stillborn);
    }
}

}  // namespace mote::detail
