#include "stepper.h"

#include <algorithm>
#include <atomic>
#include <chrono>

#include "advance.h"
#include "birth_batch.h"
#include "plan.h"
#include "trails.h"

namespace mote::detail {
namespace {

/// Particles in one item, when there are threads. Births cost more each, so fewer make an item.
constexpr std::size_t stepGrain = 16 * blockSize;
constexpr std::size_t birthGrain = 4 * blockSize;
/// What an item costs beyond its particles, in particles.
constexpr std::size_t itemOverhead = 64;
/// Threads take this many shares each on average, so that none is left with much at the end.
constexpr std::size_t sharesPerThread = 32;

/// Removing the dead is shared out by channel.
constexpr std::size_t fewestToRemoveTogether = 65536;
constexpr std::size_t mostRemovingThreads = 5;

/// Adds the time of its scope to an emitter's.
class Stopwatch {
public:
    Stopwatch(Emitter& emitter, bool batches)
        : emitter_(batches ? &emitter : nullptr), start_(batches ? Clock::now() : Clock::time_point()) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() {
        if (emitter_ != nullptr) emitter_->secondsSpent += std::chrono::duration<double>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    Emitter* emitter_;
    Clock::time_point start_;
};

std::size_t countLive(std::span<const Task> tasks) {
    std::size_t live = 0;
    for (const Task& task : tasks) live += task.emitter->load();
    return live;
}

/// Lists that grow with chance get plenty of room when they do, so that a later peak in a steady frame finds it.
template <class Item>
void keepHeadroom(std::vector<Item>& list, std::size_t capacityBefore) {
    if (list.capacity() > capacityBefore) list.reserve(list.capacity() * 3);
}

/// Calls `finish(context, slots, seconds)` for each block of the births in `range`, once it is filled.
template <class Finish>
void fillBlocks(Workspace& workspace, const Surroundings& surroundings, const SpawnRequest& births,
                std::span<const SpawnBatch> batches, const Frame& frame, Slice range, Finish finish) {
    const Emitter& emitter = *births.task.emitter;
    BlockContext context = contextFor(workspace, surroundings, *births.task.instance, emitter, frame);
    for (std::size_t first = range.begin; first < range.end; first += blockSize) {
        const Scratch::Scope scope(workspace.scratch);
        context.count = std::min(blockSize, range.end - first);
        context.channels = emitter.storage.channels().from(births.firstSlot + first);
        context.dead = emitter.storage.deadBits() + first / 64;
        std::fill_n(context.dead, (context.count + 63) / 64, 0);
        const Slice slots{births.firstSlot + first, births.firstSlot + first + context.count};
        finish(context, slots, giveBirth(context, emitter, births, batches, first));
    }
}

/// Runs `fill`. If a hook throws there, the newborn go again, since they may have no start values yet.
template <class Fill>
void fillOrUndo(std::span<const SpawnRequest> list, Fill fill) {
    try {
        fill();
    } catch (...) {
        for (const SpawnRequest& births : list) {
            Storage& storage = births.task.emitter->storage;
            if (births.hasSlots) storage.shrinkTo(std::min(storage.size(), births.firstSlot));
        }
        throw;
    }
}

void makeRoom(SpawnRequest& births) {
    Emitter& emitter = *births.task.emitter;
    if (emitter.storage.size() + births.granted > emitter.storage.capacity())
        births.task.instance->reserve(emitter, births.granted);
    births.firstSlot = emitter.storage.append(births.granted);
    births.hasSlots = true;
    emitter.spawned += births.granted;
}

}  // namespace

Stepper::Stepper(const WorldSettings& settings, GpuQueue& queue) : queue_(queue), parallelFor_(settings.parallelFor) {
    const InstructionSet simd = settings.simd == Simd::Best ? InstructionSet::best() : InstructionSet::scalar();
    for (int i = 0; i < settings.threads; i++) workspaces.emplace_back(simd);
    if (settings.threads > 1 && !parallelFor_) {
        pool_ = std::make_unique<ThreadPool>(settings.threads);
        parallelFor_ = [pool = pool_.get()](int count, const std::function<void(int)>& job) { pool->run(count, job); };
    }
    shareEnds_.reserve(workspaces.size() * sharesPerThread + 1);
    items_.reserve(blockSize);
    births_.reserve(blockSize);
    runs_.reserve(blockSize * 4);
    triggers_.reserve(blockSize * 4);
    spareSources_.reserve(blockSize);
}

void Stepper::run(std::span<const Task> all, const TickInfo& tick, std::size_t& live, std::size_t limit) {
    const std::array capacities{runs_.capacity(), triggers_.capacity(), spareSources_.capacity()};
    births_.reserve(all.size());
    batched_.reserve(all.size());
    tasks_.reserve(all.size());
    items_.reserve(all.size());
    runs_.reserve(all.size());
    births_.clear();
    runs_.clear();
    triggers_.clear();
    live -= stepPlain(all, tick);

    const std::span<const Task> tasks = tasks_;
    std::size_t counted = countLive(tasks);
    const auto recount = [&] {
        const std::size_t now = countLive(tasks);
        live += now - std::exchange(counted, now);
    };
    advanceOld(tasks, tick);
    int deepest = 0;
    for (const Task& task : tasks) deepest = std::max(deepest, task.emitter->program->level);
    for (int level = 0; level <= deepest; level++) {
        const std::size_t plainBirths = births_.size();
        planLevel(tasks, level);
        recount();
        const std::size_t room = limit > live ? limit - live : 0;
        budget.grant(births_, room);
        if (!gpuTasks_.empty()) recordGpuTicks(tick, level, room);
        fillOrUndo(births_, [&] { addNewborn(tick); });
        for (std::size_t i = 0; plainBirths > 0 && i < births_.size(); i++) {
            const SpawnRequest& births = births_[i];
            if (births.isPlain) live += births.task.emitter->storage.size() - births.firstSlot;
        }
        births_.clear();
        runs_.clear();
    }
    for (const Task& task : gpuTasks_) queue_.compact(task);
    recount();
    for (const Task& task : tasks) task.emitter->ticks++;
    keepHeadroom(runs_, capacities[0]);
    keepHeadroom(triggers_, capacities[1]);
    keepHeadroom(spareSources_, capacities[2]);
}

void Stepper::advanceOld(std::span<const Task> tasks, const TickInfo& tick) {
    items_.clear();
    gpuTasks_.clear();
    for (std::size_t i = 0; i < tasks.size(); i++) {
        Emitter& emitter = *tasks[i].emitter;
        if (emitter.program->triggers != 0) emitter.triggers = {};
        if (emitter.onGpu) {
            emitter.dropCopy();
            // Its children will read its rows.
            queue_.flushEdits(*tasks[i].instance, emitter);
            gpuTasks_.push_back(tasks[i]);
        }
        if (emitter.storage.size() == 0) continue;
        foldLinearMotion(workspaces.front(), tick, tasks[i]);
        addItems(i, emitter.storage.size(), stepGrain);
    }
    forEachItem([&](const Item& item) {
        Emitter& emitter = *tasks[item.owner].emitter;
        const Stopwatch stopwatch(emitter, timesEmitters);
        advanceParticles(*item.workspace, tick, tasks[item.owner], item.range);
        if (emitter.storage.rowLength() > 0) recordTrails(emitter, item.range, emitter.frame.simToWorld());
        if (item.isWhole) emitter.removeDead(0);
    });
    finishItems(0, [tasks](std::size_t owner) { return std::pair(tasks[owner].emitter, std::size_t{0}); });
}

void Stepper::planLevel(std::span<const Task> tasks, int level) {
    for (const Task& task : tasks) {
        Emitter& emitter = *task.emitter;
        const EmitterProgram& program = *emitter.program;
        if (program.level != level) continue;
        if (!emitter.schedule.isRunning()) emitter.schedule.idle();
        if (program.isChild() ? !program.enabled || task.instance->stopsChildren || emitter.onGpu
                              : !emitter.schedule.isRunning())
            continue;
        SpawnRequest births;
        if (program.isChild()) births = planChild(runs_, task, triggers_, spareSources_);
        if (!program.isChild()) planOwn(runs_, task, births);
        if (births.wanted > 0) births_.push_back(births);
    }
}

void Stepper::recordGpuTicks(const TickInfo& tick, int level, std::size_t worldRoom) {
    std::erase_if(births_, [&](const SpawnRequest& births) {
        if (births.task.emitter->onGpu) queue_.tick(workspaces.front(), tick, births, runs_, worldRoom);
        return births.task.emitter->onGpu.has_value();
    });
    for (const Task& task : gpuTasks_) {
        if (task.emitter->program->level == level && task.emitter->onGpu.value().recordedTick != task.emitter->ticks)
            queue_.tick(workspaces.front(), tick, {task}, runs_, worldRoom);
    }
}

void Stepper::addNewborn(const TickInfo& tick) {
    items_.clear();
    batched_.clear();
    for (std::size_t i = 0; i < births_.size(); i++) {
        SpawnRequest& births = births_[i];
        makeRoom(births);
        if (births.granted > 0 && !timesEmitters && mayJoinBatch(births, tick)) {
            batched_.push_back(&births);
        } else {
            addItems(i, births.granted, birthGrain);
        }
    }
    addBatches();
    forEachItem([&](const Item& item) {
        if (!item.batch.empty()) return addBatch(*item.workspace, tick, item.batch, runs_);
        const SpawnRequest& births = births_[item.owner];
        Emitter& emitter = *births.task.emitter;
        const Stopwatch stopwatch(emitter, timesEmitters);
        fillBlocks(*item.workspace, tick.surroundings, births, runs_, emitter.frame, item.range,
                   [&](BlockContext& context, Slice slots, const float* seconds) {
                       beginTrails(emitter, slots, seconds);
                       // The schedule has already gone on to the end of this tick.
                       context.phase = emitter.schedule.phase(births.task.instance->scheduleInputs(emitter), -0.5F);
                       advanceBlock(context, *item.workspace, tick, births.task, seconds);
                       if (emitter.storage.rowLength() > 0) recordTrails(emitter, slots, emitter.frame.simToWorld());
                   });
        if (item.isWhole) emitter.removeDead(births.firstSlot);
    });
    finishItems(1,
                [this](std::size_t owner) { return std::pair(births_[owner].task.emitter, births_[owner].firstSlot); });
}

std::size_t Stepper::emitNow(const Task& task, const Surroundings& surroundings, std::uint64_t count,
                             std::span<const ParticleDef> overrides, std::size_t room) {
    const Instance& instance = *task.instance;
    Emitter& emitter = *task.emitter;
    const Frame newest = emitter.frameUnder(instance.track.target);
    const Frame frame = newest.isLocal ? emitter.frame : newest;
    const glm::vec3 place = frame.emitterToSim().origin;
    runs_.clear();
    BatchSink sink{&runs_, {.firstIndex = emitter.nextId, .origin = {place, place}}};
    sink.add(count, 1, 0, emitter.schedule.phase(instance.scheduleInputs(emitter)), 0);
    emitter.nextId = sink.pattern.firstIndex;

    SpawnRequest births{.task = task,
                        .batches = {0, runs_.size()},
                        .wanted = count,
                        .granted = std::min<std::uint64_t>({count, emitter.room(), room}),
                        .overrides = overrides};
    if (emitter.isDisplaced && !frame.isLocal)
        births.emitterVelocity = (emitter.frame.pose.origin - emitter.previous.origin) / emitter.tickSeconds;
    emitter.dropped += count - births.granted;
    if (births.granted == 0) return 0;
    if (emitter.onGpu) {
        queue_.emit(workspaces.front(), surroundings, births, runs_, frame, newest);
        return births.granted;
    }
    fillOrUndo({&births, 1}, [&] {
        makeRoom(births);
        fillBlocks(
            workspaces.front(), surroundings, births, runs_, frame, {0, births.granted},
            [&](BlockContext&, Slice slots, const float*) { recordTrails(emitter, slots, newest.simToWorld()); });
    });
    emitter.removeDead(births.firstSlot);
    return births.granted;
}

void Stepper::addItems(std::size_t owner, std::size_t count, std::size_t grain) {
    if (workspaces.size() == 1) grain = count;
    for (std::size_t first = 0; first < count; first += grain)
        items_.push_back({owner, {first, std::min(first + grain, count)}, count <= grain});
}

template <class Work>
void Stepper::forEachItem(Work work) {
    const auto weightOf = [](const Item& item) { return item.range.end - item.range.begin + itemOverhead; };
    shareEnds_.clear();
    if (workspaces.size() > 1) {
        std::size_t total = 0;
        for (const Item& item : items_) total += weightOf(item);
        const std::size_t shares = std::clamp<std::size_t>(total / birthGrain, 1, workspaces.size() * sharesPerThread);
        std::size_t sum = 0;
        for (std::size_t i = 0; i + 1 < items_.size(); i++) {
            sum += weightOf(items_[i]);
            if (sum * shares >= total * (shareEnds_.size() + 1)) shareEnds_.push_back(i + 1);
        }
    }
    shareEnds_.push_back(items_.size());

    for (Workspace& each : workspaces) {
        each.triggers.clear();
        if (each.failure) each.failure = nullptr;
    }
    std::atomic<std::size_t> next{0};
    const auto serve = [this, &work, &next](Workspace& workspace) {
        for (std::size_t share = next++; share < shareEnds_.size(); share = next++) {
            for (std::size_t i = share == 0 ? 0 : shareEnds_[share - 1]; i < shareEnds_[share]; i++) {
                items_[i].workspace = &workspace;
                items_[i].triggers.begin = workspace.triggers.size();
                work(items_[i]);
                items_[i].triggers.end = workspace.triggers.size();
            }
        }
    };
    const auto job = [this, &serve](int number) {
        Workspace& workspace = workspaces[static_cast<std::size_t>(number)];
        try {
            serve(workspace);
        } catch (...) {
            workspace.failure = std::current_exception();
        }
    };
    const std::size_t jobs = std::min(shareEnds_.size(), workspaces.size());
    if (jobs > 1) {
        parallelFor_(static_cast<int>(jobs), job);
    } else {
        job(0);
    }

    // Next time, any thread may be the one that gets nearly all.
    std::array<std::size_t, 2> totals{};
    for (const Workspace& each : workspaces)
        totals = {totals[0] + each.triggers.size(), totals[1] + each.events.size()};
    for (Workspace& each : workspaces) {
        if (2 * totals[0] > each.triggers.capacity()) each.triggers.reserve(6 * totals[0]);
        if (2 * totals[1] > each.events.capacity()) each.events.reserve(6 * totals[1]);
    }

    std::exception_ptr failure;
    for (Workspace& workspace : std::span(workspaces).first(jobs)) {
        if (workspace.failure) failure = std::exchange(workspace.failure, nullptr);
    }
    if (failure) std::rethrow_exception(failure);
}

template <class EmitterOf>
void Stepper::finishItems(std::size_t stage, EmitterOf emitterOf) {
    for (std::size_t i = 0; i < items_.size(); i++) {
        const Item& item = items_[i];
        if (item.isWhole && item.triggers.begin == item.triggers.end) continue;
        const auto [emitter, firstSlot] = emitterOf(item.owner);
        Slice& slice = emitter->triggers[stage];
        if (item.range.begin == 0) slice.begin = triggers_.size();
        const Trigger* found = item.workspace->triggers.data();
        triggers_.insert(triggers_.end(), found + item.triggers.begin, found + item.triggers.end);
        slice.end = triggers_.size();
        if (!item.isWhole && (i + 1 == items_.size() || items_[i + 1].owner != item.owner))
            removeDeadTogether(*emitter, firstSlot);
    }
}

void Stepper::removeDeadTogether(Emitter& emitter, std::size_t first) {
    Storage& storage = emitter.storage;
    if (storage.size() - first < fewestToRemoveTogether) return emitter.removeDead(first);
    struct Shared {
        const Storage& storage;
        std::size_t first;
        std::size_t parts;
        std::array<Storage::Removal, mostRemovingThreads> results{};
    } shared{storage, first, std::min(workspaces.size(), mostRemovingThreads)};
    parallelFor_(static_cast<int>(shared.parts), [&shared](int job) {
        const auto part = static_cast<std::size_t>(job);
        shared.results[part] = shared.storage.fillGaps(shared.first, shared.storage.deadBits(), part, shared.parts);
    });
    float ages = 0;
    for (const Storage::Removal& result : shared.results) ages += result.ages;
    emitter.noteDeaths(storage.size() - shared.results.front().size, ages);
    storage.shrinkTo(shared.results.front().size);
}

}  // namespace mote::detail
