#include "update.h"

#include "advance.h"
#include "motion.h"
#include "trails.h"

namespace mote::detail {
namespace {

/// Rows are far apart in memory, and so are their pages, so each is prefetched this many tasks before its turn.
constexpr std::size_t rowsAhead = 8;
constexpr std::size_t pagesAhead = 2;

/// Built-in affectors read these channels and never write them.
constexpr ChannelMask readOnlyChannels = maskOf(Lifetime) | maskOf(Id) | maskOf(BirthPhase);

float middlePhase(const Task& task) {
    return task.emitter->schedule.phase(task.instance->scheduleInputs(*task.emitter), 0.5F);
}

void foldLinearMotion(Workspace& workspace, const TickInfo& tick, const Task& task) {
    Emitter& emitter = *task.emitter;
    BlockContext context = contextFor(workspace, tick.surroundings, *task.instance, emitter, emitter.frame);
    context.phase = middlePhase(task);
    ParticleBlock block{{.context = &context}};
    block.dt = emitter.tickSeconds;
    block.scale = emitter.frame.scale;
    emitter.linear = {};
    for (const ComponentProgram& affector : emitter.program->affectors) {
        context.component = &affector;
        if (affector.type->fold != nullptr) affector.type->fold(affector.self, block, emitter.linear);
    }
    emitter.knowsLinear = emitter.program->isSteady;
}

/// Steps the rows of one pool. Linear motion that nothing watches takes one pass over each page. Otherwise small rows
/// share a block, and large ones are stepped in place, block by block.
class PoolUpdate {
public:
    PoolUpdate(Workspace& workspace, const TickInfo& tick, const EmitterProgram& program)
        : workspace_(workspace),
          block_(*workspace.block),
          tick_(tick),
          program_(program),
          isOnePass_(program.isLinear && !program.constrains && program.triggers == 0 && !program.heading &&
                     !program.diedAtChannel) {
        block_.clear();
    }

    [[nodiscard]] bool isOnePass() const { return isOnePass_; }

    /// For prefetching: `after` is the storage whose turn comes next, and `next` one whose turn comes soon.
    void add(const Task& task, const Storage& after, const Storage& next) {
        prepareUpdate(workspace_, tick_, task);
        Emitter& emitter = *task.emitter;
        const std::size_t count = emitter.storage.size();
        if (count == 0) return;
        const WhenMask reported = reportedFor(tick_, task);
        if (count > blockSize && isOnePass_ && reported == 0) {
            stepFromTheBack(emitter);
        } else if (count > blockSize) {
            finishBlock();
            TaskPart all{{0, count}, workspace_.deadBits(count)};
            stepInPlace(task, all, &after);
            if (program_.triggers != 0) emitter.triggers.front() = all.triggers;
            emitter.trailBounds.newer.add(all.trails);
            workspace_.deaths += emitter.removeDead(0, all.dead);
        } else if (isOnePass_ && reported == 0) {
            BlockBits dead;
            if (stepInOnePass(emitter, {0, count}, dead.data(), emitter.trailBounds.newer, next.from(0).first))
                workspace_.deaths += emitter.removeDead(0, dead.data());
        } else {
            if (!block_.accepts(task, count, reported)) finishBlock();
            emitter.storage.prefetchBlock(0, program_.tickChannels);
            prefetch(task.instance->parameters.data());
            block_.add({&task, 0, &emitter.triggers.front(), &emitter.trailBounds.newer}, emitter.frame, count,
                       reported);
        }
    }

    /// Steps the rows that are waiting in the block.
    void finishBlock() {
        if (block_.isEmpty()) return;
        const std::span<const InstanceBlock::Member> members = block_.members();
        if (members.size() == 1) {
            stepBlock(members.front().task->emitter->storage.from(0));
        } else {
            const bool needsAll = program_.childrenNeedLooks || block_.reported() != 0;
            const bool hasOwnHooks = program_.tickChannels == ~ChannelMask{0};
            block_.gather(workspace_.simd, needsAll ? ~ChannelMask{0} : program_.tickChannels);
            stepBlock(block_.ownChannels());
            block_.scatter(workspace_.simd, program_.tickChannels & ~(hasOwnHooks ? 0 : readOnlyChannels));
        }
        block_.forEachWithDead([this](std::size_t n, const BlockBits& dead) {
            workspace_.deaths += block_.members()[n].task->emitter->removeDead(0, dead.data());
        });
        block_.clear();
    }

