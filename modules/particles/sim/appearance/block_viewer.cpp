#include "block_viewer.h"

#include "hooks.h"
#include "start_values.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "block_viewer.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Writes only those of `motion` and `position` that have arrays.
void carryKernel(const BlockContext& context, Numbers lead, VectorArray motion, VectorArray position) {
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    const VectorArray drifts = vectorsAt(context.channels, DriftX);
    for (std::size_t i = 0, count = context.count; i < count; i += lanes) {
        const F3 moving = drifts.x != nullptr ? load(velocities, i) + load(drifts, i) : load(velocities, i);
        if (motion.x != nullptr) store(motion, i, moving);
        if (position.x != nullptr) store(position, i, load(positions, i) + moving * load(lead, i));
    }
}

/// Sets up the sweep from the last tick to now for `constrain` hooks, all but its end position.
void beginWayKernel(const BlockContext& stored, const BlockContext& ahead, Vectors motion, Numbers lead) {
    const VectorArray positions = vectorsAt(stored.channels, PositionX);
    const VectorArray velocities = vectorsAt(ahead.channels, VelocityX);
    const Sweep sweep = ahead.sweep;
    for (std::size_t i = 0, count = stored.count; i < count; i += lanes) {
        store(sweep.position, i, load(positions, i));
        store(sweep.velocity, i, load(motion, i));
        store(velocities, i, load(motion, i));
        store(sweep.seconds, i, load(lead, i));
        store(sweep.timeLeft, i, splat(0));
        store(ahead.channels[Age], i, load(stored.channels[Age], i));
        store(ahead.channels[Id], i, load(stored.channels[Id], i));
    }
}

