#include "light_gatherer.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light_gatherer.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// From sRGB to linear light, within 0.0001.
HWY_INLINE F linearOf(F srgb) {
    const F x = (srgb + 0.055F) * (1 / 1.055F);
    // x^2.4 is x^2 times the power 1.6 of x's fourth root. That power is a Taylor series about 1.
    const F near = hn::Sqrt(hn::Sqrt(x)) - 1;
    F sum = near * 0.0061F - 0.010752F;
    for (const float term : {0.0224F, -0.064F, 0.48F, 1.6F, 1.0F}) sum = sum * near + term;
    return select(srgb <= 0.04045F, srgb * (1 / 12.92F), x * x * sum);
}

void glowKernel(const DrawnBlock& block, const Colors& tint, float strength, VectorArray glow) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        // An effect twice the size lights things twice as far away as brightly.
        const F scale = load(block.context->scale, i);
        const F factor = saturate(load(block.alpha, i) * load(tint.a, i)) * strength * scale * scale;
        const F3 color = F3{linearOf(saturate(load(block.red, i) * load(tint.r, i))),
                            linearOf(saturate(load(block.green, i) * load(tint.g, i))),
                            linearOf(saturate(load(block.blue, i) * load(tint.b, i)))} *
                         factor;
        const F3 place = load(block.position, i);
        const F magnitude = abs(place.x) + abs(place.y) + abs(place.z) + abs(load(block.size, i)) + abs(factor);
        store(glow, i, select((load(block.life, i) <= 1) & (magnitude < 1e12F), color, splat(glm::vec3(0))));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(glowKernel);

namespace detail {

Light LightGatherer::Sum::light() const {
    const glm::dvec3 middle = places * (1 / weight());
    return {middle, color, static_cast<float>(std::sqrt(std::max(squares / weight() - glm::dot(middle, middle), 0.0)))};
}

VectorArray LightGatherer::glowOf(const DrawnBlock& block, const Colors& tints, float strength) {
    const VectorArray glow = block.context->scratch.takeVectors();
    MOTE_KERNEL(*block.context, glowKernel)(block, tints, strength, glow);
    return glow;
}

void LightGatherer::gather(const DrawnBlock& block, const DrawnPart& part, const VectorArray& glow) {
    for (std::size_t i = part.begin; i < part.end; i++) {
        const glm::vec3 color = glow[i];
        const double weight = color.r + color.g + color.b;
        if (weight == 0) continue;
        const glm::dvec3 place = block.position[i];
        Sum& sum = sums_[block.id[i] % sums_.size()];
        sum.color += color;
        sum.places += place * weight;
        sum.squares += (glm::dot(place, place) + block.size[i] * block.size[i] / 4) * weight;
    }
}

void LightGatherer::finish(std::vector<Light>& lights) const {
    std::array<Sum, mostLights> sums;
    std::array<Light, mostLights> apart;
    std::size_t count = 0;
    for (const Sum& sum : sums_) {
        if (!(sum.weight() > 0)) continue;
        sums[count] = sum;
        apart[count++] = sum.light();
    }
    for (std::size_t i = 0; i < count; i++) {
        if (sums[i].weight() == 0) continue;
        for (std::size_t other = i + 1; other < count; other++) {
            const glm::vec3 way = apart[i].position - apart[other].position;
            const float reach = (apart[i].radius + apart[other].radius) / 2;
            if (sums[other].weight() == 0 || glm::dot(way, way) > reach * reach) continue;
            const Sum merged = std::exchange(sums[other], {});
            sums[i] = {sums[i].color + merged.color, sums[i].places + merged.places, sums[i].squares + merged.squares};
            apart[i] = sums[i].light();
        }
        lights.push_back(apart[i]);
    }
}

}  // namespace detail
}  // namespace mote
#endif