    /// A row with more than a block of particles fills its own blocks, so they are stepped where they are.
    void stepInPlace(const Task& task, TaskPart& part, const Storage* after = nullptr) {
        const Emitter& emitter = *task.emitter;
        const Storage& storage = emitter.storage;
        const WhenMask reported = reportedFor(tick_, task);
        const bool isOnePass = isOnePass_ && reported == 0;
        for (std::size_t first = part.range.begin, count = 0; first < part.range.end; first += count) {
            count = std::min(isOnePass ? pageSize - first % pageSize : blockSize, part.range.end - first);
            std::uint64_t* dead = part.dead + first / 64;
            if (isOnePass) {
                stepInOnePass(emitter, {first, first + count}, dead, part.trails, nullptr);
                continue;
            }
            if (first + count < part.range.end) {
                storage.aim(upcoming_, first + count, program_.tickChannels);
            } else if (after != nullptr) {
                after->aim(upcoming_, 0, program_.tickChannels);
            }
            block_.add({&task, first, &part.triggers, &part.trails}, emitter.frame, count, reported);
            stepBlock(storage.from(first));
            std::copy(block_.dead().begin(), block_.dead().end(), dead);
            block_.clear();
        }
    }

private:
    /// With only uniform forces and no listener, there are no hooks to run, and a page is moved in place.
    bool stepInOnePass(const Emitter& emitter, Slice slots, std::uint64_t* dead, Bounds& trails,
                       const float* next) const {
        const ChannelTable channels = emitter.storage.from(slots.begin);
        const std::size_t count = slots.end - slots.begin;
        const bool hasDead =
            moveLinear(workspace_.simd, channels, count, emitter.linear, emitter.tickSeconds, dead, next);
        if (emitter.storage.trailPoints() > 0)
            TrailRecorder(emitter, slots.begin, channels, trails).record(count, emitter.frame.simToWorld());
        return hasDead;
    }

    /// The last particles replace the dead. Stepping those first lets a page's dead be removed while the page is
    /// cached.
    void stepFromTheBack(Emitter& emitter) const {
        Storage& storage = emitter.storage;
        const std::size_t count = storage.size();
        float ages = 0;
        for (std::size_t end = count; end > 0;) {
            const std::size_t first = (end - 1) / pageSize * pageSize;
            std::array<std::uint64_t, pageSize / 64> dead;
            if (stepInOnePass(emitter, {first, end}, dead.data(), emitter.trailBounds.newer, nullptr))
                storage.removeDead({first, end}, dead.data(), ages);
            end = first;
        }
        emitter.noteDeaths(count - storage.size(), ages);
        workspace_.deaths += count - storage.size();
    }

    void stepBlock(const ChannelTable& channels) {
        const Scratch::Scope scope(workspace_.scratch);
        BlockContext context = block_.open(workspace_.simd, workspace_.scratch, tick_.surroundings, channels);
        if (program_.readsPhase)
            context.phase =
                block_.perTask<1>(context, [](const Task& task) { return std::array{middlePhase(task)}; })[0];
        context.upcoming = &upcoming_;
        advanceBlock(context, workspace_, tick_, context.tickSeconds);
        upcoming_.fetchRest();
    }

    Workspace& workspace_;
    InstanceBlock& block_;
    const TickInfo& tick_;
    const EmitterProgram& program_;
    bool isOnePass_;
    Prefetcher upcoming_;
};

}  // namespace

void prepareUpdate(Workspace& workspace, const TickInfo& tick, const Task& task) {
    Emitter& emitter = *task.emitter;
    MOTE_ASSERT(!emitter.onGpu);
    if (emitter.program->triggers != 0) emitter.triggers = {};
    if (emitter.storage.trailPoints() > 0) {
        makeRoomForTrails(emitter);
        emitter.trailBounds.pass(emitter.tickSeconds, emitter.program->render.trailLifetime);
    }
    if (!emitter.knowsLinear && emitter.program->isLinear && emitter.storage.size() > 0)
        foldLinearMotion(workspace, tick, task);
}

void updateParticles(Workspace& workspace, const TickInfo& tick, std::span<const Task> tasks) {
    PoolUpdate update(workspace, tick, *tasks.front().emitter->program);
    const std::size_t last = tasks.size() - 1;
    for (std::size_t i = 0; i <= last; i++) {
        prefetch(tasks[std::min(i + rowsAhead, last)].emitter, 2 * cacheLineBytes);
        if (!update.isOnePass()) tasks[std::min(i + rowsAhead, last)].prefetchInputs();
        update.add(tasks[i], tasks[std::min(i + 1, last)].emitter->storage,
                   tasks[std::min(i + pagesAhead, last)].emitter->storage);
    }
    update.finishBlock();
}

void updateParticles(Workspace& workspace, const TickInfo& tick, const Task& task, TaskPart& part) {
    PoolUpdate(workspace, tick, *task.emitter->program).stepInPlace(task, part);
}

}  // namespace mote::detail
