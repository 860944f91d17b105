#pragma once

#include <mote/particle_renderer.h>

#include "gpu_draw_plan.h"
#include "gpu_launcher.h"
#include "gpu_world.h"

namespace mote::detail {

/// Does on the GPU what `DrawList` does on the CPU: it culls and sorts, and leaves instances and indirect commands.
class GpuDrawing {
public:
    static constexpr std::size_t commandBytes = 32;

    /// The list's own arrays, as they have been uploaded.
    struct Uploaded {
        GLuint billboards = 0;
        GLuint looks = 0;
        GLuint points = 0;
    };

    explicit GpuDrawing(Launcher& launcher);

    gl::Store billboards;
    /// `looks` and `points` each start with a copy of the list's own array.
    gl::Store looks;
    gl::Store points;

    /// Prepares the cuts of the batches that `options` asks for. Without `world`, only the CPU's particles are there.
    void prepare(const DrawList& list, const DrawOptions& options, const Uploaded& uploaded, GpuWorld* world);

    /// The buffer of indirect commands, one for each cut.
    [[nodiscard]] GLuint commands() const { return device_.plan; }
    /// Where the trails of a cut start.
    [[nodiscard]] std::size_t firstPointOf(std::size_t cut) const { return firstPoints_[cut]; }

private:
    using Source = GpuDrawPlan::Source;

    /// A source that can be drawn.
    struct Ready {
        GpuPool* pool = nullptr;
        std::size_t most = 0;
    };

    void makeRoom(const DrawList& list, const Uploaded& uploaded, GpuPools* pools);
    void prepareLayer(std::size_t index);
    void addLocal(const GpuDrawPlan::Part& part, std::size_t firstItem);
    void addGpuEmitter(const GpuDrawPlan::Part& part, std::size_t firstItem);
    void preview(const Source& source, GpuPool& pool) const;
    void writeCut(std::size_t index, std::size_t firstBillboard, std::size_t firstStart) const;
    void prepareTrails(std::size_t cut, std::size_t sourceIndex);
    [[nodiscard]] std::size_t sizeOf(const GpuDrawPlan::Part& part) const;

    Launcher& launcher_;
    Device& device_;
    gl::Store keys_;

    // During `prepare`.
    const GpuDrawPlan* plan_ = nullptr;
    const DepthCopy* depth_ = nullptr;
    std::span<const UniformSetting> uniforms_;
    GLuint localBillboards_ = 0;
    std::vector<Ready> ready_;
    std::vector<std::size_t> partStarts_;  ///< Where in the plan each part's start is.
    std::vector<std::size_t> firstPoints_;
    std::vector<bool> isLayerDone_;
    std::size_t nextStart_ = 0;
    std::size_t nextBillboard_ = 0;
    std::size_t nextLook_ = 0;
    std::size_t nextPoint_ = 0;
};

}  // namespace mote::detail
