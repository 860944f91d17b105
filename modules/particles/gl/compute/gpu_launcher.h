#pragma once

#include "gl_grab.h"
#include "gpu_row.h"

namespace mote::detail {

/// The depth that a view of a world had, for particles to collide with.
struct DepthCopy {
    explicit DepthCopy(const gl::Context& itsContext) : context(itsContext), texture(context, gl::Grab::Of::Depth) {}

    /// For the kernel in use, of an emitter that collides with the depth. `origin` is the world's at that moment.
    void bind(const gl::Program& program, glm::dvec3 origin) const;

    const gl::Context& context;
    gl::Grab texture;
    glm::mat4 fromWorld{1};
    bool isReversed = false;
    glm::dvec3 worldOrigin{0};
    glm::ivec4 viewport{0};  ///< Empty if no depth has been copied.
};

/// What a dispatch of `Kernel::Tick` does. Newborn step unless their `BirthMode` says otherwise.
struct TickPass {
    bool stepsOld = false;
    bool spawns = false;
    bool isPlanned = false;
    bool isAdmitted = false;

    void apply(const gl::Program& program) const;
};

/// Sets up the kernels that have an emitter's own GLSL.
class Launcher {
public:
    Launcher(Device& itsDevice, MaterialTextures& textures) : device(itsDevice), textures_(textures) {}

    Device& device;

    /// Puts the kernel's program in use, for rows whose particles are in the same buffer as this one's.
    const gl::Program& use(const FusedKernel& kernel, const GpuRow& row,
                           std::span<const UniformSetting> uniforms = {}) const;

private:
    MaterialTextures& textures_;
};

/// Whether a `shader` affector gets the same from both, so that their rows can share a dispatch.
bool areSame(std::span<const UniformSetting> a, std::span<const UniformSetting> b);

}  // namespace mote::detail
