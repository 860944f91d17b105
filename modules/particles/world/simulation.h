#pragma once

#include <map>

#include "host_space.h"
#include "visibility.h"

namespace mote::detail {

/// What is behind a `World`: its parts, each with one job, and the order in which an update uses them.
class Simulation {
public:
    explicit Simulation(WorldSettings worldSettings);
    static Simulation& of(const World& world) { return *world.simulation_; }

    const WorldSettings settings;
    const HostSpace hostSpace{settings};
    /// A token by which renderers and snapshots recognise this world. It expires with the world.
    const std::shared_ptr<const void> identity = std::make_shared<char>();
    std::uint64_t restores = 0;  ///< How many snapshots have been restored.
    Heap heap;
    WorldState state;
    Surroundings surroundings;
    CallGuard guard;
    EventQueue events;
    Workers workers;
    Budget budget;
    Backends backends;
    Stepper stepper;
    Replayer replayer;
    Visibility visibility;
    /// What `World::channel` has copied out of several pages, by emitter and channel. Kept until the next update.
    std::pmr::map<std::pair<const Emitter*, unsigned>, std::pmr::vector<float>> channelCopies;
    /// What `World::emit` was given, in the simulation's space.
    std::pmr::vector<ParticleDef> convertedDefs{&heap};
    /// The last handle's serial. Not part of `state`, so that handles from after a snapshot stay stale after a restore.
    std::uint64_t lastSerial = 0;

    /// Lets `ticks` pass, which need not be whole, and delivers the events.
    void advance(double ticks);

    /// Null for a stale handle, and for any while the world is busy.
    [[nodiscard]] Instance* find(EffectHandle handle) {
        return guard.refusesCall() ? nullptr : state.instances.find(handle);
    }
    /// As `find`, for calls that change an instance's inputs: a sleeper ticks again, so its visibility is retested.
    [[nodiscard]] Instance* findTicking(EffectHandle handle);
    /// As `find`, for calls that change an instance's particles or emission: a sleeping instance catches up first, or
    /// the call would take effect in its past.
    [[nodiscard]] Instance* findAwake(EffectHandle handle);
    /// Puts the instance among the ticking ones, until it has finished.
    void run(Instance& instance);
    /// Call after the events of a GPU's report have been added: instances may have finished there.
    void finishGpuInstances();
    /// Replays the instances whose shaders the driver has refused on the CPU, up to their present time.
    void replayRefused();

    /// Takes a copy of a snapshot's state, or of a saved world's.
    void replaceState(const WorldState& other);
    /// Moves everything into as little memory as it takes, and gives the rest back.
    void trimMemory();

    /// The conversion for an effect's inputs and outputs. The overlay needs none, since it is always in screen pixels.
    [[nodiscard]] HostSpace spaceOf(const EffectProgram& effect) const {
        return hostSpace.isUsual() || effect.isOverlay() ? HostSpace() : hostSpace;
    }
    [[nodiscard]] HostSpace spaceOf(const EmitterProgram& emitter) const {
        return emitter.isOverlay() ? HostSpace() : hostSpace;
    }
    /// Converts the view. Only the first view that can't work gets a warning.
    OwnView ownViewOf(const View& view);

    /// The calling thread's workspace.
    [[nodiscard]] Workspace& workspace() { return workers.workspaces.front(); }

private:
    void runTicks(double ticks);
    /// The tick ends at `frameFraction` of the frame.
    void tick(float frameFraction);
    /// Gives the stepper a task for each emitter whose own clock has a tick due.
    void listTasks(Instance& instance, std::uint32_t& order);
    void addTask(EmitterPool& pool, Instance& instance, Emitter& emitter, std::uint32_t order);
    void finishTick(Instance& instance);
    void finishIfDone(Instance& instance);
    void endFrame(bool timePassed);

    void convertToHost(Event& event);

    bool isAdvancing_ = false;
    bool hasWarnedOfView_ = false;
    /// The tasks of emitters that have another tick due within this world tick, and those of the round before.
    std::pmr::vector<Task> dueAgain_;
    std::pmr::vector<Task> dueNow_;
};

}  // namespace mote::detail
