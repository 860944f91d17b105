#include "simulation.h"

#include <algorithm>
#include <cmath>

#include "effect_limits.h"
#include "quality.h"
#include "warn.h"

namespace mote::detail {
namespace {

WorldSettings settingsFor(Simulation& simulation, WorldSettings settings) {
    settings.onWarning = [&simulation, handler = std::move(settings.onWarning)](const Diagnostic& said) {
        const CallGuard::Busy busy(simulation.guard);
        report(handler, said);
    };
    settings.tickRate = std::clamp(settings.tickRate, 1, limits::tickRate);
    settings.threads = std::clamp(settings.threads, 1, 64);
    settings.longestUpdate =
        settings.longestUpdate > 0 ? std::min(settings.longestUpdate, limits::prewarm) : WorldSettings().longestUpdate;
    const auto isUnit = [](float number) { return number >= 1e-6F && number <= 1e6F; };
    if (!isUnit(settings.unitsPerMetre)) settings.unitsPerMetre = 1;
    if (!isUnit(settings.pixelsPerMetre)) settings.pixelsPerMetre = 0;
    if (settings.pixelsPerMetre > 0) settings.up = Up::Y;
    return settings;
}

}  // namespace

Simulation::Simulation(WorldSettings worldSettings)
    : settings(settingsFor(*this, std::move(worldSettings))),
      heap(settings.memory, settings.threads > 1),
      state(&heap),
      guard(state.instances),
      events(settings.maxEvents, &heap),
      workers(settings, &heap),
      budget(state, {workers.workspaces.front(), surroundings, events, settings.onWarning}, &heap),
      backends(settings, state, surroundings, events),
      stepper(settings, state, workers, budget, backends.queue, &heap),
      replayer(state, surroundings, guard, backends, stepper),
      visibility(state, surroundings, workspace(), replayer, &heap),
      channelCopies(&heap),
      dueAgain_(&heap),
      dueNow_(&heap) {
    state.clock.tickRate = settings.tickRate;
    state.budget = settings.budget;
    if (!hostSpace.isUsual()) events.toHost = [this](Event& event) { convertToHost(event); };
    state.quality = settings.quality < 1 ? std::max(settings.quality, 0.0F) : 1;
}

Instance* Simulation::findTicking(EffectHandle handle) {
    Instance* instance = find(handle);
    if (instance != nullptr) visibility.resumeTicking(*instance);
    return instance;
}

Instance* Simulation::findAwake(EffectHandle handle) {
    Instance* instance = find(handle);
    if (instance != nullptr) visibility.wake(*instance);
    return instance;
}

void Simulation::run(Instance& instance) {
    visibility.resumeTicking(instance);
    if (!instance.isLive()) instance.life = Instance::Life::Running;
    state.instances.startTicking(instance);
}

OwnView Simulation::ownViewOf(const View& view) {
    const OwnView own = hostSpace.in(view);
    if (!own.fault.empty() && !std::exchange(hasWarnedOfView_, true))
        warn(settings.onWarning, {.message = std::string("a view can't work, since ").append(own.fault)});
    return own;
}

void Simulation::convertToHost(Event& event) {
    const Instance* instance = state.instances.find(event.effect);
    HostSpace space = instance != nullptr ? spaceOf(instance->program()) : hostSpace;
    if (instance != nullptr && event.type != Event::Type::Finished &&
        event.particle.emitter < instance->emitters.size())
        space = spaceOf(*instance->emitters[event.particle.emitter].program);
    event.particle = space.out(event.particle);
    event.normal = space.mirrored(event.normal);
}

void Simulation::replaceState(const WorldState& other) {
    state.assign(other);
    backends.forgetGpu();
    backends.timeline++;
    events.dropLate();
    restores++;
}

void Simulation::advance(double ticks) {
    if (guard.refusesCall() || std::exchange(isAdvancing_, true)) return;
    try {
        runTicks(ticks);
        if (guard.shouldWarn())
            warn(settings.onWarning, {.message = "a hook, a ray caster or a warning handler has called into its world, "
                                                 "which ignores that; only an event handler may"});
        events.deliver();
    } catch (...) {
        isAdvancing_ = false;
        throw;
    }
    isAdvancing_ = false;
}

void Simulation::runTicks(double ticks) {
    const CallGuard::Busy busy(guard);
    channelCopies.clear();
    events.beginUpdate();
    backends.checkDevice();
    for (const std::uint32_t slot : state.instances.ticking) {
        Instance& instance = state.instances[slot];
        if ((instance.needsBackendChoice || instance.start == Instance::Start::AwaitsPrewarm) && instance.isLive())
            replayer.prepare(instance);
    }
    state.clock.advance(ticks, [this](float frameFraction) { tick(frameFraction); });
    endFrame(ticks > 0);
    MOTE_ASSERT(state.instances.live == state.instances.countLive());
}

void Simulation::tick(float frameFraction) {
    InstanceTable& instances = state.instances;
    state.colliders.beginTick(frameFraction);
    state.fields.beginTick(frameFraction);
    const TickInfo info = state.describeTick(surroundings, true);
    backends.prepareQueue();
    visibility.checkSleepers();
    state.forecast.update(instances, state.budget);

    // An instance that wakes uses the stepper to catch up, so this comes before any task is listed.
    for (const std::uint32_t slot : instances.ticking) {
        Instance& instance = instances[slot];
        if (instance.life != Instance::Life::Running) continue;
        instance.track.beginTick(frameFraction);
        if (instance.watchesViewers) visibility.update(instance);
    }

    stepper.begin();
    dueAgain_.clear();
    std::uint32_t order = 0;
    for (std::size_t i = 0; i < instances.ticking.size(); i++) {
        constexpr std::size_t ahead = 6;
        if (i + ahead < instances.ticking.size()) {
            for (const Emitter& coming : instances[instances.ticking[i + ahead]].emitters) prefetch(&coming.lag);
        }
        listTasks(instances[instances.ticking[i]], order);
    }
    stepper.run(info);
    while (!dueAgain_.empty()) {
        dueNow_.swap(dueAgain_);
        dueAgain_.clear();
        stepper.begin();
        for (const Task& task : dueNow_)
            addTask(task.instance->emitters.pools()[task.emitter->program->index], *task.instance, *task.emitter,
                    task.order);
        stepper.run(info);
    }
    events.collect(workers.workspaces, settings.onWarning);

    state.clock.ticks++;
    std::erase_if(instances.ticking, [this](std::uint32_t slot) {
        Instance& instance = state.instances[slot];
        finishTick(instance);
        return instance.watchesViewers && visibility.putToSleep(instance);
    });
}

inline void Simulation::listTasks(Instance& instance, std::uint32_t& order) {
    if (instance.life != Instance::Life::Running) return;
    const std::int64_t lagPerTick = state.clock.lagPerTick();
    for (EmitterPool& pool : instance.emitters.pools()) {
        Emitter& emitter = pool.rows[instance.emitters.row()];
        if (instance.track.moves) emitter.isDisplaced = true;
        emitter.lag += instance.timeScale * emitter.tickRate;
        if (emitter.lag >= lagPerTick && !emitter.isAsleep) addTask(pool, instance, emitter, order++);
    }
}

inline void Simulation::addTask(EmitterPool& pool, Instance& instance, Emitter& emitter, std::uint32_t order) {
    Task& task = stepper.add(pool, instance, emitter, order);
    const Track& track = instance.track;
    const std::int64_t lagPerTick = state.clock.lagPerTick();
    const std::int64_t gain = instance.timeScale * emitter.tickRate;
    emitter.lag -= lagPerTick;
    task.start = 0;
    task.end = 1;
    if (emitter.lag != 0 || gain != lagPerTick) {
        const float perWorldTick = std::max(static_cast<float>(gain), 1.0F);
        task.end = std::max(1 - static_cast<float>(emitter.lag) / perWorldTick, 0.0F);
        task.start = task.end - static_cast<float>(lagPerTick) / perWorldTick;
        if (emitter.lag >= lagPerTick) dueAgain_.push_back(task);
    }
    if (emitter.isDisplaced) {
        emitter.moveTo(mixPoses(track.tickStart, track.tickEnd, task.end));
        emitter.isDisplaced = track.moves || emitter.previous != emitter.frame.pose;
    }
}

inline void Simulation::finishTick(Instance& instance) {
    if (instance.life != Instance::Life::Running) return;
    instance.playTime += instance.timeScale;
    if (instance.fadeLength > 0) {
        instance.fadeLeft -= static_cast<float>(instance.timeScale) / static_cast<float>(state.clock.lagPerTick());
        if (instance.fadeLeft <= instance.fadeLength * 1e-4F) state.instances.clear(instance);
    }
    if (instance.emitters.empty() || instance.emitters[0].storage.size() == 0) finishIfDone(instance);
}

void Simulation::finishIfDone(Instance& instance) {
    if (std::any_of(instance.emitters.begin(), instance.emitters.end(),
                    [](const Emitter& emitter) { return emitter.isActive(); }))
        return;

    instance.life = Instance::Life::Finished;
    instance.fadeLength = 0;
    events.addFinished({Event::Type::Finished,
                        instance.handle,
                        instance.tag,
                        state.clock.seconds(),
                        {.position = instance.track.tickEnd.origin}});
    for (Emitter& emitter : instance.emitters) {
        emitter.isAsleep = false;
        emitter.lag = 0;
        instance.needsBackendChoice = instance.needsBackendChoice || emitter.onGpu;
        emitter.onGpu.reset();
    }
    if (instance.destroyWhenFinished) state.instances.destroy(instance);
}

void Simulation::finishGpuInstances() {
    const auto isOnGpu = [](const Emitter& emitter) { return static_cast<bool>(emitter.onGpu); };
    for (const std::uint32_t slot : state.instances.ticking) {
        Instance& instance = state.instances[slot];
        if (instance.life == Instance::Life::Running &&
            std::any_of(instance.emitters.begin(), instance.emitters.end(), isOnGpu))
            finishIfDone(instance);
    }
}

void Simulation::replayRefused() {
    for (Instance& instance : state.instances.all()) {
        if (!backends.dropRefused(instance) || !instance.isLive() || instance.emission != Instance::Emission::On)
            continue;
        const double seconds = static_cast<double>(instance.playTime) / static_cast<double>(state.clock.lagPerTick());
        state.instances.clear(instance);
        instance.rewind(state.clock.tickRate);
        applyQuality(instance, state.quality);
        instance.startEmission();
        replayer.seek(instance, seconds, true);
    }
}

void Simulation::endFrame(bool timePassed) {
    if (timePassed) {
        state.colliders.endFrame();
        state.fields.endFrame();
    }
    std::erase_if(state.instances.ticking, [&](std::uint32_t slot) {
        Instance& instance = state.instances[slot];
        if (timePassed) instance.track.endFrame();
        if (timePassed && instance.life != Instance::Life::Paused) instance.start = Instance::Start::UnderWay;
        if (!instance.isLive()) instance.set = Instance::Set::None;
        return !instance.isLive();
    });
}

void Simulation::trimMemory() {
    // A chunk can only go back whole, so the state waits outside the heap while that is emptied.
    const SavedWorld saved(state, heap.used(), identity);
    EventQueue savedEvents(settings.maxEvents, std::pmr::new_delete_resource());
    savedEvents = events;
    events = EventQueue(settings.maxEvents, &heap);
    state.reset();
    for (Workspace& each : workers.workspaces) each.releaseMemory();
    stepper.releaseMemory();
    budget.releaseMemory();
    visibility.releaseMemory();
    channelCopies.clear();
    release(convertedDefs);
    release(dueAgain_);
    release(dueNow_);
    heap.releaseFreeChunks();
    events = savedEvents;
    state.assign(saved.state);
}

}  // namespace mote::detail
