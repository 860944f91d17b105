#include "instance.h"

#include <algorithm>
#include <cmath>

#include "effect_limits.h"

namespace mote::detail {
namespace {

/// About the most that one play of an emitter's own emission has alive at a time.
double mostAlive(const EmitterProgram& program, const SampleInputs& samples, float rateScale) {
    const double lifetime = std::min<double>(sampleMax(program.start.lifetime, samples) + 0.05, limits::seconds);
    double most = sampleMax(program.rate, samples) * rateScale * std::min(lifetime, emissionLength(program)) + 2;
    const double loops = program.definition->loop ? 1 + lifetime / program.duration : 1;
    for (const BurstProgram& burst : program.bursts) {
        most += sampleMax(burst.count, samples) * loops *
                std::min<double>(burst.definition->cycles, 1 + lifetime / burst.interval);
    }
    return most;
}

}  // namespace

std::size_t Instance::load() const {
    std::size_t live = 0;
    for (const Emitter& emitter : emitters) live += emitter.load();
    return live;
}

bool Instance::isEmitting() const {
    return std::any_of(emitters.begin(), emitters.end(),
                       [](const Emitter& emitter) { return emitter.schedule.isRunning(); });
}

Emitter* Instance::findEmitter(std::string_view name) {
    const auto found = std::find_if(emitters.begin(), emitters.end(),
                                    [name](const Emitter& emitter) { return emitter.program->name == name; });
    return found != emitters.end() ? &*found : nullptr;
}

void Instance::reset(const Effect& newEffect, std::uint32_t newSeed, const WorldSettings& world, const Pose& pose) {
    *this = {.emitters = std::move(emitters),
             .isListed = isListed,
             .parameters = std::move(parameters),
             .up = world.up,
             .effect = newEffect,
             .seed = newSeed,
             .uniforms = std::move(uniforms),
             .sightings = std::move(sightings)};
    parameters.clear();
    uniforms.clear();
    for (const Parameter& parameter : program().definition.parameters) parameters.push_back(toVec4(parameter.value));
    emitters.resize(program().emitters.size());
    for (Emitter& emitter : emitters) {
        emitter.mesh = nullptr;
        emitter.pictures = {};
        emitter.asked.reset();
    }
    track.jump(pose);
    rewind(world.tickRate);
}

void Instance::rewind(int worldTickRate) {
    track.jump(track.target);
    watchesViewers = false;
    needsPlace = true;
    for (std::size_t i = 0; i < emitters.size(); i++) {
        const EmitterProgram& emitter = program().emitters[i];
        const GroupProgram& group = program().groups[emitter.group];
        emitters[i].reset(emitter, seed, group.tickRate.value_or(worldTickRate), track.target, up);
        watchesViewers = watchesViewers || emitter.definition->lod || group.offscreen != Offscreen::Simulate;
    }
    sightings.assign(watchesViewers ? program().groups.size() : 0, {});
}

void Instance::startEmission() {
    needsPrewarm = load() == 0;
    isStopped = stopsChildren = isPaused = false;
    fadeLength = 0;
    jumpTo(track.target);
    track.isNew = isJustStarted = true;
    for (Emitter& emitter : emitters) {
        emitter.strand++;
        if (emitter.program->enabled && !emitter.program->isChild())
            emitter.schedule.start(scheduleInputs(emitter), emitter.nextId);
    }
    const std::vector<GroupProgram>& groups = program().groups;
    needsPrewarm = needsPrewarm && std::any_of(groups.begin(), groups.end(),
                                               [](const GroupProgram& group) { return group.prewarm > 0; });
}

void Instance::jumpTo(const Pose& pose) {
    track.jump(pose);
    for (Emitter& emitter : emitters) emitter.jumpTo(pose);
}

double Instance::horizon(const GroupProgram& group) const {
    // Each level of children adds at most its slowest member.
    double total = 0;
    double slowest = 0;
    int level = 0;
    for (const std::size_t index : group.members) {
        const EmitterProgram& member = *emitters[index].program;
        if (member.mayChangeLifetimes && emitters[index].remote) return forever;
        if (std::exchange(level, member.level) != member.level) total += std::exchange(slowest, 0.0);
        const bool playsOn = std::any_of(member.links.begin(), member.links.end(), [](const LinkProgram& link) {
            return !link.count && link.definition->when != When::Attached;
        });
        slowest = std::max(slowest, sampleMax(member.start.lifetime, samples(emitters[index])) +
                                        (playsOn ? emissionLength(member) : 0));
    }
    return total + slowest;
}

double Instance::expectedAlive(const Emitter& emitter) const {
    // Parents come first, so each one's figure is known in time.
    std::array<double, limits::emitters> figures;
    double expected = 0;
    for (const std::size_t member : program().groups[emitter.program->group].members) {
        const EmitterProgram& own = *emitters[member].program;
        const double perPlay = mostAlive(own, samples(emitters[member]), rateScale);
        expected = own.isChild() ? 0 : perPlay;
        for (const LinkProgram& link : own.links)
            expected +=
                figures[link.parent] * (link.count ? sampleMax(*link.count, samples(emitters[member])) : perPlay);
        expected = figures[member] = std::min<double>(std::max(expected, static_cast<double>(emitters[member].load())),
                                                      own.definition->maxParticles);
        if (&emitters[member] == &emitter) break;
    }
    return expected;
}

void Instance::reserve(Emitter& emitter, std::size_t count) const {
    const std::size_t needed = emitter.storage.size() + count;
    if (needed <= emitter.storage.capacity()) return;
    const EmitterProgram& own = *emitter.program;
    double expected = mostAlive(own, samples(emitter), rateScale);
    if (own.isChild()) {
        const double perPlay = std::exchange(expected, 0.0);
        for (const LinkProgram& link : own.links) {
            expected += static_cast<double>(emitters[link.parent].storage.capacity()) *
                        (link.count ? sampleMax(*link.count, samples(emitter)) : perPlay);
        }
    }
    constexpr double boldestGuess = 4e6;
    const double wanted = std::max(std::min(expected, boldestGuess),
                                   static_cast<double>(needed) * (expected < static_cast<double>(needed) ? 3 : 1));
    emitter.storage.reserve(
        std::max(needed, static_cast<std::size_t>(std::min<double>(wanted, own.definition->maxParticles))));
}

}  // namespace mote::detail
