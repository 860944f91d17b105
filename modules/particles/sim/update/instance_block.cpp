#include "instance_block.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "instance_block.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Copies whole vectors. What runs over goes into the spare items of a page, or into lanes of the block that the next
/// member then fills.
template <bool IntoBlock>
HWY_INLINE void copyMembers(const InstanceBlock& block, const ChannelTable& own, ChannelMask channels) {
    // Position, velocity and age always go both ways, and lifetime and id always go in.
    constexpr unsigned always = IntoBlock ? Id + 1 : Age + 1;
    std::array<std::uint32_t, maxChannels> others;
    std::size_t otherCount = 0;
    forEachBit((channels & own.mask) >> always, always, [&](std::size_t channel) {
        others[otherCount++] =
            static_cast<std::uint32_t>(countOf(own.mask & maskOf(0, static_cast<unsigned>(channel))));
    });
    const std::span<const BlockInstance> instances = block.instances();
    const std::span<const InstanceBlock::Member> members = block.members();
    for (std::size_t n = 0; n < members.size(); n++) {
        const ChannelTable page = members[n].task->emitter->storage.from(members[n].firstSlot);
        float* inBlock = own.first + instances[n].begin;
        for (std::size_t i = 0, count = instances[n].end - instances[n].begin; i < count; i += lanes) {
            const auto copy = [&](std::size_t array) HWY_ATTR {
                float* pageItems = page.first + array * page.stride;
                float* blockItems = inBlock + array * InstanceBlock::stride;
                store(IntoBlock ? blockItems : pageItems, i, load(IntoBlock ? pageItems : blockItems, i));
            };
            HWY_UNROLL(9)
            for (std::size_t array = 0; array < always; array++) copy(array);
            for (std::size_t k = 0; k < otherCount; k++) copy(others[k]);
        }
    }
}

void gatherMembers(const InstanceBlock& block, const ChannelTable& own, ChannelMask channels) {
    copyMembers<true>(block, own, channels);
}

void scatterMembers(const InstanceBlock& block, const ChannelTable& own, ChannelMask channels) {
    copyMembers<false>(block, own, channels);
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(gatherMembers);
HWY_EXPORT(scatterMembers);

namespace detail {

BlockContext InstanceBlock::open(InstructionSet simd, Scratch& scratch, const Surroundings& surroundings,
                                 const ChannelTable& channels) {
    MOTE_ASSERT(!isEmpty());
    const BlockInstance& first = instances_.front();
    const Emitter& emitter = *members_.front().task->emitter;
    dead_ = {};
    BlockContext context{.simd = simd,
                         .scratch = scratch,
                         .surroundings = surroundings,
                         .frame = *first.frame,
                         .inputs = first.inputs,
                         .mesh = first.mesh,
                         .time = first.time,
                         .tickStart = first.tickStart,
                         .tickEnd = first.tickEnd,
                         .tickSeconds = emitter.tickSeconds,
                         .isOverlay = emitter.program->isOverlay(),
                         .program = emitter.program,
                         .count = particles_,
                         .channels = channels,
                         .dead = dead_.data()};
    if (size_ > 1) context.spanInstances(instances());
    return context;
}

void InstanceBlock::gather(InstructionSet simd, ChannelMask channels) {
    simd.pick(HWY_DISPATCH_TABLE(gatherMembers))(*this, ownChannels(), channels);
}

void InstanceBlock::scatter(InstructionSet simd, ChannelMask channels) {
    simd.pick(HWY_DISPATCH_TABLE(scatterMembers))(*this, ownChannels(), channels);
}

}  // namespace detail

}  // namespace mote
#endif
