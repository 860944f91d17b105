#pragma once

#include <mote/emitter_def.h>
#include <mote/particle.h>
#include <mote/view.h>

/// What comes back from the GPU about one emitter, a few frames after it was asked.
namespace mote::detail {

/// The emitter as it was when the report was requested. The members are those of its `GpuEmitter`.
struct RowTicket {
    EffectHandle handle{};
    std::uint64_t id = 0;
    std::uint64_t granted = 0;
    std::uint32_t clears = 0;
    std::uint32_t awaited = 0;
};

/// The GPU's answer, which replaces the members of the same names in the `GpuEmitter`.
struct RowReport {
    std::uint32_t alive = 0;
    std::uint32_t subInstances = 0;
    std::uint32_t spawned = 0;
    std::uint32_t dropped = 0;
    std::uint32_t overflow = 0;
    std::uint32_t lostTriggers = 0;
    bool hasBounds = false;  ///< Without new bounds, the last ones stay.
    std::optional<Box> bounds{};
    bool hasLights = false;
    std::span<const Light> lights{};
};

}  // namespace mote::detail
