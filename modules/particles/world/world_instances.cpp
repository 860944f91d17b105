#include <mote/shapes.h>
#include <mote/world.h>

#include <cmath>

#include "effect_limits.h"
#include "hash.h"
#include "mesh_sampler.h"
#include "quality.h"
#include "simulation.h"

namespace mote {

using detail::Emitter;
using detail::Instance;
using detail::isUsable;
using detail::Pose;
using detail::Simulation;

namespace {

using Life = Instance::Life;

std::size_t emitNow(Simulation& simulation, Instance& instance, Emitter& emitter, std::uint64_t count,
                    std::span<const ParticleDef> overrides = {}) {
    if (!emitter.program->enabled || count == 0) return 0;
    simulation.replayer.prepare(instance);
    if (!instance.isLive()) {
        instance.jumpTo(instance.track.target);
        if (instance.emission == Instance::Emission::AllStopped) instance.emission = Instance::Emission::Stopped;
    }
    simulation.run(instance);
    // Hooks must see the origin as it is now, whether or not a draw list has published it since the last tick.
    simulation.state.publish(simulation.surroundings);
    const detail::CallGuard::Busy busy(simulation.guard);
    return simulation.stepper.emitNow({&instance, &emitter}, simulation.surroundings, count, overrides);
}

}  // namespace

EffectHandle World::spawn(const Effect& effect, const glm::mat4& transform, const SpawnOptions& options) {
    Simulation& simulation = *simulation_;
    if (simulation.guard.refusesCall()) return {};
    const std::uint32_t ownSeed = detail::combine(simulation.settings.seed, simulation.state.spawns++);
    Instance& instance = simulation.state.instances.add(
        effect, ++simulation.lastSerial, options.seed.value_or(effect.definition().seed.value_or(ownSeed)),
        simulation.settings,
        isUsable(transform) ? simulation.spaceOf(detail::EffectProgram::of(effect)).in(transform) : Pose{});
    instance.destroyWhenFinished = options.destroyWhenFinished;
    instance.events = options.events;
    instance.tag = options.tag;
    simulation.state.applyTimeScale(instance);
    applyQuality(instance, quality());
    if (options.play) play(instance.handle);
    return instance.handle;
}

void World::destroy(EffectHandle handle) {
    if (Instance* instance = simulation_->find(handle)) simulation_->state.instances.destroy(*instance);
}

void World::release(EffectHandle handle) {
    Instance* instance = simulation_->findTicking(handle);
    if (instance == nullptr) return;
    if (!instance->isLive()) return simulation_->state.instances.destroy(*instance);
    stop(handle);
    instance->destroyWhenFinished = true;
    instance->watchesViewers = false;  // Asleep, the instance might never finish.
    if (instance->ownTimeScale == 0) setTimeScale(handle, 1);
    for (Emitter& emitter : instance->emitters) {
        if (emitter.frame.isLocal) simulation_->state.instances.clear(emitter);
    }
}

bool World::contains(EffectHandle handle) const { return simulation_->find(handle) != nullptr; }

void World::play(EffectHandle handle) {
    Instance* instance = simulation_->findAwake(handle);
    if (instance == nullptr) return;
    if (instance->life == Life::Paused) {
        instance->life = Life::Running;
    } else if (!instance->isEmitting()) {
        instance->startEmission();
        simulation_->run(*instance);
    }
}

void World::pause(EffectHandle handle) {
    Instance* instance = simulation_->findTicking(handle);
    if (instance == nullptr || instance->life != Life::Running) return;
    instance->life = Life::Paused;
    instance->pausedAt = simulation_->state.clock.fraction;
}

void World::stop(EffectHandle handle, const StopOptions& options) {
    Instance* instance = simulation_->findAwake(handle);
    if (instance == nullptr) return;
    instance->emission = std::max(instance->emission,
                                  options.subEmitters ? Instance::Emission::AllStopped : Instance::Emission::Stopped);
    if (instance->life == Life::Paused) instance->life = Life::Running;
    if (instance->start == Instance::Start::AwaitsPrewarm) instance->start = Instance::Start::Fresh;
    if (options.fade > 0 && std::isfinite(options.fade) && instance->isLive()) {
        // A second fade goes on from where the first has got to.
        const float shown = instance->fadeLength > 0 ? instance->fadeLeft / instance->fadeLength : 1;
        instance->fadeLeft = std::min(options.fade, static_cast<float>(limits::seconds));
        instance->fadeLength = instance->fadeLeft / std::max(shown, 1e-3F);
    }
    for (Emitter& emitter : instance->emitters) {
        emitter.stopEmission();
        if (options.subEmitters) emitter.clearSubInstances();
    }
}

void World::clear(EffectHandle handle) {
    if (Instance* instance = simulation_->findAwake(handle)) simulation_->state.instances.clear(*instance);
}

void World::restart(EffectHandle handle) {
    Instance* instance = simulation_->findTicking(handle);
    if (instance == nullptr) return;
    simulation_->state.instances.clear(*instance);
    instance->rewind(tickRate());
    applyQuality(*instance, quality());
    instance->startEmission();
    simulation_->run(*instance);
}

void World::seek(EffectHandle handle, double seconds) {
    Instance* instance = simulation_->findTicking(handle);
    if (instance == nullptr || !std::isfinite(seconds)) return;
    const bool wasPaused = instance->life == Life::Paused;
    restart(handle);
    simulation_->replayer.seek(*instance, seconds);
    if (wasPaused) instance->life = Life::Paused;
    instance->pausedAt = 0;
}

void World::reconfigure(EffectHandle handle, const Effect& effect) {
    Instance* instance = simulation_->findAwake(handle);
    if (instance == nullptr) return;
    for (Emitter& emitter : instance->emitters) {
        if (emitter.onGpu) simulation_->backends.queue.flushEdits(*instance, emitter);
    }
    simulation_->state.instances.reconfigure(*instance, effect, simulation_->settings);
    applyQuality(*instance, quality());
    simulation_->backends.place(*instance);
}

std::size_t World::burst(EffectHandle handle, int count, std::string_view emitter) {
    Instance* instance = simulation_->findAwake(handle);
    if (instance == nullptr || count <= 0) return 0;
    std::size_t born = 0;
    for (Emitter& each : instance->emitters) {
        if (emitter.empty() ? !each.program->isChild() : each.program->name == emitter)
            born += emitNow(*simulation_, *instance, each, static_cast<std::uint64_t>(count));
    }
    return born;
}

std::size_t World::fire(EffectHandle handle, std::string_view burst) {
    Instance* instance = simulation_->findAwake(handle);
    if (instance == nullptr || burst.empty()) return 0;
    std::size_t born = 0;
    for (Emitter& emitter : instance->emitters) {
        for (const detail::BurstProgram& named : emitter.program->bursts) {
            if (named.definition->name != burst) continue;
            const std::uint32_t id =
                detail::combine(emitter.nextId, static_cast<std::uint32_t>(simulation_->state.clock.ticks));
            if (detail::random01(id, emitter.seed) >= named.definition->probability) continue;
            const float phase = emitter.schedule.phase(instance->scheduleInputs(emitter));
            const std::uint64_t count =
                detail::wholeCount(detail::sampleOne(named.count, instance->samples(emitter), id, phase).x);
            const double kept = std::ceil(static_cast<double>(count) * emitter.qualityFraction);
            born += emitNow(*simulation_, *instance, emitter, static_cast<std::uint64_t>(kept));
        }
    }
    return born;
}

std::size_t World::emit(EffectHandle handle, std::span<const ParticleDef> particles, std::string_view emitter) {
    Instance* instance = simulation_->findAwake(handle);
    if (instance == nullptr || instance->emitters.empty()) return 0;
    Emitter* target = emitter.empty() ? &instance->emitters[0] : instance->findEmitter(emitter);
    if (target == nullptr) return 0;
    if (const detail::HostSpace space = simulation_->spaceOf(*target->program); !space.isUsual()) {
        std::pmr::vector<ParticleDef>& converted = simulation_->convertedDefs;
        converted.clear();
        for (const ParticleDef& particle : particles) converted.push_back(space.in(particle));
        particles = converted;
    }
    detail::ChannelMask needed = 0;
    for (const ParticleDef& particle : particles) needed |= detail::channelsFor(particle, *target->program);
    target->storage.addChannels(needed, target->program->constants);
    return emitNow(*simulation_, *instance, *target, particles.size(), particles);
}

void World::setTransform(EffectHandle handle, const glm::mat4& transform) {
    Instance* instance = simulation_->find(handle);
    if (instance == nullptr || !isUsable(transform)) return;
    const Pose pose = simulation_->spaceOf(instance->program()).in(transform);
    if (pose == instance->track.target) return;
    simulation_->visibility.resumeTicking(*instance);
    if (instance->track.isNew || instance->life != Life::Running) {
        instance->jumpTo(pose);
    } else {
        instance->track.moveTo(pose);
    }
}

void World::teleport(EffectHandle handle, const glm::mat4& transform) {
    Instance* instance = simulation_->findTicking(handle);
    if (instance == nullptr || !isUsable(transform)) return;
    instance->jumpTo(simulation_->spaceOf(instance->program()).in(transform));
    instance->track.isNew = false;
}

bool World::setParameter(EffectHandle handle, std::string_view name, const ParameterValue& value) {
    Instance* instance = simulation_->findTicking(handle);
    const glm::vec4 numbers = detail::toVec4(value);
    if (instance == nullptr || !std::isfinite(numbers.x + numbers.y + numbers.z + numbers.w)) return false;
    const std::vector<Parameter>& declared = instance->effect.definition().parameters;
    for (std::size_t i = 0; i < declared.size(); i++) {
        const detail::ValueKind kind = detail::kindOf(declared[i].value);
        if (declared[i].name != name || !detail::areInterchangeable(detail::kindOf(value), kind)) continue;
        instance->parameters[i] = detail::clampToParameter(declared[i], numbers);
        for (Emitter& emitter : instance->emitters) emitter.knowsLinear = false;
        instance->placeEmitters();
        instance->needsBackendChoice = true;
        applyQuality(*instance, quality());
        return true;
    }
    return false;
}

bool World::setPoint(EffectHandle handle, std::string_view name, glm::vec3 point) {
    const Instance* instance = simulation_->find(handle);
    if (instance == nullptr) return false;
    const detail::Frame frame{.isZUp = instance->up == Up::Z && !instance->program().isOverlay()};
    return setParameter(handle, name, simulation_->spaceOf(instance->program()).in(point)*frame.fileAxes());
}

void World::setTimeScale(EffectHandle handle, float scale) {
    Instance* instance = simulation_->findTicking(handle);
    if (instance == nullptr || !std::isfinite(scale)) return;
    instance->ownTimeScale = std::llround(std::clamp(detail::asDecimal(scale), 0.0, 100.0) * detail::tickUnits);
    simulation_->state.applyTimeScale(*instance);
}

void World::setUnscaledTime(EffectHandle handle, bool isUnscaled) {
    Instance* instance = simulation_->find(handle);
    if (instance == nullptr || std::exchange(instance->hasUnscaledTime, isUnscaled) == isUnscaled) return;
    simulation_->state.applyTimeScale(*simulation_->findTicking(handle));
}

void World::setTimeScale(float scale) {
    detail::WorldState& state = simulation_->state;
    if (simulation_->guard.refusesCall() || !std::isfinite(scale)) return;
    scale = std::clamp(scale, 0.0F, 100.0F);
    if (std::exchange(state.timeScale, scale) == scale) return;
    for (const Instance& each : state.instances.all()) {
        if (Instance* instance = simulation_->findTicking(each.handle)) state.applyTimeScale(*instance);
    }
}

float World::timeScale() const { return simulation_->state.timeScale; }

void World::setRateScale(EffectHandle handle, float scale) {
    Instance* instance = simulation_->findTicking(handle);
    if (instance == nullptr || !std::isfinite(scale)) return;
    instance->rateScale = std::clamp(scale, 0.0F, 1e6F);
    applyQuality(*instance, quality());
    instance->needsBackendChoice = true;
}

bool World::setBackend(EffectHandle handle, Backend backend, std::string_view emitter) {
    Instance* instance = simulation_->findAwake(handle);
    const Emitter* named = instance != nullptr ? instance->findEmitter(emitter) : nullptr;
    if (instance == nullptr || (named == nullptr && !emitter.empty())) return false;
    for (Emitter& each : instance->emitters) {
        if (named == nullptr || each.program->group == named->program->group) each.asked = backend;
    }
    instance->needsBackendChoice = true;
    simulation_->backends.place(*instance);
    return true;
}

void World::setEvents(EffectHandle handle, EventFilter filter) {
    if (Instance* instance = simulation_->find(handle)) instance->events = filter;
}

void World::setEvents(EffectHandle handle, EventFilter filter, std::uint64_t tag) {
    Instance* instance = simulation_->find(handle);
    if (instance == nullptr) return;
    instance->events = filter;
    instance->tag = tag;
}

bool World::setMesh(EffectHandle handle, std::string_view emitter, std::span<const glm::vec3> positions,
                    std::span<const std::uint32_t> indices) {
    Instance* instance = simulation_->find(handle);
    Emitter* target = instance != nullptr ? instance->findEmitter(emitter) : nullptr;
    if (target == nullptr) return false;
    const Shape& shape = target->program->definition->shape;
    if (shape.as<MeshShape>() == nullptr) return false;
    // A snapshot may share the old mesh.
    const std::shared_ptr<detail::MeshSampler> mesh =
        target->mesh.use_count() == 1 ? target->mesh : std::make_shared<detail::MeshSampler>();
    if (!mesh->assign(positions, indices, shape.from == From::Edge)) return false;
    target->mesh = mesh;
    return true;
}

}  // namespace mote
