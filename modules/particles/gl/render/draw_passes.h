#pragma once

#include <mote/particle_renderer.h>

#include "gl_grab.h"
#include "gl_lighting.h"
#include "gl_timer.h"
#include "gpu_back_end.h"
#include "half_resolution.h"
#include "materials.h"
#include "program.h"

namespace mote::detail {

/// Draws the passes of a list, each with its state. Each call needs a `StateGuard` around it.
class DrawPasses {
public:
    DrawPasses(const gl::Context& context, const RendererSettings& settings);

    /// Warms up the programs: an empty draw into the bound framebuffer, for each way that the emitters will be drawn.
    void preload(std::span<const EmitterProgram> emitters, gl::TargetFacts& target, bool expectsShadows);
    /// Without `gpu`, the batches on the GPU are left out.
    DrawStats draw(const DrawList& list, const DrawOptions& options, gl::TargetFacts& target, GpuBackEnd* gpu);

    [[nodiscard]] MaterialTextures& userTextures() { return materialTextures_; }
    /// The GPU's times for sorting and drawing; `simulate` isn't set.
    [[nodiscard]] GpuTimes times();

private:
    /// What all draw calls of one pass share.
    struct Stage {
        const DrawList& list;
        const DrawOptions& options;
        gl::TargetFacts& target;
        DrawStats& stats;
        Batch::Pass pass = Batch::Pass::Opaque;
        glm::ivec4 viewport = target.viewport();
        GLenum depthTest = GL_LEQUAL;
        HalfResolution::Depth depth{};
        /// Without dual-source blending, picks the channel of the destination's factor that the alpha stands for.
        glm::vec4 channel{0, 0, 0, 1};
        bool isHalved = false;
    };

    [[nodiscard]] Variant variantOf(const DrawCall& call) const;
    const gl::Program& programFor(Variant variant);
    /// The call's material. Null if it has none, or none that compiles.
    const MaterialProgram* materialFor(const DrawCall& call);
    void loadAssets(const EmitterProgram& emitter);
    /// Drivers finish compiling a program when they first draw with it, for the state and the target of that draw.
    void warmUp(const DrawCall& call, const EmitterProgram& emitter, gl::TargetFacts& target);
    void beginPasses(gl::TargetFacts& target) const;
    void drawWorld(Stage stage, GpuBackEnd* gpu);
    /// Binds the host's texture `given`, or else a copy of the framebuffer's. Returns the texture, or 0 if there is
    /// neither.
    GLuint bindScene(Unit unit, GLuint given, gl::Grab& grab, gl::TargetFacts& target) const;
    void drawPass(const Stage& stage);
    void drawHalved(Stage stage, std::span<const DrawCall> calls);
    void drawByChannel(Stage stage, std::span<const DrawCall> calls);
    void drawCalls(const Stage& stage, std::span<const DrawCall> calls);
    void subtract(const gl::Program& program, const Stage& stage, const DrawCall& call);
    void setState(const Stage& stage, const DrawCall& call, const View& view) const;
    void setUniforms(const gl::Program& program, const Stage& stage, const View& view) const;

    const gl::Context& context_;
    Images images_;
    Atlas atlas_;
    Materials materials_;
    MaterialTextures materialTextures_;
    gl::Lighting lighting_;
    std::map<Variant, gl::Program> programs_;
    DrawTables tables_;
    DrawCalls calls_;
    std::optional<HalfResolution> half_;
    gl::Grab depth_;
    gl::Grab color_;
    GLuint sceneDepth_ = 0;  ///< What is on `SceneDepthUnit`, in the list that is being drawn.
    gl::Sampler sceneSampler_;
    bool isDualSource_;
    bool hasSurfaces_ = false;  ///< For the list that is being drawn.
    bool hasShadows_ = false;   ///< For the pass that is being drawn.
    std::optional<gl::Timer> sortTimer_;
    std::optional<gl::Timer> drawTimer_;
};

}  // namespace mote::detail
