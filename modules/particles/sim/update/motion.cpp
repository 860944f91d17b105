#include "motion.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

HWY_INLINE void moveAxis(float* position, float* velocity, std::size_t i, F keep, F add, F halfDt) {
    const F before = load(velocity, i);
    const F after = settle(before * keep + add);
    store(velocity, i, after);
    store(position, i, load(position, i) + (before + after) * halfDt);
}

HWY_INLINE Mask grow(float* ages, const float* lifetimes, std::size_t i, F dt) {
    const F age = load(ages, i) + dt;
    store(ages, i, age);
    return age >= load(lifetimes, i) * expiryShare;
}

/// Calls `prefetchFor(i)` with each vector.
template <class Prefetch>
HWY_INLINE bool movePage(const ChannelTable& channels, std::size_t count, const LinearMotion& motion, float seconds,
                         std::uint64_t* dead, Prefetch prefetchFor) {
    const VectorArray positions = vectorsAt(channels, PositionX);
    const VectorArray velocities = vectorsAt(channels, VelocityX);
    float* ages = channels[Age];
    const float* lifetimes = channels[Lifetime];
    const F keep = splat(motion.keep);
    const F3 add = splat(motion.add);
    const F dt = splat(seconds);
    const F halfDt = splat(seconds / 2);
    std::uint64_t anyDead = 0;
    for (std::size_t first = 0; first < count; first += 64) {
        const std::size_t length = std::min<std::size_t>(64, count - first);
        std::uint64_t expired = 0;
        for (std::size_t n = 0; n < length; n += lanes) {
            const std::size_t i = first + n;
            prefetchFor(i);
            moveAxis(positions.x, velocities.x, i, keep, add.x, halfDt);
            moveAxis(positions.y, velocities.y, i, keep, add.y, halfDt);
            moveAxis(positions.z, velocities.z, i, keep, add.z, halfDt);
            expired |= bitsOf(grow(ages, lifetimes, i, dt), 0, lanes) << n;
        }
        expired &= ~std::uint64_t{0} >> (64 - length);
        anyDead |= dead[first / 64] = expired;
    }
    return anyDead != 0;
}

bool moveLinearKernel(const ChannelTable& channels, std::size_t count, const LinearMotion& motion, float seconds,
                      std::uint64_t* dead, const float* next) {
    if (next == nullptr) return movePage(channels, count, motion, seconds, dead, [](std::size_t) {});
    // A small page ends before the processor's prefetcher sees a pattern. Its channels lie end to end, so each vector
    // prefetches the next stretch of the next page.
    constexpr std::size_t itemsAhead = Size + 1;
    return movePage(channels, count, motion, seconds, dead,
                    [next](std::size_t i) { prefetch(next + i * itemsAhead, lanes * itemsAhead * sizeof(float)); });
}

void moveEachLinearKernel(const BlockContext& context, Numbers keep, Vectors add, float seconds) {
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    float* ages = context.channels[Age];
    const float* lifetimes = context.channels[Lifetime];
    std::uint64_t* dead = context.dead;
    const F halfDt = splat(seconds / 2);
    for (std::size_t i = 0, count = context.count; i < count; i += lanes) {
        const F kept = load(keep, i);
        moveAxis(positions.x, velocities.x, i, kept, load(add.x, i), halfDt);
        moveAxis(positions.y, velocities.y, i, kept, load(add.y, i), halfDt);
        moveAxis(positions.z, velocities.z, i, kept, load(add.z, i), halfDt);
        dead[i / 64] |= bitsOf(grow(ages, lifetimes, i, splat(seconds)), i, count) << i % 64;
    }
}

void beginSweepKernel(const BlockContext& context, Numbers seconds) {
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    const Sweep sweep = context.sweep;
    const std::size_t count = context.count;
    for (std::size_t i = 0; i < count; i += lanes) store(sweep.velocity, i, load(velocities, i));
    if (sweep.seconds == nullptr) return;
    for (std::size_t i = 0; i < count; i += lanes) {
        store(sweep.position, i, load(positions, i));
        store(sweep.seconds, i, load(seconds, i));
        store(sweep.timeLeft, i, splat(0));
    }
}

