#pragma once

#include <mote/world.h>

#include "event_queue.h"
#include "gpu_queue.h"
#include "gpu_report.h"
#include "world_state.h"

namespace mote::detail {

/// Below this many particles, a tick's dispatches cost more than the CPU's kernels.
inline constexpr int largeEmitter = 20000;

/// Chooses which emitters run on the GPU, moves them there, and takes in what the GPU reports of them.
class Backends {
public:
    Backends(const WorldSettings& settings, WorldState& state, const Surroundings& surroundings, EventQueue& events)
        : settings_(settings), state_(state), surroundings_(surroundings), events_(events) {}

    /// The GPU's commands, until a renderer runs them.
    GpuQueue queue;
    std::uint64_t timeline = 0;  ///< Rises when a snapshot is restored, which voids the reports still in flight.

    /// The first renderer to attach runs the GPU's ticks, until it is destroyed. Returns true for that renderer, once
    /// any emitter has run on the GPU.
    bool attach(const std::shared_ptr<const GpuInfo>& renderer);
    /// Notices that the renderer has gone, and the GPU's particles with it.
    void checkDevice();
    /// True once any emitter has run on the GPU.
    [[nodiscard]] bool usesGpu() const { return usesGpu_; }

    [[nodiscard]] BackendChoice choose(const Instance& instance, const GroupProgram& group) const;
    /// Moves the instance's emitters to where `choose` says, if it `needsBackendChoice`.
    void place(Instance& instance);
    /// Makes every instance choose its back ends again.
    void placeAgain();
    /// Call before ticks are recorded.
    void prepareQueue();
    /// Call when the GPU's data is lost. Emitters move to the CPU, with the particles that they have a copy of.
    void forgetGpu();
    /// Call if the driver refuses a kernel of this group, or one that all groups need. Those groups then run on the
    /// CPU.
    void refuse(const Effect& effect, const GroupProgram& group);
    void refuseAll() {
        refusesAll_ = true;
        queue.clear();
    }
    /// Takes the instance's refused emitters off the GPU, without their particles. False if there were none.
    bool dropRefused(Instance& instance);
    void receive(const RowTicket& ticket, const RowReport& news);

private:
    struct Refusal {
        std::weak_ptr<const EffectProgram> effect;
        const GroupProgram* group = nullptr;
    };

    [[nodiscard]] bool isRefused(const GroupProgram& group) const;
    [[nodiscard]] Backend askedOf(const Instance& instance, const GroupProgram& group) const;

    const WorldSettings& settings_;
    WorldState& state_;
    const Surroundings& surroundings_;
    EventQueue& events_;

    std::weak_ptr<const GpuInfo> device_;  ///< Of the renderer that runs the GPU's ticks.
    bool hasSeveralRenderers_ = false;
    bool hadDevice_ = false;
    bool usesGpu_ = false;
    bool hasWarnedOfDenial_ = false;
    bool hasWarnedOfRayCaster_ = false;
    bool refusesAll_ = false;
    std::vector<Refusal> refusals_;
};

}  // namespace mote::detail
