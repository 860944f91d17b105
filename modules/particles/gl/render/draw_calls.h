#pragma once

#include "draw_tables.h"
#include "gl_meshes.h"

namespace mote::detail {

/// Neighbouring batches that share one draw call. Meshes, materials and subtractive batches each get their own.
struct DrawCall {
    std::span<const Batch> batches{};
    bool hasStrips = false;  ///< Trails, rings, beams or decals. Then strips.glsl draws the quads too.
    Trim trim = Trim::None;

    [[nodiscard]] const Batch& first() const { return batches.front(); }
    [[nodiscard]] Batch::Geometry geometry() const { return hasStrips ? Batch::Geometry::Trails : first().geometry; }
    [[nodiscard]] QuadShape quadShape() const;
};

/// Joins a list's batches into draw calls, and submits those.
class DrawCalls {
public:
    DrawCalls(const gl::Context& context, bool trims);

    gl::Meshes meshes;

    /// Leaves out the batches on the GPU, unless `hasGpu`.
    void plan(const DrawList& list, bool hasGpu);
    [[nodiscard]] std::span<const DrawCall> all() const { return calls_; }
    /// For each cut of the list's `GpuDrawPlan`.
    [[nodiscard]] std::span<const QuadShape> shapes() const { return shapes_; }

    /// The program must be in use.
    void submit(const gl::Program& program, const DrawCall& call, const DrawTables& tables);
    /// Draws one triangle, which a shader spreads over the viewport.
    void coverViewport() const;

private:
    void submitJoined(const gl::Program& program, const DrawCall& call) const;
    void submitMeshes(const gl::Program& program, const Batch& batch, GLuint billboards);

    const gl::Context& context_;
    bool trims_;
    gl::VertexArray quads_;
    gl::VertexArray fetching_;  ///< For shaders that fetch what they draw.
    gl::Buffer zeros_;
    std::vector<DrawCall> calls_;
    std::vector<QuadShape> shapes_;
};

inline bool subtracts(const Batch& batch) {
    return batch.render != nullptr && batch.render->blendMode() == Blend::Subtract &&
           batch.pass != Batch::Pass::Distortion;
}

/// The batch's particle count. For a batch on the GPU, as last reported.
std::size_t particlesIn(const DrawList& list, const Batch& batch);

}  // namespace mote::detail
