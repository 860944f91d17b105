#pragma once

#include "gpu_reports.h"
#include "gpu_rows.h"

namespace mote::detail {

/// Carries out a world's commands, with one set of dispatches for all rows of a pool.
///
/// Commands are grouped into *waves*. A command joins the first wave of its kind that comes after the earlier commands
/// for its row and for its parents' rows. So the ticks of different instances share dispatches, even in their prewarms.
class TickRunner {
public:
    TickRunner(Launcher& launcher, GpuRows& rows, const DepthCopy& depth)
        : launcher_(launcher), device_(launcher.device), rows_(rows), depth_(depth), batches_(device_.context) {}

    /// The launcher must have the queue's inputs. `report` gets the events.
    void run(const GpuQueue& queue, Report& report);

private:
    struct Work {
        const Command* command = nullptr;
        GpuRow* row = nullptr;
        std::uint64_t pool = 0;
        std::size_t wave = 0;
    };
    using Batch = std::span<Work>;

    void formWaves();
    void runWave(Batch works);
    void edit(Batch works);
    /// Compacts the rows that have no room for their births, or whose periodic compaction is due.
    void makeRoom(Batch works);
    [[nodiscard]] bool canJoin(const Work& a, const Work& b) const;
    void tick(Batch batch);
    void listJobs(Batch batch);
    void step(const Work& first, TickPass pass);
    void admit(bool isPlanned);
    /// Moves the particles that this link spawned along with their parents. The pass for link 0 first zeroes the drift
    /// of all particles.
    void follow(Batch batch, std::uint32_t link);
    void plan(Batch batch);
    /// Plans the births for the triggers of one link, or with `noPlace` for the unattached sub-emitter instances.
    void answer(Batch batch, std::uint32_t link, bool isFirst);
    void reportEvents(const Work& first);
    [[nodiscard]] const GpuRow* parentOf(const Command& command, std::size_t link) const;
    [[nodiscard]] std::span<const UniformSetting> uniformsOf(const Command& command) const;

    Launcher& launcher_;
    Device& device_;
    GpuRows& rows_;
    const DepthCopy& depth_;
    gl::Store batches_;
    const GpuQueue* queue_ = nullptr;
    Report* report_ = nullptr;
    std::vector<Work> works_;
    std::vector<GpuRow*> compacted_;
    Jobs jobs_;
    Jobs planJobs_;
    std::size_t lastWave_ = 0;
    std::size_t rounds_ = 0;  ///< Waves of the ticks of emitters without parents, so far.
};

}  // namespace mote::detail
