#include <mote/world.h>

#include <algorithm>
#include <bit>

#include "bounds.h"
#include "simulation.h"

namespace mote {

using detail::DrawnBlock;
using detail::Emitter;
using detail::Instance;
using detail::Simulation;

namespace {

/// Calls `visit(particle, block, index)` for each live particle, as of the last tick.
template <class Visit>
void forEachParticle(Simulation& simulation, Instance& instance, Visit visit) {
    const detail::CallGuard::Busy busy(simulation.guard);
    for (Emitter& emitter : instance.emitters) {
        forEachBlock(simulation.workspace(), simulation.surroundings, instance, emitter, {},
                     [&](const DrawnBlock& block) {
                         for (std::size_t i = 0; i < block.count; i++)
                             visit(particleAt(block, i, emitter, block.parts.front().row->at.tint), block, i);
                     });
    }
}

/// Mixes `bits` into a hash.
std::uint64_t stir(std::uint64_t hash, std::uint32_t bits) {
    hash = (hash ^ bits) * 0xbf58476d1ce4e5b9U;
    return hash ^ hash >> 29U;
}

/// -0 hashes as +0, and all NaNs hash alike.
std::uint64_t stir(std::uint64_t hash, float number) {
    return stir(hash, std::isnan(number) ? ~0U : std::bit_cast<std::uint32_t>(number + 0.0F));
}

}  // namespace

PlayState World::state(EffectHandle handle) const {
    const Instance* instance = simulation_->find(handle);
    if (instance == nullptr) return PlayState::Stopped;
    if (instance->life == Instance::Life::Finished) return PlayState::Finished;
    if (instance->life == Instance::Life::Paused) return PlayState::Paused;
    return instance->emission == Instance::Emission::On ? PlayState::Playing : PlayState::Stopped;
}

Counts World::counts(EffectHandle handle, std::string_view emitter) const {
    Counts sum;
    const Instance* instance = simulation_->find(handle);
    if (instance == nullptr) return sum;
    for (const Emitter& each : instance->emitters) {
        if (!emitter.empty() && each.program->name != emitter) continue;
        const Counts own = each.counts();
        sum = {sum.alive + own.alive, sum.spawned + own.spawned, sum.died + own.died, sum.dropped + own.dropped};
    }
    return sum;
}

bool World::isActive(EffectHandle handle, std::string_view emitter) const {
    const Instance* instance = simulation_->find(handle);
    return instance != nullptr &&
           std::any_of(instance->emitters.begin(), instance->emitters.end(), [emitter](const Emitter& each) {
               return each.isActive() && (emitter.empty() || each.program->name == emitter);
           });
}

BackendChoice World::backend(EffectHandle handle, std::string_view emitter) const {
    Instance* instance = simulation_->find(handle);
    const Emitter* found = instance == nullptr || instance->emitters.empty()
                               ? nullptr
                               : (emitter.empty() ? &instance->emitters[0] : instance->findEmitter(emitter));
    if (found == nullptr) return {Backend::Cpu, "there is no such emitter"};
    return simulation_->backends.choose(*instance, instance->program().groups[found->program->group]);
}

std::vector<Particle> World::particles(EffectHandle handle) const {
    std::vector<Particle> particles;
    if (Instance* instance = simulation_->find(handle)) {
        particles.reserve(instance->load());
        forEachParticle(*simulation_, *instance, [&](const Particle& particle, const DrawnBlock&, std::size_t) {
            particles.push_back(simulation_->spaceOf(*instance->emitters[particle.emitter].program).out(particle));
        });
    }
    std::sort(particles.begin(), particles.end(), [](const Particle& a, const Particle& b) {
        return std::tie(a.emitter, a.id, a.age) < std::tie(b.emitter, b.id, b.age);
    });
    return particles;
}

std::span<const float> World::channel(EffectHandle handle, std::string_view emitter, std::string_view name) const {
    Instance* instance = simulation_->find(handle);
    const Emitter* found = instance != nullptr ? instance->findEmitter(emitter) : nullptr;
    const std::optional<unsigned> channel = found != nullptr ? found->program->findChannel(name) : std::nullopt;
    if (!channel || found->storage.size() == 0 || !found->storage.has(*channel)) return {};
    const detail::Storage& storage = found->storage;
    if (storage.size() <= detail::pageSize) return {storage.from(0)[*channel], storage.size()};
    std::pmr::vector<float>& copy = simulation_->channelCopies[{found, *channel}];
    copy.resize(storage.size());
    storage.forEachPage([&](const detail::ChannelTable& channels, std::size_t count, std::size_t first) {
        std::copy_n(channels[*channel], count, copy.data() + first);
    });
    return copy;
}

std::optional<Box> World::bounds(EffectHandle handle, std::string_view emitter) const {
    std::optional<Box> box;
    Instance* instance = simulation_->find(handle);
    if (instance == nullptr) return box;
    simulation_->state.publish(simulation_->surroundings);
    const detail::CallGuard::Busy busy(simulation_->guard);
    for (Emitter& each : instance->emitters) {
        if (each.program->isOverlay() || (!emitter.empty() && each.program->name != emitter)) continue;
        includeDrawn(box, simulation_->workspace(), simulation_->surroundings, *instance, each,
                     each.isAsleep ? detail::Moment{} : simulation_->state.now());
    }
    return box ? std::optional(simulation_->hostSpace.out(*box)) : box;
}

std::uint64_t World::hash() const {
    // The state that a `Particle` doesn't show.
    constexpr detail::ChannelMask unlisted = detail::maskOf(detail::RotationX, 2) | detail::maskOf(detail::CustomX, 4) |
                                             ~detail::maskOf(0, detail::FirstCustom);
    std::uint64_t sum = 0;
    if (simulation_->guard.refusesCall()) return sum;
    for (const std::uint32_t slot : simulation_->state.instances.ticking) {
        Instance& instance = simulation_->state.instances[slot];
        forEachParticle(*simulation_, instance, [&](const Particle& p, const DrawnBlock& block, std::size_t i) {
            std::uint64_t hash = stir(stir(0x9e3779b97f4a7c15U, instance.emitters[p.emitter].program->nameHash), p.id);
            for (const float number :
                 {p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y, p.velocity.z, p.age, p.lifetime,
                  p.size, block.width[i], block.height[i], p.rotation, p.color.r, p.color.g, p.color.b, p.color.a}) {
                hash = stir(hash, number);
            }
            const detail::ChannelTable& channels = block.context->channels;
            const std::optional<unsigned> firstOfHeading = instance.emitters[p.emitter].program->heading;
            const detail::ChannelMask heading = firstOfHeading ? detail::maskOf(*firstOfHeading, 3) : 0;
            detail::forEachBit(channels.mask & unlisted & ~heading, 0, [&](std::size_t channel) {
                hash = stir(hash, channels[static_cast<unsigned>(channel)][i]);
            });
            sum += stir(hash, 0U);
        });
    }
    return sum;
}

}  // namespace mote
