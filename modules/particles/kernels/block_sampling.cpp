#include "block_context.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "block_sampling.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void randomKernel(const BlockContext& context, float* target, std::uint32_t salt) {
    const std::uint32_t* ids = context.channels.ids();
    Bits key = keyAt(context, 0, salt);
    for (std::size_t i = 0, count = context.count; i < count; i += lanes) {
        if (context.seeds != nullptr) key = keyAt(context, i, salt);
        store(target, i, random(ids, i, key));
    }
}

void lifeKernel(const BlockContext& context) {
    const float* age = context.channels[Age];
    const float* lifetime = context.channels[Lifetime];
    const Numbers lead = context.lead;
    const float fraction = context.leadFraction;
    float* life = context.lifeArray;
    for (std::size_t i = 0, count = context.count; i < count; i += lanes)
        store(life, i, (load(age, i) + load(lead, i) * fraction) / load(lifetime, i));
}

void speedKernel(const BlockContext& context, float* target) {
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    for (std::size_t i = 0; i < context.count; i += lanes)
        store(target, i, over(length(load(velocities, i)), load(context.scale, i)));
}

HWY_INLINE F cubicAt(const Cubic& cubic, F t) { return ((t * cubic.a + cubic.b) * t + cubic.c) * t; }

/// The SIMD version of `Easing`.
HWY_INLINE F eased(const Easing& easing, F progress) {
    F low = splat(0);
    for (int step = Easing::pieces / 2; step > 0; step /= 2) {
        const F middle = low + static_cast<float>(step) / Easing::pieces;
        low = select(cubicAt(easing.x, middle) <= progress, middle, low);
    }
    const F high = low + 1.0F / Easing::pieces;
    const auto fractionAt = [&](F t)
                                HWY_ATTR { return min(max(cubicAt(easing.y, t), easing.least), splat(easing.most)); };
    const F start = cubicAt(easing.x, low);
    return mix(fractionAt(low), fractionAt(high), over(progress - start, cubicAt(easing.x, high) - start));
}

/// One component of a key.
struct Span {
    Span(const Sampler::Key& key, int component) : low(key.min[component]), high(key.max[component]) {}

    float low;
    float high;

    [[nodiscard]] HWY_INLINE F at(F draw) const { return low == high ? splat(low) : draw * (high - low) + low; }
};

/// The most common curve: a few straight pieces between plain numbers. Each lane picks its piece, and gets the same
/// bits as from `curveKernel`.
template <std::size_t Pieces>
HWY_INLINE void linesKernel(std::size_t count, float* target, const float* x, const Sampler::Key* keys, int component) {
    struct Piece {
        F start, length, value, rise;
    };
    // Without braces, GCC makes a constructor for `Piece` that lacks the instruction set, and fails on ARM64.
    std::array<Piece, Pieces> pieces{};
    for (std::size_t k = 0; k < Pieces; k++) {
        const float value = keys[k].min[component];
        pieces[k] = {splat(keys[k].at), splat(keys[k + 1].at - keys[k].at), splat(value),
                     splat(keys[k + 1].min[component] - value)};
    }
    const F end = splat(keys[Pieces].at);
    const F last = splat(keys[Pieces].min[component]);
    for (std::size_t i = 0; i < count; i += lanes) {
        const F at = load(x, i);
        Piece own = pieces[0];
        for (std::size_t k = 1; k < Pieces; k++) {
            const Piece& next = pieces[k];
            const Mask isBefore = at < next.start;
            own = {select(isBefore, own.start, next.start), select(isBefore, own.length, next.length),
                   select(isBefore, own.value, next.value), select(isBefore, own.rise, next.rise)};
        }
        const F value = (at - own.start) / own.length * own.rise + own.value;
        store(target, i, select(at < end, select(at < own.start, own.value, value), last));
    }
}

/// One pass over the block for each key, so that a long curve needs no gather and no table.
void curveKernel(std::size_t count, float* target, const Sampler& sampler, int component, Numbers x, Numbers draws) {
    const std::vector<Sampler::Key>& keys = sampler.keys;
    const auto isNoLine = [](const Sampler::Key& from, const Sampler::Key& to) {
        return from.ease != Ease::Linear || !(to.at > from.at);
    };
    if (!sampler.hasRanges && x.each != nullptr &&
        std::adjacent_find(keys.begin(), keys.end(), isNoLine) == keys.end()) {
        if (keys.size() == 2) return linesKernel<1>(count, target, x.each, keys.data(), component);
        if (keys.size() == 3) return linesKernel<2>(count, target, x.each, keys.data(), component);
        if (keys.size() == 4) return linesKernel<3>(count, target, x.each, keys.data(), component);
    }
    const Span first(keys.front(), component);
    for (std::size_t i = 0; keys.size() == 1 && i < count; i += lanes) store(target, i, first.at(load(draws, i)));
    for (std::size_t k = 0; k + 1 < keys.size(); k++) {
        const Span from(keys[k], component);
        const Span to(keys[k + 1], component);
        const Ease ease = keys[k].ease;
        const float begins = keys[k].at;
        const float ends = keys[k + 1].at;
        const bool slopes = ease != Ease::Step && ends > begins;
        const bool isSmooth = ease == Ease::Smooth;
        const Easing* easing = ease == Ease::Bezier ? &keys[k].easing : nullptr;
        const auto loop = [=](auto fromAt, auto toAt) HWY_ATTR {
            for (std::size_t i = 0; i < count; i += lanes) {
                const F at = load(x, i);
                F value = k == 0 ? fromAt(i) : load(target, i);
                if (slopes) {
                    F fraction = (at - begins) / splat(ends - begins);
                    if (isSmooth) fraction = fraction * fraction * (3 - fraction * 2);
                    if (easing != nullptr && any((fraction < 1) & !(fraction < 0))) fraction = eased(*easing, fraction);
                    value = select(at < begins, value, mix(fromAt(i), toAt(i), fraction));
                }
                store(target, i, select(at < ends, value, toAt(i)));
            }
        };
        if (sampler.hasRanges) {
            loop([=](std::size_t i) HWY_ATTR { return from.at(load(draws, i)); },
                 [=](std::size_t i) HWY_ATTR { return to.at(load(draws, i)); });
        } else {
            loop([=](std::size_t) HWY_ATTR { return splat(from.low); },
                 [=](std::size_t) HWY_ATTR { return splat(to.low); });
        }
    }
}

