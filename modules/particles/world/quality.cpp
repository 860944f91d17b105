#include "quality.h"

#include <algorithm>

#include "effect_limits.h"

namespace mote::detail {
namespace {

/// A guess for the births by distance or by a spawner, which can't be predicted from the file.
constexpr double unknownCount = 100;

/// At any quality an emitter keeps this many particles, or a sub-emitter this many for each trigger. A parent stands
/// for all its children, and a ribbon needs points to bend at.
double fewestOf(const EmitterProgram& program) {
    const std::optional<TrailDef>& trail = program.definition->trail;
    if (program.triggers != 0) return 32;
    return trail && trail->mode == TrailMode::Ribbon ? 16 : 3;
}

/// About how many particles the emitter has alive, or a sub-emitter for each trigger.
double expectedCount(const Instance& instance, const EmitterProgram& program) {
    // `mostAlive` includes a margin of two particles.
    const double own = instance.workload().mostAlive(program) - 2 +
                       (program.hasRateOverDistance || !program.spawners.empty() ? unknownCount : 0);
    if (!program.isChild()) return own;
    double least = forever;
    for (const LinkProgram& link : program.links)
        least = std::min<double>(least, link.count ? sampleMax(*link.count, {instance.parameters}) : own);
    return least;
}

}  // namespace

void applyQuality(Instance& instance, float quality) {
    // The fraction of each emitter's particles that is left, counting what its parents have lost.
    std::array<double, limits::emitters> fractions;
    for (const GroupProgram& group : instance.program().groups) {
        for (const std::size_t member : group.members) {
            Emitter& emitter = instance.emitters[member];
            emitter.trailQuality = quality;
            emitter.qualityFraction = 1;
            if (quality >= 1) continue;
            double ofParents = 1;
            for (const LinkProgram& link : emitter.program->links)
                ofParents = std::min(ofParents, fractions[link.parent]);
            const double least = fewestOf(*emitter.program) / std::max(expectedCount(instance, *emitter.program), 1.0);
            const double fraction = std::min(std::max(quality / std::max(ofParents, 1e-9), least), 1.0);
            emitter.qualityFraction = static_cast<float>(fraction);
            fractions[member] = ofParents * fraction;
        }
    }
}

}  // namespace mote::detail
