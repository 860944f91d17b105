#pragma once

#include "spawn_request.h"

namespace mote::detail {

/// Extracts one instance's bits from a block's, shifted to start at bit 0.
inline BlockBits bitsOf(const std::uint64_t* bits, const BlockInstance& instance) {
    BlockBits own{};
    const std::size_t shift = instance.begin % 64;
    const std::size_t count = instance.end - instance.begin;
    bits += instance.begin / 64;
    for (std::size_t word = 0; word * 64 < count; word++) {
        const std::size_t left = count - word * 64;
        own[word] = bits[word] >> shift;
        if (shift > 0 && shift + left > 64) own[word] |= bits[word + 1] << (64 - shift);
        if (left < 64) own[word] &= (std::uint64_t{1} << left) - 1;
    }
    return own;
}

inline bool isAnySet(const BlockBits& bits) {
    std::uint64_t any = 0;
    for (const std::uint64_t word : bits) any |= word;
    return any != 0;
}

/// Collects small instances of one emitter into a block, so that its kernels run once for all of them, in full vectors.
/// Their particles come out with the same bits as they would alone.
class InstanceBlock {
public:
    /// Items from one of the block's own arrays to the next.
    static constexpr std::size_t stride = blockSize + widestVector;

    /// An instance in the block.
    struct Member {
        const Task* task = nullptr;
        std::size_t firstSlot = 0;         ///< Where the member's particles are in its storage, or will be.
        TriggerRange* triggers = nullptr;  ///< Receives the triggers of the member's particles.
        Bounds* trails = nullptr;          ///< Is widened by the segments that the member's trails gain.
    };

    [[nodiscard]] bool isEmpty() const { return size_ == 0; }
    [[nodiscard]] std::size_t particleCount() const { return particles_; }
    [[nodiscard]] std::span<const Member> members() const { return std::span(members_).first(size_); }
    [[nodiscard]] std::span<const BlockInstance> instances() const { return std::span(instances_).first(size_); }
    /// Only for a block of births.
    [[nodiscard]] std::span<const BlockBirths> births() const { return std::span(births_).first(size_); }
    /// The kinds of event that the game wants, which are the same for all members.
    [[nodiscard]] WhenMask reported() const { return reported_; }

    /// Whether `count` particles of this task can join. An empty block accepts any, up to `blockSize`.
    [[nodiscard]] bool accepts(const Task& task, std::size_t count, WhenMask reported) const {
        return particles_ + count <= blockSize &&
               (size_ == 0 || (task.emitter->storage.channels() == mask_ && reported == reported_));
    }

    void add(const Member& member, const Frame& frame, std::size_t count, WhenMask reported) {
        const Task& task = *member.task;
        const Emitter& emitter = *task.emitter;
        MOTE_ASSERT(count > 0 && accepts(task, count, reported));
        MOTE_ASSERT(size_ == 0 || members_.front().task->emitter->program == emitter.program);
        const auto end = static_cast<std::uint32_t>(particles_ + count);
        instances_[size_] = {&frame,
                             task.instance->samples(emitter),
                             emitter.program->emitsFromMesh ? emitter.mesh.get() : nullptr,
                             emitter.time(),
                             task.start,
                             task.end,
                             particles_,
                             end};
        members_[size_++] = member;
        particles_ = end;
        mask_ = emitter.storage.channels();
        reported_ = reported;
    }
    /// Says which births the member that was added last has.
    void setBirths(const BlockBirths& births) { births_[size_ - 1] = births; }
    void clear() { size_ = particles_ = 0; }

    /// Makes the context for kernels, with no particle dead yet. `channels` are a page's, or the block's own.
    [[nodiscard]] BlockContext open(InstructionSet simd, Scratch& scratch, const Surroundings& surroundings,
                                    const ChannelTable& channels);
    /// The block's own arrays, whose contents are left over from earlier use.
    [[nodiscard]] ChannelTable ownChannels(ChannelMask mask) { return {items_.data(), stride, mask}; }
    [[nodiscard]] ChannelTable ownChannels() { return ownChannels(mask_); }
    /// A second set of the basic channels, in which drawing extrapolates the particles past the last tick.
    [[nodiscard]] ChannelTable aheadChannels() { return {ahead_.data(), stride, basicChannels}; }

    [[nodiscard]] const BlockBits& dead() const { return dead_; }

    /// Calls `visit(n, bits)` for each member `n` that has dead particles.
    template <class Visit>
    void forEachWithDead(Visit visit) const {
        std::size_t n = 0;
        for (std::size_t word = 0; word < dead_.size(); word++) {
            forEachBit(dead_[word], word * 64, [&](std::size_t lane) {
                if (n > 0 && lane < instances_[n - 1].end) return;
                while (lane >= instances_[n].end) n++;
                visit(n, bitsOf(dead_.data(), instances_[n]));
                n++;
            });
        }
    }

    /// Copies these channels of each member's particles into the block's own arrays.
    void gather(InstructionSet simd, ChannelMask channels);
    /// Copies these channels from the block's own arrays back to each member's page.
    void scatter(InstructionSet simd, ChannelMask channels);

    /// As `BlockContext::perInstance`, for what only a member's task knows.
    template <std::size_t Size, class Get>
    [[nodiscard]] std::array<Numbers, Size> perTask(const BlockContext& context, Get get) const {
        const Member* next = members_.data();
        return context.perInstance<Size>([&](const BlockInstance&) { return get(*next++->task); });
    }

private:
    std::uint32_t size_ = 0;
    std::uint32_t particles_ = 0;
    ChannelMask mask_ = 0;
    WhenMask reported_ = 0;
    BlockBits dead_{};
    std::array<Member, blockSize> members_{};
    std::array<BlockInstance, blockSize> instances_{};
    std::array<BlockBirths, blockSize> births_{};
    alignas(cacheLineBytes) std::array<float, maxChannels * stride> items_{};
    alignas(cacheLineBytes) std::array<float, countOf(basicChannels) * stride> ahead_{};
};

}  // namespace mote::detail