void pickKernel(std::size_t count, float* target, const Sampler& sampler, int component, const float* draws) {
    const auto options = static_cast<float>(sampler.keys.size());
    for (std::size_t i = 0; i < count; i += lanes) {
        const F place = load(draws, i) * options;
        F value = splat(0);
        for (std::size_t k = 0; k < sampler.keys.size(); k++) {
            value = select(place < static_cast<float>(k), value, splat(sampler.keys[k].min[component]));
        }
        store(target, i, value);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(randomKernel);
HWY_EXPORT(lifeKernel);
HWY_EXPORT(speedKernel);
HWY_EXPORT(curveKernel);
HWY_EXPORT(pickKernel);

const float* detail::BlockContext::random(std::uint32_t salt) {
    float* draws = scratch.take();
    MOTE_KERNEL(*this, randomKernel)(*this, draws, salt);
    return draws;
}

const float* detail::BlockContext::life() {
    if (!std::exchange(knowsLife, true)) MOTE_KERNEL(*this, lifeKernel)(*this);
    return lifeArray;
}

const float* detail::BlockContext::placesOn(const Sampler& curve) {
    if (curve.over == Sampler::Over::Life) return life();
    if (curve.over == Sampler::Over::Step) return channels[program->stepChannel.value_or(Age)];
    float* speeds = scratch.take();
    MOTE_KERNEL(*this, speedKernel)(*this, speeds);
    return speeds;
}

std::array<Numbers, 4> detail::BlockContext::sample(const Sampler& sampler) {
    if (sampler.form == Sampler::Form::Constant) {
        const glm::vec4& value = sampler.keys.front().min;
        return {value.x, value.y, value.z, value.w};
    }
    const bool isCurve = sampler.form == Sampler::Form::Curve;
    const bool overEmitter = isCurve && sampler.over == Sampler::Over::Emitter;
    const auto hasOtherParameter = [&](const BlockInstance& instance) {
        return instance.inputs.parameters[sampler.parameter] != inputs.parameters[sampler.parameter];
    };
    const bool differsByInstance =
        sampler.over == Sampler::Over::Parameter && std::any_of(instances.begin(), instances.end(), hasOtherParameter);
    if (sampler.isUniform() && (!overEmitter || phase.each == nullptr)) {
        const auto valueFor = [&](const SampleInputs& own) {
            const glm::vec4 value = sampleOne(sampler, own, 0, phase.all);
            return std::array{value.x, value.y, value.z, value.w};
        };
        if (differsByInstance)
            return perInstance<4>([&](const BlockInstance& instance) { return valueFor(instance.inputs); });
        const std::array<float, 4> value = valueFor(inputs);
        return {value[0], value[1], value[2], value[3]};
    }

    Numbers x = phase;
    if (isCurve && differsByInstance) {
        x = numberPerInstance([&](const BlockInstance& instance) { return curvePosition(sampler, instance.inputs); });
    } else if (isCurve && !overEmitter) {
        x = sampler.isOverParticle() ? Numbers(placesOn(sampler)) : Numbers(curvePosition(sampler, inputs));
    }
    const bool isPick = sampler.form == Sampler::Form::Pick;
    const bool oneDraw = isPick || sampler.kind == ValueKind::Color;
    std::array<Numbers, 4> results{};
    Numbers draws;
    for (int c = 0; c < sampler.components(); c++) {
        Numbers& result = results[static_cast<std::size_t>(c)];
        result = sampler.keys.front().min[c];
        const auto isSame = [&](const Sampler::Key& key) {
            return key.min[c] == result.all && key.max[c] == result.all;
        };
        if (std::all_of(sampler.keys.begin(), sampler.keys.end(), isSame)) continue;

        if ((isPick || sampler.hasRanges) && (!oneDraw || draws.each == nullptr))
            draws = random(randomSalt(sampler, c));
        float* values = scratch.take();
        if (isPick) {
            MOTE_KERNEL(*this, pickKernel)(count, values, sampler, c, draws.each);
        } else {
            MOTE_KERNEL(*this, curveKernel)(count, values, sampler, c, x, draws);
        }
        result = values;
    }
    return results;
}

}  // namespace mote
#endif
