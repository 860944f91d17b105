#include <mote/world.h>

#include <unordered_set>

#include "simulation.h"

// The read-only view of a world, for editors, debug overlays and save games.
namespace mote {

using detail::Emitter;
using detail::Instance;

namespace {

EmitterStatistics statisticsOf(const detail::EmitterPool& pool) {
    EmitterStatistics statistics{.name = pool.program->name,
                                 .bytes = pool.rows.capacity() * sizeof(Emitter),
                                 .ticks = pool.ticks,
                                 .seconds = pool.seconds};
    for (const Emitter& row : pool.rows) {
        statistics.particles += row.alive();
        statistics.bytes += row.storage.bytes() + row.subInstances.capacity() * sizeof(detail::SubEmitterInstance);
    }
    return statistics;
}

}  // namespace

std::vector<EffectHandle> World::instances() const {
    std::vector<EffectHandle> handles;
    if (simulation_->guard.refusesCall()) return handles;
    for (const Instance& instance : simulation_->state.instances.all()) {
        if (instance.handle.serial != 0) handles.push_back(instance.handle);
    }
    std::sort(handles.begin(), handles.end(), [](EffectHandle a, EffectHandle b) { return a.serial < b.serial; });
    return handles;
}

std::optional<InstanceInfo> World::info(EffectHandle handle) const {
    const Instance* instance = simulation_->find(handle);
    if (instance == nullptr) return std::nullopt;
    detail::WorldState& state = simulation_->state;
    const std::int64_t slept =
        instance->set == Instance::Set::Sleeping ? state.clock.ticks - state.instances.sleepers.since(*instance) : 0;
    InstanceInfo info{.effect = instance->effect,
                      .transform = simulation_->spaceOf(instance->program()).out(instance->track.target),
                      .time = static_cast<double>(instance->playTime + slept * instance->timeScale) /
                              static_cast<double>(state.clock.lagPerTick()),
                      .seed = instance->seed,
                      .tag = instance->tag,
                      .parameters = instance->effect.definition().parameters,
                      .tint = instance->tint,
                      .timeScale = static_cast<float>(static_cast<double>(instance->ownTimeScale) / detail::tickUnits),
                      .rateScale = instance->rateScale,
                      .mask = instance->mask};
    for (std::size_t i = 0; i < info.parameters.size(); i++)
        info.parameters[i].value = detail::valueLike(info.parameters[i].value, instance->parameters[i]);
    return info;
}

std::vector<EffectStatistics> World::statistics() const {
    std::vector<EffectStatistics> all;
    std::unordered_set<const detail::EffectPools*> listed;
    const detail::InstanceTable& table = simulation_->state.instances;
    for (const EffectHandle handle : instances()) {
        const detail::EffectPools& pools = table.poolsOf(table[handle.slot]);
        if (!listed.insert(&pools).second) continue;
        EffectStatistics& effect = all.emplace_back(EffectStatistics{pools.effect(), pools.instanceCount()});
        for (const detail::EmitterPool& pool : pools.pools()) {
            const EmitterStatistics& emitter = effect.emitters.emplace_back(statisticsOf(pool));
            effect.particles += emitter.particles;
            effect.bytes += emitter.bytes;
            effect.seconds += emitter.seconds;
        }
    }
    return all;
}

}  // namespace mote
