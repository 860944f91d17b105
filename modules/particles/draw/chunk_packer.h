#pragma once

#include <atomic>

#include "light_gatherer.h"
#include "pack.h"
#include "trail_tracer.h"

namespace mote::detail {

/// A draw list's looks. Threads claim ranges as they go, so the order may differ from build to build.
struct LookList {
    Buffer<Look> items;
    std::atomic<std::size_t> count = 0;
};

/// One thread's results while a draw list is built.
struct alignas(cacheLineBytes) ThreadResults {
    std::pmr::vector<SpawnBatch> previews{std::pmr::new_delete_resource()};
    TrailTracer trails;
    std::vector<Light> lights;
    std::vector<LightGatherer> gatherers;  ///< For the entries of the chunk at hand.
};

/// Turns the particles of some entries of one pool into unsorted billboards, looks, lights and trail paths.
class ChunkPacker final : BlockViewer::Visitor {
public:
    /// What all threads pack into.
    struct Target {
        const Entries& entries;
        const Packed& packed;
        LookList& looks;
        std::span<const Style> styles;
    };

    ChunkPacker(const Target& target, const ViewCamera& camera, Slice chunk, ThreadResults& results,
                std::size_t thread);

    void pack(Workspace& workspace, const Surroundings& surroundings);

private:
    void visit(const DrawnBlock& block) override;
    void addBillboards(const DrawnBlock& block);
    void finish(const EntryView& view);

    const Target& target_;
    const ViewCamera& camera_;
    Slice chunk_;
    const DrawnPool& pool_;
    ThreadResults& results_;
    std::uint32_t thread_;
    bool glows_;
    InstructionSet simd_;
};

}  // namespace mote::detail