/// A particle at rest gets a step along its last motion, too short to stretch it.
void headingKernel(std::size_t count, VectorArray target, Vectors now, Vectors atTick, VectorArray headings) {
    const auto moves = [](F3 motion) HWY_ATTR { return dot(motion, motion) > restingSpeed * restingSpeed; };
    for (std::size_t i = 0; i < count; i += lanes) {
        const F3 last = select(moves(load(atTick, i)), load(atTick, i), load(headings, i));
        store(target, i, select(moves(load(now, i)), load(now, i), unit(last) * (restingSpeed / 10)));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(carryKernel);
HWY_EXPORT(beginWayKernel);
HWY_EXPORT(headingKernel);

namespace detail {
namespace {

/// A row with more particles than this is read in its own page, and not copied into a shared block.
constexpr std::size_t mostToShare = blockSize / 2;

const ViewedRow& rowOf(const Task& task) { return static_cast<const ViewedRow&>(task); }

}  // namespace

BlockViewer::BlockViewer(Workspace& workspace, const Surroundings& surroundings, const EmitterProgram& program,
                         Visitor& visitor)
    : workspace_(workspace),
      block_(*workspace.block),
      surroundings_(surroundings),
      program_(program),
      visitor_(visitor) {
    block_.clear();
}

void BlockViewer::add(const ViewedRow& row, std::size_t firstSlot, std::size_t count) {
    if (!block_.isEmpty() && (!program_.shadesAcrossInstances || !block_.accepts(row, count, 0) ||
                              (firstSlot == DrawnPart::unborn) != (parts_.front().firstSlot == DrawnPart::unborn)))
        flush();
    const std::size_t begin = block_.particleCount();
    parts_[block_.members().size()] = {&row, begin, begin + count, firstSlot};
    block_.add({&row, firstSlot}, row.at.frame, count, 0);
}

void BlockViewer::addLive(const ViewedRow& row, Slice slots) {
    const Storage& storage = row.emitter->storage;
    if (slots.begin < slots.end) storage.prefetchBlock(slots.begin);
    for (std::size_t first = slots.begin; first < slots.end; first += blockSize) {
        const std::size_t count = std::min(blockSize, slots.end - first);
        if (first + count < slots.end) storage.aim(upcoming_, first + count);
        if (count > mostToShare) flush();
        add(row, first, count);
        if (count > mostToShare) flush();
    }
}

void BlockViewer::addUnborn(const ViewedRow& row, const SpawnRequest& request) {
    for (std::size_t first = 0; first < request.granted; first += blockSize) {
        add(row, DrawnPart::unborn, std::min(blockSize, request.granted - first));
        block_.setBirths({row.emitter, &request, first});
    }
}

void BlockViewer::carry(DrawnBlock& block, Numbers lead) const {
    BlockContext& context = *block.context;
    Scratch& scratch = context.scratch;
    const bool moves = lead.each != nullptr || lead.all > 0;
    const bool isConstrained = moves && program_.hasBuiltinConstraints;
    const VectorArray motion = context.channels.has(DriftX) ? scratch.takeVectors() : VectorArray{};
    const VectorArray position =
        isConstrained ? vectorsAt(block_.aheadChannels(), PositionX) : (moves ? scratch.takeVectors() : VectorArray{});
    if (moves || motion.x != nullptr) MOTE_KERNEL(context, carryKernel)(context, lead, motion, position);
    block.motion = motion.x != nullptr ? Vectors(motion) : block.velocity;
    if (moves) block.position = position;
    const Vectors atTick = block.motion;
    context.prefetchSome();

    if (isConstrained) {
        BlockContext ahead = context;
        BlockBits dead{};
        ahead.channels = block_.aheadChannels();
        ahead.dead = dead.data();
        ahead.isBetweenTicks = true;
        ahead.sweep = {scratch.takeVectors(), scratch.takeVectors(), scratch.take(), scratch.take()};
        MOTE_KERNEL(context, beginWayKernel)(context, ahead, block.motion, lead);
        ParticleBlock particles = particlesOf(ahead, lead);
        runBuiltinConstraints(program_, particles);
        for (std::size_t word = 0; word < dead.size(); word++)
            forEachBit(dead[word], word * 64, [&context](std::size_t i) { context.lifeArray[i] = 2; });
        block.motion = particles.velocity;
        block.corner = ahead.sweep.position;
        block.sinceCorner = ahead.sweep.seconds;
    }
    if (!program_.heading) return;
    const VectorArray headed = scratch.takeVectors();
    MOTE_KERNEL(context, headingKernel)
    (context.count, headed, block.motion, atTick, vectorsAt(context.channels, *program_.heading));
    block.motion = headed;
}

void BlockViewer::toWorld(DrawnBlock& block) const {
    const BlockContext& context = *block.context;
    const std::array<Numbers, 12> numbers = block_.perTask<12>(
        context, [](const Task& task) { return std::bit_cast<std::array<float, 12>>(rowOf(task).at.toWorld); });
    std::array<Vectors, 4> poses;
    for (std::size_t i = 0; i < poses.size(); i++) poses[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
    const auto apply = [&](const Vectors& vectors, bool arePoints) {
        const Pose& first = parts_.front().row->at.toWorld;
        if (context.instances.empty()) return transform(context, arePoints ? first : Pose{first.basis}, vectors);
        return transform(context, {poses[0], poses[1], poses[2], arePoints ? poses[3] : Vectors{}}, vectors);
    };
    const bool isMotionVelocity = block.motion.x.each == block.velocity.x.each;
    block.position = apply(block.position, true);
    block.velocity = apply(block.velocity, false);
    block.motion = isMotionVelocity ? block.velocity : apply(block.motion, false);
}

void BlockViewer::flush() {
    if (block_.isEmpty()) return;
    const std::span<const DrawnPart> parts(parts_.data(), block_.members().size());
    const bool areUnborn = parts.front().firstSlot == DrawnPart::unborn;
    const bool isInPlace = !areUnborn && parts.size() == 1;
    if (!areUnborn && !isInPlace) block_.gather(workspace_.simd, ~ChannelMask{0});

    const Scratch::Scope scope(workspace_.scratch);
    BlockContext context = block_.open(
        workspace_.simd, workspace_.scratch, surroundings_,
        isInPlace ? parts.front().row->emitter->storage.from(parts.front().firstSlot) : block_.ownChannels());
    const auto [sinceTick, phase] = block_.perTask<2>(context, [](const Task& task) {
        return std::array{rowOf(task).at.ticksAhead * task.emitter->tickSeconds, rowOf(task).at.phase};
    });
    const Numbers lead = areUnborn ? Numbers(setStartValues(context, block_.births())) : sinceTick;
    context.phase = phase;
    context.upcoming = &upcoming_;
    DrawnBlock block{appear(context, program_, lead), parts};
    if (const float* diedAt = valuesOf(context, program_.diedAtChannel).each) {
        for (std::size_t i = 0; i < context.count; i++) context.lifeArray[i] = diedAt[i] > 0 ? 2 : context.lifeArray[i];
    }
    carry(block, lead);
    if (context.frame.isLocal) toWorld(block);
    context.prefetchSome();
    visitor_.visit(block);
    upcoming_.fetchRest();
    block_.clear();
}

}  // namespace detail
}  // namespace mote
#endif
