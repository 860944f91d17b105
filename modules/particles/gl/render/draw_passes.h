#pragma once

#include <mote/particle_renderer.h>

#include "atlas.h"
#include "gl_grab.h"
#include "gl_lighting.h"
#include "gl_meshes.h"
#include "gl_timer.h"
#include "gl_window_space.h"
#include "gpu_back_end.h"
#include "joined_draw.h"
#include "materials.h"
#include "program.h"

namespace mote::detail {

/// Turns draw lists into OpenGL calls. Each call needs a `StateGuard` around it.
class DrawPasses {
public:
    DrawPasses(const gl::Context& context, const RendererSettings& settings);

    /// Draws nothing into the bound framebuffer, in each way that the emitter will be drawn there.
    void preload(const EmitterProgram& emitter);
    /// A list with batches on the GPU needs `gpu`, and a `ComputeGuard` too.
    DrawStats draw(const DrawList& list, const DrawOptions& options, GpuBackEnd* gpu);

    [[nodiscard]] MaterialTextures& userTextures() { return materialTextures_; }
    /// The GPU's times for sorting and drawing; `simulate` isn't set.
    [[nodiscard]] GpuTimes times();

private:
    /// An array that the shaders fetch from.
    struct Table {
        explicit Table(const gl::Context& context) : buffer(context), texture(context) {}

        template <class Item>
        void fill(Unit unit, GLenum format, std::span<const Item> items) const;
        void bind(Unit unit, GLenum format, GLuint from) const;

        gl::Buffer buffer;
        gl::Texture texture;
    };

    /// What all batches of one pass share.
    struct Stage {
        const DrawList& list;
        const DrawOptions& options;
        Batch::Pass pass;
        glm::ivec4 viewport{0};
        bool knowsDepth = false;
        std::optional<gl::WindowProjection> depth{};
    };

    const gl::Program& programFor(Variant variant);
    /// Drivers finish compiling a program when they first draw with it, for the state and the target of that draw.
    void warmUp(const gl::Program& program, const Batch& batch);
    /// Sets the state that all passes share, and returns the viewport.
    static glm::ivec4 beginPasses();
    void upload(const DrawList& list);
    void drawPass(const Stage& stage, DrawStats& stats);
    /// Binds the host's texture or else a copy of the framebuffer's. False if there is neither.
    bool bindScene(Unit unit, GLuint given, gl::Grab& grab, glm::ivec4 viewport) const;
    void begin(const gl::Program& program, const Stage& stage) const;
    void submit(const gl::Program& program, const Batch& batch);
    void submit(const gl::Program& program, const JoinedDraw& joined) const;
    void submitIndirect(const gl::Program& program, const Batch& batch);
    const gl::UploadedMesh& bindMesh(const gl::Program& program, const Batch& batch);
    void drawWorld(Stage stage, DrawStats& stats, GpuBackEnd* gpu);

    const gl::Context& context_;
    Images images_;
    Atlas atlas_;
    Materials materials_;
    MaterialTextures materialTextures_;
    gl::Meshes meshes_;
    gl::Lighting lighting_;
    std::map<Variant, gl::Program> programs_;
    gl::VertexArray quads_;
    gl::VertexArray band_;
    gl::Buffer bandCorners_;
    Table billboards_;
    std::size_t mostTexels_ = gl::nameOf(GL_MAX_TEXTURE_BUFFER_SIZE);
    Table styles_;
    Table looks_;
    Table trailPoints_;
    std::vector<glm::vec4> styleTexels_;
    gl::Grab depth_;
    gl::Grab color_;
    gl::Sampler sceneSampler_;
    const GpuDrawing* prepared_ = nullptr;  ///< For the list that is being drawn.
    std::optional<gl::Timer> sortTimer_;
    std::optional<gl::Timer> drawTimer_;
};

}  // namespace mote::detail
