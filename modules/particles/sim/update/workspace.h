#pragma once

#include <exception>

#include "heap.h"
#include "instance_block.h"

namespace mote::detail {

/// A parent particle, by the number of its link and its id.
struct ParentEntry {
    std::uint64_t key = 0;
    const Trigger* trigger = nullptr;
};

/// One thread's scratch memory and results.
struct alignas(cacheLineBytes) Workspace {
    Workspace(InstructionSet instructionSet, std::pmr::memory_resource* memory)
        : simd(instructionSet),
          contacts(memory),
          dead(memory),
          parents(memory),
          previews(memory),
          triggers(memory),
          events(memory) {}

    InstructionSet simd;
    Scratch scratch;
    std::unique_ptr<InstanceBlock> block = std::make_unique<InstanceBlock>();
    std::pmr::vector<Contact> contacts;
    std::pmr::vector<std::uint64_t> dead;   ///< A bit for each particle of a task that takes several blocks.
    std::pmr::vector<ParentEntry> parents;  ///< For `followParents`: the parents of the row at hand.

    std::pmr::vector<SpawnBatch> previews;  ///< The births that drawing shows ahead of the next tick.

    // The results of a tick.
    std::pmr::vector<Trigger> triggers;
    std::pmr::vector<Event> events;
    std::size_t deaths = 0;
    std::exception_ptr failure;  ///< What a hook threw.

    /// Room in `dead` for `count` particles.
    std::uint64_t* deadBits(std::size_t count) {
        const std::size_t words = (count + blockSize - 1) / blockSize * std::tuple_size_v<BlockBits>;
        if (dead.size() < words) dead.resize(words);
        return dead.data();
    }

    void releaseMemory() {
        release(contacts);
        release(dead);
        release(parents);
        release(previews);
        release(triggers);
        release(events);
    }
};

/// The context for one instance's emitter, still without particles.
inline BlockContext contextFor(Workspace& workspace, const Surroundings& surroundings, const Instance& instance,
                               const Emitter& emitter, const Frame& frame) {
    return {.simd = workspace.simd,
            .scratch = workspace.scratch,
            .surroundings = surroundings,
            .frame = frame,
            .inputs = instance.samples(emitter),
            .mesh = emitter.mesh.get(),
            .time = emitter.time(),
            .tickSeconds = emitter.tickSeconds,
            .isOverlay = emitter.program->isOverlay(),
            .program = emitter.program};
}

}  // namespace mote::detail
