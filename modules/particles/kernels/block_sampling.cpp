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

/// One component of a key.
struct Span {
    Span(const Sampler::Key& key, int component) : low(key.min[component]), high(key.max[component]) {}

    float low;
    float high;

    [[nodiscard]] HWY_INLINE F at(F draw) const { return low == high ? splat(low) : draw * (high - low) + low; }
};

/// The most common piece of a curve, with the same bits as below.
HWY_INLINE void lineKernel(std::size_t count, float* target, const float* x, bool isFirst, glm::vec2 from,
                           glm::vec2 to) {
    const float length = to.x - from.x;
    const bool divides = length != 1;
    for (std::size_t i = 0; i < count; i += lanes) {
        const F at = load(x, i);
        const F fraction = divides ? (at - from.x) / splat(length) : at - from.x;
        const F value =
            select(at < from.x, isFirst ? splat(from.y) : load(target, i), fraction * (to.y - from.y) + from.y);
        store(target, i, select(at < to.x, value, splat(to.y)));
    }
}

/// One pass over the block for each key, so that a long curve needs no gather and no table.
void curveKernel(std::size_t count, float* target, const Sampler& sampler, int component, Numbers x, Numbers draws) {
    const std::vector<Sampler::Key>& keys = sampler.keys;
    const Span first(keys.front(), component);
    for (std::size_t i = 0; keys.size() == 1 && i < count; i += lanes) store(target, i, first.at(load(draws, i)));
    for (std::size_t k = 0; k + 1 < keys.size(); k++) {
        const Span from(keys[k], component);
        const Span to(keys[k + 1], component);
        const Ease ease = keys[k].ease;
        const float begins = keys[k].at;
        const float ends = keys[k + 1].at;
        const bool slopes = ease != Ease::Step && ends > begins;
        if (slopes && ease == Ease::Linear && !sampler.hasRanges && x.each != nullptr) {
            lineKernel(count, target, x.each, k == 0, {begins, from.low}, {ends, to.low});
            continue;
        }
        for (std::size_t i = 0; i < count; i += lanes) {
            const F at = load(x, i);
            const F draw = load(draws, i);
            const F end = to.at(draw);
            F value = k == 0 ? first.at(draw) : load(target, i);
            if (slopes) {
                F fraction = (at - begins) / splat(ends - begins);
                if (ease == Ease::Smooth) fraction = fraction * fraction * (3 - fraction * 2);
                value = select(at < begins, value, mix(from.at(draw), end, fraction));
            }
            store(target, i, select(at < ends, value, end));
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
        x = sampler.over == Sampler::Over::Life ? Numbers(life()) : Numbers(curvePosition(sampler, inputs));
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
