#pragma once

#include "entries.h"

namespace mote::detail {

/// Culls entries of one pool by boxes around their stored particles, before their appearance is computed. Each entry
/// that is in sight or gives light gets its `EntryView`.
///
/// The births since the last tick are assumed to lie among the other particles or at the emitter. A birth that is in
/// sight while both of those are not shows from the next tick on.
class Culler {
public:
    /// `previews` gets the spawn batches of the births since the last tick.
    Culler(InstructionSet simd, const DrawnPool& pool, const ViewCamera& camera, const Moment& moment,
           std::pmr::vector<SpawnBatch>& previews);

    /// `views` has raw memory for each entry.
    void cull(std::span<Entry> entries, EntryView* views) const;

private:
    void cull(Entry& entry, EntryView* view) const;

    /// A limit on the factor that the `shade` hooks multiply a width or a height by.
    [[nodiscard]] float growthFor(const SampleInputs& inputs) const;

    /// Sets the entry's `particleSight` and `trailSight`. Returns how far a particle may be drawn from its position.
    float measure(Entry& entry, const Pose& simToWorld, float scale) const;

    InstructionSet simd_;
    const DrawnPool& pool_;
    const ViewCamera& camera_;
    const Moment& moment_;
    std::pmr::vector<SpawnBatch>& previews_;
    std::optional<float> growth_;  ///< The result of `growthFor`, if it is the same for all instances.
};

/// Whether an emitter has fixed `bounds`, and they are out of sight.
bool isCulledByBounds(const Entry& entry, const ViewCamera& camera);

}  // namespace mote::detail
