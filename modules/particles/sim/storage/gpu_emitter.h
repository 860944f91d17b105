#pragma once

#include <mote/emitter_def.h>
#include <mote/view.h>

#include "pose.h"

namespace mote::detail {

/// Changes to a GPU emitter's particles, collected until the next command hands them to the GPU.
struct Edits {
    bool isAny = false;
    bool clears = false;
    bool clearsSubInstances = false;
    bool clearsTrails = false;
    std::size_t evicts = 0;  ///< How many particles are to go, evenly from all.
    /// Transforms for the particles and for their trail points.
    Pose particles{};
    Pose trails{};
    glm::quat turn{1, 0, 0, 0};
    float sizeFactor = 1;
    glm::ivec2 tickRates{1};        ///< Before and after, for the clocks of sub-emitter instances.
    glm::vec3 subInstanceShift{0};  ///< Moves the sub-emitter instances that aren't attached.
    glm::vec3 carrierShift{0};      ///< Moves the last known positions of attached sub-emitter instances.
};

/// An upper limit on the births that may still be alive, kept in a few batches by their expiry.
class RecentBirths {
public:
    static constexpr std::int64_t never = std::int64_t{1} << 62U;

    /// Adds `count` births, which are all dead after tick `expiry`.
    void add(std::uint64_t count, std::int64_t now, std::int64_t expiry);
    void expire(std::int64_t now);
    [[nodiscard]] std::uint64_t total() const;

private:
    struct Batch {
        std::uint64_t count = 0;
        std::int64_t opened = 0;
        std::int64_t expiry = 0;
    };

    std::array<Batch, 10> batches_{};
    std::size_t newest_ = 0;
};

/// What the CPU knows of an emitter whose particles are on the GPU.
struct GpuEmitter {
    std::uint64_t id = 0;  ///< Never used twice by a world.
    bool leaves = false;   ///< The emitter moves back to the CPU as soon as a renderer can fetch its particles.
    bool hasCopy = false;  ///< The emitter's storage and sub-emitter instances hold what the GPU does.
    Edits edits{};
    std::uint32_t epoch = 1;         ///< Sub-emitter instances that were attached in another epoch have been ended.
    std::int64_t recordedTick = -1;  ///< The emitter's last tick that has been written to the `GpuQueue`.

    // What has been asked of the GPU.
    std::uint64_t granted = 0;  ///< All births that the budget has granted.
    /// At least this many of `granted` were dead after the last eviction.
    std::optional<std::uint64_t> goneByEviction{};
    std::uint32_t clears = 0;  ///< How often the emitter has been cleared. The counts of earlier reports are void.
    /// Rises with each change whose outcome only the GPU knows. The emitter counts as active until a report answers.
    std::uint32_t awaited = 0;
    RecentBirths recent{};

    // What the GPU has reported, a few frames late.
    std::uint64_t confirmed = 0;  ///< How much of `granted` the GPU has confirmed.
    std::uint32_t answered = 0;   ///< How much of `awaited` the GPU has answered.
    std::uint32_t alive = 0;
    std::uint32_t subInstances = 0;
    std::uint32_t spawned = 0;  ///< This and the next three wrap around.
    std::uint32_t dropped = 0;
    std::uint32_t overflow = 0;
    std::uint32_t lostTriggers = 0;
    std::optional<Box> bounds{};
    std::array<Light, 8> lights{};
    std::size_t lightCount = 0;

    [[nodiscard]] bool isBusy() const { return alive > 0 || subInstances > 0 || granted != confirmed; }
    [[nodiscard]] bool isActive() const { return isBusy() || awaited != answered; }
    [[nodiscard]] Edits& edit() {
        edits.isAny = true;
        return edits;
    }
    void clear();
    void clearSubInstances();
};

}  // namespace mote::detail
