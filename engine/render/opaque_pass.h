#pragma once

#include <mote/scene_renderer.h>

#include "gl_buffer_texture.h"
#include "gl_lighting.h"
#include "gl_meshes.h"
#include "mesh_batches.h"

namespace mote::detail {

/// Draws a scene's meshes and models, with depth. Each call needs a `StateGuard` around it, and the scene's
/// `MeshIndex` refreshed.
class OpaquePass {
public:
    OpaquePass(const gl::Context& context, const WarningHandler& onWarning);

    /// Uploads all of the scene's meshes and textures, and compiles their shaders.
    void preload(const Scene& scene, bool hasShadows);
    /// Draws with the view's lights and `moreLights`.
    void draw(const Scene& scene, const View& view, std::span<const Light> moreLights, RenderStats& stats);
    /// Draws only the depth of the shadow casters.
    void drawShadows(const Scene& scene, const View& lightView, RenderStats& stats);

private:
    enum class Output { Depth, Color, ColorWithShadows };

    const gl::Program& programFor(const MeshBatch& batch, Output output);
    void bindTextures(const MeshBatch& batch, Output output);
    /// Null for a mesh that can't be drawn.
    const gl::UploadedMesh* bindMesh(const MeshBatch& batch);
    void drawBatches(const View& view, Output output, RenderStats& stats);

    const gl::Context& context_;
    std::map<unsigned, gl::Program> programs_;  ///< Keyed by a bit for each feature.
    gl::Meshes meshes_;
    std::map<std::weak_ptr<const Mesh>, gl::Buffer, std::owner_less<>> weights_;
    MeshTextures textures_;
    MeshBatches batches_{textures_};
    gl::Buffer instances_;
    gl::BufferTexture joints_;
    gl::Lighting lighting_;
};

}  // namespace mote::detail
