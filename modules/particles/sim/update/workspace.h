#pragma once

#include <exception>

#include "instance.h"

namespace mote::detail {

/// Something that happened to a particle and that a sub-emitter listens for, in world space.
struct Trigger {
    When when = When::Death;
    bool isNewborn = false;  ///< For `Attached`, which comes every tick.
    bool isDead = false;
    std::uint32_t id = 0;
    std::uint32_t occurrence = 0;
    float moment = 0;  ///< As a share of the tick. For `Attached`, when it is at `position`.
    float bornMoment = 0;
    glm::vec3 bornAt{0};
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    glm::vec3 axis{0};
    glm::vec3 color{1};
    float size = 1;
    float life = 0;
};

/// What one thread works with, and leaves its results in.
struct Workspace {
    InstructionSet simd;
    Scratch scratch;
    std::vector<Contact> contacts;
    std::vector<Trigger> triggers;
    std::vector<Event> events;
    std::exception_ptr failure;

    // For births that have no slots yet: those of a batch, and those that drawing shows ahead of the next tick.
    std::vector<SpawnBatch> batches;
    Storage preview;

    explicit Workspace(InstructionSet instructionSet) : simd(instructionSet) {
        contacts.reserve(blockSize * 4);
        triggers.reserve(blockSize * 4);
        batches.reserve(blockSize);
        preview.reset(maskOf(0, maxChannels - 1));
        preview.reserve(blockSize);
    }

    /// A block of `preview`, with these channels.
    const ChannelTable& blankBlock(ChannelMask mask) {
        preview.reset(mask);
        preview.reserve(blockSize);
        preview.append(blockSize);
        return preview.channels();
    }
};

/// One tick of one emitter.
struct Task {
    Instance* instance = nullptr;
    Emitter* emitter = nullptr;
    /// Where it lies in the world's tick, which runs from 0 to 1.
    float start = 1;
    float end = 1;
    std::uint32_t order = 0;  ///< Among those of its tick.
};

/// What is the same for all tasks of a tick.
struct TickInfo {
    const Surroundings& surroundings;
    double worldTime = 0;  ///< At the start of the world's tick.
    double worldTickSeconds = 0;
    bool sendsEvents = false;
    bool usesGpu = false;  ///< Some emitter may.
};

inline BlockContext contextFor(Workspace& workspace, const Surroundings& surroundings, const Instance& instance,
                               const Emitter& emitter, const Frame& frame) {
    return {.simd = workspace.simd,
            .scratch = workspace.scratch,
            .frame = frame,
            .surroundings = surroundings,
            .inputs = instance.samples(emitter),
            .mesh = emitter.mesh.get(),
            .tickSeconds = emitter.tickSeconds};
}

}  // namespace mote::detail
