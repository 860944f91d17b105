#pragma once

#include <mote/particle_renderer.h>

#include "gpu_draw_plan.h"
#include "gpu_sorter.h"
#include "gpu_world.h"

namespace mote::detail {

/// How many vertices and instances draw each of a cut's quads.
struct QuadShape {
    std::uint32_t vertices = 4;
    std::uint32_t instances = 1;
};

/// Does on the GPU what `DrawList` does on the CPU: culls and sorts, and leaves billboards, their order and indirect
/// commands in buffers.
class GpuDrawing {
public:
    /// The buffers that the renderer has uploaded the draw list to.
    struct Uploaded {
        GLuint billboards = 0;
        GLuint looks = 0;
        std::size_t wordsBeforeLooks = 0;
        GLuint points = 0;
        std::span<const QuadShape> shapes{};  ///< By cut.
    };

    explicit GpuDrawing(Launcher& launcher);

    gl::Store billboards;
    /// `looks` and `points` each start with a copy of the uploaded buffer.
    gl::Store looks;
    gl::Store points;

    /// Prepares the cuts of the batches that `options` asks for. Without `world`, only the CPU's particles are there.
    void prepare(const DrawList& list, const DrawOptions& options, const Uploaded& uploaded, GpuWorld* world);

    /// The buffer with a `glsl::SortHeader`, the command of each cut, and the indices of the sorted billboards.
    [[nodiscard]] GLuint order() const { return sorter_.order; }

private:
    using Source = GpuDrawPlan::Source;

    /// A source's row, if it can be drawn.
    struct Shown {
        const Source* source = nullptr;
        GpuRow* row = nullptr;
        glsl::Job job{};
    };

    /// The parts that are sorted in one go: all billboards, all per-particle trails, or all ribbons. Rounds take turns
    /// in the sorter's arrays.
    struct Round {
        Jobs parts;
        std::vector<Shown> shown;  ///< The parts that are rows.
        std::vector<glsl::SegmentJob> segments;
        std::size_t items = 0;   ///< Billboards, or trail vertices.
        std::size_t extras = 0;  ///< Looks, or trail points.

        void clear();
    };

    void findRows(const DrawOptions& options, GpuRows* rows);
    void listCuts(const DrawList& list, const DrawOptions& options, std::span<const QuadShape> shapes);
    void addLayer(std::size_t index);
    void addTrails(std::size_t cut, const Shown& shown);
    void addCut(std::size_t index, QuadShape shape);
    /// Sets how many items and extras the round has room for. Those take `itemBytes` and `extraBytes` each.
    void limit(Round& round, std::size_t itemBytes, std::size_t extraBytes, std::size_t extraBytesUsed) const;
    void makeRoom(const DrawList& list, const Uploaded& uploaded);
    void preview(const DrawList& list);
    /// Runs one of each emitter's own kernels over that emitter's rows of the round.
    void runOwn(Round& round, FusedKernel EmitterKernels::*kernel, const GpuWorld* world);
    /// Runs the common kernel in use over the rows of the round that have extras.
    void runCommon(Round& round, const gl::Program& program);
    /// Makes each row of trails a segment by itself, and stores the segment's index in `member`.
    void giveSegments(Round& round, std::uint32_t glsl::DrawnPart::*member);
    void sortVertices(Round& round, const GpuWorld* world);
    void prepareRibbons(const GpuWorld* world);
    void prepareBillboards(const Uploaded& uploaded, const GpuWorld* world);

    Launcher& launcher_;
    Device& device_;
    GpuSorter sorter_;
    gl::Store keys_;

    // During `prepare`.
    const GpuDrawPlan* plan_ = nullptr;
    std::vector<Shown> shown_;  ///< By source.
    std::vector<Shown*> previewed_;
    std::vector<GpuRow*> compacted_;
    Round quads_;
    Round trails_;
    Round ribbons_;
    std::vector<std::uint32_t> segmentOfLayer_;  ///< 0 until the layer has been added.
    std::vector<std::uint32_t> placeOfPart_;
    std::vector<glsl::CutJob> cuts_;
    Jobs jobs_;
};

}  // namespace mote::detail
