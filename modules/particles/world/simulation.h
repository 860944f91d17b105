#pragma once

#include <mote/world.h>

#include <atomic>
#include <exception>
#include "appearance.h"
#include "event_queue.h"
#include "frustum.h"
#include "placed_list.h"
#include "sleepers.h"
#include "stepper.h"

namespace mote::detail {

/// Below this many particles, a tick's dispatches cost more than the CPU's kernels.
inline constexpr int largeEmitter = 20000;

/// All that a snapshot holds.
struct WorldState {
    std::weak_ptr<const void> owner{};
    std::vector<Instance> instances{};
    std::vector<std::uint32_t> freeSlots{};
    /// The slots of those that have particles or may get some. Others cost nothing.
    std::vector<std::uint32_t> listed{};
    Sleepers sleepers{};
    PlacedList<Collider> colliders{};
    PlacedList<ForceField> fields{};
    std::vector<Frustum> viewers{};
    glm::dvec3 origin{0};
    std::int64_t ticks = 0;
    double share = 0;  ///< Of a tick that has passed since the last.
    std::uint32_t spawns = 0;
    std::size_t live = 0;
    std::size_t budget = 0;
};

/// An emitter as it was when the GPU was asked about it.
struct PoolTicket {
    EffectHandle handle{};
    std::uint64_t pool = 0;
    std::uint64_t granted = 0;
    std::uint32_t clears = 0;
    std::uint32_t awaited = 0;
};

/// The answer. As in `GpuEmitter`.
struct PoolReport {
    std::uint32_t alive = 0;
    std::uint32_t subInstances = 0;
    std::uint32_t spawned = 0;
    std::uint32_t dropped = 0;
    std::uint32_t overflow = 0;
    std::uint32_t lostTriggers = 0;
    bool isMeasured = false;
    std::optional<Box> bounds{};
    std::span<const Light> lights{};
};

/// What is behind a `World`.
class Simulation {
public:
    explicit Simulation(WorldSettings worldSettings);
    static Simulation& of(const World& world) { return *world.simulation_; }

    const WorldSettings settings;
    WorldState state;
    Surroundings surroundings;
    GpuQueue queue;
    Stepper stepper;
    EventQueue events;
    /// Outside the state, so that handles from after a snapshot stay stale once it is restored.
    std::uint64_t lastSerial = 0;

    /// For its scope, the host's own code may be run in the middle of something, so calls into the world are ignored.
    class Busy {
    public:
        explicit Busy(Simulation& simulation)
            : simulation_(simulation), wasBusy_(std::exchange(simulation.isBusy_, true)) {}
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy();

    private:
        Simulation& simulation_;
        bool wasBusy_;
        int exceptions_ = std::uncaught_exceptions();
    };
    /// Whether a call has to be ignored. The next update says so, once.
    [[nodiscard]] bool refusesCall() {
        if (isBusy_) hasRefused_ = true;
        return isBusy_;
    }

    /// Lets `ticks` pass, which need not be whole.
    void advance(double ticks);

    /// Null for a stale handle, and for any while the world is busy.
    [[nodiscard]] Instance* find(EffectHandle handle);
    /// The same for calls that change its inputs: a sleeper is listed again, to be looked at anew.
    [[nodiscard]] Instance* findListed(EffectHandle handle);
    void relist(Instance& instance);
    /// The same for calls that change its particles or its emission: one that sleeps catches up first, or the call
    /// would take effect in its past.
    [[nodiscard]] Instance* findAwake(EffectHandle handle);
    /// Has it ticked from now on, until it has finished.
    void wake(Instance& instance);
    void destroy(Instance& instance);
    void clear(Instance& instance);
    void clear(Emitter& emitter);
    void publishSurroundings();
    void recount();

    [[nodiscard]] std::size_t room() const { return state.budget > state.live ? state.budget - state.live : 0; }
    [[nodiscard]] Moment now() const { return {true, state.share, settings.tickRate, room()}; }
    /// What an emitter's `lag` holds for each of its ticks.
    [[nodiscard]] std::int64_t lagPerTick() const { return settings.tickRate * tickUnits; }

    // Playing apart from the world's clock (catch_up.cpp). None of it sends events.

    void prewarm(Instance& instance);
    /// Simulates one group for `ticks` of its own.
    void replay(Instance& instance, const GroupProgram& group, std::int64_t ticks);
    /// Of `ticks` that a group is behind, passes over those whose particles would be dead by the end, and returns
    /// how many are left.
    std::int64_t skipAhead(Instance& instance, const GroupProgram& group, std::int64_t ticks);

    // The GPU (backends.cpp).

    /// Of the renderer that runs its ticks.
    std::weak_ptr<const GpuInfo> device;
    bool hasSeveralRenderers = false;
    std::uint64_t timeline = 0;  ///< Rises when a snapshot is restored, which voids the reports that are under way.
    /// What renderers know this world by, for as long as it lives.
    const std::shared_ptr<const void> identity = std::make_shared<char>();

    /// The first renderer to call it runs the GPU's ticks, until it goes. True for that one, if there have been any.
    bool attach(const std::shared_ptr<const GpuInfo>& renderer);
    [[nodiscard]] BackendChoice choose(const Instance& instance, const GroupProgram& group) const;
    /// It has done so at some time.
    [[nodiscard]] bool usesGpu() const { return usesGpu_; }
    void place(Instance& instance);
    void placeAgain();
    /// Whatever the GPU holds is gone. Emitters keep what they have a copy of.
    void forgetGpu();
    void receive(const PoolTicket& ticket, const PoolReport& news);
    /// Call it after a report's events have been added.
    void finishGpuInstances();

private:
    [[nodiscard]] Backend askedOf(const Instance& instance, const GroupProgram& group) const;
    void checkDevice();
    /// Before ticks are recorded.
    void prepareQueue();
    void finishIfDone(Instance& instance);

    /// The tick ends at `frameShare` of the frame.
    void tick(float frameShare);
    void beginTask(Task& task);
    void finishTick(Instance& instance);
    void endFrame(bool timePassed);
    [[nodiscard]] TickInfo tickInfo(bool sendsEvents) const;

    // Distance and sight (viewers.cpp).
    /// Moves it to the sleepers if nothing can happen to it until it is seen.
    bool putToSleep(Instance& instance);
    void lookAfterSleepers();
    void creditSleep(Instance& instance);
    void updateVisibility(Instance& instance);
    void catchUp(Instance& instance, const GroupProgram& group, bool wakes);
    [[nodiscard]] bool isInSight(Instance& instance, std::size_t groupIndex);

    void runTicks(double ticks);

    bool isAdvancing_ = false;
    bool isBusy_ = false;
    std::atomic<bool> hasRefused_ = false;  ///< Hooks run on any thread.
    bool hasToldRefusal_ = false;
    bool isDueAgain_ = false;  ///< An emitter has more than one tick in the world's.
    bool hadDevice_ = false;
    bool usesGpu_ = false;
    bool hasDeniedGpu_ = false;
    bool hasSkippedCaster_ = false;
    std::size_t tinyOnGpu_ = 0;
    std::vector<Task> due_;
    std::vector<Task> replayed_;
    std::vector<std::uint32_t> sighted_;
};

}  // namespace mote::detail
