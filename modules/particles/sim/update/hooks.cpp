#include "hooks.h"

#include <cstring>

namespace mote::detail {
namespace {

/// Saves and restores the SIMD vector of particles that follows one instance's. A user's hook may call a built-in
/// affector's, which writes whole vectors and so runs over.
class NeighbourGuard {
public:
    NeighbourGuard(const ParticleBlock& particles, std::size_t end) {
        const BlockContext& context = *particles.context;
        if (end == context.count) return;
        const ChannelTable& channels = context.channels;
        for (std::size_t i = 0; i < countOf(channels.mask); i++) keep(channels.first + i * channels.stride, end);
        const Sweep& sweep = context.sweep;
        for (const VectorArray& vectors : {particles.motion, sweep.position, sweep.velocity}) {
            for (float* array : {vectors.x, vectors.y, vectors.z}) keep(array, end);
        }
        keep(sweep.seconds, end);
    }
    NeighbourGuard(const NeighbourGuard&) = delete;
    NeighbourGuard& operator=(const NeighbourGuard&) = delete;
    ~NeighbourGuard() {
        for (const Kept& kept : std::span(kept_).first(count_))
            std::memcpy(kept.place, kept.items.data(), sizeof(kept.items));
    }

private:
    struct Kept {
        float* place;
        std::array<float, widestVector> items;
    };

    void keep(float* array, std::size_t end) {
        if (array == nullptr) return;
        Kept& kept = kept_[count_++];
        kept.place = array + end;
        std::memcpy(kept.items.data(), kept.place, sizeof(kept.items));
    }

    std::array<Kept, maxChannels + 10> kept_;
    std::size_t count_ = 0;
};

void runForInstance(const ComponentProgram& affector, Hook hook, const ParticleBlock& whole,
                    const BlockInstance& instance) {
    BlockContext context = whole.context->narrowedTo(instance);
    const Scratch::Scope scope(context.scratch);
    BlockBits dead{};
    context.dead = dead.data();
    ParticleBlock particles = particlesOf(context, offsetBy(whole.dt, instance.begin));
    particles.motion = offsetBy(whole.motion, instance.begin);
    const std::size_t earlierContacts = context.contacts != nullptr ? context.contacts->size() : 0;
    {
        const NeighbourGuard guard(whole, instance.end);
        (affector.type->*hook)(affector.self, particles);
    }
    for (std::size_t word = 0; word < dead.size(); word++)
        forEachBit(dead[word], instance.begin + word * 64, [&whole](std::size_t i) { whole.kill(i); });
    for (std::size_t i = earlierContacts; context.contacts != nullptr && i < context.contacts->size(); i++)
        (*context.contacts)[i].index += instance.begin;
}

}  // namespace

ParticleBlock particlesOf(BlockContext& context, Numbers dt) {
    const ChannelTable& channels = context.channels;
    return {{context.count, channels.ids(), &context},
            vectorsAt(channels, PositionX),
            vectorsAt(channels, VelocityX),
            {},
            channels[Age],
            channels[Lifetime],
            channels[Size],
            dt,
            context.time,
            context.frame.scale};
}

void runHooks(const EmitterProgram& program, Hook hook, ParticleBlock& particles) {
    BlockContext& context = *particles.context;
    for (const ComponentProgram& affector : program.affectors) {
        if (affector.type->*hook == nullptr) continue;
        const Scratch::Scope scope(context.scratch);
        context.component = &affector;
        context.prefetchSome();
        // A user's hook may change lifetimes. Caching `life` first keeps what it reads independent of who shares the
        // block.
        if (!affector.type->spansInstances) static_cast<void>(context.life());
        if (affector.type->spansInstances || context.instances.empty()) {
            (affector.type->*hook)(affector.self, particles);
        } else {
            for (const BlockInstance& instance : context.instances) runForInstance(affector, hook, particles, instance);
        }
    }
}

void runBuiltinConstraints(const EmitterProgram& program, ParticleBlock& particles) {
    for (const ComponentProgram& affector : program.affectors) {
        if (affector.type->constrain == nullptr || !affector.type->spansInstances) continue;
        const Scratch::Scope scope(particles.context->scratch);
        particles.context->component = &affector;
        affector.type->constrain(affector.self, particles);
    }
}

}  // namespace mote::detail
