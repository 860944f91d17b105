#include <algorithm>
#include <cstring>

#include "effect_limits.h"
#include "instance.h"
#include "trails.h"

namespace mote::detail {
namespace {

/// Copies the particles into the channels that `to` needs. A constant start value that has changed gets a channel, so
/// that the particles keep the value they were born with.
Storage carryOver(const Storage& old, const EmitterProgram& from, const EmitterProgram& to, bool hasParticles) {
    ChannelMask mask = to.channels | (old.channels() & maskOf(TextureIndex));
    for (unsigned channel = StretchX; channel <= CustomW && hasParticles; channel++) {
        if (old.has(channel) || from.constants[channel] != to.constants[channel]) mask |= maskOf(channel);
    }
    Storage storage(old.memory());
    storage.reset(mask, old.size() > 0 ? to.render.trailPoints : firstRingLength(to));
    storage.append(old.size());
    old.forEachPage([&](const ChannelTable& page, std::size_t count, std::size_t first) {
        for (unsigned channel = 0; channel < maxChannels; channel++) {
            if (!storage.has(channel)) continue;
            const std::optional<unsigned> source =
                channel < FirstCustom ? channel : from.findChannel(to.customChannels[channel - FirstCustom]);
            if (source && page.has(*source)) {
                std::memcpy(storage.from(first)[channel], page[*source], count * sizeof(float));
            } else if (channel < FirstCustom) {
                std::fill_n(storage.from(first)[channel], count, from.constants[channel]);
            }
        }
    });
    for (std::size_t slot = 0; slot < old.size() && std::min(old.trailPoints(), storage.trailPoints()) > 0; slot++) {
        const TrailHistory before = old.trail(slot);
        const TrailHistory after = storage.trail(slot);
        const bool isSameTrail =
            from.render.trailLifetime == to.render.trailLifetime && before.size() <= to.render.trailPoints;
        for (std::size_t back = before.size(); back-- > 0;) {
            const float elapsed = before[back].age - after.head().newest.age;
            if (isSameTrail || after.size() == 0 || elapsed * to.render.trailStepsOnBends >= to.render.trailLifetime)
                after.add(before[back]);
        }
    }
    return storage;
}

void carryOver(GpuEmitter& onGpu, const EmitterProgram& from, const EmitterProgram& to) {
    if (to.isChild() && std::isinf(emissionLength(to))) onGpu.edit().clearsSubInstances = true;
    // The emitter's recent births no longer say how many can be alive.
    if ((from.isChild() && !to.isChild()) || (to.mayChangeLifetimes && !from.mayChangeLifetimes))
        onGpu.recent.add(static_cast<std::uint64_t>(limits::particles), 0, RecentBirths::never);
    if (from.isChild()) onGpu.goneByEviction.reset();
    // A parent that has been removed may have spawned particles that haven't been reported yet.
    if (from.isChild()) onGpu.awaited++;
}

void changeSpace(Emitter& emitter) {
    const Frame old = emitter.frame;
    emitter.frame = Frame::of(old.pose, !old.isLocal, old.isZUp);
    emitter.transformParticles(emitter.frame.worldToSim() * old.simToWorld());
    const glm::quat turn = rotationOf(old.isLocal ? old.turn : glm::transpose(old.turn));
    for (std::size_t i = 0; i < emitter.storage.size() && emitter.storage.has(TurnW); i++)
        setTurn(emitter.storage.from(i), 0, turn * turnAt(emitter.storage.from(i), 0));
    if (emitter.onGpu) emitter.onGpu->edit().turn = turn;
    if (old.scale == 0) return;
    // Local particles take the emitter's scale when they are drawn, and the others when they are born.
    const float factor = old.isLocal ? old.scale : 1 / old.scale;
    if (emitter.onGpu) emitter.onGpu->edit().sizeFactor = factor;
    for (std::size_t i = 0; i < emitter.storage.size(); i++) emitter.storage.at(Size, i) *= factor;
}

bool emitsByItself(const EmitterProgram& program) { return program.enabled && !program.isChild(); }

/// Moves the particles and the state of `old` into the new `emitter`, which keeps its own program.
void takeOverFrom(Emitter& emitter, Emitter& old, const Pose& instancePose) {
    const Placement placement = emitter.placement;
    const EmitterProgram& from = *old.program;
    const EmitterProgram& to = *emitter.program;
    const int tickRate = emitter.tickRate;
    const bool isZUp = emitter.frame.isZUp;
    const bool hadLocalTrails = hasLocalTrails(old);
    emitter = std::move(old);
    emitter.program = &to;
    emitter.storage = carryOver(emitter.storage, from, to, emitter.onGpu || emitter.storage.size() > 0);
    measureTrails(emitter);
    emitter.setTickRate(tickRate);
    emitter.lodFraction = 1;
    if (from.isLocal() != to.isLocal()) changeSpace(emitter);
    if (hadLocalTrails != hasLocalTrails(emitter)) clearTrails(emitter);
    const bool hasMoved = std::exchange(emitter.placement, placement).inEffect != placement.inEffect;
    if (std::exchange(emitter.frame.isZUp, isZUp) != isZUp || hasMoved) emitter.jumpTo(instancePose);
    if (!emitsByItself(to)) emitter.stopEmission();
    if (from.isChild() && (!to.isChild() || !to.enabled)) emitter.clearSubInstances();
    if (emitter.onGpu) carryOver(*emitter.onGpu, from, to);
    std::erase_if(emitter.subInstances, [&to](const SubEmitterInstance& subInstance) {
        return !subInstance.isAttached && std::isinf(emissionLength(to));
    });
}

}  // namespace

void Instance::reconfigure(const Effect& newEffect, EmitterRows rows, const WorldSettings& world) {
    Instance fresh(newEffect, parameters.get_allocator().resource());
    fresh.begin(newEffect, rows, seed, world, track.tickEnd);

    const std::vector<Parameter>& declared = program().definition.parameters;
    for (std::size_t i = 0; i < fresh.parameters.size(); i++) {
        const Parameter& parameter = newEffect.definition().parameters[i];
        for (std::size_t old = 0; old < declared.size(); old++) {
            const bool wasSet = parameters[old] != toVec4(declared[old].value);
            if (wasSet && declared[old].name == parameter.name &&
                kindOf(declared[old].value) == kindOf(parameter.value)) {
                fresh.parameters[i] = clampToParameter(parameter, parameters[old]);
            }
        }
    }

    fresh.placeEmitters();
    for (Emitter& emitter : fresh.emitters) {
        Emitter* old = findEmitter(emitter.program->name);
        const bool wasEmitter = old != nullptr && emitsByItself(*old->program);
        if (old != nullptr) takeOverFrom(emitter, *old, track.tickEnd);
        if (emission != Emission::On || !isLive() || !emitsByItself(*emitter.program)) continue;
        if (wasEmitter) {
            emitter.schedule.resume(fresh.scheduleInputs(emitter));
        } else {
            emitter.schedule.start(fresh.scheduleInputs(emitter), emitter.nextId);
        }
    }
    // Linked emitters must tick together.
    for (const GroupProgram& group : fresh.program().groups) {
        const Emitter& first = fresh.emitters[group.members.front()];
        for (const std::size_t member : group.members) fresh.emitters[member].lag = first.lag;
    }

    emitters = rows;
    parameters = std::move(fresh.parameters);
    watchesViewers = fresh.watchesViewers;
    visibility.assign(fresh.program().groups.size(), {});
    effect = newEffect;
    needsBackendChoice = true;
}

}  // namespace mote::detail
