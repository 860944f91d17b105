#include "gpu_ticks.h"

#include <algorithm>
#include <tuple>

namespace mote::detail {
namespace {

using Kind = Command::Kind;

/// Dead slots cost a little in each tick and each draw, and removing them costs a copy of all the living. For lifetimes
/// of a few seconds, the sum is least near this interval.
constexpr std::size_t ticksPerCompaction = 12;
constexpr std::size_t mostBatchesOfRow = 524288;
constexpr std::size_t mostBatchBytes = std::size_t{128} << 20U;

/// A command's place in a round of waves: its kind, and for a tick its level of sub-emitters.
std::size_t phaseOf(const Command& command) {
    const int level = command.kind == Kind::Tick ? command.target.program->level : 0;
    return static_cast<std::size_t>(command.kind) + static_cast<std::size_t>(level);
}

}  // namespace

void TickRunner::formWaves() {
    std::size_t phases = 1;
    for (const Command& command : queue_->commands) phases = std::max(phases, phaseOf(command) + 1);
    const std::size_t start = lastWave_ + 1;
    works_.clear();
    for (const Command& command : queue_->commands) {
        const GpuPool& pool = *rows_.poolOf(command.target.effect, *command.target.program);
        if (!pool.kernels) continue;
        GpuRow& row = rows_.get(command.target.id);
        const std::span parents(queue_->parents.data() + command.parents.begin,
                                command.parents.end - command.parents.begin);
        std::size_t after = std::max({start - 1, row.writtenIn, row.readIn});
        for (const std::uint64_t parent : parents) after = std::max(after, rows_.get(parent).writtenIn);
        const std::size_t wave = after + 1 + (phaseOf(command) + phases - (after + 1 - start) % phases) % phases;
        row.writtenIn = wave;
        for (const std::uint64_t parent : parents) rows_.get(parent).readIn = std::max(rows_.get(parent).readIn, wave);
        lastWave_ = std::max(lastWave_, wave);
        works_.push_back({&command, &row, pool.number, wave});
    }
    std::sort(works_.begin(), works_.end(), [](const Work& a, const Work& b) {
        return std::tie(a.wave, a.pool, a.command) < std::tie(b.wave, b.pool, b.command);
    });
}

void TickRunner::run(const GpuQueue& queue, Report& report) {
    queue_ = &queue;
    report_ = &report;
    formWaves();
    for (auto first = works_.begin(); first != works_.end();) {
        const auto end = std::find_if(first, works_.end(), [&](const Work& work) { return work.wave != first->wave; });
        runWave({first, end});
        first = end;
    }
}

void TickRunner::runWave(Batch works) {
    for (const Work& work : works) rows_.fit(work.command->target).reserveTriggers(work.command->watched);
    rows_.counts().bind(CountsBinding);
    switch (works.front().command->kind) {
        case Kind::Upload:
            for (const Work& work : works) work.row->upload(*work.command->transfer);
            return;
        case Kind::Edit: return edit(works);
        case Kind::Emit:
        case Kind::Tick: makeRoom(works);
    }
    while (!works.empty()) {
        const auto end =
            std::find_if(works.begin(), works.end(), [&](const Work& work) { return work.pool != works[0].pool; });
        forEachBatch(
            Batch(works.begin(), end), [this](const Work& a, const Work& b) { return canJoin(a, b); },
            [this](Batch batch) { tick(batch); });
        works = {end, works.end()};
    }
}

void TickRunner::edit(Batch works) {
    for (const Work& work : works) {
        if (work.command->clears) work.row->clear();
        if (work.command->clearsSubInstances) work.row->clearSubInstances();
        if (work.command->evicts && work.row->mayHaveDead()) compacted_.push_back(work.row);
    }
    rows_.compact(compacted_);
    const auto shareBuffers = [](const Work& a, const Work& b) {
        return a.row->state.store() == b.row->state.store() &&
               a.row->subInstances.store() == b.row->subInstances.store();
    };
    forEachBatch(works, shareBuffers, [this](Batch batch) {
        jobs_.clear();
        for (const auto& [command, row, pool, wave] : batch) {
            if (command->clears && command->clearsSubInstances) continue;
            glsl::Job& job = jobs_.emplace_back(row->job());
            job.inputs = command->inputs;
            job.most = std::max(job.most, job.subInstanceRoom);
            if (command->evicts) row->noteDeaths();
        }
        if (jobs_.empty()) return;
        batch.front().row->state.bind(StateBinding);
        batch.front().row->subInstances.bind(SubInstancesBinding);
        device_.run(device_.use(Kernel::Edit), jobs_);
    });
}

void TickRunner::makeRoom(Batch works) {
    const bool startsRound = phaseOf(*works.front().command) == static_cast<std::size_t>(Kind::Tick);
    const bool isTurn = startsRound && ++rounds_ % ticksPerCompaction == 0;
    for (const auto& [command, row, pool, wave] : works) {
        const EmitterProgram& program = *command->target.program;
        row->noteLiving(command->target.room - command->birthCount);
        // A shader may read `index`, which is the slot, and the CPU doesn't know how many births a sub-emitter has.
        const bool isAlwaysDense = program.glslWrites == Writes::Everything || program.isChild();
        const bool isDue = isTurn || isAlwaysDense || row->ticksWithDead() >= 2 * ticksPerCompaction;
        if (row->mayHaveDead() && (isDue || !row->hasRoomFor(command->birthCount))) compacted_.push_back(row);
    }
    rows_.compact(compacted_);
}

const GpuRow* TickRunner::parentOf(const Command& command, std::size_t link) const {
    const GpuRow* parent = rows_.find(queue_->parents[command.parents.begin + link]);
    return parent != nullptr && parent->triggers.size() > 0 ? parent : nullptr;
}

std::span<const UniformSetting> TickRunner::uniformsOf(const Command& command) const {
    return std::span(queue_->uniforms.settings)
        .subspan(command.uniforms.begin, command.uniforms.end - command.uniforms.begin);
}

bool TickRunner::canJoin(const Work& a, const Work& b) const {
    const auto buffersOf = [](const GpuRow* row) {
        using Stores = std::array<const gl::Store*, 3>;
        return row != nullptr ? Stores{row->state.store(), row->triggers.store(), row->subInstances.store()} : Stores{};
    };
    const Command& one = *a.command;
    const Command& other = *b.command;
    bool joins = buffersOf(a.row) == buffersOf(b.row) && (one.watched != 0) == (other.watched != 0) &&
                 one.isPlanned == other.isPlanned && one.mesh == other.mesh &&
                 areSame(uniformsOf(one), uniformsOf(other));
    if (one.kind == Kind::Tick && one.target.program->meetsDepth)
        joins = joins && queue_->origins[one.origin].worldOrigin == queue_->origins[other.origin].worldOrigin;
    for (std::size_t link = 0; joins && link < one.parents.end - one.parents.begin; link++)
        joins = buffersOf(parentOf(one, link)) == buffersOf(parentOf(other, link));
    return joins;
}

void TickRunner::listJobs(Batch batch) {
    const std::size_t batchLimit = std::min(device_.largestBlock, mostBatchBytes) / sizeof(glsl::Batch);
    std::size_t wanted = 0;
    for (const Work& work : batch) wanted += std::min(work.row->capacity(), mostBatchesOfRow);
    std::size_t batches = 0;
    jobs_.clear();
    device_.resetScratch();
    for (const auto& [command, row, pool, wave] : batch) {
        glsl::Job& job = jobs_.emplace_back(row->job());
        const std::size_t births =
            command->isPlanned ? row->capacity() : std::min<std::size_t>(command->birthCount, row->capacity());
        job.inputs = command->inputs;
        job.most = narrowed(std::min(job.most + births, row->capacity()));
        if (command->kind == Kind::Emit) job.most = narrowed(births);
        job.leads = device_.takeScratch(births);
        job.reported = command->reported;
        job.origin = command->origin;
        if (!command->isPlanned) continue;
        job.batches = narrowed(batches * wordsOf<glsl::Batch>);
        job.batchRoom = narrowed(std::min(row->capacity(), mostBatchesOfRow) * std::min(wanted, batchLimit) /
                                 std::max<std::size_t>(wanted, 1));
        batches += job.batchRoom;
    }
    device_.commitScratch();
    device_.keepScratch();
    if (batches == 0) return;
    batches_.reserve(batches * sizeof(glsl::Batch), device_.largestBlock);
    batches_.bind(BatchesBinding);
}

void TickRunner::tick(Batch batch) {
    const Work& first = batch.front();
    const bool isTick = first.command->kind == Kind::Tick;
    const bool isPlanned = first.command->isPlanned;
    const auto most = static_cast<std::size_t>(first.command->target.program->definition->maxParticles);
    const bool isAdmitted = isPlanned || std::any_of(batch.begin(), batch.end(), [most](const Work& work) {
                                return work.command->birthCount > 0 && work.command->target.room > most;
                            });
    listJobs(batch);
    const std::vector<LinkProgram>& links = first.command->target.program->links;
    for (std::uint32_t link = 0; isTick && first.command->target.program->parentChannels && link < links.size();
         link++) {
        if (link == 0 || links[link].tracksParent()) follow(batch, link);
    }
    if (isTick && isAdmitted) step(first, {.stepsOld = true});
    if (isPlanned) plan(batch);
    if (isAdmitted) admit(isPlanned);
    step(first, {isTick && !isAdmitted, true, isPlanned, isAdmitted});
    for (const Work& work : batch) {
        work.row->noteBirths(isPlanned ? work.row->capacity() : work.command->birthCount);
        work.row->noteDeaths();
    }
    if (std::any_of(batch.begin(), batch.end(), [](const Work& work) { return work.command->reported != 0; }))
        reportEvents(first);
}

void TickRunner::step(const Work& first, TickPass pass) {
    const Command& command = *first.command;
    const FusedKernel* watched = command.watched != 0 ? rows_.watchedTickOf(first.row->pool()) : nullptr;
    const bool isWatched = watched != nullptr;
    if (isWatched) device_.takeLanes(jobs_, 1);
    const gl::Program& program =
        launcher_.use(isWatched ? *watched : first.row->pool().kernels.value().tick, *first.row, uniformsOf(command));
    pass.apply(program);
    first.row->triggers.bind(TriggersBinding);
    first.row->bindMesh(command.mesh);
    if (command.kind == Kind::Tick && command.target.program->meetsDepth)
        depth_.bind(program, queue_->origins[command.origin].worldOrigin);
    device_.run(program, jobs_);
    if (!isWatched) return;
    device_.scan(jobs_);
    program.use();
    program.set("moteWritesTriggers", true);
    device_.run(program, jobs_);
}

void TickRunner::admit(bool isPlanned) {
    const gl::Program& program = device_.use(Kernel::Admit);
    program.set("moteIsPlanned", isPlanned);
    program.set("moteRowCount", narrowed(rows_.counts().size() / sizeof(glsl::Counters)));
    device_.runOver<glsl::Job>(program, jobs_);
}

void TickRunner::follow(Batch batch, std::uint32_t link) {
    planJobs_ = jobs_;
    for (std::size_t i = 0; i < batch.size(); i++) {
        glsl::Job& job = planJobs_[i];
        const GpuRow* parent = parentOf(*batch[i].command, link);
        job.triggerRoom = 0;
        if (parent == nullptr) continue;
        const glsl::Job above = parent->job();
        job.parentCounters = above.counters;
        job.triggers = above.triggers;
        job.triggerRoom = above.triggerRoom;
        job.most = std::max(job.most, above.triggerRoom);
        if (i == 0) parent->triggers.bind(TriggersBinding);
    }
    batch.front().row->state.bind(StateBinding);
    device_.takeLanes(planJobs_, 2);
    const gl::Program& program = device_.use(Kernel::Follow);
    program.set("moteLink", link);
    for (const FollowStage stage : {FollowStage::Clear, FollowStage::Insert, FollowStage::Carry}) {
        program.set("moteStage", static_cast<std::uint32_t>(stage));
        device_.run(program, planJobs_);
    }
}

void TickRunner::plan(Batch batch) {
    const Command& command = *batch.front().command;
    const bool hasOwn = batch.front().row->subInstanceRoom() > 0;
    batch.front().row->subInstances.bind(SubInstancesBinding);
    if (hasOwn) answer(batch, noPlace, true);
    for (std::uint32_t link = 0; link < command.parents.end - command.parents.begin; link++)
        answer(batch, link, link == 0 && !hasOwn);
    for (const Work& work : batch) work.row->swapSubInstances();
}

void TickRunner::answer(Batch batch, std::uint32_t link, bool isFirst) {
    planJobs_ = jobs_;
    for (std::size_t i = 0; i < batch.size(); i++) {
        glsl::Job& job = planJobs_[i];
        job.most = link == noPlace ? job.subInstanceRoom : 0;
        const GpuRow* parent = link != noPlace ? parentOf(*batch[i].command, link) : nullptr;
        if (parent == nullptr) continue;
        const glsl::Job above = parent->job();
        job.row = above.row;
        job.parentCounters = above.counters;
        job.triggers = above.triggers;
        job.most = above.triggerRoom;
        job.likely = std::min(above.likely, above.most);
        if (i > 0) continue;
        parent->state.bind(StateBinding);
        parent->triggers.bind(TriggersBinding);
    }
    device_.takeLanes(planJobs_, 3);
    for (const bool writes : {false, true}) {
        const gl::Program& program = device_.use(Kernel::Plan);
        program.set("moteLink", link);
        program.set("moteIsFirst", isFirst);
        program.set("moteWritesBatches", writes);
        device_.run(program, planJobs_);
        if (!writes) device_.scan(planJobs_, 3);
    }
}

void TickRunner::reportEvents(const Work& first) {
    if (report_->origins.empty()) {
        report_->origins = queue_->origins;
        report_->events.reserve(report_->eventRoom * sizeof(glsl::Trigger), 0);
        rows_.counts().fill(offsetof(glsl::Counters, events), sizeof(std::uint32_t));
    }
    report_->events.bind(EventsBinding);
    first.row->triggers.bind(TriggersBinding);
    for (glsl::Job& job : jobs_) {
        job.likely = std::min(job.likely, job.most) / 16;
        job.most = job.triggerRoom;
    }
    device_.takeLanes(jobs_, 1);
    const auto use = [this](EventStage stage) -> const gl::Program& {
        const gl::Program& program = device_.use(Kernel::Events);
        program.set("moteStage", static_cast<std::uint32_t>(stage));
        program.set("moteEventRoom", narrowed(report_->eventRoom));
        return program;
    };
    device_.run(use(EventStage::Mark), jobs_);
    device_.scan(jobs_);
    device_.runOver<glsl::Job>(use(EventStage::FindPlaces), jobs_);
    device_.run(use(EventStage::Copy), jobs_);
}

}  // namespace mote::detail
