#include "noise_field.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise_field.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Calls `step(w)` for each wave of an octave, fully unrolled, so that an array indexed by wave can live in registers.
template <class Step>
HWY_INLINE void forEachWave(Step step) {
    HWY_UNROLL(8)
    for (std::size_t w = 0; w < wavesPerOctave; w++) step(w);
}

// NOLINTBEGIN(modernize-avoid-c-arrays): a vector type loses its attributes in a template.

/// Adds one octave to `field`. `phasesAt(i)` gives a function from a wave's index to its phase at the vector `i`.
/// With `HasFrequencies`, the waves' travel is still to be multiplied by each particle's.
///
/// One wave is a long chain of operations that each wait for the last, so all waves take each step together.
template <bool HasFrequencies, class PhasesAt>
HWY_INLINE void addOctave(std::size_t count, VectorArray field, Vectors points, const Octave& octave, bool isFirst,
                          const float* frequencies, PhasesAt phasesAt) {
    // The braces are for ARM64, where the constructor that GCC makes for `F3` lacks the instruction set.
    F3 travels[wavesPerOctave]{};
    F3 pushes[wavesPerOctave]{};
    forEachWave([&](std::size_t w) HWY_ATTR {
        travels[w] = splat(octave[w].travel);
        pushes[w] = splat(octave[w].push);
    });
    for (std::size_t i = 0; i < count; i += lanes) {
        const F3 point = load(points, i);
        const auto phaseOf = phasesAt(i);
        const auto scaled = [&](F travel) HWY_ATTR { return HasFrequencies ? travel * load(frequencies, i) : travel; };
        F turns[wavesPerOctave];
        forEachWave([&](std::size_t w) HWY_ATTR { turns[w] = point.x * scaled(travels[w].x); });
        forEachWave([&](std::size_t w) HWY_ATTR { turns[w] = turns[w] + point.y * scaled(travels[w].y); });
        forEachWave([&](std::size_t w) HWY_ATTR { turns[w] = turns[w] + point.z * scaled(travels[w].z); });
        forEachWave([&](std::size_t w) HWY_ATTR { turns[w] = turns[w] + phaseOf(w); });
        forEachWave([&](std::size_t w) HWY_ATTR { turns[w] = turns[w] - round(turns[w]); });
        // Two parabolas approximate a sine of amplitude 1/16.
        forEachWave([&](std::size_t w) HWY_ATTR { turns[w] = turns[w] * (0.5F - abs(turns[w])); });
        F3 sum = isFirst ? splat(glm::vec3(0)) : load(field, i) * (1.0F / 16);
        forEachWave([&](std::size_t w) HWY_ATTR { sum = sum + pushes[w] * turns[w]; });
        store(field, i, sum * 16);
    }
}

/// Adds an octave for a block of one instance. The waves already have that instance's frequency and phases.
void sumWaves(std::size_t count, VectorArray field, Vectors points, const Octave& octave, bool isFirst) {
    F phases[wavesPerOctave];
    forEachWave([&](std::size_t w) HWY_ATTR { phases[w] = splat(octave[w].phase); });
    addOctave<false>(count, field, points, octave, isFirst, nullptr,
                     [&](std::size_t) { return [&](std::size_t w) HWY_ATTR { return phases[w]; }; });
}

// NOLINTEND(modernize-avoid-c-arrays)

/// Adds an octave for a block of many instances, with a table of phases for each wave. `frequencies` is null if all
/// instances share one frequency, which the waves then already have.
void sumWavesByInstance(const BlockContext& context, VectorArray field, Vectors points, const Octave& octave,
                        const PhaseTables& phases, const float* frequencies, bool isFirst) {
    const auto phasesAt = [instanceOfLane = context.instanceOfLane, &phases](std::size_t i) HWY_ATTR {
        return [&phases, lookUp = InstanceLookup(instanceOfLane, i)](std::size_t w)
                   HWY_ATTR { return lookUp(phases[w].data()); };
    };
    if (frequencies == nullptr)
        return addOctave<false>(context.count, field, points, octave, isFirst, nullptr, phasesAt);
    addOctave<true>(context.count, field, points, octave, isFirst, frequencies, phasesAt);
}

