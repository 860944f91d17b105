#include "block_context.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "block_sampling.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void randomKernel(std::size_t count, float* target, const std::uint32_t* ids, std::uint32_t key) {
    for (std::size_t i = 0; i < count; i += lanes) store(target, i, random(ids, i, key));
}

void lifeKernel(const BlockContext& context) {
    const float* age = context.channels[Age];
    const float* lifetime = context.channels[Lifetime];
    for (std::size_t i = 0; i < context.count; i += lanes) {
        store(context.lifeArray, i, (load(age, i) + load(context.lead, i) * context.leadShare) / load(lifetime, i));
    }
}

HWY_INLINE F keyValue(const Sampler::Key& key, int component, F draw) {
    const float low = key.min[component];
    return low == key.max[component] ? splat(low) : draw * (key.max[component] - low) + low;
}

/// One pass over the block for each key, so that a long curve needs no gather and no table.
void curveKernel(std::size_t count, float* target, const Sampler& sampler, int component, Numbers x, Numbers draws) {
    const std::vector<Sampler::Key>& keys = sampler.keys;
    for (std::size_t i = 0; i < count; i += lanes) store(target, i, keyValue(keys.front(), component, load(draws, i)));
    for (std::size_t k = 0; k + 1 < keys.size(); k++) {
        const Sampler::Key from = keys[k];
        const Sampler::Key to = keys[k + 1];
        const bool slopes = from.ease != Ease::Step && to.at > from.at;
        for (std::size_t i = 0; i < count; i += lanes) {
            const F at = load(x, i);
            const F draw = load(draws, i);
            const F end = keyValue(to, component, draw);
            F value = load(target, i);
            if (slopes) {
                F share = (at - from.at) / splat(to.at - from.at);
                if (from.ease == Ease::Smooth) share = share * share * (3 - share * 2);
                value = select(at < from.at, value, mix(keyValue(from, component, draw), end, share));
            }
            store(target, i, select(at < to.at, value, end));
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

const float* detail::BlockContext::random(std::uint32_t key) {
    float* draws = scratch.take();
    MOTE_KERNEL(*this, randomKernel)(count, draws, channels.ids(), key);
    return draws;
}

const float* detail::BlockContext::life() {
    if (!std::exchange(knowsLife, true)) MOTE_KERNEL(*this, lifeKernel)(*this);
    return lifeArray;
}

std::array<Numbers, 4> detail::BlockContext::sample(const Sampler& sampler) {
    const bool isCurve = sampler.form == Sampler::Form::Curve;
    const bool overEmitter = isCurve && sampler.over == Sampler::Over::Emitter;
    if (sampler.isUniform() && (!overEmitter || phase.each == nullptr)) {
        const glm::vec4 value = sampleOne(sampler, inputs, 0, phase.all);
        return {value.x, value.y, value.z, value.w};
    }

    Numbers x = phase;
    if (isCurve && !overEmitter)
        x = sampler.over == Sampler::Over::Life ? Numbers(life()) : Numbers(curvePosition(sampler, inputs));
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
            draws = random(randomKey(sampler, inputs, c));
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
