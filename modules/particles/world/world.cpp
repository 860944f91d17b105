#include <mote/world.h>

#include <cmath>

#include "quality.h"
#include "simulation.h"
#include "warn.h"

// The calls that concern a whole world. Those for instances are in world_instances.cpp, world_appearance.cpp and
// world_queries.cpp.
namespace mote {

using detail::isSound;
using detail::isUsable;
using detail::Pose;

namespace {

glm::mat4 orIdentity(const glm::mat4& transform) { return isUsable(transform) ? transform : glm::mat4(1); }

}  // namespace

World::World(WorldSettings settings) : simulation_(std::make_unique<detail::Simulation>(std::move(settings))) {}

World::~World() = default;

void World::update(double seconds) {
    const WorldSettings& settings = simulation_->settings;
    simulation_->advance(
        seconds > 0 && std::isfinite(seconds) ? std::min(seconds, settings.longestUpdate) * settings.tickRate : 0);
}

void World::step(int ticks) { simulation_->advance(std::max(ticks, 0)); }

double World::time() const { return simulation_->state.clock.seconds(); }

double World::timeSinceTick() const { return simulation_->state.clock.fraction / tickRate(); }

int World::tickRate() const { return simulation_->settings.tickRate; }

Snapshot World::snapshot() const {
    detail::Simulation& simulation = *simulation_;
    Snapshot snapshot;
    if (simulation.guard.refusesCall()) return snapshot;
    snapshot.state_ =
        std::make_shared<detail::SavedWorld>(simulation.state, simulation.heap.used(), simulation.identity);
    return snapshot;
}

void World::restore(const Snapshot& snapshot) {
    detail::Simulation& simulation = *simulation_;
    if (simulation.guard.refusesCall() || !snapshot.state_) return;
    if (snapshot.state_->owner.lock() != simulation.identity)
        return detail::warn(simulation.settings.onWarning,
                            {.message = "that snapshot is of another world, and wasn't restored; World::save and "
                                        "World::load carry a state to another world"});
    simulation.replaceState(snapshot.state_->state);
}

MemoryUsage World::memory() const { return {simulation_->heap.held(), simulation_->heap.used()}; }

void World::reserveMemory(std::size_t bytes) {
    if (!simulation_->guard.refusesCall()) simulation_->heap.reserve(bytes);
}

void World::trimMemory() {
    if (!simulation_->guard.refusesCall()) simulation_->trimMemory();
}

std::span<const Event> World::events() const { return simulation_->events.events(); }

void World::setEventHandler(std::function<void(const Event&)> handler) {
    if (simulation_->guard.refusesCall()) return;
    simulation_->events.handler = handler ? std::make_shared<detail::EventQueue::Handler>(std::move(handler)) : nullptr;
}

std::uint64_t World::lostEvents() const { return simulation_->events.lost(); }

std::size_t World::liveParticles() const {
    const detail::WorldState& state = simulation_->state;
    if (!simulation_->backends.usesGpu()) return state.instances.live;
    std::size_t live = 0;
    for (const std::uint32_t slot : state.instances.ticking) {
        for (const detail::Emitter& emitter : state.instances[slot].emitters) live += emitter.alive();
    }
    return live;
}

void World::setBudget(std::size_t particles) {
    if (!simulation_->guard.refusesCall()) simulation_->state.budget = particles;
}

void World::setQuality(float quality) {
    if (simulation_->guard.refusesCall() || !std::isfinite(quality)) return;
    detail::WorldState& state = simulation_->state;
    state.quality = std::clamp(quality, 0.0F, 1.0F);
    for (detail::Instance& instance : state.instances.all()) applyQuality(instance, state.quality);
}

float World::quality() const { return simulation_->state.quality; }

void World::setViewers(std::span<const View> viewers) {
    if (simulation_->guard.refusesCall()) return;
    simulation_->state.viewers.clear();
    for (const View& view : viewers) {
        const detail::OwnView own = simulation_->ownViewOf(view);
        const detail::Frustum frustum(own.view);
        if (own.isUsable && isUsable(frustum.eye) && isUsable(own.view.projection))
            simulation_->state.viewers.push_back(frustum);
    }
}

void World::shiftOrigin(glm::vec3 point) {
    if (simulation_->guard.refusesCall()) return;
    if (!isUsable(point)) return;
    const glm::vec3 newOrigin = simulation_->hostSpace.in(point);
    detail::WorldState& state = simulation_->state;
    state.origin += newOrigin;
    state.colliders.shift(-newOrigin);
    state.fields.shift(-newOrigin);
    for (detail::Frustum& viewer : state.viewers) {
        viewer.eye -= newOrigin;
        for (glm::vec4& plane : viewer.planes) plane.w += glm::dot(glm::vec3(plane), newOrigin);
    }
    for (Event& event : simulation_->events.late()) {
        const detail::Instance* instance = simulation_->find(event.effect);
        const bool isKnown = instance != nullptr && event.particle.emitter < instance->emitters.size();
        if (!isKnown || !instance->emitters[event.particle.emitter].program->isOverlay())
            event.particle.position -= point;
    }
    for (detail::Instance& instance : state.instances.all()) {
        if (instance.handle.serial == 0 || instance.program().isOverlay()) continue;
        simulation_->visibility.resumeTicking(instance);
        instance.track.shift(-newOrigin);
        for (detail::Emitter& emitter : instance.emitters) emitter.shift(-newOrigin);
    }
}

ColliderHandle World::add(const Collider& collider, const glm::mat4& transform) {
    return isSound(collider) && !simulation_->guard.refusesCall()
               ? simulation_->state.colliders.add(++simulation_->lastSerial, collider,
                                                  Pose::of(simulation_->hostSpace.placing(orIdentity(transform))))
               : ColliderHandle{};
}

ForceFieldHandle World::add(const ForceField& field, const glm::mat4& transform) {
    return isSound(field) && !simulation_->guard.refusesCall()
               ? simulation_->state.fields.add(++simulation_->lastSerial, simulation_->hostSpace.in(field),
                                               simulation_->hostSpace.in(orIdentity(transform)))
               : ForceFieldHandle{};
}

void World::set(ColliderHandle handle, const Collider& collider) {
    if (simulation_->guard.refusesCall()) return;
    if (isSound(collider)) simulation_->state.colliders.set(handle, collider);
}

void World::set(ForceFieldHandle handle, const ForceField& field) {
    if (simulation_->guard.refusesCall()) return;
    if (isSound(field)) simulation_->state.fields.set(handle, simulation_->hostSpace.in(field));
}

void World::setTransform(ColliderHandle handle, const glm::mat4& transform) {
    if (simulation_->guard.refusesCall()) return;
    simulation_->state.colliders.move(handle, simulation_->hostSpace.placing(transform), false);
}

void World::setTransform(ForceFieldHandle handle, const glm::mat4& transform) {
    if (simulation_->guard.refusesCall()) return;
    if (isUsable(transform))
        simulation_->state.fields.move(handle, simulation_->hostSpace.in(transform).matrix(), false);
}

void World::teleport(ColliderHandle handle, const glm::mat4& transform) {
    if (simulation_->guard.refusesCall()) return;
    simulation_->state.colliders.move(handle, simulation_->hostSpace.placing(transform), true);
}

void World::destroy(ColliderHandle handle) {
    if (!simulation_->guard.refusesCall()) simulation_->state.colliders.remove(handle);
}

void World::destroy(ForceFieldHandle handle) {
    if (!simulation_->guard.refusesCall()) simulation_->state.fields.remove(handle);
}

void World::setRayCaster(RayCaster caster) {
    if (simulation_->guard.refusesCall()) return;
    simulation_->surroundings.rayCaster = simulation_->hostSpace.in(std::move(caster));
    simulation_->surroundings.castsRaysBetweenTicks = simulation_->settings.castsRaysBetweenTicks;
    simulation_->backends.placeAgain();
}

std::string_view World::simd() const { return simulation_->workspace().simd.name; }

}  // namespace mote
