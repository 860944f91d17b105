#pragma once

#include "workspace.h"

namespace mote::detail {

/// So that age over lifetime is always a number.
inline constexpr float shortestLifetime = 1e-6F;

/// What one emitter gives birth to at one go.
struct SpawnRequest {
    Task task{};
    Slice batches{};
    std::uint64_t wanted = 0;  ///< In all the runs.
    std::uint64_t kept = 0;    ///< Of those, evenly spread, after thinning; 0 if there was none.
    std::size_t granted = 0;   ///< The first so many of the kept ones have room.
    std::size_t firstSlot = 0;
    bool hasSlots = false;
    bool isPlain = false;  ///< Its emitter has taken the stepper's short cut.

    /// The moment at which they are to stand afterwards. The emitter's axes turn from `fromBasis` until then.
    float until = 1;
    std::optional<glm::mat3> fromBasis{};
    glm::vec3 emitterVelocity{0};
    std::span<const ParticleDef> overrides{};  ///< By hand: one for each.
};

/// Fills the context's block with the granted births from number `first` on, as they are at their own moments.
/// Returns the seconds from there to `request.until`, in a scratch array.
const float* giveBirth(BlockContext& context, const Emitter& emitter, const SpawnRequest& request,
                       std::span<const SpawnBatch> batches, std::size_t first);

/// The same for all the granted births of a `BirthBatch`, one after the other. Sets the context's count.
const float* giveBirthTogether(BlockContext& context, std::span<const SpawnRequest* const> all,
                               std::span<const SpawnBatch> batches);

}  // namespace mote::detail