/// Computes each wave's phase for each instance. The result must equal that of `octaveAt`.
void findPhases(const InstanceClocks& clocks, const Octave& octave, glm::dvec3 origin, double scrollSpeed,
                PhaseTables& phases) {
#if HWY_HAVE_FLOAT64
    const hn::CappedTag<double, widestVector> wide;
    const hn::Rebind<float, decltype(wide)> narrow;
    const bool isShifted = origin != glm::dvec3(0);
    for (std::size_t w = 0; w < octave.size(); w++) {
        const NoiseWave& wave = octave[w];
        for (std::size_t n = 0; n < clocks.count; n += hn::Lanes(wide)) {
            auto turns = hn::Set(wide, wave.phase);
            if (isShifted) {
                const auto frequency = hn::LoadU(narrow, clocks.frequencies.data() + n);
                const auto along = [&](int axis) HWY_ATTR {
                    return hn::PromoteTo(wide, hn::Set(narrow, wave.travel[axis]) * frequency) *
                           hn::Set(wide, origin[axis]);
                };
                turns = turns + (along(0) + along(1) + along(2));
            }
            turns = turns + hn::Set(wide, wave.speed * scrollSpeed) * hn::LoadU(wide, clocks.times.data() + n);
            hn::StoreU(hn::DemoteTo(narrow, turns - hn::Floor(turns)), narrow, phases[w].data() + n);
        }
    }
#else
    for (std::size_t w = 0; w < octave.size(); w++) {
        const NoiseWave& wave = octave[w];
        for (std::size_t n = 0; n < clocks.count; n++) {
            const double turns = wave.phase + glm::dot(glm::dvec3(wave.travel * clocks.frequencies[n]), origin) +
                                 wave.speed * scrollSpeed * clocks.times[n];
            phases[w][n] = static_cast<float>(turns - std::floor(turns));
        }
    }
#endif
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(sumWaves);
HWY_EXPORT(sumWavesByInstance);
HWY_EXPORT(findPhases);

namespace detail {
namespace {

/// `std::floor` is a call into a library where the build can't assume the instruction.
double wholePart(double number) {
    if (!(std::abs(number) < 1e18)) return number;
    const auto truncated = static_cast<double>(static_cast<std::int64_t>(number));
    return truncated > number ? truncated - 1 : truncated;
}

float frequencyAt(const Turbulence& turbulence, float scale) { return scale > 0 ? turbulence.frequency / scale : 0; }

glm::dvec3 fieldOrigin(const BlockContext& context) { return context.frame.isLocal ? glm::dvec3(0) : context.origin(); }

/// One octave's waves, along the simulation's axes.
Octave octaveOf(const Turbulence& turbulence, std::size_t index, const Frame& frame) {
    Octave octave;
    std::copy_n(turbulence.waves->data() + index * wavesPerOctave, wavesPerOctave, octave.data());
    if (!isFieldTurned(frame)) return octave;
    for (NoiseWave& wave : octave) {
        wave.travel = frame.fileAxes() * wave.travel;
        wave.push = frame.fileAxes() * wave.push;
    }
    return octave;
}

void sampleByInstance(const Turbulence& turbulence, const BlockContext& context, VectorArray field,
                      const Vectors& points, float lead) {
    const Scratch::Scope scope(context.scratch);
    InstanceClocks clocks;
    clocks.count = context.instances.size();
    for (std::size_t n = 0; n < clocks.count; n++) {
        clocks.times[n] = context.instances[n].time + lead;
        clocks.frequencies[n] = frequencyAt(turbulence, context.instances[n].frame->scale);
    }
    std::fill_n(clocks.times.data() + clocks.count, widestVector, 0.0);
    std::fill_n(clocks.frequencies.data() + clocks.count, widestVector, 0.0F);
    const float* frequencies = nullptr;
    if (context.scale.each != nullptr) {
        float* table = context.scratch.take();
        std::copy_n(clocks.frequencies.data(), clocks.count, table);
        frequencies = context.spreadOverLanes(table);
    }
    PhaseTables phases;
    for (auto& table : phases) std::fill_n(table.data() + clocks.count, widestVector, 0.0F);

    for (std::size_t index = 0; index < octaveCount(turbulence); index++) {
        Octave octave = octaveOf(turbulence, index, context.frame);
        MOTE_KERNEL(context, findPhases)(clocks, octave, fieldOrigin(context), turbulence.scrollSpeed, phases);
        for (NoiseWave& wave : octave) wave.travel *= frequencies == nullptr ? clocks.frequencies.front() : 1;
        MOTE_KERNEL(context, sumWavesByInstance)(context, field, points, octave, phases, frequencies, index == 0);
    }
}

}  // namespace

// Time and the world's origin go into the phase in double precision, so the field stays smooth for days.
Octave octaveAt(std::size_t index, const Turbulence& turbulence, const BlockContext& context, double time) {
    const float frequency = frequencyAt(turbulence, context.frame.scale);
    const glm::dvec3 origin = fieldOrigin(context);
    Octave octave = octaveOf(turbulence, index, context.frame);
    for (NoiseWave& wave : octave) {
        wave.travel *= frequency;
        const double turns =
            wave.phase + glm::dot(glm::dvec3(wave.travel), origin) + double{wave.speed} * turbulence.scrollSpeed * time;
        wave.phase = static_cast<float>(turns - wholePart(turns));
    }
    return octave;
}

VectorArray sampleField(const Turbulence& turbulence, const BlockContext& context, const Vectors& points, float lead) {
    const VectorArray field = context.scratch.takeVectors();
    if (!context.instances.empty()) {
        sampleByInstance(turbulence, context, field, points, lead);
        return field;
    }
    for (std::size_t index = 0; index < octaveCount(turbulence); index++) {
        const Octave octave = octaveAt(index, turbulence, context, context.time + lead);
        MOTE_KERNEL(context, sumWaves)(context.count, field, points, octave, index == 0);
    }
    return field;
}

}  // namespace detail

}  // namespace mote
#endif
