#pragma once

#include "arrangement.h"
#include "chunk_packer.h"
#include "gpu_draw_plan.h"
#include "list_host.h"
#include "simulation.h"

namespace mote::detail {

/// What is behind a `DrawList`: its contents, and the stages that make them.
///
/// 1. `Entries` lists the emitters, pool by pool.
/// 2. A `Culler` leaves out the entries that are out of sight.
/// 3. Each of the rest gets its place among the unsorted billboards.
/// 4. A `ChunkPacker` makes their billboards, looks and lights, and traces their trails.
/// 5. The `Arrangement` sorts the billboards, while the trail points are written in their final order.
/// 6. The `Arrangement` cuts the batches, and gathers the billboards.
///
/// Stages 2, 4, 5 and 6 run on the world's threads.
class ListBuilder {
public:
    View view;
    ListHost host;
    std::vector<Light> lights;
    std::vector<Light> hostLights;  ///< `lights` in the host's axes and units.
    LookList looks;
    StyleTable table;
    Arrangement arrangement;
    Buffer<TrailPoint> trailPoints;
    std::size_t trailPointCount = 0;
    GpuDrawPlan plan;

    void reserve(const DrawCapacity& capacity);

    /// If a hook throws, the list is left empty.
    void build(Simulation& simulation, const View& newView, bool isOpaqueOnly);

private:
    /// Calls `work(workspace, thread, chunk, pool)` for each chunk of entries.
    template <class Work>
    void forEachChunk(Work work);

    void clear();
    void makeRoom(const Entries::Capacity& capacity);
    void runStages();
    [[nodiscard]] ViewCamera cameraFor(const DrawnPool& pool) const;
    std::uint32_t addLook(const Look& look);
    std::uint32_t addTrailLook(const ViewedRow& row, std::uint32_t style);
    void placeEntries();
    void addLights();
    [[nodiscard]] Batch batchOf(const Entry& entry, bool isTrail);
    [[nodiscard]] std::uint32_t keyOfBlock(const Entry& entry, const Bounds& bounds) const;
    /// Gives the trail points of the entry with this index their place, and returns the first.
    std::uint32_t placeTrails(std::uint32_t index);
    void arrangeLayer(const Entries::Layer& layer);
    void planLayerForGpu(const Entries::Layer& layer);
    void addGpuEmitter(const Entry& entry, bool isTrail);
    void sortAndWriteTrails(std::size_t groups);

    Simulation* simulation_ = nullptr;  ///< During `build`.
    std::vector<Light> viewLights_;
    ViewCamera camera_{View{}};
    const ViewCamera overlayCamera_ = ViewCamera::ofOverlay();
    Entries entries_;
    std::vector<ThreadResults> threads_;
    std::vector<std::uint32_t> trailEntries_;  ///< The entries that have trail points.
    /// From `DrawList::reserve`. Takes the place of the guess from the emitters' capacities.
    std::optional<Entries::Capacity> reserved_;
    Entries::Filter filter_;
    bool isWorthSharing_ = false;
};

}  // namespace mote::detail
