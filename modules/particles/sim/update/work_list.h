#pragma once

#include <chrono>

#include "workers.h"

namespace mote::detail {

/// Adds the time spent in a scope to `*seconds`, unless that pointer is null.
class Stopwatch {
public:
    explicit Stopwatch(double* seconds)
        : seconds_(seconds), start_(seconds != nullptr ? Time::now() : Time::time_point()) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() {
        if (seconds_ != nullptr) *seconds_ += std::chrono::duration<double>(Time::now() - start_).count();
    }

private:
    using Time = std::chrono::steady_clock;

    double* seconds_;
    Time::time_point start_;
};

/// `Emitter::removeDead`, with the channels of a large emitter shared out among the threads.
std::size_t removeDeadTogether(const Workers& workers, Emitter& emitter, std::size_t first, const std::uint64_t* bits);

/// One stage of a tick, cut into chunks for the threads. An `Entry` is a `Task` or a `SpawnRequest`.
///
/// A chunk is some neighbouring entries of one pool, or a part of one large entry. How the work is cut never changes
/// the result, since triggers are joined, and the dead removed, in the order of the particles.
template <class Entry>
class WorkList {
public:
    /// With threads, a chunk has about `grain` particles. `grain` is a multiple of `blockSize`.
    WorkList(std::size_t grain, std::pmr::memory_resource* memory) : grain_(grain), chunks_(memory), dead_(memory) {}

    void clear() {
        chunks_.clear();
        deadWords_ = 0;
    }

    /// Adds a pool's entries, and calls `prepare(entry)` for each that will be done in parts.
    template <class Prepare>
    void add(const Workers& workers, EmitterPool& pool, std::span<const Entry> entries, Prepare prepare) {
        std::size_t first = 0;
        std::size_t weight = 0;
        const auto endChunk = [&](std::size_t end) {
            if (end > first) chunks_.push_back({&pool, entries.subspan(first, end - first)});
            first = end;
            weight = 0;
        };
        for (std::size_t i = 0; workers.count() > 1 && i < entries.size(); i++) {
            const std::size_t count = particlesIn(entries[i]);
            if (count > grain_) {
                endChunk(i);
                prepare(entries[i]);
                addParts(pool, entries.subspan(i, 1), count);
                first = i + 1;
            } else if ((weight += count + entryWeight) >= grain_) {
                endChunk(i + 1);
            }
        }
        endChunk(entries.size());
    }

    /// Calls `work(workspace, entries)` for each chunk of whole entries, and `work(workspace, entry, part)` for each
    /// part. `joined` takes the triggers of entries that were in parts. Returns how many particles died.
    template <class Work>
    std::size_t run(Workers& workers, bool measuresTime, std::pmr::vector<Trigger>& joined, Work work) {
        if (dead_.size() < deadWords_) dead_.resize(deadWords_);
        for (Workspace& workspace : workers.workspaces) workspace.deaths = 0;
        workers.forEach(chunks_.size(), [&](Workspace& workspace, std::size_t i) {
            Chunk& chunk = chunks_[i];
            const Stopwatch stopwatch(measuresTime ? &chunk.seconds : nullptr);
            if (!chunk.isPart()) return work(workspace, chunk.entries);
            chunk.part.dead = dead_.data() + chunk.firstDeadWord;
            work(workspace, chunk.entries.front(), chunk.part);
        });
        std::size_t deaths = 0;
        for (const Workspace& workspace : workers.workspaces) deaths += workspace.deaths;
        for (const Chunk& chunk : chunks_) {
            chunk.pool->seconds += chunk.seconds;
            const Stopwatch stopwatch(measuresTime && chunk.isPart() ? &chunk.pool->seconds : nullptr);
            if (chunk.isPart()) deaths += finishPart(workers, chunk, joined);
        }
        return deaths;
    }

    void releaseMemory() {
        release(chunks_);
        release(dead_);
    }

private:
    /// What an entry costs beyond its particles, in particles.
    static constexpr std::size_t entryWeight = 8;
    static constexpr bool isOfBirths = std::is_same_v<Entry, SpawnRequest>;

    struct Chunk {
        EmitterPool* pool = nullptr;
        std::span<const Entry> entries{};
        TaskPart part{};
        std::size_t firstDeadWord = 0;
        double seconds = 0;

        [[nodiscard]] bool isPart() const { return part.range.end > 0; }
    };

    static std::size_t particlesIn(const Task& task) { return task.emitter->storage.size(); }
    static std::size_t particlesIn(const SpawnRequest& request) { return request.granted; }
    static std::pair<Emitter*, std::size_t> firstSlotOf(const Task& task) { return {task.emitter, 0}; }
    static std::pair<Emitter*, std::size_t> firstSlotOf(const SpawnRequest& request) {
        return {request.task.emitter, request.firstSlot};
    }

    void addParts(EmitterPool& pool, std::span<const Entry> entry, std::size_t count) {
        for (std::size_t first = 0; first < count; first += grain_)
            chunks_.push_back({&pool, entry, {{first, std::min(first + grain_, count)}}, deadWords_});
        deadWords_ += (count + blockSize - 1) / blockSize * (blockSize / 64);
    }

    static std::size_t finishPart(const Workers& workers, const Chunk& chunk, std::pmr::vector<Trigger>& joined) {
        const auto [emitter, firstSlot] = firstSlotOf(chunk.entries.front());
        if (const std::span<const Trigger> triggers = chunk.part.triggers.items(); !triggers.empty()) {
            joined.insert(joined.end(), triggers.begin(), triggers.end());
            emitter->triggers[isOfBirths ? 1 : 0].extend(joined, joined.size() - triggers.size());
        }
        emitter->trailBounds.newer.add(chunk.part.trails);
        const bool isLast = chunk.part.range.end == particlesIn(chunk.entries.front());
        return isLast ? removeDeadTogether(workers, *emitter, firstSlot, chunk.part.dead) : 0;
    }

    std::size_t grain_;
    std::pmr::vector<Chunk> chunks_;
    std::pmr::vector<std::uint64_t> dead_;  ///< For the entries that are in parts.
    std::size_t deadWords_ = 0;
};

}  // namespace mote::detail