void keepHeadingKernel(const BlockContext& context, VectorArray headings) {
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    const VectorArray drifts = vectorsAt(context.channels, DriftX);
    for (std::size_t i = 0, count = context.count; i < count; i += lanes) {
        const F3 motion = drifts.x != nullptr ? load(velocities, i) + load(drifts, i) : load(velocities, i);
        store(headings, i, select(dot(motion, motion) > restingSpeed * restingSpeed, motion, load(headings, i)));
    }
}

void meanVelocityKernel(const BlockContext& context, VectorArray motion) {
    const VectorArray before = context.sweep.velocity;
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    for (std::size_t i = 0, count = context.count; i < count; i += lanes)
        store(motion, i, (load(before, i) + load(velocities, i)) * 0.5F);
}

void moveAtKernel(const BlockContext& context, VectorArray motion, Numbers seconds) {
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    const VectorArray before = context.sweep.velocity;
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    const VectorArray drifts = vectorsAt(context.channels, DriftX);
    float* ages = context.channels[Age];
    const float* lifetimes = context.channels[Lifetime];
    std::uint64_t* dead = context.dead;
    // One loop for each step keeps its arrays in registers.
    const auto loop = [=, count = context.count](auto dt) HWY_ATTR {
        const auto meanAt = [=](std::size_t i) HWY_ATTR { return (load(before, i) + load(velocities, i)) * 0.5F; };
        if (motion.x == nullptr) {
            for (std::size_t i = 0; i < count; i += lanes) add(positions, i, meanAt(i) * load(dt, i));
        } else {
            for (std::size_t i = 0; i < count; i += lanes) add(positions, i, load(motion, i) * load(dt, i));
        }
        for (std::size_t i = 0; drifts.x != nullptr && i < count; i += lanes)
            store(drifts, i, (motion.x != nullptr ? load(motion, i) : meanAt(i)) - meanAt(i));
        for (std::size_t i = 0; i < count; i += lanes) {
            const Mask expired = grow(ages, lifetimes, i, load(dt, i));
            if (any(expired)) dead[i / 64] |= bitsOf(expired, i, count) << i % 64;
        }
    };
    withInputs(loop, seconds);
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(moveLinearKernel);
HWY_EXPORT(moveEachLinearKernel);
HWY_EXPORT(beginSweepKernel);
HWY_EXPORT(keepHeadingKernel);
HWY_EXPORT(meanVelocityKernel);
HWY_EXPORT(moveAtKernel);

bool detail::moveLinear(InstructionSet simd, const ChannelTable& channels, std::size_t count,
                        const LinearMotion& motion, float dt, std::uint64_t* dead, const float* next) {
    return simd.pick(HWY_DISPATCH_TABLE(moveLinearKernel))(channels, count, motion, dt, dead, next);
}

void detail::moveLinear(const BlockContext& context, Numbers keep, const Vectors& add, float dt) {
    MOTE_KERNEL(context, moveEachLinearKernel)(context, keep, add, dt);
}

void detail::beginSweep(const BlockContext& context, Numbers dt) {
    MOTE_KERNEL(context, beginSweepKernel)(context, dt);
}

void detail::keepHeading(const BlockContext& context, const VectorArray& headings) {
    MOTE_KERNEL(context, keepHeadingKernel)(context, headings);
}

void detail::findMeanVelocity(const BlockContext& context, const VectorArray& motion) {
    MOTE_KERNEL(context, meanVelocityKernel)(context, motion);
}

void detail::moveAt(const BlockContext& context, const VectorArray& motion, Numbers dt) {
    MOTE_KERNEL(context, moveAtKernel)(context, motion, dt);
}

}  // namespace mote
#endif
