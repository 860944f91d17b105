#include "noise_field.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise_field.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Two parabolas make a sine of height 1/16.
HWY_INLINE F waveProfile(F turns) {
    const F x = turns - round(turns);
    return x * (0.5F - abs(x));
}

/// Adds one octave to `field`. `turnsOf(i)` gives a function from a wave's index to its phase at the vector `i`.
template <class TurnsOf>
HWY_INLINE void addOctave(std::size_t count, VectorArray field, const Octave& octave, bool isFirst, TurnsOf turnsOf) {
    for (std::size_t i = 0; i < count; i += lanes) {
        const auto turns = turnsOf(i);
        F3 sum = isFirst ? splat(glm::vec3(0)) : load(field, i) * (1.0F / 16);
        for (std::size_t w = 0; w < octave.size(); w++) sum = sum + splat(octave[w].push) * waveProfile(turns(w));
        store(field, i, sum * 16);
    }
}

/// For one instance. The waves have its frequency and its phases.
void sumWaves(std::size_t count, VectorArray field, Vectors points, const Octave& octave, bool isFirst) {
    addOctave(count, field, octave, isFirst, [&](std::size_t i) HWY_ATTR {
        return [&, point = load(points, i)](std::size_t w)
                   HWY_ATTR { return dot(point, splat(octave[w].travel)) + octave[w].phase; };
    });
}

/// For many instances, with a table of phases for each wave. Where all have one frequency, the waves have it too.
void sumWavesByInstance(const BlockContext& context, VectorArray field, Vectors points, const Octave& octave,
                        const PhaseTables& phases, const float* frequencies, bool isFirst) {
    const std::uint32_t* instanceOfLane = context.instanceOfLane;
    if (frequencies == nullptr) {
        return addOctave(context.count, field, octave, isFirst, [&](std::size_t i) HWY_ATTR {
            return [&, point = load(points, i), lookUp = InstanceLookup(instanceOfLane, i)](std::size_t w)
                       HWY_ATTR { return dot(point, splat(octave[w].travel)) + lookUp(phases[w]); };
        });
    }
    addOctave(context.count, field, octave, isFirst, [&](std::size_t i) HWY_ATTR {
        return [&, i, point = load(points, i), lookUp = InstanceLookup(instanceOfLane, i)](std::size_t w)
                   HWY_ATTR { return dot(point, splat(octave[w].travel) * load(frequencies, i)) + lookUp(phases[w]); };
    });
}

/// The twin of `waveAt`'s phase, for each instance.
void findPhases(const InstanceClocks& clocks, const Octave& octave, glm::dvec3 origin, double scrollSpeed,
                const PhaseTables& phases) {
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
            hn::StoreU(hn::DemoteTo(narrow, turns - hn::Floor(turns)), narrow, phases[w] + n);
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

glm::dvec3 fieldOrigin(const BlockContext& context) {
    return context.frame.isLocal ? glm::dvec3(0) : context.surroundings.origin;
}

NoiseWave alongSimulationAxes(NoiseWave wave, const Frame& frame) {
    if (!isFieldTurned(frame)) return wave;
    wave.travel = frame.fileAxes() * wave.travel;
    wave.push = frame.fileAxes() * wave.push;
    return wave;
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
    for (float*& table : phases) table = context.scratch.take();

    const std::vector<NoiseWave>& waves = *turbulence.waves;
    for (std::size_t first = 0; first < waves.size(); first += wavesPerOctave) {
        Octave octave;
        for (std::size_t w = 0; w < octave.size(); w++)
            octave[w] = alongSimulationAxes(waves[first + w], context.frame);
        MOTE_KERNEL(context, findPhases)(clocks, octave, fieldOrigin(context), turbulence.scrollSpeed, phases);
        for (NoiseWave& wave : octave) wave.travel *= frequencies == nullptr ? clocks.frequencies.front() : 1;
        MOTE_KERNEL(context, sumWavesByInstance)(context, field, points, octave, phases, frequencies, first == 0);
    }
}

}  // namespace

// Time and the world's origin go into the phase in double precision, so the field stays smooth for days.
NoiseWave waveAt(NoiseWave wave, const Turbulence& turbulence, const BlockContext& context, double time) {
    wave = alongSimulationAxes(wave, context.frame);
    wave.travel *= frequencyAt(turbulence, context.frame.scale);
    const double turns = wave.phase + glm::dot(glm::dvec3(wave.travel), fieldOrigin(context)) +
                         double{wave.speed} * turbulence.scrollSpeed * time;
    wave.phase = static_cast<float>(turns - wholePart(turns));
    return wave;
}

VectorArray sampleField(const Turbulence& turbulence, const BlockContext& context, const Vectors& points, float lead) {
    const VectorArray field = context.scratch.takeVectors();
    if (!context.instances.empty()) {
        sampleByInstance(turbulence, context, field, points, lead);
        return field;
    }
    const std::vector<NoiseWave>& waves = *turbulence.waves;
    for (std::size_t first = 0; first < waves.size(); first += wavesPerOctave) {
        Octave octave;
        for (std::size_t w = 0; w < octave.size(); w++)
            octave[w] = waveAt(waves[first + w], turbulence, context, context.time + lead);
        MOTE_KERNEL(context, sumWaves)(context.count, field, points, octave, first == 0);
    }
    return field;
}

}  // namespace detail

}  // namespace mote
#endif
