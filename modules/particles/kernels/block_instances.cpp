#include "block_context.h"
#include "mote_assert.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "block_instances.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void numberLanes(std::span<const BlockInstance> instances, std::uint32_t* instanceOfLane) {
    for (std::uint32_t n = 0; n < instances.size(); n++) {
        const std::size_t end = instances[n].end;
        for (std::size_t i = instances[n].begin; i < end; i += lanes)
            hn::StoreU(splatBits(n), BitsTag(), instanceOfLane + i);
    }
    // The lanes after the last particle read the last instance's values.
    hn::StoreU(splatBits(static_cast<std::uint32_t>(instances.size() - 1)), BitsTag(),
               instanceOfLane + instances.back().end);
}

/// Works in place, from the back: no particle's instance has a higher index than the particle.
void spreadKernel(std::size_t count, const std::uint32_t* instanceOfLane, float* table) {
    for (std::size_t i = (count + lanes - 1) / lanes * lanes; i > 0; i -= lanes)
        store(table, i - lanes, InstanceLookup(instanceOfLane, i - lanes)(table));
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(numberLanes);
HWY_EXPORT(spreadKernel);

void detail::BlockContext::spanInstances(std::span<const BlockInstance> all) {
    MOTE_ASSERT(all.size() > 1 && all.front().begin == 0 && all.back().end == count && count <= blockSize);
    instances = all;
    auto* numbers = reinterpret_cast<std::uint32_t*>(scratch.take());
    MOTE_KERNEL(*this, numberLanes)(all, numbers);
    instanceOfLane = numbers;
    float* table = scratch.take();
    for (std::size_t n = 0; n < all.size(); n++) table[n] = std::bit_cast<float>(spread(all[n].inputs.seed));
    seeds = reinterpret_cast<const std::uint32_t*>(spreadOverLanes(table));
    scale = numberPerInstance([](const BlockInstance& instance) { return instance.frame->scale; });
}

const float* detail::BlockContext::spreadOverLanes(float* table) const {
    MOTE_KERNEL(*this, spreadKernel)(count, instanceOfLane, table);
    return table;
}

detail::BlockContext detail::BlockContext::narrowedTo(const BlockInstance& instance) const {
    const std::size_t first = instance.begin;
    return {.simd = simd,
            .scratch = scratch,
            .surroundings = surroundings,
            .frame = *instance.frame,
            .inputs = instance.inputs,
            .mesh = instance.mesh,
            .time = instance.time,
            .tickStart = instance.tickStart,
            .tickEnd = instance.tickEnd,
            .tickSeconds = tickSeconds,
            .isOverlay = isOverlay,
            .program = program,
            .isInParents = isInParents,
            .count = instance.end - first,
            .channels = channels.from(first),
            .component = component,
            .scale = isInParents ? offsetBy(scale, first) : Numbers(instance.frame->scale),
            .phase = offsetBy(phase, first),
            .lead = offsetBy(lead, first),
            .leadFraction = leadFraction,
            .lifeArray = offsetBy(lifeArray, first),
            .knowsLife = knowsLife,
            .sweep = {offsetBy(sweep.position, first), offsetBy(sweep.velocity, first), offsetBy(sweep.seconds, first),
                      offsetBy(sweep.timeLeft, first)},
            .contacts = contacts};
}

}  // namespace mote
#endif
