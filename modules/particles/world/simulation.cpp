#include "simulation.h"

#include <algorithm>
#include <cmath>

#include "effect_limits.h"
#include "warn.h"

namespace mote::detail {
namespace {

/// Frames that add up to a whole tick but for rounding, even that of floats, count as doing so exactly.
constexpr double tickTolerance = 1e-5;
/// A free slot keeps smaller storage for its next use.
constexpr std::size_t largestKeptStorage = 65536;

WorldSettings settingsFor(Simulation& simulation, WorldSettings settings) {
    settings.onWarning = [&simulation, handler = std::move(settings.onWarning)](const Diagnostic& said) {
        const Simulation::Busy busy(simulation);
        report(handler, said);
    };
    settings.tickRate = std::clamp(settings.tickRate, 1, limits::tickRate);
    settings.threads = std::clamp(settings.threads, 1, 64);
    settings.longestUpdate =
        settings.longestUpdate > 0 ? std::min(settings.longestUpdate, limits::prewarm) : WorldSettings().longestUpdate;
    return settings;
}

}  // namespace

Simulation::Simulation(WorldSettings worldSettings)
    : settings(settingsFor(*this, std::move(worldSettings))), stepper(settings, queue), events(settings.maxEvents) {
    state.owner = identity;
    state.budget = settings.budget;
}

Simulation::Busy::~Busy() {
    simulation_.isBusy_ = wasBusy_;
    // Whatever a hook that threw has left half done, the count has to be true.
    if (std::uncaught_exceptions() > exceptions_) simulation_.recount();
}

Instance* Simulation::find(EffectHandle handle) {
    if (refusesCall()) return nullptr;
    const bool isLive =
        handle.serial != 0 && handle.slot < state.instances.size() && state.instances[handle.slot].handle == handle;
    return isLive ? &state.instances[handle.slot] : nullptr;
}

void Simulation::wake(Instance& instance) {
    relist(instance);
    instance.isRunning = true;
    instance.isFinished = false;
    if (!std::exchange(instance.isListed, true)) state.listed.push_back(instance.handle.slot);
}

void Simulation::clear(Instance& instance) {
    for (Emitter& emitter : instance.emitters) clear(emitter);
}

void Simulation::clear(Emitter& emitter) {
    state.live -= emitter.load();
    emitter.clear();
}

void Simulation::destroy(Instance& instance) {
    if (instance.sleepIndex) state.sleepers.remove(instance, state.instances);
    clear(instance);
    for (Emitter& emitter : instance.emitters) {
        emitter.schedule.stop();
        emitter.mesh = nullptr;
        emitter.textureOverrides = {};
        emitter.onGpu.reset();
        if (emitter.storage.capacity() > largestKeptStorage) emitter.storage = Storage();
    }
    instance.isRunning = instance.needsPrewarm = false;
    instance.handle.serial = 0;
    state.freeSlots.push_back(instance.handle.slot);
}

void Simulation::recount() {
    state.live = 0;
    for (const Instance& instance : state.instances) state.live += instance.load();
}

void Simulation::publishSurroundings() {
    state.colliders.publish(surroundings.colliders);
    state.fields.publish(surroundings.fields);
    surroundings.origin = state.origin;
}

TickInfo Simulation::tickInfo(bool sendsEvents) const {
    return {surroundings, static_cast<double>(state.ticks) / settings.tickRate, 1.0 / settings.tickRate, sendsEvents,
            usesGpu_};
}

void Simulation::advance(double ticks) {
    if (refusesCall() || std::exchange(isAdvancing_, true)) return;
    try {
        runTicks(ticks);
        if (hasRefused_ && !std::exchange(hasToldRefusal_, true))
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
    const Busy busy(*this);
    events.beginUpdate();
    checkDevice();
    for (const std::uint32_t slot : state.listed) {
        Instance& instance = state.instances[slot];
        if (instance.isRunning && (instance.needsPlace || instance.needsPrewarm)) prewarm(instance);
    }

    const double before = state.share;
    double total = before + ticks;
    if (ticks > tickTolerance && std::abs(total - std::round(total)) < tickTolerance) total = std::round(total);
    const auto whole = static_cast<std::int64_t>(total);
    for (std::int64_t i = 1; i <= whole; i++)
        tick(static_cast<float>((static_cast<double>(i) - before) / (total - before)));
    state.share = total - static_cast<double>(whole);
    endFrame(ticks > 0);
}

void Simulation::tick(float frameShare) {
    const auto begin = [frameShare](Track& track) { track.beginTick(frameShare); };
    state.colliders.forEachTrack(begin);
    state.fields.forEachTrack(begin);
    publishSurroundings();
    prepareQueue();
    if (!state.sleepers.isEmpty()) lookAfterSleepers();
    stepper.budget.forecast(state.instances, state.listed, state.live, state.budget);

    due_.clear();
    isDueAgain_ = false;
    constexpr std::size_t ahead = 8;
    for (std::size_t i = 0; i < state.listed.size(); i++) {
        if (i + ahead < state.listed.size()) {
            const auto& coming = state.instances[state.listed[i + ahead]].emitters;
            if (!coming.empty()) prefetch(coming.data(), 3 * cacheLineBytes);
        }
        Instance& instance = state.instances[state.listed[i]];
        if (!instance.isRunning || instance.isPaused) continue;
        instance.track.beginTick(frameShare);
        if (instance.watchesViewers) updateVisibility(instance);
        for (Emitter& emitter : instance.emitters) {
            emitter.isDisplaced = emitter.isDisplaced || instance.track.moves;
            emitter.lag += instance.timeScale * emitter.tickRate;
            if (emitter.lag >= lagPerTick() && !emitter.isAsleep) {
                Task& task = due_.emplace_back();
                task.instance = &instance;
                task.emitter = &emitter;
                task.order = static_cast<std::uint32_t>(due_.size());
                beginTask(task);
            }
        }
    }
    while (!due_.empty()) {
        stepper.run(due_, tickInfo(true), state.live, state.budget);
        if (!std::exchange(isDueAgain_, false)) break;
        std::erase_if(due_, [this](const Task& task) { return task.emitter->lag < lagPerTick(); });
        for (Task& task : due_) beginTask(task);
    }
    events.collect(stepper.workspaces, settings.onWarning);

    state.ticks++;
    std::erase_if(state.listed, [this](std::uint32_t slot) {
        Instance& instance = state.instances[slot];
        finishTick(instance);
        return instance.watchesViewers && putToSleep(instance);
    });
}

inline void Simulation::beginTask(Task& task) {
    Emitter& emitter = *task.emitter;
    const Track& track = task.instance->track;
    emitter.lag -= lagPerTick();
    isDueAgain_ = isDueAgain_ || emitter.lag >= lagPerTick();
    const std::int64_t gain = task.instance->timeScale * emitter.tickRate;
    if (emitter.lag == 0 && gain == lagPerTick()) {
        task.start = 0;
        task.end = 1;
    } else {
        const float perWorldTick = std::max(static_cast<float>(gain), 1.0F);
        task.end = std::max(1 - static_cast<float>(emitter.lag) / perWorldTick, 0.0F);
        task.start = task.end - static_cast<float>(lagPerTick()) / perWorldTick;
    }
    if (!emitter.isDisplaced) return;
    emitter.moveTo(mixPoses(track.tickStart, track.tickEnd, task.end));
    emitter.isDisplaced = track.moves || emitter.previous != emitter.frame.pose;
}

inline void Simulation::finishTick(Instance& instance) {
    if (!instance.isRunning || instance.isPaused) return;
    if (instance.fadeLength > 0) {
        instance.fadeLeft -= static_cast<float>(instance.timeScale) / static_cast<float>(lagPerTick());
        if (instance.fadeLeft <= instance.fadeLength * 1e-4F) clear(instance);
    }
    if (instance.emitters.empty() || instance.emitters.front().storage.size() == 0) finishIfDone(instance);
}

void Simulation::finishIfDone(Instance& instance) {
    if (std::any_of(instance.emitters.begin(), instance.emitters.end(),
                    [](const Emitter& emitter) { return emitter.isActive(); }))
        return;

    instance.isRunning = false;
    instance.isFinished = true;
    instance.fadeLength = 0;
    events.addFinished({Event::Type::Finished,
                        instance.handle,
                        instance.tag,
                        tickInfo(true).worldTime,
                        {.position = instance.track.tickEnd.origin}});
    for (Emitter& emitter : instance.emitters) {
        emitter.isAsleep = false;
        emitter.lag = 0;
        instance.needsPlace = instance.needsPlace || emitter.onGpu;
        emitter.onGpu.reset();
    }
    if (instance.destroyWhenFinished) destroy(instance);
}

void Simulation::endFrame(bool timePassed) {
    const auto end = [timePassed](Track& track) {
        if (timePassed) track.endFrame();
    };
    state.colliders.forEachTrack(end);
    state.fields.forEachTrack(end);
    std::erase_if(state.listed, [&](std::uint32_t slot) {
        Instance& instance = state.instances[slot];
        end(instance.track);
        instance.isJustStarted = instance.isJustStarted && (!timePassed || instance.isPaused);
        instance.isListed = instance.isRunning;
        return !instance.isListed;
    });
}

}  // namespace mote::detail
